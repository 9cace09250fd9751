// Asking for advice or a solution in the position shown, and showing the answer.
import { AdviceView } from "./advice.js";
import { GoalForm } from "./goals.js";

export class Analysis {
  /** The advice that has been given since the game last changed, by the number of moves before its position. */
  #advice = new Map();
  #viewer;
  #adviceView;
  #goalForm;
  #search;
  #say;

  /** `search` posts a request, and gives its reply unless it has failed or the game has changed. */
  constructor(viewer, { search, play, say }) {
    this.#viewer = viewer;
    this.#adviceView = new AdviceView(viewer, { play, say });
    this.#goalForm = new GoalForm(viewer.part(".goals"), () => viewer.part("[name=solve]").click());
    this.#search = search;
    this.#say = say;
  }

  /** `game` is the `GameData` after a change. */
  reset(game) {
    this.#advice.clear();
    this.#goalForm.fill(game.goals);
    const { words, line } = game.solution ?? {};
    if (line?.length && this.#viewer.isAtEnd) this.#viewer.offer(words, line);
  }

  hideChances() {
    this.#adviceView.hideChances();
  }

  hint() {
    return this.#advise((advice) => this.#adviceView.showHint(advice));
  }

  chances() {
    return this.#advise((advice) => this.#adviceView.showChances(advice));
  }

  line() {
    return this.#advise((advice) => this.#adviceView.showLine(advice));
  }

  /** A solution can take a while, so the cursor goes back to the position that it is for. */
  async solve() {
    const viewer = this.#viewer;
    const { at } = viewer;
    const wish = this.#goalForm.read();
    const reply = wish && await this.#search({ kind: "Solve", at, ...wish }, "Solving");
    if (!reply) return;
    viewer.load(reply.timeline, at);
    const { words, line } = reply.solution;
    viewer.offer(words, line);
    this.#say(line.length ? "Step through the line with the arrow keys." : "");
    // The arrow keys would otherwise stay with the menu or the box of the goal.
    viewer.part("[name=next]").focus({ preventScroll: true });
  }

  /** Calls `show` with the advice, unless the cursor has left its position by then. */
  async #advise(show) {
    const viewer = this.#viewer;
    const { at } = viewer;
    if (!this.#advice.has(at)) {
      const reply = await this.#search({ kind: "Advise", at }, "Thinking");
      const hasLeft = viewer.at !== at || viewer.step > 0;
      if (!reply?.advice || hasLeft) return;
      this.#advice.set(at, reply.advice);
      viewer.load(reply.timeline, at);
    }
    viewer.offer("", null);
    this.#say("");
    show(this.#advice.get(at));
  }
}
