"""The Civilization III calculator: what it offers, and what it answers."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import isclose
from typing import Any

from riskmath import civ3
from riskmath._figures.page import frame
from riskmath._text import assault as words
from riskmath._text.units import CHOICES
from riskmath.plot import Axis, Chart, Curve, Points

from .fields import Form, Question, sentence

Reply = dict[str, Any]

EXAMPLE = (
    "attackers=2_veteran_horseman_0&attackers=2_veteran_swordsman_0"
    "&artillery=2_catapult&defenders=2_regular_spearman_0"
    "&terrain=hills&site=town&fortified=1&confidence=90%25"
)


def opening() -> Reply:
    """What the page has before Python loads."""

    def units(fits: Callable[[Any], object], shown: str) -> list[tuple[str, str]]:
        kinds = civ3.UNITS.items()
        return [(n, f"{n} {shown.format(kind)}") for n, kind in kinds if fits(kind)]

    figures = "{0.attack}/{0.defence}/{0.moves}"
    choices = {
        "attackers": units(lambda kind: kind.attack, figures),
        "artillery": units(lambda k: k.rate_of_fire, "{0.rate_of_fire}×{0.bombard}"),
        "defenders": units(lambda kind: True, figures),
        "hp": [
            (f"{level} {name}", str(civ3.defender(name, level).hp))
            for level, name in product(CHOICES["level"], civ3.UNITS)
        ],
    }
    choices |= {name: list(shown.items()) for name, shown in CHOICES.items()}
    replies = [answer(part, EXAMPLE) for part in _PARTS]
    return {"choices": choices, "example": EXAMPLE, "replies": replies}


def answer(part: str, query: str) -> Reply:
    """One part of the answer. The page asks for the quickest first."""
    form = Form(query)
    question = form.question()
    if not question:
        return {"errors": form.errors}
    reply = _PARTS[part](question)
    return reply | {"errors": form.errors | reply.get("errors", {})}


@lru_cache(maxsize=1)
def _as_entered(question: Question) -> civ3.Assault:
    return civ3.assault(question.stack, question.garrison, **question.options)


def _odds(question: Question) -> Reply:
    try:
        result = _as_entered(question)
    except ValueError as error:
        return {"errors": {"defenders": sentence(error)}}
    yours = words.attackers_in_words(result)
    texts = {
        "win": words.chance_in_words(result),
        "losses": f"{result.expected_losses[-1]:.1f} of your {yours}",
        "with": words.described([*question.guns, *question.stack]),
        "against": words.described(question.garrison, with_defence=True),
        "settings": question.settings,
        "left_out": words.assumptions(result),
    }
    return {"texts": texts, "chart": _chart(result, list(result.win_probabilities))}


def _needed(question: Question) -> Reply:
    if question.wanted is None:
        return {"texts": {"needed": ""}}
    goal = {"goal": f"{100 * question.wanted:.6g}%"}
    try:
        advice = words.advice(
            question.stack, question.garrison, question.wanted, **question.options
        )
    except ValueError as error:
        return {"texts": goal | {"needed": f"not found, as {error}"}}
    chart = _chart(_as_entered(question), advice.chances, f"with more: {advice.spare}")
    return {"texts": goal | {"needed": advice.words}, "chart": chart}


def _order(question: Question) -> Reply:
    if len(set(question.stack)) == 1:
        return {"texts": {"order": "any, as the attackers are alike"}}
    try:
        best = words.quick_best_order(question.stack, question.garrison, **question.options)
    except ValueError as error:
        return {"texts": {"order": f"not found, as {error}"}}
    now = _as_entered(question)
    lost = best.expected_losses[-1]
    wins_as_often = isclose(best.win_probability, now.win_probability, rel_tol=1e-11)
    if wins_as_often and now.expected_losses[-1] < lost + 1e-11:
        return {"texts": {"order": "the one above"}}
    # A small gain needs more digits to show.
    enough_digits = (
        n for n in (1, 2, 3) if words.chance_in_words(best, n) != words.chance_in_words(now, n)
    )
    win = words.chance_in_words(best, next(enough_digits, 1))
    text = f"{words.described(best.attackers)}. That wins {win}, with {lost:.1f} units lost."
    rows = []
    for unit, count in words.runs(best.attackers):
        damage = civ3.attacker(unit.name, unit.level).hp - unit.hp
        rows.append(f"{count}_{unit.level}_{unit.name}_{damage}")
    return {"texts": {"order": text}, "order": rows}


def _chart(result: civ3.Assault, wins: list[float], more: str = "") -> Reply:
    have = len(result.attackers)
    units = range(len(wins) + 1)
    chances = [0.0, *wins]
    layers: list[Curve | Points] = [
        Curve(units[: have + 1], chances[: have + 1], "your attackers, in order"),
        Points(units[1 : have + 1], chances[1 : have + 1]),
    ]
    if len(wins) > have:
        layers.append(Curve(units[have:], chances[have:], more, "green", dashed=True))
        layers.append(Points(units[have + 1 :], chances[have + 1 :], color="green"))
    y = Axis("chance of taking the tile", percent=True, limits=(0, 1.02))
    readout = (
        f"The chance with {words.attackers_in_words(result)} is {words.chance_in_words(result)}."
    )
    return frame(Chart(Axis("attackers"), y, layers, readout))


_PARTS = {"odds": _odds, "needed": _needed, "order": _order}
