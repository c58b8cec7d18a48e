// The calculator's form: reads it, keeps it in the URL, and shows what odds.js computes.
// RISKMATH holds the one-roll probabilities, constants and colours, written by the book's build.
"use strict";

document.addEventListener("DOMContentLoaded", async () => {
  const LIMITS = { armies: 2000, territories: 20, path: 500 };
  const DICE = { true: "true dice", balanced: "Balanced Blitz or single rolls", blitzes: "Balanced Blitz, by blitzes alone" };
  const calculator = document.querySelector("#rm-calculator");
  const form = calculator.querySelector("form");
  const choice = document.querySelector("#rm-choice");
  const answer = document.querySelector("#rm-answer");
  const addressError = document.querySelector("#rm-address-error");
  const answers = makeAnswers(answer);
  const pieceFields = new PieceFields(form.querySelector("#rm-editions"));
  const fields = [...form.elements].filter((field) => field.name);
  const background = new BackgroundOdds();

  const sum = (path) => path.reduce((total, d) => total + d, 0);
  const described = (path) =>
    path.length === 1 ? `one territory of ${path[0]}` : `a path of ${path.length} territories: ${path.join(", ")}`;

  /** An empty map, with the same dice. */
  const plannerAddress = () => `turn.html?mine=&take=${{ balanced: "&dice=mixed", blitzes: "&dice=balanced" }[form.elements.dice.value] ?? ""}`;
  const fork = (start) => [
    `${start} a fork, for which there is `,
    Object.assign(document.createElement("a"), { href: plannerAddress(), textContent: "the turn planner" }),
    ".",
  ];

  /** Why the calculator cannot take this path, or "". */
  function refusal(path) {
    if (path.some((d) => d < 1 || d > LIMITS.armies)) return `A territory holds from 1 to ${LIMITS.armies} defenders.`;
    const fits = path.length === 1 || (path.length <= LIMITS.territories && sum(path) <= LIMITS.path);
    return fits ? "" : `A path holds at most ${LIMITS.territories} territories and ${LIMITS.path} defenders.`;
  }

  /** @type {Record<string, (text: string, earlier: any) => any>} */
  const readers = {
    armies(text) {
      const armies = typed.count(text);
      if (armies >= 2 && armies <= LIMITS.armies + 1) return armies - 1;
      throw new RangeError(`Use a whole number from 2 to ${LIMITS.armies + 1}.`);
    },
    /** The paths that the text can mean, and whether it can mean a fork. */
    defenders(text) {
      if (!text && form.elements.defending.checked && form.elements.confidence.value.trim()) return { paths: [[1]], isAskedFor: true };
      const readings = typed.counts(text);
      if (!readings && typed.isAFork(text)) throw Object.assign(new RangeError(), { parts: fork("That is") });
      if (!readings) throw new RangeError("Use a whole number, or a path such as 3, 2, 1.");
      const { asPath, asThousands, mayFork } = readings;
      if (asPath.length !== asThousands.length) return { paths: [asThousands, asPath], mayFork };
      if (refusal(asPath)) throw new RangeError(refusal(asPath));
      return { paths: [asPath], mayFork };
    },
    confidence(text) {
      const value = typed.chance(text);
      if (!text) return undefined;
      if (typed.isBareOne(text)) throw new RangeError("Write 100% or 1%.");
      if (value >= 0.01 && (value <= 0.9999 || value === 1)) return value;
      throw new RangeError("Use a percentage from 1 to 99.99, or 100.");
    },
    keep: (text, { armies }) => optional(text, armies ?? LIMITS.armies),
    place: (text, { defenders }) => optional(text, Math.min(...(defenders?.paths ?? []).map((path) => path.length), LIMITS.territories)),
    lost: (text, values) => fallen(text, values, !form.elements.defending.checked),
    killed: (text, values) => fallen(text, values, form.elements.defending.checked),
  };

  /** The armies that one side lost, or null for an empty field. */
  function fallen(text, { armies, defenders, keep }, ofAttackers) {
    const [attackers, all] = [armies + 1 - (keep || 1), defenders && !defenders.isAskedFor && Math.max(...defenders.paths.map(sum))];
    const [number, most] = [typed.count(text), (ofAttackers ? attackers : all) || LIMITS.armies];
    if (!text || (number !== null && number <= most)) return number;
    throw new RangeError(`Use a whole number from 0 to ${most}${ofAttackers ? ": an army that stays at home cannot fall" : ""}.`);
  }

  /** A whole number from 1 to `most`, or 0 for an empty field. */
  function optional(text, most) {
    const number = typed.count(text);
    if (!text || (number >= 1 && number <= most)) return number ?? 0;
    const allowed = most === 1 ? "Only 1 fits this battle. Use that" : `Use a whole number from 1 to ${most}`;
    throw new RangeError(`${allowed}, or leave this empty.`);
  }

  /** The typed values. A bad one is left out, and gets its message. */
  function read() {
    const values = {};
    for (const [name, reader] of Object.entries(readers)) {
      const field = form.elements[name];
      let message = [];
      try {
        values[name] = reader(field.value.trim(), values);
      } catch (error) {
        message = error.parts ?? [error.message];
        field.closest("details")?.setAttribute("open", "");
      }
      field.ariaInvalid = String(message.length > 0);
      document.querySelector(`#rm-${name}-error`).replaceChildren(...message);
    }
    return values;
  }

  function territories(path, { attacker, defender }, place) {
    const { capital, wall, zombies } = form.elements;
    return path.map((defenders, i) => {
      const special = i + 1 === (place || path.length);
      const tables = RISKMATH.tables[`${attacker}|${special ? defender : ""}`];
      const attack = tables[zombies.value === "defend" ? "attacker" : "defender"];
      const dice = special ? 2 + capital.checked + wall.checked : 2;
      const steps = attack.slice(0, zombies.value === "attack" ? 2 : 3).map((row) => row.slice(0, dice));
      return { defenders, steps };
    });
  }

  /** The dice and every piece that the answer is for. */
  function settings(path, pieces, place) {
    const { dice, capital, wall, zombies, defending } = form.elements;
    const held = (side) => pieceFields.inWords(pieces[side]);
    const special = [capital.checked && "a capital", wall.checked && "a wall", held("defender")].filter(Boolean);
    const where = path.length > 1 ? `territory ${place || path.length}` : "the defender";
    return [
      DICE[dice.value],
      defending.checked && "you defend",
      zombies.value !== "none" && `zombies ${zombies.value}`,
      held("attacker") && `the attacker has ${held("attacker")}`,
      (special.length || place) && `${where} has ${special.join(", ") || "no capital, wall or piece"}`,
    ]
      .filter(Boolean)
      .join("; ");
  }

  /** Both answers to a text such as "1,200", each with a button that spells it plainly. */
  function showChoice({ paths, mayFork }, chances) {
    choice.querySelector("ul").replaceChildren(
      ...paths.map((path) => {
        const item = document.createElement("li");
        const button = Object.assign(document.createElement("button"), { type: "button", textContent: described(path) });
        button.disabled = Boolean(refusal(path));
        button.addEventListener("click", () => {
          form.elements.defenders.value = path.join(", ");
          form.elements.defenders.focus();
          form.dispatchEvent(new Event("input"));
        });
        item.append(button, " ", refusal(path) || chances.shift());
        return item;
      }),
    );
    if (mayFork) choice.querySelector("ul").appendChild(document.createElement("li")).append(...fork("or"));
  }

  let turns = 0;
  async function update() {
    const { armies, defenders, confidence, keep, place, lost, killed } = read();
    const defending = form.elements.defending.checked;
    form.querySelector("[data-whose]").textContent = defending ? "their" : "your";
    const [pieces, turn] = [pieceFields.read(), ++turns];
    background.cancel();
    calculator.ariaBusy = "true";
    const ready = armies && defenders && pieces && keep >= 0 && place >= 0 && (await pieceFields.load());
    if (turn !== turns) return;
    document.querySelector("#rm-fault").hidden = Boolean(ready);
    if (!ready) {
      answer.hidden = choice.hidden = true;
      calculator.ariaBusy = "false";
      return;
    }
    const { paths, mayFork, isAskedFor } = defenders;
    const play = { balanced: form.elements.dice.value !== "true", mixed: form.elements.dice.value === "balanced" };
    const ambiguous = paths.length > 1 || mayFork;
    const [kept, wanted] = [keep || 1, confidence && !ambiguous ? confidence : null];
    const told = lost !== undefined && killed !== undefined && (lost ?? killed) !== null;
    const losses = told ? (defending ? [killed, lost] : [lost, killed]) : null;
    const shared = { attackers: armies + 1 - kept, ...play, constants: RISKMATH.balance, wanted, defending, losses };
    const questions = paths
      .filter((path) => !refusal(path))
      .map((path) => ({ ...shared, path: territories(path, pieces, place) }));
    const results = await background.answer(questions);
    [answer.hidden, choice.hidden] = [ambiguous, !ambiguous];
    const chances = results.map((result) => `${answers.chance(shared, result)} to ${defending ? "hold" : "win"}`);
    let drawn;
    if (ambiguous) showChoice(defenders, chances);
    else if (isAskedFor) answers.showNeeded(questions[0], results[0], settings(paths[0], pieces, place));
    else drawn = answers.show(questions[0], results[0], kept, settings(paths[0], pieces, place));
    calculator.ariaBusy = "false";
    await drawn;
  }

  /** Links of release 1.1 give the armies `left` to the `winner` instead of the losses. */
  function fillFormerLuck(query) {
    const { armies, defenders, keep } = read();
    const left = typed.count(query.get("left") ?? "");
    if (!(left && armies && defenders && keep >= 0) || query.has("lost")) return;
    const [attackers, path] = [armies + 1 - (keep || 1), defenders.paths[0]];
    const held = query.get("winner") === "defender";
    const killed = held ? sum(path) - left : sum(path);
    const garrisons = path.filter((_, i) => i + 1 < path.length && sum(path.slice(0, i + 1)) <= killed).length;
    const losses = [attackers - garrisons - (held ? 0 : left), killed];
    [form.elements.lost.value, form.elements.killed.value] = form.elements.defending.checked ? losses.toReversed() : losses;
  }

  function followAddress() {
    form.reset();
    const query = new URLSearchParams(location.search);
    if (typed.isBareOne(query.get("confidence") ?? "")) query.set("confidence", "100%"); // as links of release 1 mean it
    for (const field of fields.filter(({ name }) => query.has(name))) {
      const value = query.get(field.name);
      if (field.type === "checkbox") field.checked = !["0", "false", "no", "off", ""].includes(value.toLowerCase());
      else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
    }
    fillFormerLuck(query);
    pieceFields.read();
    const isUsed = ([name, value]) =>
      ["0", ""].includes(value) ||
      fields.some((field) => field.name === name && field.matches(":enabled") && (!field.options || field.value === value));
    const unused = [...query].filter((pair) => fields.some(({ name }) => name === pair[0]) && !isUsed(pair));
    const listed = unused.map((pair) => pair.join("=")).join(", ");
    addressError.textContent = listed && `The address has ${listed}, which the form does not offer. The answer leaves that out.`;
    for (const fold of form.querySelectorAll("details")) {
      const inUse = (field) => (field.type === "checkbox" ? field.checked : field.value);
      fold.open ||= [...fold.querySelectorAll("[name]")].some(inUse);
    }
    return update();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    addressError.textContent = "";
    update();
    // A field whose default is empty can be left out.
    const given = [...new FormData(form)].filter(([name, value]) => value || form.elements[name].defaultValue);
    history.replaceState(null, "", `?${new URLSearchParams(/** @type {string[][]} */ (given))}`);
  });
  addEventListener("popstate", followAddress);
  await document.fonts.ready; // a canvas is not drawn again when its font arrives
  await followAddress();
  calculator.dataset.ready = "true";
});
