// Whether an output still belongs to the code. Python says how far an edit reaches; until it has, that may be any later cell.

export class Chapter {
  /** @type {Map<Place, number>} The book's code always gives the same, but a reader's may be random. */
  #runs = new Map();
  /** @type {Set<string>} The histories after which Python has found a cell to give the book's output. */
  #untouched = new Set();

  /** @param {Place[]} places */
  constructor(places) {
    this.places = places;
  }

  /** The code of each place, as it now stands. */
  codes() {
    return new Map(this.places.map((place) => [place, place.edit.code]));
  }

  /** The arguments of `runner.run`. @param {Place} place */
  question(place) {
    const cells = LIVE.cells.map(({ names }, position) => {
      const { kind, edit } = this.places[position];
      return kind === "cell" ? { code: edit.code, isEdited: edit.isChanged, names } : { code: "", isEdited: false, names };
    });
    const guest = place.kind === "cell" ? null : { code: place.edit.code, place: this.places.indexOf(place) };
    return [cells, place.position, guest];
  }

  /** Learn from Python's reply. @param {RunReply} reply @param {Map<Place, string>} codes  as they were sent */
  note({ outputs, untouched }, codes) {
    for (const [index, place] of this.places.entries()) {
      if (untouched.includes(index)) this.#untouched.add(this.#history(place, codes));
      else if (index in outputs) this.#runs.set(place, (this.#runs.get(place) ?? 0) + 1);
    }
  }

  /** Equal stamps mean equal outputs, and the built output's is "". @param {Place} place */
  stamp(place, codes = this.codes()) {
    const history = this.#history(place, codes);
    if (codes.get(place) !== place.edit.original) return history;
    return place.kind === "figure" || this.#untouched.has(history) ? "" : history;
  }

  /** All that its output may depend on, beyond the book's own code. @param {Place} place @param {Map<Place, string>} codes */
  #history(place, codes) {
    const earlier = this.places.slice(0, place.position).filter(({ kind }) => kind === "cell");
    const edits = [...earlier, place].map((each) => (codes.get(each) === each.edit.original ? null : codes.get(each)));
    if (edits.every((edit) => edit === null)) return "";
    return JSON.stringify([place.position, edits, earlier.map((each) => this.#runs.get(each))]);
  }
}
