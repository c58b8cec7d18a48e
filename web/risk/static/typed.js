// Numbers, paths and chances, read as people type them. The command's `typed.py` does the same,
// and one table of cases in the tests holds both. Each reader gives null for what it cannot read.
"use strict";

/* exported typed */
const typed = (() => {
  const GROUPED = /^(?:\d{1,3}(?:,\d{3})+|\d{1,3}(?: \d{3})+)$/;
  const tidy = (/** @type {string} */ text) => text.trim().replace(/\s+/g, " ");

  /** @param {string} text */
  function count(text) {
    const plain = tidy(text);
    if (GROUPED.test(plain) || /^(?:\d+|\d{1,3}(?:_\d{3})+)$/.test(plain)) return Number(plain.replace(/\D/g, ""));
    const scientific = /^(?:\d+\.?\d*|\.\d+)e\+?1?\d$/i.test(plain);
    return scientific && Number.isInteger(Number(plain)) ? Number(plain) : null;
  }

  /** "1,200" may be two territories or one, so this gives both readings. @param {string} text */
  function counts(text) {
    // Split wherever the mark cannot be a thousands separator.
    const pieces = tidy(text)
      .split(/ ?[;,] | ,|;|(?<=\d) ?(?:->|[-+/>→]) ?(?=\d)/)
      .flatMap((piece) => (piece.includes(",") ? piece.split(" ") : [piece]));
    const [asPath, asThousands] = [true, false].map((splits) =>
      pieces.flatMap((piece) => {
        const parts = piece.split(/[, ]/).filter(Boolean);
        // Nobody writes a territory as 000 or 050.
        const whole = GROUPED.test(piece) && (!splits || parts.slice(1).some((part) => part[0] === "0"));
        return (whole ? [piece] : parts).map(count);
      }),
    );
    // In "4, 3-2, 2", "3, 2+1" or "3; 2, 1", one kind of mark may lead on, and the other part neighbours.
    const marks = [/->|[->→]/g, /(?<!e)\+/gi, /\//g, /;/g].map((mark) => text.match(mark)?.length ?? 0);
    const mayFork = marks.some((uses) => uses > 0 && uses < asThousands.length - 1);
    return asPath.length && !asPath.includes(null) ? { asPath, asThousands, mayFork } : null;
  }

  /** A bare number is a share below 1 and a percentage above, so a bare 1 could be either. @param {string} text */
  function chance(text) {
    const [, digits, sign] = tidy(text).replace(",", ".").match(/^(\d+\.?\d*|\.\d+) ?(%?)$/) ?? [];
    const value = Number(sign || Number(digits) > 1 ? `${digits}e-2` : digits);
    return value <= 1 && !isBareOne(text) ? value : null;
  }

  /** Brackets, or a word or a sign that joins neighbours. @param {string} text */
  const isAFork = (text) => /\d[\s,;>→-]*[([{|&]|[)\]}][\s,;>→-]*\d|\d[\s,]+(or|and)\s+\d/i.test(text);

  const isBareOne = (/** @type {string} */ text) => Number(text.replace(",", ".")) === 1;

  return { count, counts, chance, isAFork, isBareOne };
})();
