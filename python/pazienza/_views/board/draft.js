// A table that is being entered. It outlasts a reload.

export class Draft {
  /** Each cell is a word, or "" until it is entered. `at` is the chosen one. */
  constructor(rows, version) {
    const kept = JSON.parse(sessionStorage.getItem("draft"));
    const cells = rows.flat();
    const fresh = { version, cells, labelled: {}, at: Math.max(0, cells.indexOf("")) };
    Object.assign(this, kept?.version === version ? kept : fresh);
    this.rowOf = rows.flatMap((row, number) => row.map(() => number));
  }

  keep() {
    sessionStorage.setItem("draft", JSON.stringify(this));
  }

  placesOf(test) {
    return [...this.cells.keys()].filter((place) => test(this.cells[place], this.rowOf[place]));
  }

  /** The word goes into the chosen cell, and the next empty one is chosen. */
  put(word) {
    const { cells, at } = this;
    cells[at] = word;
    this.at = [cells.indexOf("", at), cells.indexOf(""), at].find((place) => place >= 0);
  }

  erase() {
    if (!this.cells[this.at] && this.at) this.at -= 1;
    this.cells[this.at] = "";
  }

  /** Whether there was room for these lines of words. If not, nothing changes. */
  putLines(lines) {
    const before = { cells: [...this.cells], at: this.at };
    const isTable = lines.flat().length === this.cells.length;
    if (lines.length) this.cells[this.at] = "";
    for (const words of isTable ? [lines.flat()] : lines) {
      // As many words as the table or the row has cells are all of it, even if some cells are filled.
      const whole = this.placesOf((_, row) => isTable || row === this.rowOf[this.at]);
      if (words.length === whole.length) this.cells.fill("", this.at = whole[0], whole.at(-1) + 1);
      if (words.length > this.placesOf((word) => !word).length) {
        Object.assign(this, before);
        return false;
      }
      for (const word of words) this.put(word);
    }
    return true;
  }
}
