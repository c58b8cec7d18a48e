// Entering a board: the chosen territory, the keys that change it, and the continents' buttons.

import { find } from "../python/asking.js";
import { Address } from "./address.js";

/** @type {Record<string, string>} */
const SIDES = { m: "mine", t: "take", e: "through" };

export class Pad {
  /** @type {Tile | null} */
  chosen = null;
  #isTyping = false; // a first digit replaces the armies, and later ones follow it
  #isKeeping = false; // the digits are those of its garrison
  #visit = {}; // all the keys for one territory are one step
  #side = "take"; // of the next territory that is marked
  /** The side that each had before a continent's button, until it is edited. @type {Map<string, string>} */
  #formerSides = new Map();

  /** @param {HTMLElement} planner @param {(address: Address | null, editor?: object) => void} onChange */
  constructor(planner, onChange) {
    this.element = find(planner, "#rm-pad");
    this.continents = [...find(planner, "#rm-continents").children];
    this.onChange = onChange;
    for (const button of this.element.querySelectorAll("[data-key]")) {
      button.onclick = () => this.chosen && this.press(this.chosen, button.dataset.key);
    }
    for (const button of this.continents) button.onclick = () => this.#toggle(button.dataset.continent);
  }

  /** That alone changes nothing, so a stray tap does no harm. @param {Tile | null} tile */
  choose(tile) {
    this.chosen = tile;
    this.#isTyping = this.#isKeeping = false;
    this.#visit = {};
    this.onChange(null);
  }

  /** For a new board. */
  forget() {
    this.#side = "take";
    this.#formerSides.clear();
  }

  /** A key of the pad or of the keyboard. @param {Tile} tile @param {string} key */
  press(tile, key) {
    if (key === "escape") return this.choose(null);
    if (tile !== this.chosen) this.choose(tile);
    const board = Address.ofPage();
    if (find(this.element, `[data-key="${key}"]`).disabled) return;
    const now = board.territory(tile.id);
    if (!now.side) Object.assign(now, { side: this.#nextSide(board), armies: "1" });
    const isDigit = /\d|backspace/.test(key);
    const typed = this.#isKeeping ? "kept" : "armies";
    if (key in SIDES) now.side = this.#side = SIDES[key];
    else if (key === "c") now.isCapital = !now.isCapital;
    else if (key === "delete") now.side = "";
    else if (key === "backspace") now[typed] = now[typed].slice(0, -1);
    else if (isDigit) now[typed] = (this.#isTyping ? now[typed] : "") + key;
    if (key === "+") board.place(tile.id, 1);
    else if (key !== "k") board.mark(tile.id, now);
    this.#isKeeping = key === "k" ? !this.#isKeeping : isDigit && this.#isKeeping;
    this.#isTyping = isDigit;
    this.#formerSides.delete(tile.id);
    this.onChange(board, this.#visit);
  }

  /** @param {Address} board */
  show(board) {
    const { side, armies, isCapital, kept } = board.territory(this.chosen?.id ?? "");
    const next = side || this.#nextSide(board);
    const button = (/** @type {string} */ key) => find(this.element, `[data-key="${key}"]`);
    this.element.hidden = !this.chosen;
    const number = this.#isKeeping ? `keep ${kept || "?"}` : armies || "how many?";
    find(this.element, "output").textContent = `${this.chosen?.name}: ${number}`;
    button("k").ariaPressed = String(this.#isKeeping);
    button("k").disabled = !["mine", "take"].includes(side);
    for (const [key, its] of Object.entries(SIDES)) button(key).ariaPressed = String(next === its);
    button("c").ariaPressed = String(isCapital);
    button("c").disabled = next === "mine";
    button("+").disabled = !(side === "mine" && Number(board.fields.get("place")) > 0);
    for (const each of this.continents) each.ariaPressed = String(isWanted(board, each.dataset.continent));
  }

  /** The first territory is yours. Later ones are targets, until a key says otherwise. @param {Address} board */
  #nextSide(board) {
    return board.list("mine").length ? this.#side : "mine";
  }

  /** Its enemies become targets, or cease to be, and keep their armies. @param {string} continent */
  #toggle(continent) {
    const board = Address.ofPage();
    const tiles = notMine(board, continent);
    const wasWanted = isWanted(board, continent);
    this.choose(tiles.find(({ id }) => !board.territory(id).side) ?? null);
    for (const { id } of tiles) {
      const { side, armies } = board.territory(id);
      board.mark(id, { side: wasWanted ? (this.#formerSides.get(id) ?? "through") : "take", armies: armies || "1" });
      if (wasWanted) this.#formerSides.delete(id);
      else this.#formerSides.set(id, side);
    }
    this.onChange(board);
  }
}

/** @param {Address} board @param {string} continent */
function notMine(board, continent) {
  return TURN.map.tiles.filter((tile) => tile.continent === continent && board.territory(tile.id).side !== "mine");
}

/** @param {Address} board @param {string} continent */
function isWanted(board, continent) {
  const tiles = notMine(board, continent);
  return tiles.length > 0 && tiles.every(({ id }) => board.territory(id).side === "take");
}
