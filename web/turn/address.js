// The turn planner's fields, as text. What it cannot read it keeps, so that Python can name it.

const ORDER = ["mine", "take", "through", "capital", "leave", "place", "added", "dice", "won", "left"];
const SIDES = ORDER.slice(0, 3);
const nameIn = (/** @type {string} */ entry) => entry.split(":")[0];

export class Address {
  /** @param {string} query */
  constructor(query) {
    this.fields = new URLSearchParams(query);
  }

  /** The page's own. Without a position, the example fills in what it lacks. */
  static ofPage() {
    const { fields } = new Address(location.search);
    if (!fields.has("mine") && !fields.has("take")) {
      for (const [name, value] of new URLSearchParams(TURN.example)) if (!fields.has(name)) fields.set(name, value);
    }
    return new Address(String(fields));
  }

  toString() {
    const isNeeded = (/** @type {string[]} */ [name, value]) => value || !ORDER.slice(2).includes(name);
    const fields = [...this.fields].filter(isNeeded).sort(([x], [y]) => ORDER.indexOf(x) - ORDER.indexOf(y));
    return String(new URLSearchParams(fields)).replaceAll("%2C", ",").replaceAll("%3A", ":");
  }

  /** @param {string} field */
  list(field) {
    return (this.fields.get(field) ?? "").split(",").filter(Boolean);
  }

  /** @param {string} field @param {string[]} entries */
  setList(field, entries) {
    this.fields.set(field, entries.join(","));
  }

  /** @param {string} field */
  ids(field) {
    return this.list(field).map(nameIn);
  }

  /** Its side is "mine", "take", "through" or "". `added` of its armies were placed in this turn.
   * @param {string} id */
  territory(id) {
    const entryIn = (/** @type {string} */ field) => this.list(field).find((entry) => nameIn(entry) === id);
    const numberIn = (/** @type {string} */ field) => entryIn(field)?.slice(id.length + 1) ?? "";
    const side = SIDES.find(entryIn) ?? "";
    return { side, armies: numberIn(side), isCapital: Boolean(entryIn("capital")), kept: numberIn("leave"), added: Number(numberIn("added")) };
  }

  /** @param {string} id @param {Partial<ReturnType<Address["territory"]>>} change */
  mark(id, change) {
    const { side, armies, isCapital, kept, added } = { ...this.territory(id), ...change };
    for (const field of SIDES) this.#put(field, id, side === field ? `${id}:${armies}` : "");
    this.#put("capital", id, side && side !== "mine" && isCapital ? id : "");
    this.#put("leave", id, kept && ["mine", "take"].includes(side) ? `${id}:${kept}` : "");
    this.#put("added", id, added && side === "mine" ? `${id}:${added}` : "");
    if (added && side !== "mine") this.#addToPlace(added);
    // Its number is now the player's, so a win at either end is no longer open.
    const won = this.list("won");
    if (won.slice(0, 2).includes(id)) this.setList("won", side === "mine" ? won.slice(0, 3) : []);
  }

  /** Some of the armies to place. @param {string} id @param {number} number */
  place(id, number) {
    const { armies, added } = this.territory(id);
    this.mark(id, { armies: String(Number(armies) + number), added: added + number });
    this.#addToPlace(-number);
  }

  /** @param {number} number */
  #addToPlace(number) {
    this.fields.set("place", String(Number(this.fields.get("place")) + number || ""));
  }

  /** In its old place, if it had one. @param {string} field @param {string} id @param {string} entry */
  #put(field, id, entry) {
    const place = this.list(field).findIndex((old) => nameIn(old) === id);
    const others = this.list(field).filter((old) => nameIn(old) !== id);
    if (entry) others.splice(place < 0 ? others.length : place, 0, entry);
    this.setList(field, others);
  }
}
