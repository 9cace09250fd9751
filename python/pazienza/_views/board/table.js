// The cards as a picture. Over each place lies a button, for the pointer, the keyboard and screen readers.
import { element, matchMedia, percent, picture, shape } from "./dom.js";

const PADDING = 3;
// A table that is no wider than this, for its height, leaves room for the buttons beside it.
const WIDEST_TALL_SHAPE = 1.2;
const MOTION = { duration: 220, easing: "ease-out" };

export class Table {
  #cards = new Map();
  buttons = [];
  /** Called with the index of a place that is clicked, and the event. */
  onPlace = null;

  constructor(node) {
    this.node = node;
  }

  #part(selector) {
    return this.node.querySelector(selector);
  }

  /** A board shows one kind of game, so its places are laid out once. */
  layOut({ places, cardWidth, cardHeight }) {
    if (this.places) return;
    this.places = places;
    this.cardWidth = cardWidth;
    this.cardHeight = cardHeight;
    const xs = places.map(({ x }) => x);
    const ys = places.map(({ y }) => y);
    const left = Math.min(...xs) - PADDING;
    const top = Math.min(...ys) - PADDING;
    const width = Math.max(...xs) + cardWidth + PADDING - left;
    const height = Math.max(...ys) + cardHeight + PADDING - top;
    this.centre = [left + width / 2, top + height / 2];
    for (const svg of this.node.querySelectorAll("svg")) {
      svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    }
    const layout = this.node.closest(".layout");
    layout.style.setProperty("--shape", width / height);
    layout.classList.toggle("tall", width / height < WIDEST_TALL_SHAPE);
    this.buttons = places.map(({ x, y }, place) => {
      const button = element("button", { tabindex: -1, onclick: (event) => this.onPlace?.(place, event) });
      button.style.inset = `${percent((y - top) / height)} auto auto ${percent((x - left) / width)}`;
      button.style.width = percent(cardWidth / width);
      button.style.height = percent(cardHeight / height);
      return button;
    });
    this.#part(".places").replaceChildren(...this.buttons);
  }

  /** Cards that are new come from the place `source`, if there is one. */
  draw({ cards, under = [], over = [] }, source) {
    const before = this.#cards;
    const isMoving = ({ key, place }) => (before.get(key)?.place ?? source ?? place) !== place;
    // Cards that move are drawn last, so that they pass over the others.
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
    this.buttons[place].ariaLabel = `${contents}, ${this.places[place].name}`;
  }

  cardAt(place) {
    return [...this.#cards.values()].find((card) => card.place === place);
  }

  #face({ face, place, paper }) {
    return picture(face, { style: `transform: ${this.#moveTo(place)}; color: ${paper}` });
  }

  #moveTo(place, right = 0, down = 0) {
    const { x, y } = this.places[place];
    return `translate(${x + right}px, ${y + down}px)`;
  }

  /** Shows the card of a place above the others, so many pixels of the screen away from that place. */
  shift(place, right, down) {
    const node = this.cardAt(place)?.node;
    if (!node) return;
    const scale = this.cardWidth / this.buttons[place].getBoundingClientRect().width;
    node.style.transform = this.#moveTo(place, right * scale, down * scale);
    if (node.nextSibling) node.parentNode.append(node);
  }

  #animate(before, source) {
    for (const [key, { node, place }] of this.#cards) {
      // A card that has been dragged goes on from where it was dropped.
      const from = before.get(key)?.node.style.transform ?? this.#moveTo(source ?? place);
      if (from !== node.style.transform) node.animate({ transform: [from, node.style.transform] }, MOTION);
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

  /**
   * An arrow for each move in `moves`, whose keys are their classes. It is drawn below the cards, and again
   * above them like the stroke of a highlighter, through which every rank and suit can be read.
   */
  showArrows(moves) {
    const shown = Object.entries(moves).filter(([, move]) => move);
    const layer = (parts) => shown.map(([name, { spots }]) => shape("g", { class: name }, ...parts(spots)));
    const arrow = (spots) => shape("path", { d: this.#arrow(spots) });
    this.#part(".shafts").replaceChildren(...layer((spots) => [arrow(spots)]));
    this.#part(".arrows").replaceChildren(...layer((spots) => this.#frames(spots)));
    const cardFrames = (spots) => this.#frames(spots.filter((spot) => this.cardAt(spot)));
    this.#part(".highlights").replaceChildren(...layer((spots) => [...cardFrames(spots), arrow(spots)]));
  }

  #frames(spots) {
    const { cardWidth: width, cardHeight: height } = this;
    return spots.map((spot) => this.places[spot]).map(({ x, y }) =>
      shape("rect", { x, y, width, height, rx: 4 })
    );
  }

  #arrow(spots) {
    const { cardWidth: width, cardHeight: height } = this;
    const ends = spots.map((spot) => this.places[spot]).map(({ x, y }) => [x + width / 2, y + height / 2]);
    // A move without a place, such as a shuffle, gets a circular arrow in the middle of the table.
    if (!ends.length) return `M${this.centre}m42 0a42 42 0 1 1 -42 -42h10m-10 -10l12 10l-12 10`;
    const [x, y] = ends.at(-1);
    const inwards = x < this.centre[0] ? width : -width;
    const start = ends.length > 1 ? ends[0] : [x + inwards, y + 0.4 * height];
    const angle = Math.atan2(start[1] - y, start[0] - x);
    const barb = (turn) => [x + 13 * Math.cos(angle + turn), y + 13 * Math.sin(angle + turn)];
    return `M${start}L${[x, y]}M${barb(0.55)}L${[x, y]}L${barb(-0.55)}`;
  }
}
