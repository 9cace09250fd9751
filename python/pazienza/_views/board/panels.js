// What surrounds the table in live play: the message line, the texts about the game, and the buttons.
// It only draws. A `state` is a `State` of `protocol.py`.
import { element, withSuits } from "./dom.js";

const HIDDEN_BY_A_FORM = [
  ".controls",
  ".actions",
  ".solver",
  "[name=rules]",
  "[name=restart]",
  "[name=new]",
  "aside",
];

export class Panels {
  #viewer;
  #message;

  /** `chooseLine` gets the index of the main line or the variation that is clicked. */
  constructor(viewer, chooseLine) {
    this.chooseLine = chooseLine;
    this.#viewer = viewer;
    this.#message = viewer.part(".message");
  }

  button(name) {
    return this.#viewer.part(`[name=${name}]`);
  }

  /** A busy message says that a search is running, and stays while the player looks through the game. */
  say(words, { isBusy = false } = {}) {
    this.#message.replaceChildren(...withSuits(words));
    this.#message.classList.toggle("busy", isBusy);
  }

  /** The state's own message is about its last position. */
  sayState({ message, form }) {
    if (form) this.say("");
    else if (this.#viewer.isAtEnd) this.say(message);
    else if (this.#viewer.step) this.say(this.#nextOnLine());
    else this.say("A different move here starts a variation.");
  }

  #nextOnLine() {
    const { line, step } = this.#viewer;
    const next = line.frames[step];
    return next ? `Next: ${next.move}.` : "The line ends here. It is not played yet.";
  }

  /** Without a text, the panel keeps its place and does not show. */
  showPiles(text) {
    const node = this.#viewer.part(".piles");
    node.replaceChildren(...withSuits(text));
    node.style.visibility = text ? "" : "hidden";
  }

  openRules() {
    this.#viewer.part("dialog").showModal();
  }

  showState(state) {
    const { form, game } = state;
    const viewer = this.#viewer;
    if (game) {
      viewer.part(".origin").textContent = game.origin;
      viewer.part(".saved").textContent = game.saved;
      viewer.part(".piles").hidden = !game.piles;
      this.#showLines(game.lines);
      viewer.part(".lesson").replaceChildren(...game.rules.map((words) => element("p", {}, words)));
    }
    for (const selector of HIDDEN_BY_A_FORM) viewer.part(selector).hidden = Boolean(form);
    viewer.part(".caption").hidden = form?.kind === "TableForm";
    this.button("correct").hidden = !game?.isReal;
    this.sayState(state);
  }

  #showLines(lines) {
    const node = this.#viewer.part(".lines");
    const hadFocus = node.matches(":focus-within");
    node.replaceChildren(...lines.map(({ words, isCurrent }, index) => {
      const attributes = { "aria-pressed": isCurrent, onclick: () => this.chooseLine(index) };
      return element("button", attributes, words);
    }));
    const current = node.querySelector("[aria-pressed=true]");
    node.scrollLeft = current.offsetLeft + current.offsetWidth - node.clientWidth;
    if (hadFocus) current.focus({ preventScroll: true });
  }

  /** Updates what depends on the position that the viewer shows. */
  showPosition(state) {
    const { form, game } = state;
    const viewer = this.#viewer;
    if (!this.#message.classList.contains("busy")) this.sayState(state);
    this.button("adopt").hidden = viewer.step === 0;
    this.#enable(["undo", "restart", "review"], !form && viewer.timeline.length > 0);
    this.#enable(["redo"], !form && game.canRedo);
    const isOver = viewer.isAtEnd && game.legalMoves.length === 0;
    this.#enable(["hint", "chances", "line", "solve"], !form && !isOver && viewer.step === 0);
  }

  #enable(names, isEnabled) {
    for (const name of names) this.button(name).disabled = !isEnabled;
  }
}
