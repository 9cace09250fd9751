// The board for play. The server holds the game, and `board.py` there lists the orders that it takes.
import { document, element, isShortcut, percent } from "./dom.js";
import { Entry } from "./entry.js";
import { MovePicker } from "./picker.js";
import { Viewer } from "./viewer.js";

const OVERTAKEN = 409;
const GONE = "pazienza is not answering. Every move so far is saved, and the terminal says how to go on.";

class Live {
  state = { version: 0 };
  /** The advice for the state that is shown, once it has been asked for. */
  #advice = null;
  #turn = Promise.resolve();

  constructor(root) {
    const viewer = this.viewer = new Viewer(root);
    const part = this.part = (selector) => viewer.part(selector);
    const play = (move) => this.#inTurn(() => this.#play(move));
    this.picker = new MovePicker(part(".choices"), viewer.table, play, (words) => this.#say(words));
    this.entry = new Entry(part(".entry"), viewer.table, (order) => this.#inTurn(() => this.#change(order)));
    viewer.onShow = () => this.#showCursor();
    viewer.table.onPlace = (place, { detail }) => this.#inTurn(() => this.#pick(place, detail > 1));
    const takeBackTo = (at) => this.#change({ do: "undo", count: viewer.timeline.length - at });
    const changes = {
      undo: () => takeBackTo(viewer.timeline.length - 1),
      redo: () => this.#change({ do: "redo" }),
      correct: () => this.#change({ do: "correct" }),
      restart: () => takeBackTo(0),
      resume: () => takeBackTo(viewer.at),
    };
    const others = {
      new: () => this.#newDeal(),
      hint: () => this.#advise(() => this.#showHint()),
      chances: () => this.#advise(() => this.#showChances()),
      line: () => this.#advise(() => this.#showLine()),
      review: () => this.#review(),
      rules: () => part("dialog").showModal(),
    };
    for (const [name, action] of Object.entries({ ...changes, ...others })) {
      const button = part(`[name=${name}]`);
      button.onclick = () =>
        this.#inTurn(() => {
          if (button.disabled) return null;
          const done = action();
          // Nothing waits for a search.
          return name in changes ? done : null;
        });
    }
    document.onkeydown = (event) => {
      if (isShortcut(event) && /^[a-z]$/i.test(event.key)) {
        part(`[aria-keyshortcuts=${event.key} i]`)?.click();
      }
    };
    // Another tab may have played meanwhile.
    document.onvisibilitychange = () => document.hidden || this.#look();
    this.#look();
  }

  /** Quick clicks take effect one after another, each on the state that the last one left. */
  #inTurn(action) {
    return this.#turn = this.#turn.then(action, action);
  }

  /** The server's reply, or else `{ refusal }`, which is empty if the game has only moved on. */
  async #ask(order) {
    const body = JSON.stringify({ ...order, version: this.state.version });
    try {
      const response = await fetch(location.href, { method: "POST", body });
      const text = await response.text();
      return response.ok ? JSON.parse(text) : { refusal: response.status === OVERTAKEN ? "" : text };
    } catch {
      return { refusal: GONE };
    }
  }

  async #look() {
    const reply = await this.#ask({ do: "look" });
    if ("refusal" in reply) this.#say(reply.refusal);
    else if (reply.version > this.state.version) this.#show(reply);
  }

  /** Returns what the form is to hear: a reply that is no new state. */
  async #change(order) {
    const reply = await this.#ask(order);
    if ("version" in reply) return this.#show(reply);
    if (!("refusal" in reply)) return reply;
    await this.#look();
    if (reply.refusal && this.state.form) return { fault: reply.refusal };
    return this.#say(reply.refusal || "The game went on in another tab. This is how it stands now.");
  }

  /** The reply, unless the game has moved on while the server searched. */
  async #search(name, words) {
    const { version } = this.state;
    this.#say(words, true);
    const reply = await this.#ask({ do: name });
    await this.#turn;
    if (version !== this.state.version) return null;
    this.#say(reply.refusal ?? this.state.message);
    return "refusal" in reply ? void this.#look() : reply;
  }

  #play({ text }) {
    return this.#change({ do: "play", text });
  }

  async #newDeal() {
    const reply = await this.#search("new", "Dealing");
    if (reply) this.#show(reply);
  }

  async #review() {
    const reply = await this.#search("review", "Reviewing the game");
    if (reply) this.viewer.load(reply.game, this.viewer.at);
  }

  async #advise(show) {
    if (!this.#advice) {
      const reply = await this.#search("advise", "Thinking");
      if (!reply?.advice) return;
      this.#advice = reply.advice;
      this.viewer.load(reply.game, Infinity);
    }
    this.viewer.go(Infinity);
    this.#say("");
    show();
  }

  #showHint() {
    const [best] = this.#advice.moves;
    this.viewer.table.point({ better: best });
    this.#say(`Hint: ${best.text}.`);
  }

  #showChances() {
    const rows = this.#advice.moves.map((move) => {
      const point = () => this.viewer.isAtEnd && this.viewer.table.point({ better: move });
      const attributes = {
        style: `--chance: ${percent(move.chance)}`,
        onfocus: point,
        onpointerenter: point,
      };
      const onclick = () => this.picker.play(move);
      return element("button", { ...attributes, onclick }, element("b", {}, `${move.text} `), move.words);
    });
    this.part(".chances div").replaceChildren(...rows);
    this.part(".chances").hidden = false;
    this.part(".chances").scrollIntoView({ block: "nearest" });
  }

  #showLine() {
    const { moves: [best], line } = this.#advice;
    this.viewer.offer(`The advised line. Chance of a win: ${best.words}.`, line);
  }

  #pick(place, isRepeated) {
    const { state: { form }, viewer } = this;
    if (form) return form.draft && this.entry.select(place);
    if (!viewer.isAtEnd) return this.#say("You are looking back. Go to the last move, or play on from here.");
    // The second half of a double click must not play into the gap that the first half has left.
    if (isRepeated && !viewer.table.cardAt(place) && viewer.timeline.frames.at(-1).spots.length > 1) {
      return null;
    }
    const move = this.picker.pick(place);
    return move && this.#play(move);
  }

  #say(words, isBusy = false) {
    this.part(".message").textContent = words;
    this.part(".message").classList.toggle("busy", isBusy);
  }

  #show(state) {
    if (state.version <= this.state.version) return;
    const { part, viewer } = this;
    const { game, form } = this.state = state;
    this.#advice = null;
    if (game) viewer.load(game, Infinity);
    for (const name of ["occasion", "saved", "piles"]) part(`.${name}`).textContent = state[name] ?? "";
    part(".lesson").replaceChildren(...(state.rules ?? []).map((words) => element("p", {}, words)));
    for (const selector of [".controls", ".actions", "header .tools", "aside"]) {
      part(selector).hidden = Boolean(form);
    }
    part(".caption").hidden = Boolean(form?.draft);
    part("[name=correct]").hidden = !state.isReal;
    this.#say(form ? "" : state.message);
    const wasTyping = document.activeElement === this.entry.typing;
    this.entry.open(form, Boolean(game));
    if (wasTyping && !form) part(".choices button")?.focus({ preventScroll: true });
    if (game?.result && !game.review && !form) this.#review();
  }

  #showCursor() {
    const { part, viewer, state: { form, legal, canRedo } } = this;
    const [isLive, hasMoves] = [viewer.isAtEnd && !form, viewer.timeline.length > 0];
    this.picker.offer(isLive ? legal : []);
    part(".chances").hidden = true;
    if (!part(".busy")) this.#say(isLive ? this.state.message : "");
    part("[name=resume]").hidden = viewer.at === viewer.timeline.length || viewer.step > 0;
    const hasAdvice = legal.length > 0;
    const enabled = {
      undo: hasMoves,
      restart: hasMoves,
      review: hasMoves,
      redo: canRedo,
      hint: hasAdvice,
      chances: hasAdvice,
      line: hasAdvice,
    };
    for (const [name, isEnabled] of Object.entries(enabled)) {
      part(`[name=${name}]`).disabled = !isEnabled || Boolean(form);
    }
  }
}

new Live(document.querySelector(".pazienza-board"));
