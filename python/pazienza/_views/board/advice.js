// The three ways to show advice: an arrow for the best move, each move's chance, and the advised line.
// The advice is an `AdviceData` of `protocol.py`, with the best move first.
import { element, percent, withSuits } from "./dom.js";

export class AdviceView {
  #viewer;
  #play;
  #say;

  /** `play` gets a move that is clicked in the list of chances, and `say` a message for the player. */
  constructor(viewer, { play, say }) {
    this.#viewer = viewer;
    this.#play = play;
    this.#say = say;
  }

  showHint(advice) {
    const best = advice.moves[0].move;
    this.#viewer.table.showArrows({ better: best });
    this.#say(`Hint: ${best.words}.`);
  }

  showChances(advice) {
    const panel = this.#viewer.part(".chances");
    panel.querySelector("div").replaceChildren(...advice.moves.map((rated) => this.#chanceButton(rated)));
    panel.hidden = false;
    panel.scrollIntoView({ block: "nearest" });
  }

  hideChances() {
    this.#viewer.part(".chances").hidden = true;
  }

  showLine(advice) {
    this.#viewer.offer(`The advised line. Chance of a win: ${advice.moves[0].words}.`, advice.line);
  }

  #chanceButton({ move, chance, words }) {
    const showArrow = () => this.#viewer.table.showArrows({ better: move });
    const attributes = {
      style: `--chance: ${percent(chance)}`,
      onfocus: showArrow,
      onpointerenter: showArrow,
      onclick: () => this.#play(move),
    };
    return element("button", attributes, element("b", {}, ...withSuits(`${move.words} `)), words);
  }
}
