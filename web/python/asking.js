// What the calculators that run the library share: they ask Python about their form, and show its words.

import { Interrupted, Python } from "./python.js";

const PATIENCE = 4000; // ms on an outdated question, after which a new Python is quicker
const FROM_A_FILE =
  "Python cannot load in a page that was opened from a file, so only the example is answered. " +
  "Run “make serve”, and open the address that it prints.";
const canLoad = location.protocol !== "file:";

/** @param {Element} within @param {string} selector @returns {any} */
export const find = (within, selector) => within.querySelector(selector);

/** A value that the list lacks is added to it, so that Python can say what is wrong with it.
 * @param {HTMLInputElement | HTMLSelectElement} field @param {string} value */
export function setValue(field, value) {
  if (field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value)) {
    field.add(new Option(value, value));
  }
  field.value = value;
}

/** @param {HTMLElement} calculator @param {Record<string, string>} errors */
export function showErrors(calculator, errors) {
  for (const message of calculator.querySelectorAll("small")) message.textContent = "";
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (calculator.querySelectorAll("[aria-describedby]"))) {
    const error = errors[field.dataset.field ?? field.name];
    field.ariaInvalid = String(Boolean(error));
    if (!error) continue;
    find(calculator, `#${field.getAttribute("aria-describedby")}`).append(`${error} `);
    field.closest("details")?.setAttribute("open", "");
  }
}

/** A paragraph is hidden if its last text is empty.
 * @param {HTMLElement} calculator @param {Record<string, string>} texts */
export function showTexts(calculator, texts) {
  for (const [name, text] of Object.entries(texts)) {
    const place = find(calculator, `[data-show=${name}]`);
    place.textContent = text;
    place.closest("p")?.toggleAttribute("hidden", !text);
  }
}

/** Loads Python, keeps the answer up with the form, and says what it is doing. */
export class Asker {
  #python = new Python(() => this.#showStatus());
  #isAsking = false;
  #hasChanged = false;
  #notBefore = 0;

  /** @param {HTMLElement} calculator @param {Questions} questions */
  constructor(calculator, questions) {
    this.calculator = calculator;
    this.questions = questions;
    if (canLoad) this.#python.start();
  }

  /** @param {number} pause  ms to wait for further changes, as Python cannot be interrupted */
  async ask(pause = 0) {
    [this.#hasChanged, this.#notBefore] = [true, Date.now() + pause];
    if (this.#isAsking) return;
    this.#setAsking(true);
    await this.#answerParts();
    this.#setAsking(false);
  }

  /** Ask for each part in turn, and begin again whenever the form has changed meanwhile. */
  async #answerParts() {
    const { example, replies, query, show } = this.questions;
    let parts = this.questions.parts();
    for (let part = 0; part < parts.length; ) {
      while (Date.now() < this.#notBefore) await new Promise((go) => setTimeout(go, 20));
      if (this.#hasChanged) [parts, part, this.#hasChanged] = [this.questions.parts(), 0, false];
      const asked = query();
      const reply = asked === example ? replies[part] : await this.#answer(parts[part], asked);
      if (!this.#hasChanged) await show(reply);
      part = this.#hasChanged ? 0 : reply.texts && !reply.final ? part + 1 : parts.length;
      if (part > 0 && part < parts.length) this.#notBefore = Date.now() + (this.questions.pauseBetweenParts?.() ?? 0);
    }
  }

  /** Gives {} if Python cannot run. @param {string} part @param {string} asked @returns {Promise<Reply>} */
  async #answer(part, asked) {
    if (!canLoad) return {};
    const [python, { name, query, showNoAnswer }] = [this.#python, this.questions];
    python.start();
    if (python.loading) showNoAnswer(); // too long a wait beside an answer to something else
    let began = Date.now();
    const watch = setInterval(() => {
      if (python.loading) began = Date.now();
      if (asked !== query() && Date.now() - began > PATIENCE) python.stop();
    }, 250);
    try {
      return await python.call(`${name}.answers.answer`, part, asked);
    } catch (error) {
      if (error instanceof Interrupted) return {};
      throw error;
    } finally {
      clearInterval(watch);
    }
  }

  /** @param {boolean} now */
  #setAsking(now) {
    this.#isAsking = now;
    this.#showStatus();
  }

  #showStatus() {
    const [{ loading, failure }, status] = [this.#python, find(this.calculator, "[role=status]")];
    const isFaulty = this.calculator.querySelector(".rm-controls [aria-invalid=true]:not([data-line])");
    this.calculator.ariaBusy = String(this.#isAsking);
    const failed = failure && `${failure} Change any field to try again.`;
    const otherwise = this.#isAsking ? "Working…" : isFaulty ? "No answer yet: see the message in red." : "";
    status.textContent = canLoad ? loading || failed || otherwise : FROM_A_FILE;
    status.classList.toggle("rm-brief", status.textContent === "Working…");
  }
}
