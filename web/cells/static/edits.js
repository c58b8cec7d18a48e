// Keeps the reader's edits. Browsers hold keys in this format, so every release must read it.
"use strict";

/* exported SavedEdit */
class SavedEdit {
  // Under the cell's own text, so that an edit never lands on another cell in a later release.
  static #prefix = `riskmath ${location.pathname} `;

  /** @type {string | null} What this tab last saw in the store. */
  #stored;

  /** This page's edits, by the text that each replaced. @returns {Map<string, string>} */
  static all() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
      return new Map(keys.sort().map((key) => [key.slice(this.#prefix.length), localStorage[key]]));
    } catch {
      return new Map(); // storage is switched off
    }
  }

  /** @param {string} original @param {string} code */
  constructor(original, code = original) {
    this.original = original;
    this.code = code;
    this.#stored = this.#read();
  }

  get isChanged() {
    return this.code !== this.original;
  }

  /** Says whether the browser took it. @param {string} code */
  save(code) {
    this.code = code;
    try {
      if (this.isChanged) localStorage.setItem(SavedEdit.#prefix + this.original, code);
      else this.forget();
      this.#stored = this.#read();
      return true;
    } catch {
      return false;
    }
  }

  forget() {
    localStorage.removeItem(SavedEdit.#prefix + this.original);
  }

  /** Take what another tab has saved, and say whether there was any. @param {string} ifForgotten */
  reload(ifForgotten) {
    const stored = this.#read();
    if (stored === this.#stored) return false;
    this.#stored = stored;
    this.code = stored ?? ifForgotten;
    return true;
  }

  #read() {
    return SavedEdit.all().get(this.original) ?? null;
  }
}
