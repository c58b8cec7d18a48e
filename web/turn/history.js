// The board lives in the address. Each step is an entry in the history, which lists those before it.

import { Address } from "./address.js";

const MOST_UNDONE = 200;

/** The queries that Undo goes back through, the latest last. @returns {string[]} */
export const earlier = () => history.state?.earlier ?? [];

/** A step that Undo or Back takes back. @param {Address | string} address */
export function push(address) {
  history.pushState({ earlier: [...earlier(), String(Address.ofPage())].slice(-MOST_UNDONE) }, "", `?${address}`);
}

/** More of the same step. @param {Address | string} address */
export function amend(address, before = earlier()) {
  history.replaceState({ earlier: before }, "", `?${address}`);
}

export function undo() {
  amend(earlier().at(-1) ?? "", earlier().slice(0, -1));
}
