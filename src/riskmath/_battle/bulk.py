"""Win chances: of one battle, or of many at once.

Small battles are read from the kept tables. Of the others, one backward recursion answers all that
lie in a box of sizes, and those outside it are fought one by one.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from .._base.format import printable
from .._base.progress import tracked
from .._base.types import Floats, Ints
from .._base.work import ARRAY_CALL, PYTHON_STEP, check_work
from .._dice.moves import most_results, whole_moves
from .._dice.rules import Rules, is_paired
from .balance import Balance, balance_chances, magnifies_defeats
from .kernels.backward import expected_rewards, is_thin, rolling, sweep, work_by_levels
from .kernels.chances import SIZES, chance_table, size_for
from .kernels.forward import ExactEndings
from .kernels.methods import battle_odds, work_alone

_MOST_CELLS = 12_000_000  # of a table that is held whole


def check_battles(steps: float, rules: Rules) -> None:
    """Refuse too many. ``steps`` are counted for rolls with three results."""
    steps *= max(most_results(rules) / 3, 1) ** 2
    check_work(steps, "these battles", "pass fewer of the large ones at a time")


def kept_chance(
    attackers: int, defenders: int, stop_at: int, rules: Rules, balance: Balance | None
) -> float | None:
    """The win chance of one battle, if it is small enough for the kept tables."""
    if attackers <= stop_at:
        return float(defenders == 0)
    if stop_at >= rules.attacker_dice and is_paired(rules):
        # While it has full dice, only the attacker's distance from stop_at matters.
        attackers -= stop_at - (rules.attacker_dice - 1)
        stop_at = rules.attacker_dice - 1
    size = size_for(attackers, defenders)
    if size is None:
        return None
    return chance_table(size, rules, balance, stop_at).item(attackers, defenders)


def win_chances(a: Ints, d: Ints, stop_at: Ints, rules: Rules, balance: Balance | None) -> Floats:
    """[battle], from arrays of that shape."""
    stop = np.minimum(stop_at, rules.attacker_dice - 1) if is_paired(rules) else stop_at
    a = a - (stop_at - stop)  # as in `kept_chance`
    chances = np.where(d == 0, 1.0, 0.0)
    is_fought = (a > stop) & (d > 0)
    table = np.searchsorted(SIZES, np.maximum(a, d), side="right")
    for n in np.flatnonzero(np.bincount(stop[is_fought])).tolist():
        alike = is_fought & (stop == n)
        large = np.flatnonzero(alike & (table == len(SIZES)))
        if len(large):
            chances[large] = _large_chances(a[large], d[large], n, rules, balance)
        for place, size in enumerate(SIZES):
            small = np.flatnonzero(alike & (table == place))
            if len(small):
                chances[small] = chance_table(size, rules, balance, n)[a[small], d[small]]
    return chances


def exact_chances(a: Ints, d: Ints, stop_at: Ints, rules: Rules) -> NDArray[np.object_]:
    """The same in fractions, which share no work."""
    battles, which = np.unique([a, d, stop_at], axis=1, return_inverse=True)
    states = battles[0] * battles[1]
    armies = battles[0] + battles[1]
    # A product's cost grows with the digits of a state's chance and with those of a roll's.
    # Python's digits have 30 bits.
    bits = whole_moves(rules)[0].bit_length()
    pairs = min(rules.attacker_dice, rules.defender_dice)
    per_product = 3 * PYTHON_STEP + armies * bits / 30 * (1 + pairs * bits // 30)
    products = 2 * states * most_results(rules) / (pairs if is_paired(rules) else 1)
    check_work((products * per_product).sum(), "these fractions", "pass fewer at a time")
    found: list[Fraction | float] = []
    for attackers, defenders, stop in tracked(battles.T.tolist(), "solving"):
        found.append(printable(ExactEndings(attackers, defenders, rules, stop).win()))
    return np.array(found, object)[which.ravel()]


def _large_chances(a: Ints, d: Ints, stop_at: int, rules: Rules, balance: Balance | None) -> Floats:
    # The distinct battles by rising total, which is the order of a sweep.
    base = a.max() + 1
    keys, which = np.unique((a + d) * base + a, return_inverse=True)
    a = keys % base
    d = keys // base - a

    # The box holds the first so many.
    boxed = np.append(0, _work_of_box(np.maximum.accumulate(a), np.maximum.accumulate(d), rules))
    the_rest = np.append(work_alone(a, d, rules)[::-1].cumsum()[::-1], 0)
    inside = int((boxed + the_rest).argmin())
    check_battles(boxed[inside] + the_rest[inside], rules)

    chances = np.empty(len(keys))
    if inside:
        box = a[:inside], d[:inside], rules, stop_at
        chances[:inside] = np.minimum(_rewards(*box, won=1, lost=0), 1)
        if balance is not None:
            defeats = _rewards(*box, won=0, lost=1) if magnifies_defeats(balance) else None
            balance_chances(chances[:inside], defeats, balance)
    for i in tracked(range(inside, len(keys)), "solving"):
        chances[i] = battle_odds(a.item(i), d.item(i), rules, balance, stop_at)[0]
    return chances[which]


def _work_of_box(a: Ints, d: Ints, rules: Rules) -> Floats:
    """In steps. The factors are fitted to timings."""
    by_lines = 150.0 * ARRAY_CALL * np.minimum(a, d) + 30 * a * d
    return np.where(is_thin(a, d, rules) & (a * d <= _MOST_CELLS), by_lines, work_by_levels(a, d))


def _rewards(a: Ints, d: Ints, rules: Rules, stop_at: int, *, won: float, lost: float) -> Floats:
    """What these battles are worth, given by rising total. Giving up is worth 0."""
    most_a = int(a.max())
    most_d = int(d.max())
    if is_thin(most_a, most_d, rules) and most_a * most_d <= _MOST_CELLS:
        return expected_rewards(most_a, most_d, rules, won=won, lost=lost, stop_at=stop_at)[a, d]
    values = np.empty(len(a))
    first_with_total = np.searchsorted(a + d, np.arange(most_a + most_d + 2))
    for level in sweep(most_a, most_d, rules, rolling(rules, stop_at), won=won, lost=lost):
        wanted = slice(first_with_total[level.total], first_with_total[level.total + 1])
        values[wanted] = level.after(0, 0)[a[wanted] - level.first]
    return values
