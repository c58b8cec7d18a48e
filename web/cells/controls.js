// What a reader presses around a cell: its editor and tools, and the mark on an output that is out of date.

import { goToFigure, makeEditor, replaceCode } from "./editor.js";
import { element } from "./outputs.js";

/** @param {string} textContent @param {() => void} onclick */
const button = (textContent, onclick) => element("button", { type: "button", textContent, onclick });

/** A screen reader repeats a status that is set again. @param {HTMLElement} place @param {string} text */
function say(place, text) {
  if (place.textContent !== text) place.textContent = text;
}

export class Controls {
  /** @type {import("@codemirror/view").EditorView | null} */
  #editor = null;
  /** Update was pressed here, so this is where the reader looks for news. */
  #asked = false;

  /** @param {import("./cell.js").LiveCell} cell */
  constructor(cell) {
    const { notebook, place } = (this.cell = cell);
    this.status = element("span", { role: "status" });
    this.stop = button("Stop", () => this.stop.ariaDisabled === "true" || notebook.stop());
    this.tools = element("div", { className: "rm-tools" });
    this.tools.append(button("Run", () => cell.run()), this.stop);
    if (place.kind !== "leftover") this.tools.append(button("Reset", () => this.#reset()));
    this.tools.append(this.status);
    this.undo = button("Undo reset", () => {});

    this.reason = element("span", {});
    this.update = button("Update", () => this.#update(() => cell.run()));
    this.updateAll = button("Update all", () => this.#update(() => notebook.updateAll()));
    this.stopUpdate = button("Stop", () => notebook.stop());
    this.mark = element("div", { className: "rm-mark", hidden: true });
    this.mark.append(this.reason, this.update, this.updateAll, this.stopUpdate);
  }

  open() {
    const { cell } = this;
    const isNew = !this.#editor;
    this.#editor ??= makeEditor(cell.place.edit.code, { onRun: () => cell.run(), onChange: (code) => this.#change(code) });
    if (this.undo.isConnected) this.status.before(this.undo);
    cell.box.querySelector(".cell_input")?.append(this.#editor.dom, this.tools);
    cell.box.classList.add("rm-editing");
    if (isNew && cell.place.kind === "figure") goToFigure(this.#editor);
    return this.#editor;
  }

  /** Show the edit as another tab has left it. Ctrl+Z brings this tab's back. */
  follow() {
    replaceCode(this.open(), this.cell.place.edit.code);
    this.cell.notebook.compare();
  }

  /** Python loads while the reader types. */
  begin() {
    this.open().focus();
    this.cell.notebook.python.start();
  }

  /** @param {string} status @param {boolean} isBusy @param {string} whyOutdated */
  show(status, isBusy, whyOutdated) {
    const { notebook, place } = this.cell;
    say(this.status, status);
    // Not `disabled`, which would drop the keyboard's focus.
    this.stop.ariaDisabled = String(!isBusy && !notebook.python.loading);

    this.#asked &&= Boolean(whyOutdated);
    const excuse = place.needs && `It needs ${place.needs}, so it runs only in the download.`;
    const news = (isBusy || this.#asked) && !this.#toolsAreInView ? status : excuse;
    say(this.reason, `${whyOutdated} ${news}`.trim());
    this.mark.hidden = !whyOutdated;
    this.update.hidden = isBusy || Boolean(excuse);
    this.updateAll.hidden = this.update.hidden || notebook.outdated.length < 2;
    this.stopUpdate.hidden = !isBusy || this.#toolsAreInView;
  }

  get #toolsAreInView() {
    return this.tools.isConnected && !this.tools.closest("details:not([open])");
  }

  /** A reset can be undone until there is a new edit. @param {string} code */
  #change(code) {
    if (code !== this.cell.place.edit.original) this.undo.remove();
    // What came from another tab is not saved again: that tab may have typed on.
    if (code !== this.cell.place.edit.code) this.cell.change(code);
  }

  /** @param {() => unknown} run */
  #update(run) {
    this.#asked = true;
    this.cell.output.focus({ preventScroll: true }); // the button is about to go
    run();
  }

  #reset() {
    const { cell } = this;
    const [editor, { code, original }] = [this.open(), cell.place.edit];
    const canUndo = code !== original || this.undo.isConnected;
    replaceCode(editor, original);
    for (const part of [editor.dom, this.tools]) part.remove();
    cell.box.classList.remove("rm-editing");
    cell.reset();
    const offer = /** @type {HTMLElement} */ (cell.box.querySelector(".rm-edit"));
    offer.focus();
    if (canUndo) offer.before(this.undo);
    if (code === original) return;
    this.undo.onclick = () => {
      replaceCode(this.open(), code);
      editor.focus();
    };
  }
}
