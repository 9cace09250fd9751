// The form for a real table. The server holds the draft: each edit is sent there, and its reply is drawn.
import { document, element, matchMedia, picture, shape } from "./dom.js";

export class Entry {
  /** `send` gives an order to the server, and returns its reply if the form stays open. */
  constructor(node, table, send) {
    [this.node, this.table, this.send] = [node, table, send];
    this.typing = this.#part("textarea");
    this.#part("[name=gap]").onclick = () => this.#edit({ do: "put", text: this.form.gap });
    this.#part("[name=erase]").onclick = () => this.#edit({ do: "erase" });
    this.#part("[name=cancel]").onclick = () => send({ do: "cancel" });
    this.#part(".labelled").onchange = ({ target }) => {
      this.#edit({ do: "fill", box: target.name, text: target.value });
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
      const text = this.typing.value;
      return text.trim() || !this.form.draft ? this.#type(text) : this.#edit({ do: "enter" });
    };
  }

  #part(selector) {
    return this.node.querySelector(selector);
  }

  /** A form without a `draft` asks for one card. */
  open(form, canCancel) {
    const { question, draft, palette = [], table } = form ?? {};
    this.form = form;
    [this.node.hidden, this.typing.value] = [!form, ""];
    this.cards = new Map(palette.map((card) => [card.text, card]));
    this.typing.placeholder = draft ? "7h qs 10d" : "7h";
    if (table) this.table.layOut(table);
    this.#part("h2").textContent = question;
    this.#part("[name=cancel]").hidden = !canCancel;
    for (const selector of ["[name=gap]", "[name=erase]", "details"]) this.#part(selector).hidden = !draft;
    const suits = [...Map.groupBy(palette, ({ suit }) => suit).values()];
    const keys = suits.map((suit) => element("div", {}, ...suit.map((card) => this.#key(card))));
    this.#part(".palette").replaceChildren(...keys);
    this.#part(".labelled").replaceChildren();
    this.#show(draft ?? {});
    // On a phone this would cover the palette with a keyboard.
    if (form && matchMedia("(pointer: fine)").matches) this.typing.focus({ preventScroll: true });
  }

  select(cell) {
    if (cell < this.form.draft.cells.length) this.#edit({ do: "select", cell });
  }

  #key({ text, name, face }) {
    const card = shape("svg", { viewBox: `0 0 ${this.table.cardSize.join(" ")}` }, picture(face));
    const onclick = () => (this.form.draft ? this.#edit({ do: "put", text }) : this.#type(text));
    return element("button", { type: "button", value: text, "aria-label": name, onclick }, card);
  }

  async #type(text) {
    // Text that was refused stays in its box, to be mended.
    const wasTaken = await this.#edit({ do: "type", text });
    if (wasTaken && this.typing.value === text) this.typing.value = "";
  }

  /** Returns whether the draft has taken the edit. */
  async #edit(order) {
    const reply = await this.send(order);
    if (reply?.draft) this.#show(reply.draft);
    else if (reply) this.#part(".fault").textContent = reply.fault;
    return Boolean(reply?.draft);
  }

  #show({ cells = [], blanks = [], cursor, boxes = {}, fault = "", faulty = [] }) {
    this.#part(".fault").textContent = fault;
    for (const key of this.node.querySelectorAll(".palette button")) {
      key.ariaDisabled = cells.includes(key.value);
    }
    for (const [name, text] of Object.entries(boxes)) this.#showBox(name, text);
    this.#part("details").open ||= Object.values(boxes).some(Boolean);
    this.table.mark("blank", blanks);
    this.table.mark("gap", [...cells.keys()].filter((place) => cells[place] === this.form.gap));
    this.table.mark("faulty", faulty);
    if (cells.length) this.#draw(cells, cursor, faulty);
  }

  #showBox(name, text) {
    let box = this.#part(`.labelled [name=${name}]`);
    if (!box) {
      box = element("input", { name });
      this.#part(".labelled").append(element("label", {}, `${name} `, box));
    }
    if (box !== document.activeElement) box.value = text;
  }

  #draw(cells, cursor, faulty) {
    const { table, cards } = this;
    const laid = (word, place) => ({ ...cards.get(word), key: `${place} ${word}`, place, paper: "#fff" });
    table.draw({ under: this.form.under, cards: cells.map(laid).filter(({ face }) => face) });
    table.point({});
    table.offer([cursor, ...faulty]);
    table.mark("chosen", [cursor]);
    for (const [place, word] of cells.entries()) {
      if (!cards.has(word)) table.label(place, word === this.form.gap ? "Gap" : word || "Not entered");
    }
  }
}
