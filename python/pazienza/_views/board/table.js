// The cards as a picture. Over each place lies a button, for the pointer, the keyboard and screen readers.
import { element, matchMedia, percent, picture, shape } from "./dom.js";

const PADDING = 3;
const MOTION = { duration: 220, easing: "ease-out" };

export class Table {
  #cards = new Map();
  buttons = [];

  constructor(node) {
    this.node = node;
  }

  #part(selector) {
    return this.node.querySelector(selector);
  }

  /** A board shows one kind of game, so its places are laid out once. */
  layOut({ places, cardSize }) {
    if (this.places) return;
    [this.places, this.cardSize] = [places, cardSize];
    const along = (axis) => places.map((place) => place[axis]);
    const [left, top] = [0, 1].map((axis) => Math.min(...along(axis)) - PADDING);
    const width = Math.max(...along(0)) + cardSize[0] + PADDING - left;
    const height = Math.max(...along(1)) + cardSize[1] + PADDING - top;
    this.centre = [left + width / 2, top + height / 2];
    this.#part("svg").setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.node.style.setProperty("--shape", width / height);
    this.buttons = places.map(([x, y], place) => {
      const button = element("button", { tabindex: -1, onclick: (event) => this.onPlace?.(place, event) });
      button.style.inset = `${percent((y - top) / height)} auto auto ${percent((x - left) / width)}`;
      button.style.width = percent(cardSize[0] / width);
      button.style.height = percent(cardSize[1] / height);
      return button;
    });
    this.#part(".places").replaceChildren(...this.buttons);
  }

  /** Cards that are new come from the place `source`, if there is one. */
  draw({ cards, under = [], over = [] }, source) {
    const before = this.#cards;
    const isMoving = ({ key, place }) => (before.get(key)?.place ?? source ?? place) !== place;
    const ordered = cards.toSorted((one, other) =>
      isMoving(one) - isMoving(other) || one.place - other.place
    );
    this.#cards = new Map(ordered.map((card) => [card.key, { ...card, node: this.#face(card) }]));
    this.#part(".under").replaceChildren(picture(under.join("")));
    this.#part(".cards").replaceChildren(...[...this.#cards.values()].map(({ node }) => node));
    this.#part(".over").replaceChildren(picture(over.join("")));
    if (before.size && !matchMedia("(prefers-reduced-motion)").matches) this.#animate(before, source);
    for (const place of this.places.keys()) this.label(place, this.cardAt(place)?.name ?? "No card shows");
  }

  label(place, contents) {
    this.buttons[place].ariaLabel = `${contents}, ${this.places[place][2]}`;
  }

  cardAt(place) {
    return [...this.#cards.values()].find((card) => card.place === place);
  }

  #face({ face, place, paper }) {
    return picture(face, { style: `transform: ${this.#moveTo(place)}; color: ${paper}` });
  }

  #moveTo(place) {
    return `translate(${this.places[place][0]}px, ${this.places[place][1]}px)`;
  }

  #animate(before, source) {
    for (const [key, { node, place }] of this.#cards) {
      const from = before.get(key)?.place ?? source ?? place;
      if (from !== place) node.animate({ transform: [this.#moveTo(from), this.#moveTo(place)] }, MOTION);
    }
    for (const [key, { node }] of before) {
      if (this.#cards.has(key)) continue;
      this.#part(".over").prepend(node);
      node.animate({ opacity: [1, 0] }, MOTION).onfinish = () => node.remove();
    }
  }

  /** Gives these places, and no others, a class. */
  mark(name, places) {
    this.buttons.forEach((button, place) => button.classList.toggle(name, places.includes(place)));
  }

  /** Tab stops only at these places. */
  offer(places) {
    this.buttons.forEach((button, place) => {
      button.tabIndex = places.includes(place) ? 0 : -1;
      button.ariaDisabled = !places.includes(place);
    });
  }

  /** An arrow for each move in `moves`, whose keys are their classes. */
  point(moves) {
    const arrows = Object.entries(moves).filter(([, move]) => move).map(([name, { spots }]) => {
      const [width, height] = this.cardSize;
      const frames = spots.map((spot) => this.places[spot]).map(([x, y]) =>
        shape("rect", { x, y, width, height, rx: 4 })
      );
      return shape("g", { class: name }, ...frames, shape("path", { d: this.#arrow(spots) }));
    });
    this.#part(".arrows").replaceChildren(...arrows);
  }

  #arrow(spots) {
    const [width, height] = this.cardSize;
    // An arrow keeps below a card's rank.
    const ends = spots.map((spot) => [this.places[spot][0] + width / 2, this.places[spot][1] + 0.7 * height]);
    // A move of no one place, such as a shuffle, goes round the middle of the table.
    if (!ends.length) return `M${this.centre}m42 0a42 42 0 1 1 -42 -42h10m-10 -10l12 10l-12 10`;
    const [[x, y], [fromX, fromY]] = [ends.at(-1), ends[0]];
    const inwards = x < this.centre[0] ? width : -width;
    const start = ends.length > 1 ? [fromX, fromY] : [x + inwards, y + 0.4 * height];
    const angle = Math.atan2(start[1] - y, start[0] - x);
    const barb = (turn) => [x + 13 * Math.cos(angle + turn), y + 13 * Math.sin(angle + turn)];
    return `M${start}L${[x, y]}M${barb(0.55)}L${[x, y]}L${barb(-0.55)}`;
  }
}
