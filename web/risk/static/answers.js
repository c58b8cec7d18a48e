// Puts the calculator's results into words and a chart.
"use strict";

/* exported makeAnswers */
function makeAnswers(answer) {
  const chart = new RiskmathChart(answer.querySelector(".rm-chart"));

  /** With more digits if rounding would put it on the wrong side of the chance that is wanted. */
  function percent(p, uncertain, wanted) {
    if ((p === 0 || p === 1) && !uncertain) return `${100 * p}%`;
    const misleads = (digits) => wanted < 1 && p < wanted !== Number((100 * p).toFixed(digits)) < inPercent(wanted);
    const digits = [1, 2, 3, 4].find((digits) => !misleads(digits)) ?? 5;
    const text = (100 * p).toFixed(digits);
    return { "0.0": "<0.1%", "100.0": ">99.9%" }[text] ?? `${text}%`;
  }

  const inPercent = (chance) => Number((100 * chance).toFixed(10));
  const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
  const force = (a) => `${counted(a, "attacker")} (${a + 1} on the territory)`;

  function show(name, text) {
    const cell = answer.querySelector(`[data-show="${name}"]`);
    cell.textContent = text;
    cell.parentElement.hidden = !text;
  }

  /** Every line says which play it describes, where there is more than one. */
  const playOf = ({ balanced, mixed }) => (mixed ? " with the best mix" : balanced ? " by blitzes alone" : "");

  function draw(margins, readout, play) {
    /** @type {[label: string, color: string, belongs: (margin: number) => boolean][]} */
    const sides = [
      ["defender holds", RISKMATH.colors.defender, (margin) => margin < 0],
      ["attacker wins", RISKMATH.colors.attacker, (margin) => margin > 0],
    ];
    const tallest = Math.max(...margins.values());
    const visible = [...margins].filter(([, p]) => p > tallest / 1000);
    const layers = sides.map(([label, color, belongs]) => {
      const bars = visible.filter(([margin]) => belongs(margin));
      const [x, y, base] = [bars.map(([m]) => m), bars.map(([, p]) => p), bars.map(() => 0)];
      return { kind: "Bars", style: "solid", width: visible.length > 80 ? 1 : 0.85, label, color, x, y, base };
    });
    const xs = visible.map(([margin]) => margin);
    const axes = [
      { label: "attackers left − defenders left", whole: true, limits: [Math.min(...xs) - 1, Math.max(...xs) + 1] },
      { label: `probability${play}`, percent: true, limits: [0, 1.05 * tallest] },
    ];
    return chart.show({ axes, layers, readout, legend: sides.map(([label, color]) => [label, color, "solid"]) });
  }

  function advice({ action, fewerDice }) {
    if (action === "blitz") return "blitz.";
    const roll = fewerDice ? `${fewerDice} ${fewerDice === 1 ? "die" : "dice"}` : "once";
    return `roll ${roll} and look again. Blitz only once you are well ahead.`;
  }

  /** The asker's chance of what they want: to take the path as far as `territory`, or to hold. */
  function ownChance({ defending, wanted }, taken, isUncertain, isLast = true) {
    return percent(defending ? 1 - taken : taken, isUncertain, isLast ? wanted ?? undefined : undefined);
  }

  /** Single rolls can win wherever the armies reach, and only blitzes surely do. */
  function chance(question, { taken, plan, byBlitzes }, territory = taken.length - 1) {
    const { attackers, balanced, mixed } = question;
    const isLast = territory === taken.length - 1;
    const p = isLast && plan ? plan.win : taken[territory];
    const isSure = balanced && (!mixed || (isLast ? byBlitzes : p) === 1);
    return ownChance(question, p, !isSure && attackers > territory, isLast);
  }

  function needed({ path, mixed, defending, wanted }, armies) {
    if (!wanted) return "";
    if (armies === null) return `no number is certain ${mixed ? "against single rolls" : "with true dice"}`;
    if (!defending) return force(armies);
    return counted(armies, "defender") + (path.length > 1 ? " on the last territory" : "");
  }

  /** `losses` are the attacker's, and then the defender's. */
  function luck({ balanced, mixed, defending, losses }, { luck: found, luckByRolls }) {
    if (!losses) return "";
    if (!found) return "give both numbers, with 0 for none.";
    const [lost, killed] = defending ? losses.toReversed() : losses;
    const told = `you lost ${lost} and killed ${killed}`;
    if (!found.shares && found.isOver) return `${told}, but this battle cannot end so${balanced && !mixed ? " by blitzes alone" : ""}.`;
    if (!found.shares) return `${told}, which full dice cannot do: each roll removes one army for each pair of dice. Did someone roll fewer?`;
    const inWords = ({ shares }) => (defending ? shares.toReversed() : shares).map((p) => percent(p, p < 1));
    const [worse, better] = inWords(found);
    const rolled = luckByRolls?.shares ? ` By single rolls alone: ${inWords(luckByRolls).join(" and ")}.` : "";
    if (found.isOver) return `${told}. ${worse} of endings${playOf({ balanced, mixed })} are this bad for you or worse, and ${better} this good or better.${rolled}`;
    const when = `Once ${lost + killed} ${lost + killed === 1 ? "army has" : "armies have"} fallen${balanced ? " in single rolls" : ""}`;
    return `${told}, and the battle was broken off. ${when}, ${worse} of battles stand this badly for you or worse, and ${better} this well or better.`;
  }

  /** @param {Question} question @param {Result} result @param {number} kept @param {string} settings */
  function showAnswer(question, result, kept, settings) {
    const { attackers, path, defending, wanted } = question;
    const aside = kept > 1 ? `${counted(attackers, "attacker")} (${kept} stay at home)` : force(attackers);
    const readout = `${aside} against ${path.map(({ defenders }) => defenders).join(", ")}`;
    const [lost, killed] = [result.attackerLosses.toFixed(1), result.defenderLosses.toFixed(1)];
    show("battle", readout);
    show("settings", settings);
    show("win", chance(question, result));
    answer.querySelector("[data-goal]").textContent = defending ? "hold" : "win";
    const play = playOf(question);
    const lineOf = (text) => `${text}${play && ","}${play}`;
    show("losses", lineOf(defending ? `you ${killed}, the attacker ${lost}` : `you ${lost}, the defender ${killed}`));
    show("path", path.length > 1 ? lineOf(path.map((_, i) => chance(question, result, i)).join(", ")) : "");
    answer.querySelector("[data-confidence]").textContent = `${inPercent(wanted)}%`;
    const more = kept > 1 && !defending && result.needed ? `${counted(result.needed, "attacker")} (${result.needed + kept} on the territory)` : "";
    show("needed", more || needed(question, result.needed));
    show("plan", result.plan && !defending && attackers >= path.length ? advice(result.plan) : "");
    show("blitzes", result.plan ? `${ownChance(question, result.byBlitzes, false)} to ${defending ? "hold" : "win"}.` : "");
    show("luck", luck(question, result));
    answer.querySelector(".rm-chart").hidden = false;
    return draw(result.margins, readout, play);
  }

  /** For a defender who has given no defenders. @param {Question} question @param {Result} result @param {string} settings */
  function showNeeded(question, result, settings) {
    for (const name of ["win", "plan", "blitzes", "luck", "path", "losses"]) show(name, "");
    show("battle", `Against ${counted(question.attackers, "attacker")}`);
    show("settings", settings);
    answer.querySelector("[data-confidence]").textContent = `${inPercent(question.wanted)}%`;
    show("needed", needed(question, result.needed));
    answer.querySelector(".rm-chart").hidden = true;
  }

  return { chance, show: showAnswer, showNeeded };
}
