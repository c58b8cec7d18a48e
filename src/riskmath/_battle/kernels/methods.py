"""Chooses the fastest method for a battle in floats, and how deep it must go."""

import math
from collections.abc import Mapping

import numpy as np

from ..._base.cache import kept
from ..._base.search import Odds
from ..._base.types import Floats, Ints, State, is_a_win
from ..._base.work import ARRAY_CALL, PYTHON_STEP
from ..._dice.moves import float_moves
from ..._dice.rules import Rules, is_paired
from ..balance import Balance, balanced_endings, with_balance
from .backward import work_by_levels
from .forward import play_out, stopped_at_zero
from .large import LargeEndings
from .lines import SMALLEST
from .region import exits

# Up to this many states, the plain recursion is the faster method.
MOST_STATES_BY_RECURSION = 2_500
# A large battle leaves out routes less likely than _FLOOR. A chance below UPSET might feel
# that, so it is computed again with all that a float can hold.
_FLOOR = 1e-25
UPSET = 1e-7


class PlainEndings:
    """The endings of a battle by the forward recursion, in the form of ``LargeEndings``."""

    def __init__(self, attackers: int, defenders: int, rules: Rules, stop_at: int) -> None:
        start = {(attackers, defenders): 1.0}
        if not _is_small(attackers, defenders, stop_at):
            start = exits(attackers, defenders, rules, stop_at)
        endings = play_out(start, float_moves(rules), rules, stop_at)
        self._endings = endings if is_paired(rules) else stopped_at_zero(endings)
        self._is_undefended = defenders == 0

    def chances(self) -> tuple[float, float]:
        if self._is_undefended:
            return 1.0, 0.0
        wins = [p for end, p in self._endings.items() if is_a_win(end)]
        others = [p for end, p in self._endings.items() if not is_a_win(end)]
        return math.fsum(wins), math.fsum(others)

    def by_state(self) -> Mapping[State, float]:
        return self._endings


def _is_small(attackers: int, defenders: int, stop_at: int) -> bool:
    return max(attackers - stop_at, 0) * defenders <= MOST_STATES_BY_RECURSION


def floor_for(balance: Balance | None) -> float:
    """The least likely route that can matter. A power below 1 magnifies unlikely endings."""
    return SMALLEST if balance and min(balance.win_power, balance.outcome_power) < 1 else _FLOOR


def upsets_vanish(balance: Balance | None) -> bool:
    """Whether it throws away every chance that is small enough to feel the floor."""
    return balance is not None and max(balance.win_cutoff, balance.trim) >= UPSET


def true_endings(
    attackers: int,
    defenders: int,
    rules: Rules,
    balance: Balance | None,
    stop_at: int = 0,
    *,
    for_loss: bool = False,
) -> PlainEndings | LargeEndings:
    """The endings under true dice, deep enough for the win chance, or else for the loss."""
    if _is_small(attackers, defenders, stop_at) or not is_paired(rules):
        return PlainEndings(attackers, defenders, rules, stop_at)
    floor = floor_for(balance)
    if floor > SMALLEST:
        ends = LargeEndings(attackers, defenders, rules, stop_at, floor)
        win, loss = ends.chances()
        if upsets_vanish(balance) or (loss if for_loss else win) >= UPSET:
            return ends
    return LargeEndings(attackers, defenders, rules, stop_at, SMALLEST)


def battle_odds(
    attackers: int,
    defenders: int,
    rules: Rules,
    balance: Balance | None,
    stop_at: int = 0,
    *,
    for_loss: bool = False,
) -> Odds:
    """The chances of a win and of a defeat. The one that is asked for keeps its digits."""
    true = true_endings(attackers, defenders, rules, balance, stop_at, for_loss=for_loss)
    return with_balance(*true.chances(), balance)


@kept
def one_battle(
    attackers: int, defenders: int, rules: Rules, balance: Balance | None
) -> Mapping[State, float]:
    """The endings of one battle, kept for the next call."""
    endings = true_endings(attackers, defenders, rules, balance).by_state()
    if balance is not None:
        endings = balanced_endings(endings, balance)
    return {ending: p for ending, p in endings.items() if p}


def work_alone(attackers: Ints, defenders: Ints, rules: Rules) -> Floats:
    """[battle]: the steps that each takes by itself. The factors are fitted to timings."""
    states = attackers * defenders
    by_recursion = 6.0 * PYTHON_STEP * (100 + states)
    as_large = ARRAY_CALL * (3000 + 120 * np.sqrt(np.minimum(attackers, defenders)))
    if not is_paired(rules):
        as_large = work_by_levels(attackers, defenders)
    return np.where(states <= MOST_STATES_BY_RECURSION, by_recursion, as_large)
