// A game as frames to draw. `data` is a `TimelineData` of `timeline.py`, which describes its fields.

export class Timeline {
  constructor(data) {
    this.data = data;
    /** The start, and then each move of the game. */
    this.frames = this.read(data.mainLine);
  }

  /** The number of moves. */
  get length() {
    return this.frames.length - 1;
  }

  /** The frames at these indices, with their strings looked up and the defaults that the server left out. */
  read(indices) {
    const string = (index) => this.data.strings[index];
    return indices.map((index) => this.data.frames[index]).map((frame) => ({
      move: string(frame.move),
      notation: string(frame.notation),
      caption: string(frame.caption),
      isRedeal: frame.isRedeal ?? false,
      spots: frame.spots ?? [],
      placed: frame.placed ?? [],
      removed: frame.removed ?? [],
      under: (frame.under ?? []).map(string),
      over: (frame.over ?? []).map(string),
    }));
  }

  /** The table after so many moves of the game, and then the frames of another line. */
  scene(moves, line) {
    const frames = this.frames.slice(0, moves + 1).concat(line);
    const showing = new Map();
    for (const { placed, removed } of frames) {
      for (const placement of placed) showing.set(placement.card, placement);
      for (const card of removed) showing.delete(card);
    }
    const cards = [...showing.values()].map(({ card: index, place, paper = 0 }) => {
      const card = this.data.cards[index];
      return { ...card, key: card.text, place, paper: this.data.strings[paper] };
    });
    return { ...frames.at(-1), cards };
  }
}
