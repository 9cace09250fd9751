// What surrounds the table in live play: the message line, the texts about the game, and the buttons.
// It only draws. A `state` is a `State` of `protocol.py`.
import { element } from "./dom.js";

const HIDDEN_BY_A_FORM = [".controls", ".actions", "header .tools", "aside"];

export class Panels {
  #viewer;
  #message;

  constructor(viewer) {
    this.#viewer = viewer;
    this.#message = viewer.part(".message");
  }

  button(name) {
    return this.#viewer.part(`[name=${name}]`);
  }

  /** A busy message says that a search is running, and stays while the player looks through the game. */
  say(words, { isBusy = false } = {}) {
    this.#message.textContent = words;
    this.#message.classList.toggle("busy", isBusy);
  }

  openRules() {
    this.#viewer.part("dialog").showModal();
  }

  showState({ message, form, game }) {
    const viewer = this.#viewer;
    if (game) {
      viewer.part(".origin").textContent = game.origin;
      viewer.part(".saved").textContent = game.saved;
      viewer.part(".piles").textContent = game.piles;
      viewer.part(".lesson").replaceChildren(...game.rules.map((words) => element("p", {}, words)));
    }
    for (const selector of HIDDEN_BY_A_FORM) viewer.part(selector).hidden = Boolean(form);
    viewer.part(".caption").hidden = form?.kind === "TableForm";
    this.button("correct").hidden = !game?.isReal;
    this.say(form ? "" : message);
  }

  /** Updates what depends on the position that the viewer shows. */
  showPosition({ message, form, game }) {
    const viewer = this.#viewer;
    if (!this.#message.classList.contains("busy")) this.say(viewer.isAtEnd && !form ? message : "");
    const isLookingBack = viewer.at < viewer.timeline.length && viewer.step === 0;
    this.button("resume").hidden = !isLookingBack;
    this.#enable(["undo", "restart", "review"], !form && viewer.timeline.length > 0);
    this.#enable(["redo"], !form && game.canRedo);
    this.#enable(["hint", "chances", "line"], !form && game.legalMoves.length > 0);
  }

  #enable(names, isEnabled) {
    for (const name of names) this.button(name).disabled = !isEnabled;
  }
}
