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

  /** Puts in typed lines, or else changes nothing and gives the reason. */
  putLines(lines) {
    const [before, all] = [{ cells: [...this.cells], at: this.at }, lines.flatMap(({ words }) => words)];
    if (all.length === this.cells.length && !lines.some(({ row }, at) => row && row !== at + 1)) {
      this.cells = all;
      return "";
    }
    if (lines.length && !lines[0].row) this.cells[this.at] = "";
    const misfit = lines.find((line) => !this.#putLine(line, lines.length === 1));
    if (!misfit) return "";
    const row = misfit.row || this.rowOf[this.at] + 1;
    Object.assign(this, before);
    return `${misfit.words.length} cards do not fit into the empty cells of row ${row}.`;
  }

  /** `row` is the line's label, from 1. Only a lone line without one may run on into the next rows. */
  #putLine({ row, words }, isAlone) {
    const places = this.placesOf((_, number) => number === (row ? row - 1 : this.rowOf[this.at]));
    const isWhole = words.length === places.length;
    const agrees = places.every((place, at) => [words[at], ""].includes(this.cells[place]));
    if (isWhole && (row || agrees || this.at === places[0])) {
      this.cells.fill("", places[0], places.at(-1) + 1);
    }
    const empty = places.filter((place) => !this.cells[place]);
    const room = isAlone && !row && !isWhole ? this.placesOf((word) => !word) : empty;
    if (words.length > room.length) return false;
    if (row || isWhole) this.at = empty[0];
    for (const word of words) this.put(word);
    return true;
  }
}
