"""Tables of the endings of small battles, which are kept so that a loop over them is quick."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from ..._base.cache import kept
from ..._base.distribution import ARMIES_LEFT, Deferred, Distribution
from ..._base.types import Floats, State
from ..._dice.rules import Rules, is_paired
from ..balance import Balance
from .chances import size_for
from .lines import SMALLEST
from .survivors import EveryForce

_LARGEST = 128  # all the tables of this size take 25 MB


class SmallEndings(Deferred[State]):
    """One row of a table. Each side's losses are read from it without listing the endings."""

    def __init__(self, wins: Floats, defeats: Floats) -> None:
        """They are by the attackers lost, and by the defenders left, from 1."""
        super().__init__(partial(_listed, wins, defeats), *ARMIES_LEFT)
        self._wins = wins
        self._defeats = defeats

    def _lost(self, side: int, had: int, label: str) -> Distribution[int]:
        standing, wiped_out = self._wins, self._defeats
        if side:
            standing, wiped_out = self._defeats[::-1], self._wins
        chances = [*standing.tolist(), min(sum(wiped_out.tolist()), 1.0)]
        return Distribution._of_floats({n: p for n, p in enumerate(chances) if p}, label)


def small_endings(
    attackers: int, defenders: int, rules: Rules, balance: Balance | None
) -> SmallEndings | None:
    """None if no table holds this battle."""
    size = size_for(attackers, defenders)
    if not (attackers and defenders and size and size <= _LARGEST and is_paired(rules)):
        return None
    wins, defeats = _table(size, defenders, rules, balance)
    return SmallEndings(wins[attackers, :attackers].copy(), defeats[attackers].copy())


@kept
def _table(
    size: int, defenders: int, rules: Rules, balance: Balance | None
) -> tuple[Floats, Floats]:
    """[attackers, attackers lost] and [attackers, defenders left - 1]."""
    battles = EveryForce(size - 1, defenders, rules, SMALLEST)
    ((_, wins, defeats),) = battles.endings(np.arange(size), balance)
    all_wins = np.zeros((size, size))
    all_wins[:, : wins.shape[1]] = np.minimum(wins, 1)
    return all_wins, np.minimum(defeats, 1)


def _listed(wins: Floats, defeats: Floats) -> Mapping[State, float]:
    """The attacker's best first."""
    won = {(len(wins) - lost, 0): p for lost, p in enumerate(wins.tolist())}
    return won | {(0, left): p for left, p in enumerate(defeats.tolist(), 1)}
