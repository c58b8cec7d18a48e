"""The forward recursion through the full-dice region, a level at a time in arrays.

It takes any roll table, and serves the large battles that `large` cannot.
"""

from collections import defaultdict

import numpy as np

from ..._base.progress import tracked
from ..._base.types import State
from ..._dice.moves import float_moves
from ..._dice.rules import Rules
from .backward import check_levels


def exits(attackers: int, defenders: int, rules: Rules, stop_at: int) -> dict[State, float]:
    """The chance of each first state in which a side is short of dice, or gives up."""
    least_a = max(rules.attacker_dice, stop_at + 1)
    least_d = rules.defender_dice
    if attackers < least_a or defenders < least_d:
        return {(attackers, defenders): 1.0}
    check_levels(attackers - stop_at, defenders, rules)
    moves = float_moves(rules)[rules.attacker_dice, rules.defender_dice]
    rows = max(lost + killed for lost, killed, _ in moves) + 1
    visits = np.zeros((rows, attackers + 1))  # [total % rows, attackers]
    visits[(attackers + defenders) % rows, attackers] = 1
    found: dict[State, float] = defaultdict(float)
    for total in tracked(range(attackers + defenders, least_a + least_d - 1, -1), "rolling"):
        first = max(least_a, total - defenders)
        stop = min(attackers, total - least_d) + 1
        level = visits[total % rows]
        for lost, killed, p in moves:
            # From `low` up to `high`, this roll leads to another state of the region.
            low = min(max(first, least_a + lost), stop)
            high = max(min(stop, total - least_d - killed + 1), low)
            if low < high:
                below = visits[(total - lost - killed) % rows, low - lost : high - lost]
                below += p * level[low:high]
            for a in *range(first, low), *range(high, stop):
                if mass := level.item(a):
                    found[max(a - lost, 0), max(total - a - killed, 0)] += p * mass
        level[first:stop] = 0
    return found
