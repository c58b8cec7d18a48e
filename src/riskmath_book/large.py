"""Figures for "Large battles"."""

from statistics import NormalDist

import numpy as np

import riskmath as rm
from riskmath.plot import Arrows, Axis, Band, Chart, Curve, Labels, Points, percent
from riskmath.widgets import Slider, explorer

from ._shared import (
    MAIN_RULES,
    WIN_CHANCE,
    Color,
    attacking,
    counted,
    kill_rows,
    short_of_one,
    whole_axis,
)


def spread(defenders: int, rules: rm.Rules) -> float:
    """The standard deviation of the attackers that these defenders cost."""
    full = rm.roll(rules.attacker_dice, rules.defender_dice, rules=rules)
    lost, killed = full.mean()
    return float((lost + killed) * full.std()[1] / killed**1.5 * defenders**0.5)


@explorer(
    defenders=Slider("defenders", [10, 30, 100, 300, 1_000, 3_000, 10_000], 100),
    rules=MAIN_RULES,
)
def step(defenders: int, rules: rm.Rules) -> Chart:
    ratio = float(rm.break_even(rules))
    near = ratio * defenders + np.linspace(-3.6, 3.6, 25) * spread(defenders, rules)
    widest = np.ceil(2 * ratio * defenders)
    attackers = np.unique(np.r_[0, near.clip(0, widest).round(), widest]).astype(int)
    chances = [
        float(rm.win_probability(a, defenders, rules=rules)) for a in attackers
    ]
    low, high = (rm.attackers_needed(defenders, p, rules=rules) for p in (0.05, 0.95))
    label = f"break-even ratio {ratio:.4f}"
    return Chart(
        Axis("attackers per defender", limits=(0, 2 * ratio)),
        WIN_CHANCE,
        [
            Curve([ratio] * 2, [0, 1], label, "grey", dashed=True),
            Curve(attackers / defenders, short_of_one(chances), "exact"),
        ],
        f"Against {counted(defenders, 'defender')}, a 5% chance takes "
        f"{attacking(low)} and a 95% chance takes {high:,}.",
    )


@explorer()
def free_walk() -> Chart:
    attackers, defenders, rolls = 4, 3, 3
    before = [
        (attackers - 2 * n + k, defenders - k)
        for n in range(rolls)
        for k in range(2 * n + 1)
    ]
    here = np.repeat(before, 3, axis=0)
    move = np.tile([(-2, 0), (-1, -1), (0, -2)], (len(before), 1))
    tail, head = (here + 0.08 * move).T, (here + 0.9 * move).T
    kills, chances = np.arange(2 * rolls + 1), kill_rows(rolls)[-1]
    a, d = attackers - 2 * rolls + kills, defenders - kills
    won, lost = a >= 3, d > 1
    close = ~won & ~lost
    return Chart(
        whole_axis("attackers", a, (-3, 4.5)),
        whole_axis("defenders", sorted(d), (-4, 3.5)),
        [
            Band([2.5, 4.5], [1.5, 1.5], "full-dice region", "grey", top=[3.5, 3.5]),
            Arrows(tail[0], tail[1], color="grey", to_x=head[0], to_y=head[1]),
            Points(here[::3, 0], here[::3, 1], color="grey"),
            Points(a[lost], d[lost], "defender clearly ahead", "defender"),
            Points(a[close], d[close], "too close to call", "green"),
            Points(a[won], d[won], "attacker clearly ahead", "attacker"),
            Labels(
                a - 0.3, d - 0.45, color="ink", text=[f"{p:.3f}" for p in chances]
            ),
        ],
        f"The attacker ends clearly ahead with chance {percent(chances[won].sum())}, "
        f"and the defender with chance {percent(chances[lost].sum())}.",
    )


@explorer(defenders=Slider("defenders", [3, 10, 30, 100, 300], 30))
def sandwich(defenders: int) -> Chart:
    most = 2 * defenders + 4
    attackers, rows = range(1, most + 1), kill_rows((most + defenders - 1) // 2)
    bounds = []
    for a in attackers:
        rolls, odd = divmod(a + defenders - 1, 2)
        surely, possibly = defenders + 2 - odd, defenders - 1  # kills that win
        bounds.append((rows[rolls][surely:].sum(), rows[rolls][possibly:].sum()))
    lower, upper = short_of_one(bounds).T
    return Chart(
        Axis("attackers"),
        WIN_CHANCE,
        [
            Band(attackers, lower, "between the bounds", "green", top=upper),
            Curve(attackers, rm.win_table(most, defenders)[1:, -1], "exact"),
        ],
        f"Against {counted(defenders, 'defender')}, the bounds are at most "
        f"{100 * (upper - lower).max():.1f} points apart.",
    )


@explorer()
def error() -> Chart:
    sizes = [10, 20, 50, 100, 200, 500, 1_000]
    ratio = float(rm.break_even())
    table = rm.win_table(1_300, sizes[-1])
    attackers, normal = np.arange(len(table)), np.vectorize(NormalDist().cdf)
    offsets: list[tuple[str, Color, float, float]] = [
        ("no offset", "purple", 0, 0),
        ("with the offset", "green", 0.7309, 0.6916),
    ]
    curves = []
    for label, color, even, odd in offsets:
        errors = []
        for d in sizes:
            lead = attackers - ratio * d - np.where((attackers + d) % 2, odd, even)
            estimate = normal(lead / spread(d, rm.CLASSIC))
            errors.append(100 * np.abs(estimate - table[:, d]).max())
        curves.append(Curve(sizes, errors, label, color))
    plain, shifted = (curve.y[sizes.index(100)] for curve in curves)
    points = {y: str(y) for y in (0.5, 1, 2, 5, 10)}
    return Chart(
        Axis("defenders", log=True, ticks={d: str(d) for d in sizes}),
        Axis("largest error, in points", log=True, ticks=points),
        curves,
        f"Against 100 defenders the normal curve is off by at most {plain:.2f} "
        f"points, or {shifted:.2f} with the offset.",
    )
