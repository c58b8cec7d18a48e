// The cells of a page, and the Python that they share. `static/live.js` loads this for the first edit.

import { LiveCell } from "./cell.js";
import { Chapter } from "./chapter.js";
import { Crashed, Python } from "../python/python.js";

export class Notebook {
  /** @type {LiveCell[]} Those that await Python, which works for the first. */
  queue = [];
  python = new Python(() => this.show());

  /** @param {Place[]} places */
  constructor(places) {
    this.chapter = new Chapter(places);
    this.cells = places.flatMap((place, id) => (place.box ? [new LiveCell(this, place, place.box, id)] : []));
    this.compare();
  }

  /** @param {Place} place */
  cellAt(place) {
    return /** @type {LiveCell} */ (this.cells.find((cell) => cell.place === place));
  }

  /** After any change of code or output. */
  compare() {
    for (const cell of this.cells) cell.compare();
    this.show();
  }

  show() {
    for (const cell of this.cells) cell.show();
  }

  get outdated() {
    return this.cells.filter((cell) => cell.isOutdated && !cell.place.needs && !this.queue.includes(cell));
  }

  /** Run a cell, and show what it and the earlier ones gave. Says whether later cells can go on. @param {Place} place */
  async run(place) {
    const codes = this.chapter.codes();
    const resets = new Map(this.cells.map((cell) => [cell, cell.resets]));
    /** @type {RunReply} */
    const reply = await this.call("run", ...this.chapter.question(place));
    this.chapter.note(reply, codes);
    const ran = this.cells.filter((cell) => cell.id in reply.outputs && !cell.place.needs && cell.resets === resets.get(cell));
    await Promise.all(ran.map((cell) => cell.present(reply.outputs[cell.id], codes)));
    return !reply.isHalted;
  }

  /** One at a time, since each run tells more of what is out of date. */
  async updateAll() {
    for (const cell of this.cells) {
      if (this.outdated.includes(cell) && !(await cell.run())) return;
    }
  }

  /** A function of `runner.py`. @param {string} name @param {unknown[]} values */
  async call(name, ...values) {
    try {
      return await this.python.call(`cells.runner.${name}`, ...values);
    } catch (error) {
      if (error instanceof Crashed) this.python.start(); // no other cell is to blame
      throw error;
    }
  }

  stop() {
    const wasLoading = Boolean(this.python.loading);
    this.python.stop();
    if (!wasLoading) this.python.start();
  }
}

// For live.js, which is a plain script.
globalThis.RiskmathNotebook = { Notebook };
