// The board lives in the address. Each step is an entry in the history, which lists those before it.

import { Address } from "./address.js";

const MOST_UNDONE = 200;

/** The queries that Undo goes back through, the latest last. @returns {string[]} */
export const earlier = () => history.state?.earlier ?? [];

let shown = { search: location.search, earlier: earlier() };

/** @param {"pushState" | "replaceState"} how @param {Address | string} address @param {string[]} before */
function write(how, address, before) {
  history[how]({ earlier: before }, "", `?${address}`);
  shown = { search: location.search, earlier: before };
}

/** A step that Undo or Back takes back. @param {Address | string} address */
export function push(address) {
  write("pushState", address, [...earlier(), String(Address.ofPage())].slice(-MOST_UNDONE));
}

/** More of the same step. @param {Address | string} address */
export function amend(address, before = earlier()) {
  write("replaceState", address, before);
}

/** An entry of its own, so that Back takes back the Undo. */
export function undo() {
  write("pushState", earlier().at(-1) ?? "", earlier().slice(0, -1));
}

/** Back and Forward, but not a link within the page, which keeps the steps. @param {() => void} arrive */
export function onAnotherBoard(arrive) {
  addEventListener("popstate", () => {
    const isTheSame = location.search === shown.search;
    if (isTheSame && !history.state) history.replaceState({ earlier: shown.earlier }, "");
    shown = { search: location.search, earlier: earlier() };
    if (!isTheSame) arrive();
  });
}
