"""One random ending for each of many battles: by rolling the dice, or from tables of endings."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._base import checks
from ._base.arrays import Armies, broadcast
from ._base.progress import progress_bar, tracked
from ._base.types import Floats, Ints
from ._base.work import ARRAY_CALL, MAX_STEPS
from ._battle.balance import Balance, check_dice
from ._battle.bulk import check_battles
from ._battle.kernels.methods import floor_for, one_battle, work_alone
from ._battle.kernels.survivors import EveryForce
from ._dice.rules import CLASSIC, Rules, is_paired
from ._simulation import fight

# A *margin* is the attackers left less the defenders left.
_Endings = Iterator[tuple[Ints, Floats]]  # each battle's margins, and their chances


def sample_battles(
    attackers: ArrayLike,
    defenders: ArrayLike,
    *,
    rules: Rules = CLASSIC,
    balance: Balance | None = None,
    rng: np.random.Generator | int | None = None,
) -> tuple[Any, Any]:
    """The attackers left and the defenders left, drawn once for each pair of armies.

    Arrays broadcast as in numpy, and two numbers give two numbers. ``rng`` is a seed or a numpy
    generator. The draws are independent, and have the chances of :func:`battle`.

    >>> attackers_left, defenders_left = sample_battles([10, 3, 40], [5, 9, 2], rng=1)
    >>> (attackers_left * defenders_left).tolist()
    [0, 0, 0]
    """
    check_dice(rules, balance)
    a, d = broadcast(Armies("attackers", attackers), Armies("defenders", defenders))
    generator = checks.generator(rng)
    margins = np.array(a - d)
    fought = (a > 0) & (d > 0)
    if fought.any():
        margins[fought] = _margins(a[fought], d[fought], rules, balance, generator)
    attackers_left = np.maximum(margins, 0)
    defenders_left = np.maximum(-margins, 0)
    if margins.ndim == 0:
        return int(attackers_left), int(defenders_left)
    return attackers_left, defenders_left


def _margins(
    a: Ints, d: Ints, rules: Rules, balance: Balance | None, rng: np.random.Generator
) -> Ints:
    armies = a + d
    work_of_rolling = 60 * int(armies.sum()) + 100 * ARRAY_CALL * int(armies.max())
    if balance is not None or work_of_rolling > MAX_STEPS / 100:
        return _drawn(a, d, rules, balance, rng)
    with progress_bar(int(armies.sum()), "rolling") as report:
        return fight(a, d, rules, rng, report)


def _drawn(
    a: Ints, d: Ints, rules: Rules, balance: Balance | None, rng: np.random.Generator
) -> Ints:
    keys = d * (a.max() + 1) + a
    order = np.argsort(keys.astype(np.min_scalar_type(keys.max())), kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    places = iter(np.split(order, firsts[1:]))  # of each distinct battle

    # The distinct battles, in groups with the same defenders.
    defenders, group_starts = np.unique(d[order[firsts]], return_index=True)
    forces = np.split(a[order[firsts]], group_starts[1:])
    groups = list(zip(forces, defenders.tolist(), strict=True))
    check_battles(sum(min(_work(*group, rules)) for group in groups), rules)

    margins = np.empty(len(a), np.int64)
    for group in tracked(groups, "drawing"):
        by_table, alone = _work(*group, rules)
        find_endings = _from_a_table if by_table < alone else _one_by_one
        for endings, chances in find_endings(*group, rules, balance):
            copies = next(places)
            up_to = chances.cumsum()
            drawn = up_to.searchsorted(rng.random(len(copies)) * up_to[-1], side="right")
            margins[copies] = endings[drawn]
    return margins


def _work(forces: Ints, defenders: int, rules: Rules) -> tuple[float, float]:
    """The steps to find these battles' endings from one table, and one by one."""
    alone = 2.5 * work_alone(forces, np.array(defenders), rules).sum()
    cells = (forces.item(-1) + 1) * (defenders + 1)
    if cells > checks.MAX_TABLE_CELLS or not is_paired(rules):
        return np.inf, alone
    rows = 30 * ARRAY_CALL + 150 * (forces + defenders)
    return 100 * ARRAY_CALL * (10 + defenders) + 30 * cells + int(rows.sum()), alone


def _from_a_table(forces: Ints, defenders: int, rules: Rules, balance: Balance | None) -> _Endings:
    battles = EveryForce(forces.item(-1), defenders, rules, floor_for(balance))
    for part, wins, defeats in battles.endings(forces, balance):
        survivors = forces[part, None] - np.arange(wins.shape[1])
        holders = np.broadcast_to(-1 - np.arange(defenders), defeats.shape)
        yield from zip(np.hstack([survivors, holders]), np.hstack([wins, defeats]), strict=True)


def _one_by_one(forces: Ints, defenders: int, rules: Rules, balance: Balance | None) -> _Endings:
    for attackers in forces.tolist():
        endings = one_battle(attackers, defenders, rules, balance)
        yield np.array([a - d for a, d in endings]), np.array(list(endings.values()))
