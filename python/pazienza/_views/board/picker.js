// Choosing a legal move by pointing at its places.
import { element } from "./dom.js";

export class MovePicker {
  #legal = [];
  #chosen = [];

  /** `node` gets a button for each move that is no plain click on the table. */
  constructor(node, table, play, say) {
    [this.node, this.table, this.play, this.say] = [node, table, play, say];
  }

  offer(legal) {
    [this.#legal, this.#chosen] = [legal, []];
    this.#show();
  }

  #movesAt(places) {
    return this.#legal.filter(({ spots }) => places.every((place) => spots.includes(place)));
  }

  /** Gives the move, once the places leave only one. */
  pick(place) {
    const isRepeated = this.#chosen.includes(place);
    const places = !isRepeated && this.#movesAt([...this.#chosen, place]).length
      ? [...this.#chosen, place]
      : [place];
    // A second click on a place chooses the first move that needs no other.
    const moves = this.#movesAt(places).filter(({ spots }) => !isRepeated || spots.length === 1);
    if (moves.length === 1 || (isRepeated && moves.length)) return moves[0];
    const card = this.table.cardAt(place);
    this.#chosen = moves.length ? places : [];
    this.say(
      moves.length
        ? "Which move do you mean?"
        : card && !isRepeated
        ? `The ${card.name} has no move now.`
        : "",
    );
    this.#show();
    return null;
  }

  #show() {
    const [chosen, { table }] = [this.#chosen, this];
    const moves = this.#movesAt(chosen);
    const spots = moves.flatMap(({ spots }) => spots);
    table.offer(spots);
    table.mark("chosen", chosen);
    table.mark(
      "playable",
      chosen.length
        ? spots
        : moves.flatMap(({ spots }) => spots.filter((spot, at) => !at || table.cardAt(spot))),
    );
    const listed = chosen.length ? moves : moves.filter(({ hasCards }) => !hasCards);
    // Buttons that stay keep the focus, so that Enter can draw again and again.
    const old = new Map([...this.node.children].map((button) => [button.value, button]));
    const wanted = listed.map((move) =>
      old.get(move.text) ??
        element("button", { value: move.text, class: "primary", onclick: () => this.play(move) }, move.text)
    );
    if (wanted.length !== old.size || wanted.some((button) => !old.has(button.value))) {
      this.node.replaceChildren(...wanted);
    }
  }
}
