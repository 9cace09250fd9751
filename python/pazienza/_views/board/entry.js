// The form for a real table, which asks for one card or for a whole table.
// The server holds the draft of a table: each edit is sent there, and its reply is drawn.
import { document, element, matchMedia, picture, shape, withSuits } from "./dom.js";

export class EntryForm {
  /** A `CardForm` or a `TableForm` of `protocol.py`, while one is open. */
  #form = null;
  #textBox;

  /** `send` posts a request, and gives the reply if the form stays open. */
  constructor(node, table, send) {
    this.node = node;
    this.table = table;
    this.send = send;
    this.#textBox = this.#part("textarea");
    this.#part("[name=gap]").onclick = () => this.#edit({ kind: "PutCard", card: this.#form.gap });
    this.#part("[name=erase]").onclick = () => this.#edit({ kind: "Erase" });
    this.#part("[name=cancel]").onclick = () => send({ kind: "Cancel" });
    this.#part(".labelled").onchange = ({ target }) => {
      this.#edit({ kind: "FillBox", box: target.name, text: target.value });
    };
    this.#textBox.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      node.requestSubmit();
    };
    node.onkeydown = ({ key }) => {
      if (key === "Escape" && !this.#part("[name=cancel]").hidden) send({ kind: "Cancel" });
    };
    node.onsubmit = (event) => {
      event.preventDefault();
      const text = this.#textBox.value;
      if (this.#asksForTable && !text.trim()) this.#edit({ kind: "SubmitTable" });
      else this.#type(text);
    };
  }

  get isTyping() {
    return document.activeElement === this.#textBox;
  }

  get #asksForTable() {
    return this.#form?.kind === "TableForm";
  }

  #part(selector) {
    return this.node.querySelector(selector);
  }

  open(form, { canCancel }) {
    this.#reset(form);
    this.#textBox.placeholder = this.#asksForTable ? "7h qs 10d" : "7h";
    this.#part("h2").textContent = form.question;
    this.#part("[name=cancel]").hidden = !canCancel;
    for (const selector of [".next", "[name=gap]", "[name=erase]", "details"]) {
      this.#part(selector).hidden = !this.#asksForTable;
    }
    if (this.#asksForTable) this.table.layOut(form.table);
    const rows = new Map(form.palette.map(({ suit }) => [suit, element("div")]));
    for (const card of form.palette) rows.get(card.suit).append(this.#paletteButton(card));
    this.#part(".palette").replaceChildren(...rows.values());
    if (this.#asksForTable) this.#showDraft(form.draft);
    // On a phone the focus would bring up a keyboard, which covers the palette.
    if (matchMedia("(pointer: fine)").matches) this.#textBox.focus({ preventScroll: true });
  }

  close() {
    this.#reset(null);
  }

  /** Makes a place the one that the next card goes into. A pile that is not entered is ignored. */
  select(place) {
    const isCell = this.#asksForTable && place < this.#form.draft.cells.length;
    if (isCell) this.#edit({ kind: "SelectCell", cell: place });
  }

  #reset(form) {
    this.#form = form;
    this.node.hidden = !form;
    this.#textBox.value = "";
    this.#part(".error").textContent = "";
    this.#part(".palette").replaceChildren();
    this.#part(".labelled").replaceChildren();
    for (const name of ["blank", "gap", "wrong"]) this.table.mark(name, []);
  }

  #paletteButton({ text, name, face }) {
    const { cardWidth, cardHeight } = this.table;
    const card = shape("svg", { viewBox: `0 0 ${cardWidth} ${cardHeight}` }, picture(face));
    const onclick = () => this.#edit({ kind: this.#asksForTable ? "PutCard" : "EnterCard", card: text });
    return element("button", { type: "button", value: text, "aria-label": name, onclick }, card);
  }

  async #type(text) {
    const request = this.#asksForTable ? { kind: "TypeText", text } : { kind: "EnterCard", card: text };
    const wasTaken = await this.#edit(request);
    // Text that was refused stays in its box, to be mended.
    if (wasTaken && this.#textBox.value === text) this.#textBox.value = "";
  }

  /** Returns whether the draft has taken the edit. */
  async #edit(request) {
    const reply = await this.send(request);
    if (reply?.kind === "Refusal") this.#part(".error").textContent = reply.message;
    const wasTaken = reply?.kind === "DraftReply";
    if (wasTaken) this.#showDraft(reply.draft);
    return wasTaken;
  }

  #showDraft(draft) {
    this.#part(".next").replaceChildren(...withSuits(draft.prompt));
    this.#part(".error").textContent = draft.error;
    for (const button of this.node.querySelectorAll(".palette button")) {
      button.ariaDisabled = [...draft.cells, ...draft.stock].includes(button.value);
    }
    for (const [name, text] of Object.entries(draft.boxes)) this.#showBox(name, text);
    this.#part("details").open ||= Object.entries(draft.boxes).some(([name, text]) =>
      text && name !== "stock"
    );
    this.#showCells(draft);
  }

  #showBox(name, text) {
    let box = this.#part(`.labelled [name=${name}]`);
    if (!box) {
      box = element("input", { name });
      this.#part(".labelled").append(element("label", {}, `${name} `, box));
    }
    if (box !== document.activeElement) box.value = text;
  }

  #showCells({ cells, blanks, cursor, errorCells }) {
    const { table } = this;
    const { palette, gap, under } = this.#form;
    const cards = new Map(palette.map((card) => [card.text, card]));
    // The key has the place in it, because a card may have been entered twice.
    const placed = (word, place) => ({ ...cards.get(word), key: `${place} ${word}`, place, paper: "#fff" });
    table.draw({ under, cards: cells.map(placed).filter(({ face }) => face) });
    table.showArrows({});
    table.offer([cursor, ...errorCells]);
    table.mark("chosen", [cursor]);
    table.mark("blank", blanks);
    table.mark("gap", [...cells.keys()].filter((place) => cells[place] === gap));
    table.mark("wrong", errorCells);
    for (const [place, word] of cells.entries()) {
      if (!cards.has(word)) table.label(place, word === gap ? "Gap" : word || "Not entered");
    }
  }
}
