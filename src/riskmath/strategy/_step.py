"""One battle of a longer plan, for every size of force and for many futures at once.

A *future* says what each way of ending the battle is worth, in two arrays:

    won     [dice - 1, survivors, future]: a win, after which at least as many armies move in as
            dice were rolled, or all if there are fewer
    stops   [defenders left, future]: breaking off, by choice or for lack of attackers

The forces go from 0 attackers to as many as ``won`` has survivors.

The turn planner's links of version 1 replay their boards with this module, so neither its values
nor the way in which it breaks ties may change.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from .._base.cache import kept
from .._base.search import first_best
from .._base.types import Floats, Ints
from .._battle.balance import Balance
from .._battle.kernels.survivors import survivor_tables
from .._dice.roll import float_steps
from .._dice.rules import Rules

_STATES_AT_ONCE = 20_000


class Step:
    """With ``rolls``, the attacker picks the dice of each roll, and may blitz under a balance.

    Without, the battle is fought to the end at once, with all its dice. No force is above ``most``.
    It keeps tables of endings up to about ``megabytes``.
    """

    def __init__(
        self, most: int, balance: Balance | None, rolls: bool, megabytes: float = inf
    ) -> None:
        self.most = most
        self.balance = balance
        self.rolls = rolls
        self._most_tables = max(megabytes * 1e6 / (8 * (most + 1) ** 2), 1)
        self._endings: dict[tuple[int, Rules], tuple[Floats, Floats]] = {}

    def value(self, defenders: int, rules: Rules, won: Floats, stops: Floats) -> Floats:
        """[attackers, future]."""
        if not self.rolls:
            return self._at_once(defenders, rules, won, stops)
        return self.table(defenders, rules, won, stops)[:, defenders]

    def table(self, defenders: int, rules: Rules, won: Floats, stops: Floats) -> Floats:
        """[attackers, defenders, future]: the best of stopping, a blitz, and each roll.

        Its column for 0 defenders is filler: the wins are in ``won``.
        """
        _, forces, futures = won.shape
        size = forces * (defenders + 1)
        cells = np.concatenate([np.empty((size, futures)), won.reshape(-1, futures)])
        table = cells[:size].reshape(forces, defenders + 1, futures)  # a view, as `_Rolls` has it

        table[:] = stops[: defenders + 1]
        if self.balance is not None:
            for d in range(1, defenders + 1):
                np.maximum(table[:, d], self._at_once(d, rules, won, stops), out=table[:, d])
        for rolls in _all_rolls(forces - 1, defenders, rules):
            for level in rolls.levels:
                after = cells[rolls.leads_to[..., level]]  # [dice - 1, kills, state, future]
                by_dice = np.einsum("rks,rksf->rsf", rolls.chances[..., level], after)
                states = rolls.cells[level]
                cells[states] = np.maximum(cells[states], by_dice.max(axis=0))
        return table

    def options(self, defenders: int, rules: Rules, won: Floats, stops: Floats) -> Floats:
        """For one future, [dice, attackers, defenders], where 0 dice stand for a blitz."""
        forces = won.shape[1]
        options = np.full((rules.attacker_dice + 1, forces, defenders + 1), -np.inf)
        if self.balance is not None or not self.rolls:
            for d in range(1 if self.rolls else defenders, defenders + 1):
                options[0, :, d] = self._at_once(d, rules, won, stops)[:, 0]
        if self.rolls:
            table = self.table(defenders, rules, won, stops)
            cells = np.concatenate([table.ravel(), won.ravel()])
            for rolls in _all_rolls(forces - 1, defenders, rules):
                by_dice = (rolls.chances * cells[rolls.leads_to]).sum(axis=1)
                options.reshape(len(options), -1)[1:, rolls.cells] = by_dice
        return options

    def _at_once(self, defenders: int, rules: Rules, won: Floats, stops: Floats) -> Floats:
        """[attackers, future]: the battle fought to the end, as a blitz if there is a balance."""
        if (defenders, rules) not in self._endings:
            if len(self._endings) >= self._most_tables:
                del self._endings[next(iter(self._endings))]
            tables = survivor_tables(self.most, defenders, rules, self.balance)
            self._endings[defenders, rules] = tables
        wins, defeats = self._endings[defenders, rules]
        forces = won.shape[1]
        after_a_win = wins[:forces, :forces] @ won[-1]
        return np.asarray(after_a_win + defeats[:forces] @ stops[1 : defenders + 1])


def results_of_rolls(rules: Rules) -> int:
    """How many terms the choice of a roll has in one state: its work and memory grow with this."""
    return rules.attacker_dice * (min(rules.attacker_dice, rules.defender_dice) + 1)


def dice_to_roll(options: Floats, attackers: int, defenders: int) -> int | None:
    """The dice to roll, or None for a blitz. Of equals: a blitz, and then the most dice."""
    choices = [0, *range(min(attackers, len(options) - 1), 0, -1)]
    return choices[first_best(options[choices, attackers, defenders])] or None


def after_dividing(onward: Floats, here: Floats, dice: int) -> Floats:
    """``won``, from the chances [attackers, future] of those who go on and of those who stay.

    If m of e survivors move in, m - 1 go on and e - m stay. They then fight apart, so that their
    chances multiply.
    """
    won = np.zeros((dice, *here.shape))
    best = np.zeros(here.shape)  # [survivors, future], if at least `moved` move in
    for moved in range(len(here) - 1, 0, -1):
        np.maximum(best[moved:], onward[moved - 1] * here[:-moved], out=best[moved:])
        if moved <= dice:
            won[moved - 1, moved:] = best[moved:]
            won[moved:, moved] = best[moved]  # fewer survivors than dice all move in
    return won


class _Rolls(NamedTuple):
    """Every roll from some states of a battle, by rising total of the armies.

    A *cell* is a place in the table [attackers, defenders] and then ``won``, laid end to end.
    """

    cells: Ints  # [state]
    levels: list[slice]  # the states with each total
    leads_to: Ints  # [dice - 1, kills, state]: a cell
    chances: Floats  # [dice - 1, kills, state]


def _all_rolls(most: int, defenders: int, rules: Rules) -> Iterator[_Rolls]:
    """In pieces, since those of a large battle would take hundreds of megabytes."""
    end = most + defenders + 1
    length = max(_STATES_AT_ONCE // max(min(most, defenders), 1), 1)
    for first in range(2, end, length):
        yield _rolls(most, defenders, rules, range(first, min(first + length, end)))


@kept
def _rolls(most: int, defenders: int, rules: Rules, totals: range) -> _Rolls:
    by_total = np.array(totals)[:, None] - np.arange(defenders, 0, -1)  # the attackers
    is_a_state = (by_total >= 1) & (by_total <= most)
    a = by_total[is_a_state]
    d = defenders - is_a_state.nonzero()[1]
    level_ends = [0, *is_a_state.sum(axis=1).cumsum().tolist()]

    most_pairs = min(rules.attacker_dice, rules.defender_dice)
    chances = np.zeros((rules.attacker_dice + 1, rules.defender_dice + 1, most_pairs + 1))
    for dice, by_kills in float_steps(rules).items():
        chances[dice][: len(by_kills)] = by_kills

    chosen = np.arange(1, rules.attacker_dice + 1)[:, None, None]
    attack_dice = np.minimum(chosen, a)  # [dice - 1, 1, state]
    defence_dice = np.minimum(d, rules.defender_dice)
    pairs = np.minimum(attack_dice, defence_dice)
    kills = np.arange(most_pairs + 1)[:, None]
    possible_kills = np.minimum(kills, pairs)  # the others have chance 0, so any cell will do
    a_left = a - (pairs - possible_kills)
    d_left = d - possible_kills

    in_table = a_left * (defenders + 1) + d_left
    in_won = (most + 1) * (defenders + 1) + (attack_dice - 1) * (most + 1) + a_left
    return _Rolls(
        cells=a * (defenders + 1) + d,
        levels=[slice(*ends) for ends in pairwise(level_ends)],
        leads_to=np.where(d_left > 0, in_table, in_won),
        chances=chances[attack_dice, defence_dice, kills],
    )
