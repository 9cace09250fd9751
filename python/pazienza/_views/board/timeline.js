// A game as `timeline.py` describes it.

export class Timeline {
  constructor(data) {
    this.data = data;
    this.frames = this.read(data.frames);
  }

  get length() {
    return this.frames.length - 1;
  }

  read(frames) {
    const { strings } = this.data;
    return frames.map((text) => {
      const [move, isRedeal, spots, changes, under, over, caption] = JSON.parse(text);
      const markup = (layer) => layer.map((number) => strings[number]);
      const layers = { under: markup(under), over: markup(over) };
      return { move: strings[move], isRedeal, spots, changes, ...layers, caption: strings[caption] };
    });
  }

  /** The table after so many moves of the game, and then the frames of another line. */
  scene(moves, line) {
    const [frames, laid] = [this.frames.slice(0, moves + 1).concat(line), new Map()];
    for (const { changes } of frames) {
      for (const change of changes) laid.set(change[0], change);
    }
    const cards = [...laid.values()].filter((change) => change.length > 1).map(([number, place, paper]) => {
      const card = this.data.cards[number];
      return { ...card, key: card.text, place, paper: this.data.strings[paper] };
    });
    return { ...frames.at(-1), cards };
  }
}
