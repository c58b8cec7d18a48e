// Marks the words that a search found. Its links end in #anchor/passage/word+word.
"use strict";

/* exported foundBy, searchWords */
const searchWords = /\d+(?:\.\d+)+|[\p{L}\p{N}]+/gu; // a decimal is one word

/** The first marked word, or failing that the anchor. @param {string} hash @returns {HTMLElement | null} */
function foundBy(hash) {
  // As in search.py, which numbers the passages.
  const PASSAGE = "article :is(h1, h2, h3, p:not(tr p), dt, tr, pre)";
  const NOT_TEXT = ".rm-explorer, summary, .rm-live-output, .rm-leftover, dialog";

  const [anchor, number, listed = ""] = hash.slice(1).split("/");
  const passage = [...document.querySelectorAll(PASSAGE)].filter((each) => !each.closest(NOT_TEXT))[Number(number)];
  if (!passage) return document.getElementById(anchor);
  const wanted = [...new URLSearchParams(listed).keys()].join().split(" ");
  const isWanted = (/** @type {string} */ word) => wanted.includes(word.toLowerCase());

  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts.filter((each) => !each.parentElement.closest(".math, mark"))) {
    // From the end, so that a split moves no word that is still to come.
    for (const { 0: word, index } of [...text.data.matchAll(searchWords)].reverse()) {
      if (!isWanted(word)) continue;
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      range.surroundContents(Object.assign(document.createElement("mark"), { className: "rm-found" }));
    }
  }
  for (const formula of passage.querySelectorAll("[data-tex]")) {
    if (formula.dataset.tex.match(searchWords)?.some(isWanted)) formula.classList.add("rm-found");
  }
  return passage.querySelector(".rm-found") ?? document.getElementById(anchor);
}
