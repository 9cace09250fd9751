// One cursor for the table, the list of moves and the chart. It can leave the game to follow another line.
import { isShortcut } from "./dom.js";
import { Timeline } from "./timeline.js";
import { MoveList } from "./moves.js";
import { ReviewPanel } from "./review.js";
import { Table } from "./table.js";

const MILLISECONDS_A_MOVE = 450;
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", Escape: "leave" };

export class Viewer {
  /** As a number of moves, this stands for all of them. */
  static END = Infinity;

  /** How many moves of the game are behind the cursor. */
  at = 0;
  /** How many moves of `line` are shown after those. */
  step = 0;
  /** `{ words, frames, played }`: another way on from the cursor, and the frame of the game's own move. */
  line = null;
  /** Called whenever a position has been drawn. */
  onShow = null;
  #timer = null;

  constructor(root) {
    this.root = root;
    this.table = new Table(this.part(".table"));
    // A click on a mistake shows the position before it, where the better move can be pointed out.
    this.history = new MoveList(
      this.part(".history .moves"),
      (at) => this.go(this.mistakes.has(at) ? at : at + 1),
    );
    this.lineMoves = new MoveList(this.part(".line .moves"), (index) => this.#follow(index + 1));
    this.review = new ReviewPanel(this.part(".review"), (at) => this.go(at));
    const actions = {
      first: () => (this.step ? this.#follow(0) : this.go(0)),
      previous: () => (this.step ? this.#follow(this.step - 1) : this.go(this.at - 1)),
      next: () => (this.#leadsIntoLine ? this.#follow(this.step + 1) : this.go(this.at + 1)),
      last: () => (this.#leadsIntoLine ? this.#follow(Viewer.END) : this.go(Viewer.END)),
      play: () => (this.#timer === null ? this.#play() : this.#pause()),
      follow: () => this.#follow(this.step ? 0 : 1),
      leave: () => this.#follow(0),
    };
    for (const [name, action] of Object.entries(actions)) {
      this.part(`[name=${name}]`)?.addEventListener("click", action);
    }
    // On a phone the lists are below the table, which would change unseen.
    for (const list of root.querySelectorAll(".mistakes, .history .moves")) {
      list.addEventListener("click", () => this.part(".felt").scrollIntoView({ block: "nearest" }));
    }
    this.part("[type=range]").oninput = ({ target }) => this.go(Number(target.value));
    // In a notebook the keys belong to the board that has the focus.
    (root.closest(".pazienza-page") ?? root).addEventListener("keydown", (event) => {
      if (!KEYS[event.key] || !isShortcut(event) || this.part(".controls").hidden) return;
      event.preventDefault();
      event.stopPropagation();
      actions[KEYS[event.key]]();
    });
    this.part(".layout").hidden = false;
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  get isAtEnd() {
    return this.at === this.timeline.length && !this.step;
  }

  /** `game` is a `TimelineData` of `timeline.py`. */
  load(game, at) {
    this.timeline = new Timeline(game);
    this.mistakes = new Map(game.review?.mistakes.map((mistake) => [mistake.at, mistake]));
    this.table.layOut(game.table);
    this.history.fill(this.timeline.frames.slice(1), 1, this.mistakes);
    this.review.fill(game);
    this.part(".result").textContent = game.result;
    this.part("[type=range]").max = this.timeline.length;
    this.go(at);
  }

  go(at) {
    this.#pause();
    this.#seek(at);
  }

  /** Offers a line from the cursor's position, until the cursor moves on. */
  offer(words, frames, played) {
    this.line = frames && { words, frames: this.timeline.read(frames), played };
    this.part(".line").hidden = !this.line;
    this.part(".line .words").textContent = words;
    this.lineMoves.fill(this.line?.frames ?? [], this.at + 1);
    this.#follow(0);
  }

  /** The way forward is into a line that was asked for. At a mistake, it is the move that was played. */
  get #leadsIntoLine() {
    return this.step > 0 || Boolean(this.line && !this.line.played);
  }

  #seek(at) {
    this.at = Math.max(0, Math.min(this.timeline.length, at));
    const mistake = this.mistakes.get(this.at);
    this.offer(mistake?.words, mistake?.line, this.timeline.frames[this.at + 1]);
  }

  #follow(step) {
    const { at, line, timeline, table } = this;
    this.step = Math.min(step, line?.frames.length ?? 0);
    const scene = timeline.scene(at, line?.frames.slice(0, this.step) ?? []);
    const isOneOn = at + this.step === this.drawn + 1;
    this.drawn = at + this.step;
    // A card that has just been drawn slides in from the stock, which is its move's only place.
    const source = isOneOn && scene.spots.length === 1 ? scene.spots[0] : undefined;
    // The marks of the last move are left out beside a line's arrows, which they could be taken for.
    table.draw(line ? { ...scene, over: [] } : scene, source);
    table.showArrows({ played: !this.step && line?.played, better: line?.frames[this.step] });
    this.part(".caption").textContent = this.#caption(scene);
    this.part(".felt").classList.toggle("aside", this.step > 0);
    this.part("[name=follow]").textContent = this.step ? "Back to the game" : "Step through this line";
    this.part("[name=follow]").disabled = !line?.frames.length;
    this.part("[type=range]").value = at;
    this.history.show(at);
    this.lineMoves.show(this.step);
    this.review.show(at);
    this.onShow?.();
  }

  /** On a line that is being followed, the next move matters more than the last. */
  #caption({ move, caption }) {
    const { at, step } = this;
    const where = step
      ? `Move ${at + step} of ${at + this.line.frames.length} in this line`
      : `Move ${at} of ${this.timeline.length}`;
    const next = this.#leadsIntoLine && this.line.frames[step];
    if (next) return `${where}. ${caption}. Next: ${next.move}.`;
    return `${move ? `${where}: ${move}. ` : ""}${caption}.`;
  }

  #play() {
    if (this.isAtEnd) this.go(0);
    this.#timer = setInterval(
      () => (this.isAtEnd ? this.#pause() : this.#seek(this.at + 1)),
      MILLISECONDS_A_MOVE,
    );
    this.part("[name=play]").textContent = "Pause";
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.part("[name=play]").textContent = "Watch";
  }
}
