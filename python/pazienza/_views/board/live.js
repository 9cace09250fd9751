// The board for live play. It turns clicks and keys into requests, and has each reply drawn.
//
// The server holds the game, and gives each state of it a higher version. Requests are of two sorts:
// - A change, such as a move, goes through a queue. Each of several quick clicks thus acts on the state that
//   the one before it has left.
// - A search, such as a hint, does not hold up the queue. Its reply is dropped if the game has changed.
//   A new game counts as a search, because finding a deal can be slow. No other search changes the game.
import { AdviceView } from "./advice.js";
import { openStartScreen, post, TaskQueue } from "./client.js";
import { document, isShortcut } from "./dom.js";
import { EntryForm } from "./entry.js";
import { Panels } from "./panels.js";
import { MovePicker } from "./picker.js";
import { Viewer } from "./viewer.js";

const CHANGED_ELSEWHERE = "The game went on in another tab. This is how it stands now.";
const LOOKING_BACK = "You are looking back. Go to the last move, or play on from here.";

class LiveBoard {
  /** The newest `State` from the server. */
  #state = { version: 0, message: "", form: null, game: null };
  /** The advice for that state, once it has been asked for. */
  #advice = null;
  #queue = new TaskQueue();

  #viewer;
  #panels;
  #picker;
  #adviceView;
  #entryForm;

  constructor(root) {
    const viewer = new Viewer(root);
    const say = (words) => this.#panels.say(words);
    const play = (move) => this.#queue.add(() => this.#play(move));
    const send = (request) => this.#queue.add(() => this.#change(request));
    this.#viewer = viewer;
    this.#panels = new Panels(viewer);
    this.#picker = new MovePicker(viewer.part(".choices"), viewer.table, { play, say });
    this.#adviceView = new AdviceView(viewer, { play, say });
    this.#entryForm = new EntryForm(viewer.part(".entry"), viewer.table, send);

    viewer.onShow = () => this.#onPositionShown();
    viewer.table.onPlace = (place, event) => {
      const isDoubleClick = event.detail > 1;
      this.#queue.add(() => this.#clickPlace(place, isDoubleClick));
    };
    this.#bindButtons();
    document.onkeydown = (event) => this.#pressShortcut(event);
    // Another tab may have played while this one was hidden.
    document.onvisibilitychange = () => {
      if (!document.hidden) this.#refresh();
    };
    this.#refresh();
  }

  // Clicks and keys.

  #bindButtons() {
    this.#bindChange("undo", () => ({ kind: "Undo", count: 1 }));
    this.#bindChange("restart", () => this.#undoBackTo(0));
    this.#bindChange("resume", () => this.#undoBackTo(this.#viewer.at));
    this.#bindChange("redo", () => ({ kind: "Redo" }));
    this.#bindChange("correct", () => ({ kind: "Correct" }));
    this.#bindAction("start", openStartScreen);
    this.#bindAction("new", () => this.#newGame());
    this.#bindAction("review", () => this.#review());
    this.#bindAction("hint", () => this.#advise((advice) => this.#adviceView.showHint(advice)));
    this.#bindAction("chances", () => this.#advise((advice) => this.#adviceView.showChances(advice)));
    this.#bindAction("line", () => this.#advise((advice) => this.#adviceView.showLine(advice)));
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

  #undoBackTo(played) {
    return { kind: "Undo", count: this.#viewer.timeline.length - played };
  }

  #pressShortcut(event) {
    const isLetter = /^[a-z]$/i.test(event.key);
    if (isLetter && isShortcut(event)) this.#viewer.part(`[aria-keyshortcuts=${event.key} i]`)?.click();
  }

  async #clickPlace(place, isDoubleClick) {
    const viewer = this.#viewer;
    if (this.#state.form) {
      this.#entryForm.select(place);
      return;
    }
    if (!viewer.isAtEnd) {
      this.#panels.say(LOOKING_BACK);
      return;
    }
    // The second half of a double click must not play into the gap that the first half has left.
    // After a move with only one place, such as a draw, a quick second click is meant.
    const lastMoveHadSeveralPlaces = viewer.timeline.lastFrame.spots.length > 1;
    if (isDoubleClick && lastMoveHadSeveralPlaces && !viewer.table.cardAt(place)) return;
    const move = this.#picker.pick(place);
    if (move) await this.#play(move);
  }

  // Changes.

  #play(move) {
    return this.#change({ kind: "Play", move: move.text });
  }

  /** Gives the reply if it is for the open form to show: a new draft, or a refusal. */
  async #change(request) {
    const reply = await post(request, this.#state.version);
    if (reply.kind === "DraftReply") return reply;
    if (reply.kind === "State") {
      this.#showState(reply);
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
    if (reply.kind === "State") this.#showState(reply);
    else this.#panels.say(reply.message);
  }

  // Searches.

  /** Gives the reply; or null if the search has failed, or the game has changed meanwhile. */
  async #search(request, busyMessage) {
    const { version } = this.#state;
    this.#panels.say(busyMessage, { isBusy: true });
    const reply = await post(request, version);
    // A move that has been clicked but not yet answered also makes the reply stale.
    await this.#queue.drained();
    if (version !== this.#state.version) return null;
    if (reply.kind === "Stale" || reply.kind === "Refusal") {
      this.#panels.say(reply.kind === "Stale" ? CHANGED_ELSEWHERE : reply.message);
      this.#refresh();
      return null;
    }
    this.#panels.say(this.#state.message);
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

  /** Calls `show` with the advice for the game's last position. The server is asked once for each state. */
  async #advise(show) {
    if (!this.#advice) {
      const reply = await this.#search({ kind: "Advise" }, "Thinking");
      if (!reply?.advice) return;
      this.#advice = reply.advice;
      this.#viewer.load(reply.timeline, Viewer.END);
    }
    this.#viewer.go(Viewer.END);
    this.#panels.say("");
    show(this.#advice);
  }

  // Drawing.

  #showState(state) {
    // Replies can arrive out of order.
    if (state.version <= this.#state.version) return;
    this.#state = state;
    this.#advice = null;
    const { game, form } = state;
    if (game) this.#viewer.load(game.timeline, Viewer.END);
    this.#panels.showState(state);
    if (form) {
      this.#entryForm.open(form, { canCancel: Boolean(game) });
      return;
    }
    const wasTyping = this.#entryForm.isTyping;
    this.#entryForm.close();
    // Someone who types each drawn card can then draw the next one with Enter.
    if (wasTyping) this.#picker.focus();
    const isOver = Boolean(game.timeline.result);
    if (isOver && !game.timeline.review) this.#review();
  }

  /** The viewer calls this whenever it has drawn a position. Only the game's last one can be played from. */
  #onPositionShown() {
    const { game, form } = this.#state;
    const canPlay = this.#viewer.isAtEnd && !form;
    this.#picker.offer(canPlay ? game.legalMoves : []);
    this.#adviceView.hideChances();
    this.#panels.showPosition(this.#state);
  }
}

new LiveBoard(document.querySelector(".pazienza-board"));
