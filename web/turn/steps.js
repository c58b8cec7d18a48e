// What a player does to the board. No step needs Python, so none waits for a search.

/** @typedef {import("./address.js").Address} Address */

/** A step that cannot be so. It changes nothing. */
export class Refusal extends Error {}

export const nameOf = (/** @type {string} */ id) => TURN.map.tiles.find((tile) => tile.id === id)?.name ?? "";

/** @param {Address} board @param {string} id */
const armiesOn = (board, id) => Number(board.territory(id).armies);
/** Those that do not fight. @param {Address} board @param {string} id */
const keptOn = (board, id) => Number(board.territory(id).kept) || 1;

/** @param {string} text @param {string} what @param {number} low @param {number} high */
function number(text, what, low, high) {
  const plain = text.normalize("NFKC").trim();
  if (/^\d+$/.test(plain) && low <= Number(plain) && Number(plain) <= high) return Number(plain);
  const wanted = low < high ? `a whole number from ${low} to ${high}` : low;
  throw new Refusal(`${what} must be ${wanted}${plain ? `, not '${plain.slice(0, 20)}'` : ""}.`);
}

/** All that are legal now, each as its two ends with a comma between. @param {Address} board */
export function attacks(board) {
  const enemies = [...board.ids("take"), ...board.ids("through")];
  const { borders } = TURN.map;
  return board
    .ids("mine")
    .filter((source) => armiesOn(board, source) > keptOn(board, source))
    .flatMap((source) => enemies.filter((to) => borders[`${source} ${to}`] || borders[`${to} ${source}`]).map((to) => `${source},${to}`));
}

/** The last step, if it was a win. It is open until the number that moved in is known. @param {Address} board */
export function lastWin(board) {
  const [source, target, fewest, open] = board.list("won");
  const isWhole = [source, target].every((id) => board.territory(id ?? "").side === "mine");
  return isWhole ? { source, target, fewest: Number(fewest), isOpen: Boolean(open) } : null;
}

/** @param {Address} board @param {Record<string, number>} placement */
export function place(board, placement) {
  for (const [id, armies] of Object.entries(placement)) board.place(id, armies);
}

/** @param {Address} board @param {{attack: string, yours: string, theirs: string, dice: number}} result */
export function book(board, { attack, yours, theirs, dice }) {
  const [source, target] = attack.split(",");
  const [home, enemy] = [nameOf(source), nameOf(target)];
  if (lastWin(board)?.isOpen) throw new Refusal("First say how many moved in, or wait for the advice.");
  if (!attacks(board).includes(attack)) throw new Refusal(`${home} cannot attack ${enemy} as the board stands.`);
  const kept = keptOn(board, source);
  const left = number(yours, `The armies left on ${home}${kept > 1 ? `, which keeps ${kept},` : ""}`, kept, armiesOn(board, source));
  const defenders = number(theirs.trim() || "0", `The armies left on ${enemy}`, 0, armiesOn(board, target));
  if (left === armiesOn(board, source) && defenders === armiesOn(board, target)) {
    throw new Refusal("Those are the armies before the attack: a roll costs at least one.");
  }
  if (left === kept && !defenders) throw new Refusal(`If ${enemy} fell, at least ${kept + 1} are left on ${home}, before moving in.`);

  board.setList("added", []);
  board.setList("won", []);
  board.mark(source, { armies: String(defenders ? left : kept) });
  if (defenders) return board.mark(target, { armies: String(defenders) });
  board.mark(target, { side: "mine", armies: String(left - kept) });
  board.setList("won", [source, target, String(Math.min(dice, left - kept)), "open"]);
}

/** @param {Address} board @param {string} text */
export function moveIn(board, text) {
  const won = lastWin(board);
  if (!won) return;
  const both = armiesOn(board, won.source) + armiesOn(board, won.target);
  const moved = number(text, `The armies that move into ${nameOf(won.target)}`, won.fewest, both - keptOn(board, won.source));
  board.mark(won.source, { armies: String(both - moved) });
  board.mark(won.target, { armies: String(moved) });
}
