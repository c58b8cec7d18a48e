// The best play under Balanced Blitz, by one pass from the far end of a path. It is not proved that
// more armies never hurt there, so nothing here relies on it.
"use strict";

/**
 * @typedef {{best: Float64Array, moves: Uint8Array}} Play  by attackers: the value, and the best dice or 0 for a blitz
 * @param {{recursion: (rewards: Float64Array, steps: Steps) => () => Float64Array,
 *   stretch: (p: number, balance: Balance) => number, balancedChance: (p: number, balance: Balance) => number}} odds
 */
/* exported makeBestPlay */
function makeBestPlay({ recursion, stretch, balancedChance }) {
  const TIE = 1e-12;

  /**
   * The backward recursion of single rolls. Each call gives the values against one more defender.
   * @param {Float64Array[]} won  won[r - 1][e] is the value of a win by r dice with e survivors
   * @param {Steps} steps
   * @param {Float64Array[]} rows  the values against fewer defenders, the most first
   * @param {number} d @param {Float64Array} row  the value of not rolling, which is raised in place
   * @param {boolean} anyDice @returns {Uint8Array} the best dice, or 0 where not rolling is as good
   */
  function allowRolls(won, steps, rows, d, row, anyDice) {
    const byDice = steps.map((against) => against[Math.min(d, against.length) - 1]);
    const after = byDice.map((chances, r) => chances.map((_, kills) => (kills === d ? won[r] : kills ? rows[kills - 1] : row)));
    const moves = new Uint8Array(row.length);
    for (let a = 1; a < row.length; a++) {
      const most = Math.min(a, steps.length);
      let best = -1;
      let bestDice = most;
      for (let dice = most; dice >= (anyDice ? 1 : most); dice--) {
        const chances = byDice[dice - 1];
        const values = after[dice - 1];
        const fewest = a - chances.length + 1;
        let mean = 0;
        for (let kills = 0; kills < chances.length; kills++) mean += chances[kills] * values[kills][fewest + kills];
        if (mean > best * (1 + TIE)) {
          best = mean;
          bestDice = dice;
        }
      }
      if (row[a] === 0 || row[a] < best * (1 - TIE)) moves[a] = bestDice;
      if (best > row[a] && best > 1e-300) row[a] = best; // smaller numbers are slow
    }
    return moves;
  }

  /** @param {Float64Array[]} won @param {Steps} steps @param {boolean} anyDice */
  function rolling(won, steps, anyDice) {
    /** @type {Float64Array[]} */
    let rows = [];
    let d = 0;
    return (/** @type {Float64Array} */ row = new Float64Array(won[0].length)) => {
      const moves = allowRolls(won, steps, rows, ++d, row, anyDice);
      rows = [row, ...rows].slice(0, steps.length);
      return { row, moves };
    };
  }

  /**
   * Against 1, 2, ... defenders, with true dice: the chance that some attackers win with a given loss.
   * @param {number} length @param {Steps} steps
   */
  function trueWins(length, steps) {
    // While it has full dice only the attacker's losses matter, so a few survivors stand for all.
    const full = steps.length;
    const nextRows = steps.map((_, i) => {
      const exactly = new Float64Array(length + full).fill(1, i + 1, i + 2);
      return rolling(Array(full).fill(exactly), steps, false);
    });
    return () => {
      const rows = nextRows.map((next) => next().row); // [survivors - 1][attackers]
      return (/** @type {number} */ a, /** @type {number} */ lost) => (a - lost >= full ? rows[full - 1][lost + full] : rows[a - lost - 1][a]);
    };
  }

  /**
   * Likewise, the chance that they lose with a given number of defenders left.
   * @param {number} length @param {Steps} steps
   */
  function trueDefeats(length, steps) {
    const full = steps[0].length;
    const nextRows = steps[0].map(() => rolling(Array(steps.length).fill(new Float64Array(length)), steps, false));
    /** @type {Float64Array[]} by the defenders at the start, if `full` are left */
    const earlier = [];
    let d = 0;
    return () => {
      d++;
      const rows = nextRows.map((next, i) => next(new Float64Array(length).fill(Number(d === i + 1), 0, 1)).row); // [left - 1][attackers]
      earlier[d] = rows[full - 1];
      return (/** @type {number} */ a, /** @type {number} */ left) => (left >= full ? earlier[d - left + full] : rows[left - 1])[a];
    };
  }

  /**
   * The value of a blitz against 1, 2, ... defenders.
   * @param {Float64Array | null} won  by survivors, or null if every win is worth 1
   * @param {number} length @param {Steps} steps @param {Balance} balance
   */
  function blitzing(won, length, steps, balance) {
    const nextChances = recursion(new Float64Array(length).fill(1), steps);
    if (!won) return () => nextChances().map((p) => balancedChance(p, balance));
    const nextWins = trueWins(length, steps);
    return () => {
      const chances = nextChances();
      const chanceOf = nextWins();
      let wins = { first: 0, shares: [0] };
      return chances.map((p, a) => {
        const win = balancedChance(p, balance);
        if (win === 0) return 0;
        const isAmple = p === 1 && chances[a - 1] === 1; // one more attacker changes nothing
        if (!isAmple) wins = balancedWins((lost) => chanceOf(a, lost), a, stretch(p, balance) / p, balance);
        let missed = 0; // so that a sure win is exactly 1
        for (let i = 0; i < wins.shares.length; i++) missed += wins.shares[i] * (1 - won[a - wins.first - i]);
        return win * Math.max(1 - missed, 0);
      });
    };
  }

  /**
   * How a blitz shares out its wins, by the attackers lost from `first` on.
   * @param {(lost: number) => number} chanceOf @param {number} attackers @param {number} scale @param {Balance} balance
   */
  function balancedWins(chanceOf, attackers, scale, { trim, outcome_power }) {
    const weights = [];
    let first = 0;
    let before = 0;
    for (let lost = 0; lost < attackers && before < 1 - trim; lost++) {
      const start = Math.max(before, trim);
      before += scale * chanceOf(lost);
      if (before <= trim) first = lost + 1;
      else weights.push((Math.min(before, 1 - trim) - start) ** outcome_power);
    }
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    return { first, shares: weights.map((weight) => weight / total) };
  }

  /**
   * One territory with 1, 2, ... defenders.
   * @param {Float64Array | null} onward  the rest of the path by attackers, or null if this is the last
   * @param {number} length @param {Steps} steps @param {Balance} balance @param {boolean} mixed
   * @returns {() => Play}
   */
  function territory(onward, length, steps, balance, mixed) {
    // At least as many must move in as there were dice. One who only blitzes moves all in.
    const won = steps.map((_, r) => {
      const values = new Float64Array(length).fill(1);
      for (let e = 1; onward && e < length; e++) values[e] = mixed && e > r + 1 ? Math.max(onward[e - 1], values[e - 1]) : onward[e - 1];
      return values;
    });
    const nextBlitz = blitzing(onward && won[won.length - 1], length, steps, balance);
    const nextRoll = rolling(won, steps, true);
    return () => {
      const blitzed = nextBlitz();
      const { row, moves } = mixed ? nextRoll(blitzed) : { row: blitzed, moves: new Uint8Array(length) };
      return { best: row, moves };
    };
  }

  /**
   * The path for 0 to `most` attackers.
   * @param {number} most @param {Territory[]} path @param {Balance} balance @param {boolean} mixed
   * @param {Float64Array | null} onward  what lies beyond it
   */
  function alongPath(most, path, balance, mixed, onward = null) {
    /** @type {Policy} */
    const policy = [];
    for (const { defenders, steps } of [...path].reverse()) {
      const next = territory(onward, most + 1, steps, balance, mixed);
      policy.unshift([]);
      for (let d = 1; d <= defenders; d++) ({ best: onward, moves: policy[0][d] } = next());
    }
    return { best: /** @type {Float64Array} */ (onward), policy };
  }

  /** The best mix of single rolls and blitzes. @param {number} attackers @param {Territory[]} path @param {Balance} balance */
  function rollOrBlitz(attackers, path, balance) {
    const { best, policy } = alongPath(attackers, path, balance, true);
    const dice = policy[0][path[0].defenders][attackers];
    const holdsBack = dice < Math.min(attackers, path[0].steps.length);
    return { policy, plan: { action: dice ? "roll" : "blitz", fewerDice: holdsBack ? dice : 0, win: Math.min(best[attackers], 1) } };
  }

  /**
   * The fewest defenders on the last territory that hold with a chance of `target`, which is below 1.
   * @param {number} attackers @param {Territory[]} path @param {number} target @param {Balance} balance
   */
  function defendersNeeded(attackers, path, target, balance) {
    const front = path.slice(0, -1);
    const holds = (/** @type {Float64Array} */ last) =>
      1 - (front.length ? alongPath(attackers, front, balance, true, last).best : last)[attackers] >= target;
    const next = territory(null, attackers + 1, path[front.length].steps, balance, true);
    /** @type {Float64Array[]} by defenders - 1 */
    const rows = [];
    const against = (/** @type {number} */ d) => (rows[d - 1] ??= next().best);
    let fewest = 1;
    if (front.length) {
      // The lowest values so far never rise, so they can be bisected; and what fails with them fails.
      const lowest = [against(1)];
      const couldHold = (/** @type {number} */ d) => {
        for (let n = lowest.length; n < d; n++) lowest.push(against(n + 1).map((value, a) => Math.min(value, lowest[n - 1][a])));
        return holds(lowest[d - 1]);
      };
      let enough = 1;
      while (!couldHold(enough)) [fewest, enough] = [enough + 1, Math.ceil(1.5 * enough)];
      while (fewest < enough) {
        const middle = (fewest + enough) >> 1;
        if (couldHold(middle)) enough = middle;
        else fewest = middle + 1;
      }
    }
    while (!holds(against(fewest))) fewest++;
    return fewest;
  }

  return { alongPath, trueWins, trueDefeats, rollOrBlitz, defendersNeeded };
}
