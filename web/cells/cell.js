// One cell: shows what its code gave, and knows whether its output still belongs to that code.

import { Controls } from "./controls.js";
import { element, showOutputs } from "./outputs.js";
import { Crashed, Interrupted } from "../python/python.js";

export class LiveCell {
  isOutdated = false;
  #note = "";
  /** The stamp of the output on show, and the cell's own code at the time. */
  #shown;
  /** What Python gave for the output on show, as JSON. */
  #given = "";
  /** It is being run again only for a slider, which must then stay where it is. */
  #isForASlider = false;
  /** An answer that was asked for before a reset is dropped. */
  resets = 0;

  /** @param {import("./notebook.js").Notebook} notebook @param {Place} place @param {HTMLElement} box @param {number} id */
  constructor(notebook, place, box, id) {
    this.notebook = notebook;
    this.place = place;
    this.box = box;
    this.id = id;
    this.#shown = { stamp: "", code: place.edit.original };
    this.built = box.querySelector("figure > .output") ?? box.querySelector(".cell_output");
    this.built?.classList.add("rm-built-output");
    this.output = element("div", { className: "cell_output rm-live-output", tabIndex: -1 });
    // Outside any fold, so that a folded check's verdict stays in view.
    if (this.built) this.built.after(this.output);
    else box.append(this.output);
    this.controls = new Controls(this);
    (this.built ?? this.output).before(this.controls.mark);
    if (place.edit.isChanged && !this.built) this.#note = "Your edit has been kept, but not run.";
  }

  /** Says whether later cells can go on from it. */
  run() {
    return this.#busy(() => this.#compute());
  }

  /** @param {import("./outputs.js").Output[]} outputs @param {Map<Place, string>} codes  as they were run */
  async present(outputs, codes) {
    this.#shown = { stamp: this.notebook.chapter.stamp(this.place, codes), code: codes.get(this.place) ?? "" };
    this.#note = outputs.length ? "" : "It ran, and has nothing to show.";
    if (this.#isForASlider && this.#given === JSON.stringify(outputs)) return;
    this.#given = JSON.stringify(outputs);
    this.box.classList.add("rm-has-run");
    await showOutputs(this.output, outputs, (explorer, position) => this.#busy(() => this.#frameAt(explorer, position)));
  }

  /** @param {string} code */
  change(code) {
    const isSaved = this.place.edit.save(code);
    this.#note = isSaved ? "" : "This browser will not keep your edit: copy it before you leave.";
    this.notebook.compare();
  }

  /** Back to the book's output. */
  reset() {
    if (this.notebook.queue[0] === this) this.notebook.stop();
    this.resets++;
    this.#showTheBuilt();
    this.notebook.compare();
  }

  compare() {
    const stamp = this.notebook.chapter.stamp(this.place);
    if (!stamp && this.#shown.stamp) this.#showTheBuilt(); // the edits that it came from are gone
    const hasOutput = this.box.matches(".rm-has-run") ? this.output.hasChildNodes() : Boolean(this.built);
    this.isOutdated = hasOutput && this.#shown.stamp !== stamp;
  }

  show() {
    const { python, queue } = this.notebook;
    const isBusy = queue.includes(this);
    const work = python.loading ? "" : queue[0] === this ? "Running…" : "Waiting for another cell…";
    const failure = python.failure && `${python.failure} Run the cell to try again.`;
    const status = failure || [isBusy ? work : this.#note, python.loading].filter(Boolean).join(" ");
    const isOwnChange = this.#shown.code !== this.place.edit.code;
    const why = isOwnChange ? "Out of date: the code has changed." : "May be out of date: an earlier cell has changed.";
    this.controls.show(status, isBusy, this.isOutdated ? why : "");
    this.box.ariaBusy = String(isBusy);
    this.box.classList.toggle("rm-out-of-date", this.isOutdated);
  }

  #showTheBuilt() {
    this.#shown = { stamp: "", code: this.place.edit.original };
    this.output.replaceChildren();
    this.box.classList.remove("rm-has-run");
  }

  async #compute() {
    const [codes, resets] = [this.notebook.chapter.codes(), this.resets];
    try {
      return await this.notebook.run(this.place);
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      if (resets !== this.resets) return false;
      if (error instanceof Crashed) await this.present([{ error: error.message }], codes);
      else if (!this.notebook.python.failure) this.#note = "Stopped.";
      return false;
    }
  }

  /** @type {import("./outputs.js").FrameAt} */
  async #frameAt(explorer, position) {
    try {
      for (;;) {
        const frame = await this.notebook.call("frame", this.id, explorer, position);
        if (frame) return frame;
        this.#isForASlider = true; // Python has been stopped since, or lacks a cell that it skipped
        await this.notebook.run(this.place).finally(() => (this.#isForASlider = false));
      }
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      return { readout: error.message };
    }
  }

  /** @template T @param {() => Promise<T>} work */
  async #busy(work) {
    const { queue } = this.notebook;
    queue.push(this);
    this.#note = "";
    this.notebook.compare();
    try {
      return await work();
    } finally {
      queue.splice(queue.indexOf(this), 1);
      this.notebook.compare();
    }
  }
}
