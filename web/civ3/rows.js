// A list of units in the Civilization III calculator. A row's text is its values with "_" between.

import { find, setValue } from "../python/asking.js";

/** @param {HTMLSelectElement} select @param {string} name */
export function offer(select, name) {
  select.replaceChildren(...ASSAULT.choices[name].map(([value, text]) => new Option(text, value)));
}

const DOUBLE_TAP = 500; // ms
let lastRemoval = -Infinity;

const FULL_HP = Object.fromEntries(ASSAULT.choices.hp);
const fieldOf = (/** @type {Element} */ row, /** @type {string} */ part) => find(row, `[data-part=${part}]`);
const fullHp = (/** @type {Element} */ row) => Number(FULL_HP[`${fieldOf(row, "level").value} ${fieldOf(row, "unit").value}`] ?? 0);

/** The address holds the hit points lost, and the menu shows those left, as the game does.
 * @param {Element} row @param {string} lost */
function offerWounds(row, lost) {
  const [wounds, full] = [fieldOf(row, "damage"), fullHp(row)];
  wounds.replaceChildren(...Array.from({ length: full }, (_, n) => new Option(`${full - n} of ${full} hp`, String(n))));
  if (![...wounds.options].some((option) => option.value === lost)) wounds.add(new Option(`${lost} hp lost`, lost));
  wounds.value = lost;
}

/** Whatever its kind and experience become, an unhurt unit stays so, and another keeps what it has left.
 * @param {Element} row */
function keepHitPoints(row) {
  const wounds = fieldOf(row, "damage");
  const entered = () => (Number(wounds.value) ? Math.max(fullHp(row) - Number(wounds.value), 1) : Infinity);
  let left = entered();
  wounds.addEventListener("input", () => (left = entered()));
  for (const part of ["level", "unit"]) {
    fieldOf(row, part).addEventListener("input", () => offerWounds(row, String(Math.max(fullHp(row) - left, 0))));
  }
}

export class Rows {
  /** @param {HTMLFieldSetElement} fieldset */
  constructor(fieldset) {
    this.name = fieldset.name;
    this.isArtillery = this.name === "artillery";
    this.parts = this.isArtillery ? ["count", "unit"] : ["count", "level", "unit", "damage"];
    /** @type {HTMLElement} */
    this.list = find(fieldset, "ol");
    /** @type {HTMLButtonElement} */
    this.adder = find(fieldset, ".rm-add");
    this.adder.onclick = () => {
      const last = this.texts().at(-1) ?? "1_catapult";
      const row = this.#add(["1", ...this.#values(last).slice(1, 3)]); // unhurt
      this.#changed(find(row, "[data-part=unit]"));
    };
  }

  texts() {
    return [...this.list.children].map((row) => this.parts.map((part) => find(row, `[data-part=${part}]`).value).join("_"));
  }

  /** @param {string[]} texts */
  fill(texts) {
    this.list.replaceChildren();
    for (const text of texts) this.#add(this.#values(text));
    if (!texts.length && !this.isArtillery) this.#add(["0", "regular", "warrior", "0"]);
    this.#number();
  }

  /** Only the count is typed, so only it can hold a "_". @param {string} text */
  #values(text) {
    const values = text.split("_");
    return [values.splice(0, Math.max(values.length - this.parts.length, 0) + 1).join("_"), ...values];
  }

  /** @param {string[]} values */
  #add(values) {
    const row = find(document.body, "#rm-row").content.firstElementChild.cloneNode(true);
    for (const field of row.querySelectorAll("[data-part]")) {
      const { part } = field.dataset;
      if (!this.parts.includes(part)) field.remove();
      else if (part !== "damage") {
        if (part !== "count") offer(field, part === "unit" ? this.name : part);
        setValue(field, values[this.parts.indexOf(part)] ?? "");
      }
    }
    if (!this.isArtillery) {
      offerWounds(row, values[3] ?? "0");
      keepHitPoints(row);
    }
    const [earlier, remove] = row.querySelectorAll("button");
    earlier.onclick = () => {
      row.after(row.previousElementSibling);
      this.#changed(row.previousElementSibling ? earlier : find(row, "[data-part=count]"));
    };
    remove.onclick = (/** @type {MouseEvent} */ { timeStamp }) => {
      if (timeStamp - lastRemoval < DOUBLE_TAP) return; // the next row has moved under the finger
      lastRemoval = timeStamp;
      history.pushState(null, ""); // so that Back restores it
      row.remove();
      this.#changed(this.adder);
    };
    this.list.append(row);
    return row;
  }

  /** @param {HTMLElement} focus */
  #changed(focus) {
    this.#number();
    focus.focus();
    this.list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Names each field by its row, for a screen reader and for Python's messages. */
  #number() {
    [...this.list.children].forEach((row, i) => {
      const message = find(row, "small");
      message.id = `rm-${this.name}-${i}-error`;
      for (const field of /** @type {NodeListOf<HTMLElement>} */ (row.querySelectorAll("[title]"))) {
        field.ariaLabel = `${field.title}, ${this.name} row ${i + 1}`;
        if (!field.dataset.part) continue;
        field.dataset.field = `${this.name}-${i}-${field.dataset.part}`;
        field.setAttribute("aria-describedby", message.id);
      }
      const [earlier, remove] = row.querySelectorAll("button");
      earlier.disabled = i === 0 || this.name === "defenders"; // of whom the best fights first
      remove.disabled = this.list.children.length === 1 && !this.isArtillery;
    });
  }
}
