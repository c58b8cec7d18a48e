// The Civilization III calculator: keeps its form in the address, and shows what
// answers.py says of that address.

import { Asker, find, setValue, showErrors, showTexts } from "../python/asking.js";
import { Rows, offer } from "./rows.js";

const calculator = find(document.body, "#rm-assault");
/** @type {HTMLFormElement} */
const form = find(calculator, "form");
const [answer, useOrder] = ["#rm-answer", "#rm-use-order"].map((part) => find(calculator, part));
const lists = [...form.querySelectorAll("fieldset")].map((fieldset) => new Rows(fieldset));
/** @type {HTMLInputElement[]} */
const fields = [...calculator.querySelectorAll("input[name], select[name]")];
const chart = new RiskmathChart(find(calculator, ".rm-chart"));

function query() {
  const rows = lists.flatMap((list) => list.texts().map((text) => [list.name, text]));
  const used = fields.filter((field) => field.type !== "checkbox" || field.checked);
  return String(new URLSearchParams([...rows, ...used.map(({ name, value }) => [name, value])]));
}

/** @param {string} text */
function fill(text) {
  const given = new URLSearchParams(text);
  if (!given.has("attackers") && !given.has("defenders")) {
    const own = new Set(given.keys());
    for (const [name, value] of new URLSearchParams(ASSAULT.example)) if (!own.has(name)) given.append(name, value);
  }
  form.reset();
  for (const list of lists) list.fill(given.getAll(list.name));
  for (const field of fields.filter(({ name }) => given.has(name))) {
    const value = given.get(field.name) ?? "";
    if (field.type === "checkbox") field.checked = !["0", "false", "no", "off", ""].includes(value.toLowerCase());
    else setValue(field, value);
  }
  find(form, "details").open = Boolean(form.querySelector("details :checked"));
}

function showNoAnswer() {
  answer.hidden = true;
  showTexts(calculator, { win: "" });
}

/** @param {AssaultReply} reply */
async function show({ errors = {}, texts, chart: frame, order }) {
  showErrors(calculator, errors);
  if (!texts) return showNoAnswer();
  answer.hidden = false;
  calculator.classList.remove("rm-outdated");
  showTexts(calculator, { ...(texts.win && { needed: "…", order: "…" }), ...texts });
  useOrder.hidden = !order;
  useOrder.onclick = () => {
    lists[0].fill(order ?? []);
    find(lists[0].list, "input").focus();
    form.dispatchEvent(new Event("input"));
  };
  if (frame) await chart.show(frame);
}

/** @param {Asker} asker */
function update(asker) {
  calculator.classList.add("rm-outdated");
  useOrder.hidden = true;
  return asker.ask();
}

async function start() {
  for (const name of ["terrain", "site"]) offer(find(form, `[name=${name}]`), name);
  fill("");
  const [example, parts] = [query(), () => ["odds", "needed", "order"]];
  const asker = new Asker(calculator, { name: "civ3", parts, example, replies: ASSAULT.replies, query, show, showNoAnswer });
  fill(location.search);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    update(asker);
    history.replaceState(null, "", `?${query()}`);
  });
  addEventListener("popstate", () => {
    fill(location.search);
    update(asker);
  });
  await document.fonts.ready; // a canvas is not drawn again when its font arrives
  const answered = update(asker);
  if (query() === example) await answered;
  calculator.dataset.ready = "true";
}

start();
