// The search page. PASSAGES is written by the book's build.
"use strict";

document.addEventListener("DOMContentLoaded", async () => {
  const PIECE = /(?:\\\(.*?\\\)|\S)+/g; // a snippet is never cut inside a formula
  const [BEFORE, LENGTH] = [12, 45];
  const field = document.querySelector("article input[name=q]");
  const list = document.querySelector("#rm-results");
  const words = (text) => text.toLowerCase().match(searchWords) ?? [];
  const index = new MiniSearch({
    fields: ["heading", "text", "code"],
    tokenize: words,
    searchOptions: { boost: { heading: 3, code: 0.3 } },
  });
  index.addAll(PASSAGES.map((passage, id) => ({ ...passage, id })));

  /** The word, and what may be its singular or its plural. Those that are no words find nothing. */
  function forms(word) {
    const endings = [["s", ""], ["es", ""], ["ies", "y"], ["ices", "ix"], ["ices", "ex"]];
    const swaps = [...endings, ...endings.map(([plural, singular]) => [singular, plural])];
    const others = swaps.filter(([end]) => word.endsWith(end)).map(([end, other]) => word.slice(0, word.length - end.length) + other);
    return [word, ...others.filter((other) => Math.min(other.length, word.length) > 2)];
  }

  function snippet(text, terms) {
    const pieces = text.match(PIECE) ?? [];
    const matches = (piece) => words(piece).some((word) => terms.includes(word));
    const start = Math.max(pieces.findIndex(matches) - BEFORE, 0);
    const paragraph = document.createElement("p");
    for (const piece of pieces.slice(start, start + LENGTH)) {
      const shown = document.createElement(matches(piece) ? "mark" : "span");
      shown.textContent = piece;
      paragraph.append(shown, " ");
    }
    if (start > 0) paragraph.prepend("… ");
    if (start + LENGTH < pieces.length) paragraph.append("…");
    return paragraph;
  }

  /** Least for a function's or a chapter's own name, then for the end of a dotted name, then by the passage's standing. */
  function rank({ names = [], standing }, query) {
    const plain = (name) => words(name.replace(/^(the|an?) /i, ""));
    const wanted = plain(query).map(forms);
    const isWanted = (name) => name.length === wanted.length && name.every((word, i) => wanted[i].includes(word));
    const ranks = names.map((name) => {
      const parts = /^[\w.]+$/.test(name) ? name.split(".") : [name];
      const dropped = parts.findIndex((_, i) => isWanted(plain(parts.slice(i).join("."))));
      const inAnotherForm = Number(!query.includes(parts.slice(dropped).join("."))); // battle and Battle are both names
      return dropped < 0 ? Infinity : 2 * dropped + standing + inAnotherForm;
    });
    return Math.min(...ranks);
  }

  /** What the query names comes before what only mentions it. */
  function search(typed) {
    const query = typed.trim().replace(/^(rm|riskmath)\.(?=\w)/i, "");
    if (!words(query).length) return [];
    const terms = words(query).flatMap(forms);
    const ranked = PASSAGES.map((passage, id) => ({ id, rank: rank(passage, query) }));
    const named = ranked.filter(({ rank }) => rank < Infinity).sort((x, y) => x.rank - y.rank);
    const termsOf = ({ heading, text, code }) => terms.filter((term) => words(heading ?? text ?? code).includes(term));
    const queries = words(query).map((word) => ({
      combineWith: "OR",
      queries: forms(word),
      prefix: (form) => form === word && /^\p{L}{3}/u.test(word),
    }));
    return [...named.map(({ id }) => ({ id, terms: termsOf(PASSAGES[id]) })), ...index.search({ combineWith: "AND", queries })];
  }

  async function show() {
    const items = new Map(); // the best passage of each place
    for (const { id, terms } of search(field.value)) {
      const { address, number, place, text, code } = PASSAGES[id];
      if (items.has(address)) continue;
      const item = document.createElement("li");
      const href = `${address}/${number}/${terms.join("+")}`;
      item.append(Object.assign(document.createElement("a"), { href, textContent: place }));
      item.append(snippet(text ?? code ?? PASSAGES[id + 1]?.text ?? "", terms));
      item.classList.toggle("rm-code", Boolean(code));
      items.set(address, item);
    }
    await MathJax.startup.promise;
    MathJax.typesetClear([list]);
    list.replaceChildren(...[...items.values()].slice(0, 40));
    const found = items.size > 40 ? `The best 40 of ${items.size} places` : `Found in ${items.size} place${items.size === 1 ? "" : "s"}`;
    document.querySelector("#rm-found").textContent = items.size ? `${found}.` : field.value && "Nothing was found.";
    await MathJax.typesetPromise([list]);
  }

  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: field.value })}`); // for Back
    show();
  });
  field.focus();
  await show();
  list.dataset.ready = "true";
});
