// Choosing what Solve aims for, in a game that has several goals. Each is a `Goal` of `protocol.py`.
import { element } from "./dom.js";

export class GoalForm {
  #node;
  #goals = [];

  /** `solve` is called when the form is submitted. */
  constructor(node, solve) {
    this.#node = node;
    node.elements.goal.onchange = () => this.#resetTarget();
    node.onsubmit = (event) => {
      event.preventDefault();
      solve();
    };
  }

  /** A board shows one kind of game, so its goals are listed once. */
  fill(goals) {
    if (this.#goals.length) return;
    this.#goals = goals;
    this.#node.elements.goal.append(
      ...goals.map(({ name, words }) => element("option", { value: name }, words)),
    );
    this.#node.hidden = goals.length < 2;
    this.#resetTarget();
  }

  /** The `goal` and the `target` of a `Solve` request; or null, after the browser has said what is wrong. */
  read() {
    const { goal, target } = this.#node.elements;
    if (!this.#node.reportValidity()) return null;
    return { goal: goal.value, target: target.value ? target.valueAsNumber : null };
  }

  #resetTarget() {
    const { goal, target } = this.#node.elements;
    target.value = "";
    target.disabled = !this.#goals[goal.selectedIndex].takesTarget;
  }
}
