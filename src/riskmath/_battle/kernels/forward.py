"""The forward recursion: the chance of visiting each state, and so of each ending."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TypeVar

from ..._base.progress import progress_bar, tracked
from ..._base.types import State
from ..._dice.moves import Moves, whole_moves
from ..._dice.rules import Rules

Weight = TypeVar("Weight", int, float)
Chance = TypeVar("Chance", float, Fraction)


def play_out(
    start: Mapping[State, Weight],
    moves: Moves[Weight],
    rules: Rules,
    stop_at: int,
    report: Callable[[int], None] | None = None,
) -> dict[State, Weight]:
    """Push the mass in ``start`` through every roll, and return where it comes to rest.

    A side that has lost more than it had rests below 0.
    """
    levels: dict[int, dict[int, Weight]] = defaultdict(lambda: defaultdict(int))
    for (a, d), mass in start.items():
        levels[a + d][a] += mass
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    endings = {}
    total = max(levels, default=0) + 1
    while levels:
        # With many levels waiting, the next is nearly always the one below.
        total = total - 1 if total - 1 in levels else max(levels)
        for a, mass in levels.pop(total).items():
            d = total - a
            if d <= 0 or a <= stop_at:
                endings[a, d] = mass
                continue
            if not mass:  # underflow: following it would fill the whole grid
                continue
            dice = a if a < most_a else most_a, d if d < most_d else most_d
            for lost, killed, weight in moves[dice]:
                levels[total - lost - killed][a - lost] += mass * weight
        if report:
            report(1)
    return endings


def stopped_at_zero(endings: Mapping[State, Chance]) -> dict[State, Chance]:
    """A loss stops at what a side has."""
    merged: dict[State, Chance] = {}
    for (a, d), p in endings.items():
        ending = max(a, 0), max(d, 0)
        merged[ending] = merged[ending] + p if ending in merged else p
    return merged


class ExactEndings:
    """Each chance is held times unit ** (armies lost), with the unit of ``whole_moves``."""

    def __init__(self, attackers: int, defenders: int, rules: Rules, stop_at: int) -> None:
        self._armies = attackers + defenders
        self._unit, moves = whole_moves(rules)
        with progress_bar(self._armies, "rolling") as report:
            self._scaled = play_out({(attackers, defenders): 1}, moves, rules, stop_at, report)

    def win(self) -> Fraction:
        """Summed before it is reduced, since reducing a long fraction is the slow part."""
        wins: dict[int, int] = defaultdict(int)  # by the armies lost
        for (a, d), mass in self._scaled.items():
            if d <= 0 < a or not self._armies:
                wins[self._armies - a - d] += mass
        most = max(wins, default=0)
        total = 0
        for lost in range(most + 1):
            total = total * self._unit + wins[lost]
        return Fraction(total, self._unit**most)

    def fractions(self) -> dict[State, Fraction]:
        endings = {
            end: Fraction(mass, self._unit ** (self._armies - sum(end)))
            for end, mass in tracked(self._scaled.items(), "reducing")
        }
        return stopped_at_zero(endings)
