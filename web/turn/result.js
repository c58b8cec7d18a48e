// The form for the result of an attack. What the player has chosen or typed there stays.

import { attacks, nameOf } from "./steps.js";

export class ResultForm {
  #isChosen = false;
  /** The advice that "as told" means. @type {{attack?: string, dice?: number | null}} */
  #told = {};

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    form.attack.onpointerdown = () => (this.#isChosen = true); // its list is open
    form.attack.onchange = () => {
      this.#isChosen = true;
      this.#showEnds();
    };
  }

  get #isInUse() {
    const { yours, theirs, rolled } = this.form;
    return this.#isChosen || Boolean(yours.value || theirs.value || rolled.value);
  }

  /** As it stands on the screen. */
  get entered() {
    const { attack, yours, theirs, rolled } = this.form;
    const told = attack.value === this.#told.attack && this.#told.dice;
    return { attack: attack.value, yours: yours.value, theirs: theirs.value, dice: Number(rolled.value || told || 3) };
  }

  /** @param {import("./address.js").Address} board @param {TurnReply} plan */
  show(board, { attack: advised, dice, errors }) {
    const select = this.form.attack;
    const before = select.value;
    const legal = attacks(board);
    const listed = this.#isInUse && before && !legal.includes(before) ? [before, ...legal] : legal;
    if (listed.join() !== [...select.options].map(({ value }) => value).join()) {
      select.replaceChildren(...listed.map((ends) => new Option(ends.split(",").map(nameOf).join(" → "), ends)));
    }
    const wanted = this.#isInUse ? before : (advised ?? before);
    if (listed.includes(wanted)) select.value = wanted;
    if (advised && !(this.#isInUse && before === this.#told.attack)) this.#told = { attack: advised, dice };
    const isPlacing = Number(board.fields.get("place")) !== 0;
    this.form.hidden = !listed.length || !board.list("take").length || isPlacing || Boolean(errors);
    this.#showEnds();
  }

  /** For the next result, which is likely to be of the same attack. */
  clear() {
    const { attack } = this.entered;
    this.form.reset();
    this.form.attack.value = attack;
    this.#isChosen = false;
    this.#told = {};
  }

  #showEnds() {
    const names = this.form.attack.value.split(",").map(nameOf);
    this.form.querySelectorAll("[data-end]").forEach((end, i) => (end.textContent = names[i]));
  }
}
