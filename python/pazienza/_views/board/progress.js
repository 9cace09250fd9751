// The sign that a search is running, with its Stop button.
// A search cannot tell how far it has to go, so its progress is the time. A quick one shows nothing.

export class SearchProgress {
  #node;
  #running = 0;
  #clock = null;

  constructor(node) {
    this.#node = node;
  }

  /** Gives the result of `search`, a promise. Several may run at once. */
  async during(search) {
    if (this.#running++ === 0) this.#start();
    try {
      return await search;
    } finally {
      if (--this.#running === 0) this.#end();
    }
  }

  #start() {
    let seconds = 0;
    this.#clock = setInterval(() => {
      this.#node.querySelector(".seconds").textContent = `${++seconds} s`;
      this.#node.hidden = false;
    }, 1000);
  }

  #end() {
    clearInterval(this.#clock);
    this.#node.hidden = true;
  }
}
