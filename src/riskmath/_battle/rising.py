"""Whether more armies can hurt a side, and the search that is safe if they can.

With dice they never do in one battle. Under a reader's own table they may.
"""

import numpy as np

from .._base import checks
from .._base.search import TIE, Target
from .._base.types import Floats
from .._dice.rules import Rules, is_paired
from .balance import Balance, balanced_chance
from .kernels.backward import expected_rewards

_LONGEST_STRIP = 100_000
_MOST_SCANNED = 1_000_000
MOST_SCANNED_BY_LEVELS = 20_000  # where the rules allow no quicker method
_UNDERFLOW = 1e-300


def more_never_hurt(rules: Rules, opponents: int, *, attacking: bool) -> bool:
    """Whether one more army is shown never to lower a side's chance, against up to so many.

    Once that side has full dice, the battles with and without the army begin with the same roll.
    So the army's worth is a mean of its worth in smaller battles, and only the strip in which the
    side is short of dice needs a look.
    """
    if not rules.rolls:
        return True
    full = rules.attacker_dice if attacking else rules.defender_dice
    wins, defeats = _tables(full, min(opponents, _LONGEST_STRIP), rules, attacking)
    if opponents > _LONGEST_STRIP and wins[:, -checks.MAX_DICE :].max() > _UNDERFLOW:
        return False  # the strip has not died away
    wins_fall = wins[1:] < wins[:-1] * (1 - TIE) - _UNDERFLOW
    defeats_rise = defeats[1:] > defeats[:-1] * (1 + TIE) + _UNDERFLOW
    return not (wins_fall.any() or defeats_rise.any())


def fewest_by_scan(
    target: Target,
    opponents: int,
    guess: float,
    rules: Rules,
    balance: Balance | None,
    *,
    attacking: bool,
) -> int:
    """The fewest armies of a side that reach the target, by trying every number in turn."""
    longest = _MOST_SCANNED if is_paired(rules) else MOST_SCANNED_BY_LEVELS
    limit = min(checks.MAX_TABLE_CELLS // 2 // max(opponents, 1), longest)
    most = 0
    while most < limit:
        most = min(max(int(1.3 * guess) + 30, 4 * most), limit)
        wins, defeats = (table[:, -1] for table in _tables(most, opponents, rules, attacking))
        if balance is not None:
            true = wins, defeats
            wins = balanced_chance(true[0], true[1], balance)
            defeats = balanced_chance(true[1], true[0], balance)
        needed = target.first(zip(wins.tolist(), defeats.tolist(), strict=True))
        if needed is not None:
            return needed
    what = "attackers" if attacking else "defenders"
    raise ValueError(
        f"with these rolls more {what} can hurt, so every number has to be tried; "
        f"none up to the limit of {limit:,} is enough"
    )


def _tables(own: int, opponents: int, rules: Rules, attacking: bool) -> tuple[Floats, Floats]:
    """A side's chances of a win and of a defeat, each [its armies, its opponents]."""
    size = (own, opponents) if attacking else (opponents, own)
    taken = expected_rewards(*size, rules, won=1, lost=0)
    held = expected_rewards(*size, rules, won=0, lost=1)
    return (taken, held) if attacking else (np.transpose(held), np.transpose(taken))
