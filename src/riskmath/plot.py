"""Charts of results, and the parts from which to make your own.

A :class:`Chart` shows itself in a notebook; ``draw`` puts it on matplotlib axes and ``save``
writes a picture.
"""

import numpy as np

from ._base import checks
from ._base.distribution import Distribution
from ._base.format import Table, matchup, percent
from ._battle.result import Battle
from ._figures.chart import Chart
from ._figures.marks import (
    Arrows,
    Axis,
    Band,
    Bars,
    Color,
    Curve,
    Heatmap,
    Labels,
    Numbers,
    Points,
    floats,
)

__all__ = [
    "Arrows",
    "Axis",
    "Band",
    "Bars",
    "Chart",
    "Curve",
    "Heatmap",
    "Labels",
    "Points",
    "Table",
    "distribution",
    "endings",
    "percent",
    "win_table",
]


_ATTACKERS = Axis("attackers (the territory holds one more)")
_MARGIN = Axis("attackers left − defenders left")


def endings(battle: Battle) -> Chart:
    """A bar for each way that a battle can end.

    >>> import riskmath as rm
    >>> endings(rm.battle(10, 5))
    <Chart: 10 attackers (11 on the territory) against 5 defenders: the attacker wins 91.6% ...>
    """
    checks.instance("battle", battle, Battle)
    both = f" Both sides fall {percent(battle._both_fall)}." if battle._both_fall else ""
    return Chart(
        _MARGIN,
        Axis("probability", percent=True),
        _ending_bars(battle),
        f"{matchup(battle.attackers, battle.defenders)}: the attacker wins {battle._percent()} "
        f"of the time and loses {float(battle.attacker_losses.mean()):,.1f} on average.{both}",
    )


def distribution(values: Distribution[int], *, color: Color = "attacker") -> Chart:
    """A bar for each value of a distribution over whole numbers, such as a side's losses.

    >>> import riskmath as rm
    >>> distribution(rm.battle(5, 5).attacker_losses)
    <Chart: Attackers lost: mean 3.37, standard deviation 1.83.>
    """
    checks.instance("values", values, Distribution)
    if isinstance(next(iter(values)), tuple):
        raise TypeError("values must be over whole numbers, not pairs: use endings or map")
    return Chart(
        Axis(values._label),
        Axis("probability", percent=True),
        [Bars(list(values), list(values.values()), color=color)],
        f"{values._label.capitalize()}: mean {float(values.mean()):,.2f}, "
        f"standard deviation {values.std():,.2f}.",
    )


def win_table(table: Numbers) -> Chart:
    """A table from :func:`riskmath.win_table` as a heat map, with the line of even chances.

    >>> import riskmath as rm
    >>> win_table(rm.win_table(20, 20))
    <Chart: 20 attackers (21 on the territory) against 20 defenders: the attacker wins 63.3%.>
    """
    if np.ndim(table) != 2 or min(np.shape(table)) < 2:
        raise ValueError("table must come from win_table, with at least one army a side")
    chances = floats(table)[1:, 1:]
    if not 0 <= chances.min() <= chances.max() <= 1:
        raise ValueError("table must hold chances from 0 to 1, not percentages")
    # A chance that underflows to 0 first passes through tiny values; a sure loss does not.
    if ((chances > 0) & (chances < 1e-200)).any():
        chances = chances.clip(min=1e-300)
    attackers, defenders = (np.arange(1, size + 1) for size in chances.shape)
    return Chart(
        _ATTACKERS,
        Axis("defenders"),
        [
            Heatmap(attackers, defenders, chances, Axis("win chance", percent=True, limits=(0, 1))),
            Curve(*_frontier(chances >= 0.5), "fewest attackers for 50%", "green"),
        ],
        f"{matchup(*chances.shape)}: the attacker wins {percent(chances[-1, -1])}.",
    )


def _frontier(enough: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The fewest attackers that are enough, and the defenders; both index ``enough`` from 1."""
    columns = np.flatnonzero(enough.any(axis=0))
    return enough.argmax(axis=0)[columns] + 1, columns + 1


def _ending_bars(battle: Battle) -> list[Bars]:
    # With stop_at, two defeats can share a margin; their bars add up.
    sides: dict[bool, dict[int, float]] = {True: {}, False: {}}
    for (a, d), p in battle.outcomes.items():
        if a or d or not battle._both_fall:
            side = sides[d == 0]
            side[a - d] = side.get(a - d, 0) + float(p)
    bars = [
        Bars(list(sides[False]), list(sides[False].values()), "defender holds", "defender"),
        Bars(list(sides[True]), list(sides[True].values()), "attacker wins", "attacker"),
    ]
    if battle._both_fall:
        below = sides[False].get(0, 0)
        bars.append(Bars([0], [float(battle._both_fall)], "both fall", "grey", base=below))
    return bars
