"""A reader's own rule, as a function of two hands, counted out into a roll table."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from numbers import Real
from typing import Any

import numpy as np

from .._base import checks
from .._base.format import counted
from .._base.progress import tracked
from .._base.types import State
from .hands import Dice
from .table import MAX_LOSS, Results

MAX_PAIRS_OF_HANDS = 1_000_000

Rule = Callable[[Any, Any], Any]


class _Hand(tuple[int, ...]):
    """Equal to a list of its dice too, or ``attack[:2] == [6, 6]`` would silently never hold."""

    def __eq__(self, other: object) -> bool:
        return tuple(self) == (tuple(other) if isinstance(other, list | tuple) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        return _Hand(part) if isinstance(index, slice) else part

    __hash__ = tuple.__hash__


def count_out(rule: Rule, attack: Dice, defence: Dice) -> dict[State, Results]:
    """The chance of each result, for every pair of dice counts."""
    counts = range(1, attack.most + 1), range(1, defence.most + 1)
    pairs = sum(map(attack.most_hands, counts[0])) * sum(map(defence.most_hands, counts[1]))
    if pairs > MAX_PAIRS_OF_HANDS:
        raise ValueError(
            f"these dice give {pairs:,} pairs of hands to try {_name(rule)} on, and the limit is "
            f"{MAX_PAIRS_OF_HANDS:,}: use fewer dice or faces, or give the chances as rolls"
        )
    table = {}
    for r, s in tracked([*product(*counts)], "counting"):
        table[r, s] = _results(rule, attack.hands(r), defence.hands(s))
        if table[r, s].keys() == {(0, 0)}:
            example = _call(rule, next(iter(attack.hands(r))), next(iter(defence.hands(s))))
            raise ValueError(
                f"{example} returned (0, 0), and so does every throw of {_dice(r)} against "
                f"{s}: a battle that comes down to those would never end"
            )
    return table


def _results(
    rule: Rule, attacks: dict[tuple[int, ...], int], defences: dict[tuple[int, ...], int]
) -> Results:
    weights: Counter[State] = Counter()
    for (attack, ways), (defence, other_ways) in product(attacks.items(), defences.items()):
        losses = _losses(rule, attack, defence)
        again = _losses(rule, attack, defence)
        if again != losses:
            raise ValueError(
                f"{_call(rule, attack, defence)} returned {losses} and then {again}: "
                "the hands alone must decide, so give the chances of a random rule as rolls"
            )
        weights[losses] += ways * other_ways
    return {losses: Fraction(weight, weights.total()) for losses, weight in weights.items()}


def _losses(rule: Rule, attack: tuple[int, ...], defence: tuple[int, ...]) -> State:
    try:
        given = rule(_Hand(attack), _Hand(defence))
    except Exception as error:
        is_short = isinstance(error, IndexError) or "to unpack" in str(error)
        hint = ". A side that is short of armies has fewer dice" if is_short else ""
        message = f"{_call(rule, attack, defence)} failed with {error!r}{hint}"
        raise ValueError(message).with_traceback(error.__traceback__) from None
    pair = given.tolist() if isinstance(given, np.ndarray) else given
    if not (isinstance(pair, tuple | list) and len(pair) == 2):
        raise TypeError(
            f"{_call(rule, attack, defence)} returned {checks.shown(given)}: it must return "
            "both losses, as (attackers lost, defenders lost)"
        )
    if not all(map(_is_a_loss, pair)):
        raise ValueError(
            f"{_call(rule, attack, defence)} returned {checks.shown(given)}: each loss must be "
            f"a whole number from 0 to {MAX_LOSS:,}"
        )
    return int(pair[0]), int(pair[1])


def _is_a_loss(number: Any) -> bool:
    """A comparison counts as 0 or 1."""
    is_number = type(number) is int or isinstance(number, Real | np.bool_)
    return bool(is_number and 0 <= number <= MAX_LOSS and number == int(number))


def _name(rule: Rule) -> str:
    name = getattr(rule, "__name__", "")
    return name if name.isidentifier() else "rule"


def _call(rule: Rule, attack: tuple[int, ...], defence: tuple[int, ...]) -> str:
    return f"{_name(rule)}(attack={attack}, defence={defence})"


def _dice(number: int) -> str:
    return counted(number, "attack die").replace("dies", "dice")
