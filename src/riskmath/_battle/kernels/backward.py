"""The backward recursion: a state is worth the mean of the states that one roll leads to.

A roll lowers the total of the armies. So the states with one total, a *level*, do not depend on
each other, and a few array operations value them all from the levels below.

    value[a, d] = Σ over results of chance · value[a - lost, d - killed]
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ..._base.progress import tracked
from ..._base.types import Floats, Ints
from ..._base.work import ARRAY_CALL, check_work
from ..._dice.moves import float_moves, most_losses, most_results
from ..._dice.rules import Rules, is_paired, with_attack_dice
from .lines import Side, add_repeats

MAX_MIXED_ARMIES = 2_000
# A table this many times longer than it is wide has too many levels, and few lines.
_THIN = 4


class Level:
    """The states with one total of armies, from ``first`` attackers to ``last``.

    ``recent`` is [total % rows, rows + attackers], and holds the last few levels. It goes on beyond
    the level at both ends, with the worth of losing more than one has.
    """

    def __init__(self, recent: Floats, attackers: int, defenders: int, total: int) -> None:
        self._recent = recent
        self._rows = len(recent)
        self._defenders = defenders
        self.total = total
        self.first = max(1, total - defenders)
        self.last = min(attackers, total - 1)

    @cached_property
    def attackers(self) -> Ints:
        """[state]."""
        return np.arange(self.first, self.last + 1)

    def after(self, lost: int, killed: int) -> Floats:
        """[state]: its value once these armies are gone.

        It is a view, so ``after(0, 0)`` is where this level's own values are written.
        """
        row = (self.total - lost - killed) % self._rows
        shift = self._rows - lost
        return self._recent[row, self.first + shift : self.last + 1 + shift]

    def short_of_dice(self, rules: Rules) -> list[int]:
        """The attackers in the states at both ends, where a side cannot roll all its dice."""
        stop = self.last + 1
        few_attackers = range(self.first, min(rules.attacker_dice, stop))
        few_defenders = range(max(self.total - rules.defender_dice + 1, self.first), stop)
        return [*few_attackers, *few_defenders]

    def mean_after(self, a: int, moves: tuple[tuple[int, int, float], ...]) -> float:
        """For one state, the mean value after a roll with these results."""
        mean = 0.0
        for lost, killed, chance in moves:
            row = (self.total - lost - killed) % self._rows
            mean += chance * self._recent.item(row, self._rows + a - lost)
        return mean

    def of(self, table: Floats) -> Floats:
        """This level's entries in a table [attackers, defenders]: they are evenly spaced."""
        start = self.first * self._defenders + self.total
        stop = self.last * self._defenders + self.total + 1
        return table.reshape(-1)[start : stop : self._defenders]


def sweep(
    attackers: int,
    defenders: int,
    rules: Rules,
    value: Callable[[Level], Floats],
    *,
    won: Floats | float = 1,
    lost: Floats | float = 0,
) -> Iterator[Level]:
    """Level after level, each worth ``value(level)``. Only the last few are held.

    ``won`` and ``lost`` are what the endings are worth, by the winner's survivors. If both sides
    fall, that is a defeat.
    """
    pairs = min(rules.attacker_dice, rules.defender_dice)
    rows = (pairs if is_paired(rules) else sum(most_losses(rules))) + 1
    defeats = np.full(defenders + 1, lost, float)
    # A level overwrites only the states in which the battle goes on, so the wins stay.
    recent = np.full((rows, rows + attackers + 1), defeats[0])
    recent[:, rows + 1 :] = np.full(attackers + 1, won, float)[1:]
    totals = range(attackers + defenders + 1 if attackers and defenders else 0)
    for total in tracked(totals, "solving"):
        if total <= defenders:
            recent[total % rows, rows] = defeats[total]
        if total >= 2:
            level = Level(recent, attackers, defenders, total)
            level.after(0, 0)[:] = value(level)
            yield level


def solve(
    attackers: int,
    defenders: int,
    rules: Rules,
    value: Callable[[Level], Floats],
    *,
    won: Floats | float = 1,
    lost: Floats | float = 0,
) -> Floats:
    """The whole of a :func:`sweep`, as a table ``[attackers, defenders]``."""
    table = np.empty((attackers + 1, defenders + 1))
    table[0, :] = lost
    table[:, 0] = won
    for level in sweep(attackers, defenders, rules, value, won=won, lost=lost):
        level.of(table)[:] = level.after(0, 0)
    return table


def rolling(rules: Rules, stop_at: int = 0, given_up: float = 0) -> Callable[[Level], Floats]:
    """What a level is worth if both sides roll all the dice that they may.

    Stopping at ``stop_at`` is worth ``given_up``.
    """
    moves = float_moves(rules)
    first_result, *others = moves[rules.attacker_dice, rules.defender_dice]

    def value(level: Level) -> Floats:
        lost, killed, chance = first_result
        mean = chance * level.after(lost, killed)
        for lost, killed, chance in others:
            mean += chance * level.after(lost, killed)
        for a in level.short_of_dice(rules):
            dice = min(a, rules.attacker_dice), min(level.total - a, rules.defender_dice)
            mean[a - level.first] = level.mean_after(a, moves[dice])
        if stop_at >= level.first:
            mean[: stop_at - level.first + 1] = given_up
        return mean

    return value


def expected_rewards(
    attackers: int,
    defenders: int,
    rules: Rules,
    *,
    won: Floats | float = 1,
    lost: Floats | float = 0,
    stop_at: int = 0,
) -> Floats:
    """:func:`solve` for battles that are rolled to the end. By default, their win chances."""
    if not is_paired(rules):
        check_levels(attackers, defenders, rules)
    if not is_thin(attackers, defenders, rules):
        return solve(attackers, defenders, rules, rolling(rules, stop_at), won=won, lost=lost)
    attacks = attackers < defenders  # the side with fewer armies gets a line for each
    lines = np.zeros(sorted([attackers + 1, defenders + 1]))
    table = lines if attacks else lines.T
    table[0, :] = lost
    table[:, 0] = won
    _fill_lines(lines, Side(rules, attacks=attacks), stop_at)
    return np.ascontiguousarray(table)


def is_thin(attackers: Any, defenders: Any, rules: Rules) -> Any:
    """Whether a table of this size can be filled by lines, and quicker than by levels."""
    is_long = (attackers > _THIN * defenders) | (defenders > _THIN * attackers)
    return is_long & is_paired(rules)


def work_by_levels(attackers: Any, defenders: Any) -> Any:
    """In steps, for rolls with three results. The factors are fitted to timings."""
    return 30.0 * ARRAY_CALL * (attackers + defenders) + 3.0 * attackers * defenders


def check_levels(attackers: int, defenders: int, rules: Rules) -> None:
    """Refuse a battle that is too large to go through state by state."""
    steps = work_by_levels(attackers, defenders) * max(most_results(rules), 3)
    what = f"with these rolls, {attackers:,} against {defenders:,}"
    check_work(steps, what, "use fewer armies, or estimate it with simulate")


def _fill_lines(lines: Floats, side: Side, stop_at: int) -> None:
    """``lines`` is [that side's armies, the other's], with the endings filled in."""
    length = lines.shape[1]
    for own in tracked(range(1, len(lines)), "solving"):
        for other in range(1, min(side.other_full + 1, length)):
            attackers = own if side.attacks else other
            if attackers <= stop_at:
                continue
            # The states in which the other side has full dice are all valued together.
            stop = other + 1 if other < side.other_full else length
            mean = lines[own, other:stop]
            chances = side.losses(own, other)
            pairs = len(chances) - 1
            for lost, p in enumerate(chances):
                others_left = other - (pairs - lost)
                mean += p * lines[own - lost, others_left : others_left + len(mean)]
            # Losing nothing leads from one of them to another, which was still 0 just now.
            # Values flow up the line and `add_repeats` goes down, so it gets the line reversed.
            add_repeats(mean[::-1], chances)


def best_mix(blitz: Floats, rules: Rules, fewer_dice: bool = True) -> Floats:
    """[attackers, defenders], for one who may roll once, or blitz with chances of that shape."""
    counts = range(1 if fewer_dice else rules.attacker_dice, rules.attacker_dice + 1)
    rolls = [rolling(with_attack_dice(rules, dice)) for dice in counts]

    def value(level: Level) -> Floats:
        best = level.of(blitz)
        for roll in rolls:
            best = np.maximum(best, roll(level))
        return best

    values = solve(blitz.shape[0] - 1, blitz.shape[1] - 1, rules, value)
    return np.minimum(values, 1, out=values)
