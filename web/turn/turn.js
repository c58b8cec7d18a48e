// The turn planner: shows what answers.py says of the board in the address, and takes the player's steps.

import { Asker, find, setValue, showErrors, showTexts } from "../python/asking.js";
import { Address } from "./address.js";
import { amend, earlier, onAnotherBoard, push, undo } from "./history.js";
import { WorldMap } from "./map.js";
import { Pad } from "./pad.js";
import { ResultForm } from "./result.js";
import { Refusal, attacks, book, lastWin, moveIn, nameOf, place } from "./steps.js";

const TYPING = 350; // ms in which another digit is likely
const AN_EXAMPLE = "This is an example: change it, or press Clear.";
const CHANGED = "The advice has changed: a fuller search did better.";

const planner = find(document.body, "#rm-turn");
const part = (/** @type {string} */ name) => find(planner, `#rm-${name}`);
const [settings, moving] = ["settings", "moving"].map(part);
const NO_TEXTS = Object.fromEntries([...planner.querySelectorAll("[data-show]")].map(({ dataset }) => [dataset.show, ""]));
const query = () => String(Address.ofPage());

/** The answer for the board in the address, if it has come. @type {TurnReply} */
let plan = {};
let notice = "";
let goesFurther = false;
/** What made the last edit. More edits by the same are one step. @type {unknown} */
let lastEditor = null;

const result = new ResultForm(part("result"));
const pad = new Pad(planner, (address, editor) => (address ? edit(address, editor) : showBoard()));
const map = new WorldMap(part("map"), (tile) => pad.choose(tile));
const asker = new Asker(planner, {
  name: "turn",
  parts: () => (goesFurther ? ["further"] : ["first", "final"]),
  ...TURN,
  query,
  show,
  showNoAnswer: () => {},
  // The full search cannot be interrupted, so it waits while a board is being entered.
  pauseBetweenParts: () => (pad.chosen ? 3000 : 0),
});

function showBoard() {
  const address = Address.ofPage();
  const isOldLink = address.list("left").length > 0; // only Python knows its board
  const board = isOldLink ? new Address("") : address;
  part("board").inert = isOldLink;
  pad.show(board);
  map.show(board, pad.chosen, plan);
  result.show(board, plan);
  const won = lastWin(board);
  moving.hidden = !won;
  moving.moved.placeholder = won && !won.isOpen ? board.territory(won.target).armies : "";
  part("undo").disabled = !earlier().length;
  part("further").hidden = !plan.mayGoFurther || goesFurther;
}

/** Each advised placement keeps its own button, as the player may have followed an earlier one.
 * @param {Record<string, number>} placement */
function offer(placement) {
  const places = Object.entries(placement).map(([id, armies]) => `${armies} on ${nameOf(id)}`);
  const textContent = `I have placed them so: ${places.join(", ")}`;
  if (!places.length || [...part("placed").children].some((button) => button.textContent === textContent)) return;
  const onclick = () => step("place", (board) => place(board, placement));
  part("placed").append(Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
}

/** @param {TurnReply} reply */
function show(reply) {
  const { errors = {}, texts, hint, readable, boards, movedIn } = reply;
  if (boards) {
    amend(boards.at(-1) ?? "", boards.slice(0, -1));
    return void arrive(hint);
  }
  if (plan.texts && !texts) return; // the fuller search failed, and the first answer stands
  if (movedIn) {
    const board = Address.ofPage();
    moveIn(board, String(movedIn));
    amend(board);
  }
  if (plan.texts && ["before", "move"].some((line) => plan.texts?.[line] !== texts?.[line])) notice = CHANGED;
  plan = reply;
  if (reply.errors) showErrors(planner, errors);
  showTexts(planner, { ...NO_TEXTS, ...texts });
  part("readable").hidden = !readable;
  part("readable").onclick = () => go(readable ?? "");
  part("hint").textContent = notice || hint || (query() === TURN.example ? AN_EXAMPLE : "");
  part("answer").hidden = !texts;
  planner.classList.remove("rm-outdated");
  offer(plan.placed ?? {});
  showBoard();
}

/** The old answer goes at once. @param {number} [pause] */
function update(pause) {
  plan = {};
  goesFurther = false;
  part("hint").textContent = "";
  part("readable").hidden = true;
  part("placed").replaceChildren();
  planner.classList.add("rm-outdated");
  showErrors(planner, {});
  showBoard();
  return asker.ask(pause);
}

function arrive(message = "") {
  const board = Address.ofPage();
  notice = message;
  lastEditor = null;
  settings.place.value = board.fields.get("place") ?? "";
  setValue(settings.dice, board.fields.get("dice") || "true");
  if (!attacks(board).includes(result.entered.attack)) result.clear();
  moving.reset();
  pad.choose(null);
  return update();
}

/** @param {Address | string} address */
function go(address) {
  push(address);
  result.clear();
  arrive();
}

/** @param {Address} address @param {unknown} [editor]  without one, it is a step of its own */
function edit(address, editor) {
  if (String(address) === query()) return showBoard();
  (editor && editor === lastEditor ? amend : push)(address);
  lastEditor = editor;
  if (document.activeElement !== settings.place) settings.place.value = address.fields.get("place") ?? "";
  notice = "";
  update(TYPING);
}

/** @param {string} field  where a refusal is shown @param {(board: Address) => void} change */
function step(field, change) {
  const board = Address.ofPage();
  try {
    change(board);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return showErrors(planner, { [field]: error.message });
  }
  if (field === "attack") result.clear();
  push(board);
  arrive();
}

/** @param {HTMLInputElement | HTMLSelectElement} field @param {unknown} [editor] */
function editSetting(field, editor) {
  const address = Address.ofPage();
  address.fields.set(field.name, field.value === "true" ? "" : field.value);
  edit(address, editor);
}

async function start() {
  for (const form of planner.querySelectorAll("form")) form.addEventListener("submit", (/** @type {Event} */ event) => event.preventDefault());
  result.form.addEventListener("submit", () => {
    step("attack", (board) => book(board, result.entered));
    if (document.activeElement === result.form.theirs) result.form.yours.focus();
  });
  moving.addEventListener("submit", () => moving.moved.value.trim() && step("move", (board) => moveIn(board, moving.moved.value)));
  settings.place.onfocus = () => (lastEditor = null);
  settings.place.oninput = () => editSetting(settings.place, settings.place);
  settings.dice.oninput = () => editSetting(settings.dice);
  for (const [tile, button] of map.buttons) {
    button.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
      if (/^([\dmteck+]|delete|backspace|escape)$/i.test(key) && !(ctrlKey || metaKey || altKey)) pad.press(tile, key.toLowerCase());
    });
  }
  part("clear").onclick = () => {
    pad.forget();
    go(new Address(`mine=&take=&dice=${settings.dice.value === "true" ? "" : settings.dice.value}`));
  };
  part("undo").onclick = () => {
    undo();
    arrive();
  };
  part("further").onclick = () => {
    goesFurther = true;
    showBoard();
    asker.ask();
  };
  onAnotherBoard(arrive);
  const answered = arrive();
  if (query() === TURN.example) await answered;
  planner.dataset.ready = "true";
}

start();
