// The calculator's arithmetic: with best_play.js, the only JavaScript that does any. It mirrors the Python
// library, which supplies the one-roll probabilities and the Balanced Blitz constants.
"use strict";

/**
 * @typedef {number[][][]} Steps  steps[r - 1][s - 1][j] is the chance that r dice against s kill j
 * @typedef {{defenders: number, steps: Steps}} Territory
 * @typedef {{win_cutoff: number, win_power: number, trim: number, outcome_power: number}} Balance
 * @typedef {Uint8Array[][]} Policy  policy[territory][defenders][attackers] is the dice to roll, or 0 for a blitz
 * @typedef {[margin: number, chance: number][]} Endings  by attackers left − defenders left, falling
 */

// A function, so that a worker can be made from its source.
/* exported makeOdds */
function makeOdds() {
  // Millions of states this unlikely still add up to far less than is ever shown.
  const NEGLIGIBLE = 1e-18;

  /** @param {Endings} endings */
  const total = (endings) => endings.reduce((sum, [, chance]) => sum + chance, 0);

  /**
   * The rows for d, d - 1, ... defenders take turns in as few buffers as one roll can reach:
   * that for d is `rows[d & mask]`.
   * @param {Steps} steps @param {number} length
   */
  function buffers(steps, length) {
    const size = 2 ** Math.ceil(Math.log2(Math.min(steps.length, steps[0].length) + 1));
    return { rows: Array.from({ length: size }, () => new Float64Array(length)), mask: size - 1 };
  }

  /**
   * Push a distribution of attackers forwards through one battle with true dice.
   * @param {Map<number, number>} force @param {Territory} territory
   * @param {{moves: Policy[0], blitzes: (a: number, d: number, chance: number) => void}} [play]  without it, all dice are rolled
   * @returns {Endings}
   */
  function fight(force, { defenders, steps }, play) {
    const top = Math.max(...force.keys());
    const { rows, mask } = buffers(steps, top + 1);
    let [low, high] = [Math.min(...force.keys()), top];
    force.forEach((chance, a) => (rows[defenders & mask][a] = chance));
    /** @type {Endings} */
    const endings = [];
    for (let d = defenders; d > 0; d--) {
      const row = rows[d & mask];
      const byDice = steps.map((against) => against[Math.min(d, against.length) - 1]);
      for (let a = high; a >= low && a > 0; a--) {
        const mass = row[a];
        row[a] = 0;
        if (mass < NEGLIGIBLE) continue;
        const dice = play ? play.moves[d][a] : Math.min(a, byDice.length);
        if (!dice) {
          play?.blitzes(a, d, mass);
          continue;
        }
        const chances = byDice[dice - 1];
        const least = a - chances.length + 1;
        for (let j = 0; j < chances.length; j++) rows[(d - j) & mask][least + j] += mass * chances[j];
        if (least < low) low = least;
      }
      if (row[0] > 0) endings.push([-d, row[0]]);
      row[0] = 0;
      while (high > 0 && rows.every((other) => other[high] === 0)) high--;
    }
    for (let a = Math.max(low, 1); a <= high; a++) if (rows[0][a] > 0) endings.push([a, rows[0][a]]);
    return endings.reverse();
  }

  /** The win chance after the cutoff and the power. @param {number} p @param {Balance} balance */
  function stretch(p, { win_cutoff, win_power }) {
    if (Math.min(p, 1 - p) <= win_cutoff) return Math.round(p);
    return 1 / (1 + ((1 - p) / p) ** win_power);
  }

  /** @param {number} p @param {Balance} balance */
  function balancedChance(p, balance) {
    return Math.min(Math.max((stretch(p, balance) - balance.trim) / (1 - 2 * balance.trim), 0), 1);
  }

  /** @param {Endings} endings @param {Balance} balance @returns {Endings} */
  function blitz(endings, balance) {
    const sides = [endings.filter(([margin]) => margin > 0), endings.filter(([margin]) => margin < 0)];
    const p = total(sides[0]);
    let before = 0;
    return sides.flatMap((side, i) => {
      const share = (/** @type {number} */ win) => (i ? 1 - win : win);
      const scale = share(stretch(p, balance)) / total(side);
      /** @type {Endings} */
      const kept = [];
      for (const [margin, chance] of side) {
        const start = Math.max(before, balance.trim);
        before += chance * scale;
        const length = Math.min(before, 1 - balance.trim) - start;
        if (length > 0) kept.push([margin, length ** balance.outcome_power]);
      }
      const rescale = share(balancedChance(p, balance)) / total(kept);
      for (const ending of kept) ending[1] *= rescale;
      return rescale > 0 ? kept : [];
    });
  }

  /**
   * One battle by the best mix.
   * @param {Map<number, number>} force @param {Territory} territory @param {Policy[0]} moves @param {Balance} balance
   * @returns {Endings}
   */
  function mix(force, { defenders, steps }, moves, balance) {
    /** @type {[attackers: number, chance: number][][]} where it blitzes, by the defenders */
    const blitzes = [];
    const margins = new Map(fight(force, { defenders, steps }, { moves, blitzes: (a, d, chance) => (blitzes[d] ??= []).push([a, chance]) }));
    const add = (/** @type {number} */ margin, /** @type {number} */ p) => margins.set(margin, (margins.get(margin) ?? 0) + p);
    // It may blitz from thousands of states, whose endings are all read from two tables.
    const length = Math.max(...force.keys()) + 1;
    const [nextWins, nextDefeats] = [bestPlay.trueWins(length, steps), bestPlay.trueDefeats(length, steps)];
    for (let d = 1; d < blitzes.length; d++) {
      const [winning, losing] = [nextWins(), nextDefeats()];
      for (const [a, chance] of blitzes[d] ?? []) {
        /** @type {Endings} */
        const endings = [];
        for (let margin = a; margin >= -d; margin--) {
          const p = margin > 0 ? winning(a, a - margin) : margin && losing(a, -margin);
          if (p > NEGLIGIBLE) endings.push([margin, p]);
        }
        for (const [margin, p] of blitz(endings, balance)) add(margin, chance * p);
      }
    }
    return [...margins].sort(([x], [y]) => y - x);
  }

  /**
   * Attack along a path, leaving one army on each territory taken. The margin of an ending
   * counts all the defenders still on the path.
   * @param {number} attackers @param {Territory[]} path @param {Balance | null} balance
   * @param {Policy} [policy]  without it, a balance means blitzes alone
   */
  function campaign(attackers, path, balance, policy) {
    let force = new Map([[attackers, 1]]);
    let ahead = path.reduce((sum, { defenders }) => sum + defenders, 0);
    /** @type {Map<number, number>} */
    const margins = new Map();
    let [failed, attackerLosses, defenderLosses] = [0, 0, 0];
    let arriving = force; // at the last territory
    const taken = path.map((territory, place) => {
      ahead -= territory.defenders;
      arriving = force;
      /** @type {Map<number, number>} */
      const survivors = new Map();
      let won = 0;
      const record = (/** @type {Endings} */ endings, weight = 1) => {
        for (const [margin, share] of endings) {
          const chance = weight * share;
          attackerLosses -= chance * Math.max(margin, 0);
          defenderLosses += chance * (territory.defenders + Math.min(margin, 0));
          if (margin > 0) won += chance;
          else failed += chance;
          const goesOn = margin > 0 && ahead > 0;
          const [into, key] = goesOn ? [survivors, margin - 1] : [margins, margin - ahead];
          into.set(key, (into.get(key) ?? 0) + chance);
        }
      };
      force.forEach((weight, a) => {
        attackerLosses += weight * a;
        if (balance && !policy) record(blitz(fight(new Map([[a, 1]]), territory), balance), weight);
      });
      if (balance && policy && force.size) record(mix(force, territory, policy[place], balance));
      if (!balance && force.size) record(fight(force, territory));
      force = survivors;
      return won < failed ? won : 1 - failed;
    });
    return { taken, win: taken[taken.length - 1], margins, attackerLosses, defenderLosses, arriving };
  }

  /**
   * The backward recursion: each call gives the values against one more defender.
   * @param {Float64Array} rewards  the value of winning with 0, 1, ... attackers left
   * @param {Steps} steps
   */
  function recursion(rewards, steps) {
    const { rows, mask } = buffers(steps, rewards.length);
    rows[0].set(rewards);
    let [d, hopeless] = [0, 0];
    return () => {
      d++;
      const fewer = rows.map((_, j) => rows[(d - j) & mask]); // by the defenders killed
      const [row, one, two] = fewer;
      // Values rise with the attackers and fall with the defenders, so only a band is computed.
      while (hopeless + 1 < row.length && one[hopeless + 1] < NEGLIGIBLE) hopeless++;
      row.fill(0, 0, hopeless + 1).fill(1, hopeless + 1);
      steps.forEach((against, i) => {
        const chances = against[Math.min(d, against.length) - 1];
        const [p0, p1, p2] = chances;
        const pairs = chances.length - 1;
        const last = i + 1 < steps.length ? Math.min(i + 1, row.length - 1) : row.length - 1;
        for (let a = Math.max(i, hopeless) + 1; a <= last; a++) {
          let value = p0 * row[a - pairs] + p1 * one[a - pairs + 1];
          if (pairs > 1) value += p2 * two[a - pairs + 2];
          for (let j = 3; j <= pairs; j++) value += chances[j] * fewer[j][a - pairs + j];
          if (value > 1 - 1e-14) break;
          row[a] = value;
        }
      });
      return row;
    };
  }

  /** The true chance of taking the path with 0 to `most` attackers.
   * @param {number} most @param {Territory[]} path */
  function trueChances(most, path) {
    /** @type {Float64Array} */
    let values = new Float64Array(most + 1).fill(1);
    for (let i = path.length - 1; i >= 0; i--) {
      const next = recursion(values, path[i].steps);
      for (let d = 0; d < path[i].defenders; d++) values = next();
      if (i > 0) values.copyWithin(1, 0); // one survivor of the battle before stays behind
    }
    return values;
  }

  /**
   * The fewest attackers for a chance of `target`, which must be below 1 for true dice.
   * @param {Territory[]} path @param {number} target @param {Balance | null} balance @param {boolean} mixed
   */
  function attackersNeeded(path, target, balance, mixed) {
    let cost = path.length;
    for (const { defenders, steps } of path) {
      const chances = steps[steps.length - 1][steps[0].length - 1];
      const kills = chances.reduce((sum, p, j) => sum + j * p, 0);
      cost += (defenders * (chances.length - 1 - kills)) / kills;
    }
    for (let most = Math.ceil(cost + 6 * Math.sqrt(cost)); ; most *= 2) {
      // Only blitzes make a win certain.
      const chances = balance ? bestPlay.alongPath(most, path, balance, mixed && target < 1).best : trueChances(most, path);
      const fewest = chances.findIndex((p) => p >= target);
      if (fewest >= 0) return fewest;
    }
  }

  /**
   * The fewest defenders on a path's last territory that hold with a chance of `target`, or null.
   * @param {Map<number, number>} arriving @param {Steps} steps @param {number} target @param {Balance | null} balance
   */
  function lastDefendersNeeded(arriving, steps, target, balance) {
    const most = Math.max(0, ...arriving.keys());
    if (target === 1 && !balance && most > 0) return null;
    const next = recursion(new Float64Array(most + 1).fill(1), steps);
    for (let d = 1; ; d++) {
      const chances = next();
      const falls = total([...arriving].map(([a, p]) => [a, p * (balance ? balancedChance(chances[a], balance) : chances[a])]));
      if (1 - falls >= target) return d;
    }
  }

  /** The armies left behind on a path once so many defenders have fallen. @param {Territory[]} path */
  function garrisons(path) {
    return [...path.flatMap(({ defenders }, i) => Array(defenders).fill(i)), path.length - 1];
  }

  /**
   * The chance of each lead (defenders killed − attackers lost) when `fallen` armies or more are
   * first gone, or the attack ends. `isReached` says whether exactly `killed` of them can be defenders.
   * @param {number} attackers @param {Territory[]} path @param {number} fallen @param {number} killed
   * @param {Policy} [policy]  its dice are rolled, and all of them where it would blitz
   */
  function leads(attackers, path, fallen, killed, policy) {
    const behind = garrisons(path);
    const facing = path.flatMap(({ defenders, steps }) => Array.from({ length: defenders }, (_, i) => ({ d: defenders - i, steps })));
    /** @type {Float64Array[]} by the armies fallen, and then by the defenders among them */
    const levels = [new Float64Array(behind.length).fill(1, 0, 1)];
    /** @type {Map<number, number>} */
    const found = new Map();
    let isReached = false;
    for (let n = 0; levels.length; n++) {
      levels.shift()?.forEach((mass, k) => {
        if (!mass) return;
        const a = attackers - (n - k) - behind[k];
        isReached ||= n === fallen && k === killed;
        if (n >= fallen || a <= 0 || k === facing.length) return found.set(2 * k - n, (found.get(2 * k - n) ?? 0) + mass);
        const { d, steps } = facing[k];
        const dice = policy?.[behind[k]][d][a] || Math.min(a, steps.length);
        const chances = steps[dice - 1][Math.min(d, steps[0].length) - 1];
        const after = (levels[chances.length - 2] ??= new Float64Array(behind.length));
        // What is possible stays above 0, however unlikely.
        for (let j = 0; j < chances.length; j++) if (chances[j]) after[k + j] += Math.max(mass * chances[j], 1e-300);
      });
    }
    return { found, isReached };
  }

  /**
   * The chances of doing at most and at least as well as an attacker with these losses, which are 1 only if
   * certain. They are null if the dice cannot give those losses.
   * @param {number} attackers @param {Territory[]} path @param {boolean} onlyBlitzes
   * @param {Map<number, number>} margins @param {number[]} losses @param {Policy} [policy]
   */
  function luck(attackers, path, onlyBlitzes, margins, [lost, killed], policy) {
    const behind = garrisons(path);
    const [a, d] = [attackers - lost - behind[killed], behind.length - 1 - killed];
    const isOver = a === 0 || d === 0;
    /** @param {Map<number, number>} chances @param {number} own @param {number[]} possible */
    const shares = (chances, own, possible = [...chances.keys()]) =>
      [-1, 1].map((sign) => {
        const counts = (/** @type {number} */ other) => sign * (other - own) >= 0;
        return possible.every(counts) ? 1 : Math.min(total([...chances].filter(([other]) => counts(other))), 1 - 1e-15);
      });
    if (!(a >= 0 && d >= 0 && a + d > 0)) return { isOver: true, shares: null };
    if (isOver && onlyBlitzes) return { isOver, shares: margins.has(a - d) ? shares(margins, a - d) : null };
    if (isOver) {
      // With single rolls, endings too unlikely to be listed are still possible.
      const best = attackers < path.length ? behind.indexOf(attackers) + 1 - behind.length : attackers - path.length + 1;
      return { isOver, shares: a - d > best ? null : shares(margins, a - d, [1 - behind.length, best]) };
    }
    const asAdvised = leads(attackers, path, lost + killed, killed, policy);
    const { found, isReached } = asAdvised.isReached || !policy ? asAdvised : leads(attackers, path, lost + killed, killed);
    return { isOver, shares: isReached ? shares(found, killed - lost) : null };
  }

  /**
   * All that the page shows. `wanted` is null if there is no chance to search for, and `losses` if
   * luck is not asked about.
   * @param {{attackers: number, path: Territory[], balanced: boolean, mixed: boolean, constants: Balance,
   *   wanted: number | null, defending: boolean, losses: (number | null)[] | null}} question
   */
  function answer({ attackers, path, balanced, mixed, constants, wanted, defending, losses }) {
    const balance = balanced ? constants : null;
    const { plan = null, policy } = mixed ? bestPlay.rollOrBlitz(attackers, path, constants) : {};
    const result = campaign(attackers, path, balance, policy);

    /** @param {number} target */
    function armiesNeeded(target) {
      if (!defending) return balanced || target < 1 ? attackersNeeded(path, target, balance, mixed) : null;
      if (!mixed) return lastDefendersNeeded(result.arriving, path[path.length - 1].steps, target, balance);
      if (attackers < path.length) return 1;
      return target < 1 ? bestPlay.defendersNeeded(attackers, path, target, constants) : null;
    }

    const asksOfLuck = losses?.every((n) => n !== null);
    return {
      ...result,
      luckByRolls: asksOfLuck && mixed ? luck(attackers, path, false, campaign(attackers, path, null).margins, losses) : null,
      luck: asksOfLuck ? luck(attackers, path, balanced && !mixed, result.margins, losses, policy) : null,
      needed: wanted === null ? null : armiesNeeded(wanted),
      plan,
      byBlitzes: mixed ? campaign(attackers, path, balance).win : result.win,
    };
  }

  const bestPlay = makeBestPlay({ recursion, stretch, balancedChance });
  return { answer };
}
