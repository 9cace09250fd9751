// A list of moves, of which one is current.
import { document, element, withSuits } from "./dom.js";

export class MoveList {
  #current = null;

  /** `choose` gets the index of a move that is clicked. */
  constructor(node, choose) {
    this.node = node;
    node.onclick = ({ target }) => {
      const button = target.closest("button");
      if (button) choose(Number(button.value));
    };
  }

  /** `first` is the first move's number, and `mistakes` has the indices of the bad ones. */
  fill(frames, first, mistakes = new Map()) {
    const list = document.createDocumentFragment();
    frames.forEach(({ move, isRedeal }, index) => {
      const button = element(
        "button",
        { value: index, tabindex: -1 },
        element("small", {}, `${first + index} `),
        ...withSuits(move),
      );
      button.classList.toggle("redeal", isRedeal);
      if (mistakes.has(index)) {
        button.classList.add("mistake");
        button.append(element("span", { role: "img", "aria-label": ", a mistake" }, "?"));
      }
      list.append(button);
    });
    this.node.replaceChildren(list);
  }

  /** `played` moves are behind the cursor. */
  show(played) {
    this.#current?.removeAttribute("aria-current");
    this.node.querySelector(".coming")?.classList.remove("coming");
    this.node.children[played]?.classList.add("coming");
    this.#current = this.node.children[played - 1];
    this.#current?.setAttribute("aria-current", "step");
    // Unlike `scrollIntoView`, this leaves the page where it is.
    this.node.scrollTop = (this.#current?.offsetTop ?? 0) - this.node.clientHeight / 2;
  }
}
