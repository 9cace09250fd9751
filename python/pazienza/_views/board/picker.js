// Choosing a legal move by clicking its places, which are its `spots`, or by dragging from one to another.
import { element } from "./dom.js";

export class MovePicker {
  #legal = [];
  /** The places that have been clicked, while they still fit several moves. */
  #chosen = [];

  /** `node` gets a button for each move that is no plain click on the table, and these call `play`. */
  constructor(node, table, { play, say }) {
    this.node = node;
    this.table = table;
    this.play = play;
    this.say = say;
  }

  offer(legal) {
    this.#legal = legal;
    this.#chosen = [];
    this.#show();
  }

  focus() {
    this.node.querySelector("button")?.focus({ preventScroll: true });
  }

  /** Gives the move, once the places leave only one. */
  pick(place) {
    if (this.#chosen.includes(place)) return this.#pickAgain(place);
    const extended = [...this.#chosen, place];
    const places = this.#movesAt(extended).length ? extended : [place];
    const moves = this.#movesAt(places);
    if (moves.length === 1) return moves[0];
    const card = this.table.cardAt(place);
    if (moves.length) this.#choose(places, "Which move do you mean?");
    else this.#choose([], card ? `The ${card.name} has no move now.` : "");
    return null;
  }

  /** Lights the places that the card at `place` can be dragged to. */
  lift(place) {
    this.#chosen = [place];
    this.#show();
  }

  /** Gives the move that a card makes if it is dragged from `place` onto one of `targets`, nearest first. */
  drop(place, targets) {
    const moves = this.#movesAt([place]);
    const moveTo = (target) =>
      moves.find(({ spots }) => spots.includes(target)) ?? moves.find(({ drop }) => drop === target);
    this.#choose([], "");
    return targets.map(moveTo).find(Boolean) ?? null;
  }

  /** A second click on a place gives the first move that needs no other place, or else drops the choice. */
  #pickAgain(place) {
    const move = this.#movesAt([place]).find(({ spots }) => spots.length === 1);
    if (!move) this.#choose([], "");
    return move ?? null;
  }

  #movesAt(places) {
    return this.#legal.filter(({ spots }) => places.every((place) => spots.includes(place)));
  }

  #choose(places, message) {
    this.#chosen = places;
    this.say(message);
    this.#show();
  }

  #show() {
    const { table } = this;
    const hasChosen = this.#chosen.length > 0;
    const moves = this.#movesAt(this.#chosen);
    const spots = moves.flatMap((move) => move.spots);
    // A gap that a move ends in gets no frame until a card is chosen.
    const withoutGaps = (move) => move.spots.filter((spot, index) => index === 0 || table.cardAt(spot));
    table.offer(spots);
    table.mark("chosen", this.#chosen);
    table.mark("playable", hasChosen ? spots : moves.flatMap(withoutGaps));
    this.#showButtons(hasChosen ? moves : moves.filter((move) => !move.hasCards));
    // A bright button beside other moves would look like advice.
    for (const button of this.node.children) button.classList.toggle("primary", moves.length === 1);
  }

  /** Buttons that stay keep the focus, so that Enter can draw again and again. */
  #showButtons(moves) {
    const old = new Map([...this.node.children].map((button) => [button.value, button]));
    const buttons = moves.map((move) => old.get(move.text) ?? this.#button(move));
    for (const [index, button] of buttons.entries()) button.textContent = moves[index].words;
    const areSame = moves.length === old.size && moves.every((move) => old.has(move.text));
    if (!areSame) this.node.replaceChildren(...buttons);
  }

  #button(move) {
    const onclick = () => this.play(move);
    return element("button", { value: move.text, onclick });
  }
}
