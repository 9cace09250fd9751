// The board for live play. It turns clicks and keys into requests, and has each reply drawn.
//
// The server holds the game, and gives each state of it a higher version. Requests are of two sorts:
// - A change, such as a move, goes through a queue. Each of several quick clicks thus acts on the state that
//   the one before it has left.
// - A search, such as a hint, does not hold up the queue. Its reply is dropped if the game has changed.
//   A new game counts as a search, because finding a deal can be slow. No other search changes the game.
import { Analysis } from "./analysis.js";
import { openStartScreen, post, TaskQueue } from "./client.js";
import { document } from "./dom.js";
import { CardDrag } from "./drag.js";
import { EntryForm } from "./entry.js";
import { Panels } from "./panels.js";
import { MovePicker } from "./picker.js";
import { SearchProgress } from "./progress.js";
import { pressShortcut } from "./shortcuts.js";
import { Viewer } from "./viewer.js";

const CHANGED_ELSEWHERE = "The game went on in another tab. This is how it stands now.";
const ON_OTHER_LINE = "Play to here first, or go back to the game.";

class LiveBoard {
  /** The newest `State` from the server. */
  #state = { version: 0, message: "", form: null, game: null };
  #queue = new TaskQueue();

  #viewer;
  #panels;
  #picker;
  #analysis;
  #entryForm;
  #progress;

  constructor(root) {
    const viewer = new Viewer(root);
    const say = (words) => this.#panels.say(words);
    const play = (move) => this.#queue.add(() => this.#play(move));
    const send = (request) => this.#queue.add(() => this.#change(request));
    const search = (request, busyMessage) => this.#search(request, busyMessage);
    this.#viewer = viewer;
    this.#panels = new Panels(viewer, (line) => send({ kind: "ChooseLine", line }));
    this.#picker = new MovePicker(viewer.part(".choices"), viewer.table, { play, say });
    this.#analysis = new Analysis(viewer, { search, play, say });
    this.#entryForm = new EntryForm(viewer.part(".entry"), viewer.table, send);
    this.#progress = new SearchProgress(viewer.part(".progress"));

    viewer.onShow = () => this.#onPositionShown();
    viewer.table.onPlace = (place, event) => {
      const isDoubleClick = event.detail > 1;
      this.#queue.add(() => this.#clickPlace(place, isDoubleClick));
    };
    new CardDrag(viewer.table, {
      lift: (place) => this.#picker.lift(place),
      drop: (place, targets) => this.#queue.add(() => this.#dropCard(place, targets)),
    });
    this.#bindButtons();
    document.onkeydown = (event) => pressShortcut(root, event);
    // Another tab may have played while this one was hidden.
    document.onvisibilitychange = () => {
      if (!document.hidden) this.#refresh();
    };
    this.#refresh();
  }

  // Clicks and keys.

  #bindButtons() {
    this.#bindChange("undo", () => ({ kind: "Undo", count: 1 }));
    this.#bindChange("restart", () => ({ kind: "Undo", count: this.#viewer.timeline.length }));
    this.#bindChange("redo", () => ({ kind: "Redo" }));
    this.#bindChange("correct", () => ({ kind: "Correct" }));
    this.#bindAction("start", openStartScreen);
    this.#bindAction("new", () => this.#newGame());
    this.#bindAction("review", () => this.#review());
    this.#bindAction("hint", () => this.#analysis.hint());
    this.#bindAction("chances", () => this.#analysis.chances());
    this.#bindAction("line", () => this.#analysis.line());
    this.#bindAction("solve", () => this.#analysis.solve());
    this.#bindTask("stop", () => this.#stop());
    this.#bindTask("adopt", () => this.#playLineSoFar());
    this.#bindAction("rules", () => this.#panels.openRules());
  }

  /** The button sends a change, and later clicks wait for the reply. */
  #bindChange(name, makeRequest) {
    this.#bindTask(name, () => this.#change(makeRequest()));
  }

  /** The button starts `action`, and later clicks do not wait for it to end. */
  #bindAction(name, action) {
    this.#bindTask(name, () => {
      action();
    });
  }

  #bindTask(name, task) {
    const button = this.#panels.button(name);
    // A change that was ahead in the queue may have disabled the button since the click.
    const runIfEnabled = () => (button.disabled ? null : task());
    button.onclick = () => this.#queue.add(runIfEnabled);
  }

  async #clickPlace(place, isDoubleClick) {
    const viewer = this.#viewer;
    if (this.#state.form) {
      this.#entryForm.select(place);
      return;
    }
    if (viewer.step) {
      this.#panels.say(ON_OTHER_LINE);
      return;
    }
    // The second half of a double click must not play into the gap that the first half has left.
    // After a move with only one place, such as a draw, a quick second click is meant.
    const lastMoveHadSeveralPlaces = viewer.timeline.frames[viewer.at].spots.length > 1;
    if (isDoubleClick && lastMoveHadSeveralPlaces && !viewer.table.cardAt(place)) return;
    const move = this.#picker.pick(place);
    if (move) await this.#play(move);
  }

  async #dropCard(place, targets) {
    const move = this.#picker.drop(place, targets);
    if (move) await this.#play(move);
    // Whatever card lies there now belongs on its place.
    this.#viewer.table.shift(place, 0, 0);
  }

  // Changes.

  /** Plays in the position shown. The move that the game has there already only moves the cursor. */
  async #play({ text }) {
    const { at, timeline } = this.#viewer;
    if (timeline.frames[at + 1]?.notation === text) this.#viewer.go(at + 1);
    else await this.#change({ kind: "Play", move: text, at }, at + 1);
  }

  /** Plays the moves of an offered line that have been stepped through. */
  async #playLineSoFar() {
    const { at, line, step } = this.#viewer;
    for (const [index, { notation }] of (line?.frames ?? []).slice(0, step).entries()) {
      const hasFailed = this.#viewer.at !== at + index;
      if (hasFailed || this.#state.form) return;
      await this.#play({ text: notation });
    }
  }

  async #stop() {
    await this.#change({ kind: "Stop" }, this.#viewer.at);
    this.#panels.say("The search is stopped.");
  }

  /**
   * Shows the new state after `at` moves. Gives the reply if it is for the open form to show: a new draft,
   * or a refusal.
   */
  async #change(request, at = Viewer.END) {
    const reply = await post(request, this.#state.version);
    if (reply.kind === "DraftReply") return reply;
    if (reply.kind === "State") {
      this.#showState(reply, at);
      // A review that has been stopped must not start again.
      if (request.kind !== "Stop") this.#reviewIfOver();
      return null;
    }
    // The request has failed, perhaps because this page is behind.
    await this.#refresh();
    if (reply.kind === "Refusal" && this.#state.form) return reply;
    this.#panels.say(reply.kind === "Stale" ? CHANGED_ELSEWHERE : reply.message);
    return null;
  }

  async #refresh() {
    const reply = await post({ kind: "GetState" }, this.#state.version);
    if (reply.kind !== "State") this.#panels.say(reply.message);
    else if (this.#showState(reply)) this.#reviewIfOver();
  }

  // Searches.

  /** Gives the reply; or null if the search has failed, or the game has changed meanwhile. */
  async #search(request, busyMessage) {
    const { version } = this.#state;
    this.#panels.say(busyMessage, { isBusy: true });
    const reply = await this.#progress.during(post(request, version));
    // A move that has been clicked but not yet answered also makes the reply stale.
    await this.#queue.drained();
    if (version !== this.#state.version) return null;
    if (reply.kind === "Stale" || reply.kind === "Refusal") {
      this.#panels.say(reply.kind === "Stale" ? CHANGED_ELSEWHERE : reply.message);
      this.#refresh();
      return null;
    }
    this.#panels.sayState(this.#state);
    return reply;
  }

  async #newGame() {
    const state = await this.#search({ kind: "NewGame" }, "Dealing");
    if (state) this.#showState(state);
  }

  async #review() {
    const state = await this.#search({ kind: "Review" }, "Reviewing the game");
    if (state) this.#viewer.load(state.game.timeline, this.#viewer.at);
  }

  #reviewIfOver() {
    const { game, form } = this.#state;
    if (!form && game.timeline.result && !game.timeline.review) this.#review();
  }

  // Drawing.

  /** Returns whether the state is new, because replies can arrive out of order. */
  #showState(state, at = Viewer.END) {
    if (state.version <= this.#state.version) return false;
    this.#state = state;
    const { game, form } = state;
    if (game) {
      this.#viewer.load(game.timeline, at);
      this.#analysis.reset(game);
    }
    this.#panels.showState(state);
    if (form) {
      this.#entryForm.open(form, { canCancel: Boolean(game) });
      return true;
    }
    const wasTyping = this.#entryForm.isTyping;
    this.#entryForm.close();
    // Someone who types each drawn card can then draw the next one with Enter.
    if (wasTyping) this.#picker.focus();
    return true;
  }

  /** The viewer calls this whenever it has drawn a position. */
  #onPositionShown() {
    const { game, form } = this.#state;
    const { at, step, isAtEnd } = this.#viewer;
    if (form || !isAtEnd) this.#picker.offer([]);
    this.#analysis.hideChances();
    this.#panels.showPosition(this.#state);
    if (form) return;
    // The state has the legal moves of the last position only. A click waits in the queue for the others.
    if (isAtEnd) this.#offerMoves(game);
    else if (step) this.#panels.showPiles("");
    else this.#queue.add(() => this.#fetchPosition(at));
  }

  async #fetchPosition(at) {
    const { version } = this.#state;
    const isShown = () => this.#viewer.at === at && !this.#viewer.step && this.#state.version === version;
    if (!isShown()) return;
    const reply = await post({ kind: "GetPosition", at }, version);
    if (reply.kind === "Stale") await this.#refresh();
    else if (reply.kind === "PositionReply" && isShown()) this.#offerMoves(reply);
  }

  #offerMoves({ legalMoves, piles }) {
    this.#picker.offer(legalMoves);
    this.#panels.showPiles(piles);
  }
}

new LiveBoard(document.querySelector(".pazienza-board"));
