// A review: the chance of a win over the game, and every mistake.
import { element, percent } from "./dom.js";

export class ReviewPanel {
  /** `go` moves the cursor. */
  constructor(node, go) {
    this.node = node;
    this.go = go;
    const chart = this.#part(".chart");
    chart.onpointerdown = chart.onpointermove = ({ buttons, clientX, target }) => {
      const { left, width } = chart.getBoundingClientRect();
      if (buttons && !target.closest("button")) go(Math.round(this.moves * (clientX - left) / width));
    };
  }

  #part(selector) {
    return this.node.querySelector(selector);
  }

  fill({ review, strings }) {
    this.node.hidden = !review;
    this.words = review?.chanceWords.map((index) => strings[index]);
    if (!review) return;
    const { chances, mistakes, luck, summary } = review;
    this.moves = chances.length - 1;
    const points = chances.map((chance, at) => `${at},${1 - chance}`).join(" ");
    this.#part("svg").setAttribute("viewBox", `0 0 ${this.moves} 1`);
    this.#part("polyline").setAttribute("points", points);
    this.#part("path").setAttribute("d", `M0,1 ${points}V1z`);
    const link = ({ at, words }) => ({ value: at, title: words, onclick: () => this.go(at) });
    const mark = (kind, event) => {
      const style = `left: ${percent(event.at / this.moves)}; bottom: ${percent(chances[event.at])}`;
      return element("button", { ...link(event), class: kind, style, tabindex: kind === "mistake" ? -1 : 0 });
    };
    this.#part(".marks").replaceChildren(
      ...luck.map((event) => mark(event.isGood ? "good" : "bad", event)),
      ...mistakes.map((mistake) => mark("mistake", mistake)),
    );
    this.#part(".summary").textContent = summary;
    this.#part(".mistakes").replaceChildren(
      ...mistakes.map((one) => element("button", link(one), one.words)),
    );
  }

  show(at) {
    if (!this.words) return;
    this.#part(".chance").textContent = this.words[at];
    this.#part(".cursor").style.left = percent(at / this.moves);
    for (const button of this.#part(".mistakes").children) button.ariaCurrent = Number(button.value) === at;
  }
}
