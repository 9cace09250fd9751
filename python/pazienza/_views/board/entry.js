// The form for a real table, which `form.py` describes. The engine judges what is entered.
import { element, matchMedia, picture, shape } from "./dom.js";
import { Draft } from "./draft.js";

export class Entry {
  /** `send` gives an order to the server, and returns its reply if the form stays open. */
  constructor(node, table, send) {
    [this.node, this.table, this.send] = [node, table, send];
    this.typing = this.#part("textarea");
    this.#part("[name=gap]").onclick = () => this.#edit((draft) => draft.put(this.form.gap));
    this.#part("[name=erase]").onclick = () => this.#edit((draft) => draft.erase());
    this.#part("[name=cancel]").onclick = () => send({ do: "cancel" });
    this.#part(".labelled").oninput = ({ target: { name, value } }) => {
      this.#edit((draft) => (draft.labelled[name] = value));
    };
    this.typing.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      node.requestSubmit();
    };
    node.onkeydown = ({ key }) => {
      if (key === "Escape" && !this.#part("[name=cancel]").hidden) send({ do: "cancel" });
    };
    node.onsubmit = (event) => {
      event.preventDefault();
      return this.typing.value.trim() || !this.form.rows ? this.#type(this.typing.value) : this.#finish();
    };
  }

  #part(selector) {
    return this.node.querySelector(selector);
  }

  /** A form without `rows` asks for one card. */
  open(form, version, canCancel) {
    const { question, rows = [], labels = [], palette = [], table } = form ?? {};
    [this.form, this.draft, this.fault] = [form, new Draft(rows, version), null];
    [this.node.hidden, this.typing.value] = [!form, ""];
    this.cards = new Map(palette.map((card) => [card.text, card]));
    this.typing.placeholder = rows.length ? "7h qs 10d" : "7h";
    if (table) this.table.layOut(table);
    this.#part("h2").textContent = question;
    this.#part("[name=cancel]").hidden = !canCancel;
    for (const name of ["gap", "erase"]) this.#part(`[name=${name}]`).hidden = !rows.length;
    const suits = [...Map.groupBy(palette, ({ suit }) => suit).values()];
    const keys = suits.map((suit) => element("div", {}, ...suit.map((card) => this.#key(card))));
    this.#part(".palette").replaceChildren(...keys);
    const boxes = labels.map((name) => element("label", {}, `${name} `, element("input", { name })));
    this.#part(".labelled").replaceChildren(...boxes);
    this.#part("details").hidden = !labels.length;
    this.#show();
    // On a phone this would cover the palette with a keyboard.
    if (form && matchMedia("(pointer: fine)").matches) this.typing.focus({ preventScroll: true });
  }

  select(place) {
    if (place < this.draft.cells.length) this.#edit((draft) => (draft.at = place), this.fault);
  }

  #key({ text, name, face }) {
    const card = shape("svg", { viewBox: `0 0 ${this.table.cardSize.join(" ")}` }, picture(face));
    const onclick = () => (this.form.rows ? this.#edit((draft) => draft.put(text)) : this.#type(text));
    return element("button", { type: "button", value: text, "aria-label": name, onclick }, card);
  }

  #edit(change, fault = null) {
    change(this.draft);
    this.draft.keep();
    this.#show(fault);
  }

  async #type(text) {
    const reply = await this.send({ do: "type", text, labelled: this.draft.labelled });
    if (!reply) return;
    if (!reply.lines) return this.#show(reply);
    const fault = this.draft.putLines(reply.lines);
    if (fault) return this.#show({ fault });
    this.#edit((draft) => Object.assign(draft.labelled, reply.labelled), reply);
    this.typing.value = "";
    // A pasted table is judged at once.
    if (!reply.fault && reply.lines.length > 1 && !this.draft.cells.includes("")) this.#finish();
  }

  async #finish() {
    const reply = await this.send({ do: "enter", cells: this.draft.cells, labelled: this.draft.labelled });
    if (!reply) return;
    // The next card from the palette then replaces a suspect.
    this.fault = reply;
    this.#edit((draft) => (draft.at = this.#faulty()[0] ?? draft.at), reply);
  }

  #show(fault = null) {
    const { form, table, draft } = this;
    this.fault = fault;
    this.#part(".fault").textContent = fault?.fault ?? "";
    for (const key of this.node.querySelectorAll(".palette button")) {
      key.ariaDisabled = draft.cells.includes(key.value);
    }
    for (const box of this.node.querySelectorAll(".labelled input")) {
      box.value = draft.labelled[box.name] ?? "";
    }
    this.#part("details").open ||= Object.values(draft.labelled).some(Boolean);
    const faulty = this.#faulty();
    table.mark("blank", draft.placesOf((word) => !word));
    table.mark("gap", draft.placesOf((word) => word === form.gap));
    table.mark("faulty", faulty);
    if (form?.rows) this.#draw(faulty);
  }

  /** The cells with no card, with one that stands twice or that the fault names; or else the fault's row. */
  #faulty() {
    const [named, { cells }] = [this.fault?.fault.split(/\W+/) ?? [], this.draft];
    const isSuspect = (word) => named.includes(word) || cells.indexOf(word) !== cells.lastIndexOf(word);
    const isWrong = (word) => (this.cards.has(word) ? isSuspect(word) : word && word !== this.form.gap);
    const places = this.draft.placesOf(isWrong);
    return places.length ? places : this.draft.placesOf((_, row) => row + 1 === this.fault?.row);
  }

  #draw(faulty) {
    const { table, cards, draft, draft: { cells, at } } = this;
    const laid = (place) => ({
      ...cards.get(cells[place]),
      key: `${place} ${cells[place]}`,
      place,
      paper: "#fff",
    });
    table.draw({ under: this.form.under, cards: draft.placesOf((word) => cards.has(word)).map(laid) });
    table.point({});
    table.offer([at, ...faulty]);
    table.mark("chosen", [at]);
    for (const place of draft.placesOf((word) => !cards.has(word))) {
      table.label(place, cells[place] === this.form.gap ? "Gap" : cells[place] || "Not entered");
    }
  }
}
