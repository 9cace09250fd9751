// Dragging a card with a mouse or a finger. A press that hardly moves stays a click.

const PIXELS_OF_A_CLICK = 6;

export class CardDrag {
  #table;
  #lift;
  #drop;
  /** `{ place, x, y, hasMoved }` for the press that is under way, or else for the last one. */
  #press = null;

  /** `lift` gets the card's place. `drop` also gets the other places that it then overlaps, nearest first. */
  constructor(table, { lift, drop }) {
    this.#table = table;
    this.#lift = lift;
    this.#drop = drop;
    const { node } = table;
    node.onpointerdown = (event) => this.#start(event);
    node.onpointermove = (event) => this.#move(event);
    node.onpointerup = (event) => this.#end(event, () => this.#overlapped(event));
    node.onpointercancel = (event) => this.#end(event, () => []);
    // The browser ends a drag of the mouse with a click. One from the keyboard has no `detail`.
    const swallowClick = (event) => {
      if (this.#press?.hasMoved && event.detail) event.stopPropagation();
    };
    node.addEventListener("click", swallowClick, { capture: true });
  }

  #start({ target, pointerId, isPrimary, button, clientX, clientY }) {
    if (!isPrimary) return;
    const place = this.#table.buttons.indexOf(target);
    const canDrag = button === 0 && target.matches(".playable") && this.#table.cardAt(place);
    this.#press = canDrag ? { place, x: clientX, y: clientY, hasMoved: false } : null;
    if (canDrag) target.setPointerCapture(pointerId);
  }

  #isHeld({ target, pointerId, isPrimary }) {
    return this.#press && isPrimary && target.hasPointerCapture(pointerId);
  }

  #offset({ clientX, clientY }) {
    return [clientX - this.#press.x, clientY - this.#press.y];
  }

  #move(event) {
    if (!this.#isHeld(event)) return;
    const press = this.#press;
    if (!press.hasMoved && Math.hypot(...this.#offset(event)) > PIXELS_OF_A_CLICK) {
      press.hasMoved = true;
      this.#lift(press.place);
    }
    if (press.hasMoved) this.#table.shift(press.place, ...this.#offset(event));
  }

  #end(event, targets) {
    if (this.#isHeld(event) && this.#press.hasMoved) this.#drop(this.#press.place, targets());
  }

  #overlapped(event) {
    const boxes = this.#table.buttons.map((button) => button.getBoundingClientRect());
    const { x, y, width, height } = boxes[this.#press.place];
    const [right, down] = this.#offset(event);
    // In cards, so that any distance below 1 is an overlap.
    const distances = boxes.map((box) =>
      Math.max(Math.abs(box.x - x - right) / width, Math.abs(box.y - y - down) / height)
    );
    const places = [...boxes.keys()].filter((place) => distances[place] < 1);
    places.sort((one, other) => distances[one] - distances[other]);
    // A card that is nearest to its own place has been put back.
    return places[0] === this.#press.place ? [] : places.filter((place) => place !== this.#press.place);
  }
}
