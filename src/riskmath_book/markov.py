"""Figures for "The Markov chain"."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache

import numpy as np

import riskmath as rm
from riskmath import markov
from riskmath.plot import Arrows, Axis, Chart, Curve, Heatmap, Points
from riskmath.widgets import Slider, explorer

from ._shared import (
    ATTACKERS,
    MAIN_RULES,
    Color,
    State,
    arrows,
    attackers_slider,
    labels,
    matchup,
    no_axis,
    place,
    state_labels,
)


@cache
def one_roll(a: int, d: int, rules: rm.Rules) -> dict[State, Fraction]:
    """A row of the transition matrix: the states after one more roll."""
    dice = min(a, rules.attacker_dice), min(d, rules.defender_dice)
    losses = rm.roll(*dice, rules=rules).items()
    return {(a - i, d - j): Fraction(p) for (i, j), p in losses if p}


def chain_chart(
    attackers: int, defenders: int, rules: rm.Rules, show: Callable[[Fraction], str]
) -> Chart:
    """The states that a battle can reach, with each chance written by ``show``."""
    total = attackers + defenders
    visited = [(attackers, defenders)]
    rolls = []
    for state in visited:
        if 0 not in state:
            row = one_roll(*state, rules)
            rolls += [(state, after, p) for after, p in row.items()]
            visited += [after for after in row if after not in visited]
    heads = Counter(after for _, after, _ in rolls)
    moves, chances = [], {}
    for state, after, p in rolls:
        start, end = place(*state), place(*after)
        moves.append((start, end))
        # A label sits above its arrow, or below it where two arrows meet.
        x, y = np.mean([start, end], axis=0)
        side, up = np.sign(end[0] - start[0]), -1 if heads[after] > 1 else 1
        chances[x + 0.36 * up * (side or 1), y + 0.14 * up * abs(side)] = show(p)
    written = [labels(chances)] if total <= 5 else []  # more would overlap
    return Chart(
        no_axis(-defenders - 0.6, attackers + 0.6),
        no_axis(0.7, total + 0.3),
        [arrows(moves), *written, *state_labels(visited, "transient")],
        f"{matchup(attackers, defenders)}: every roll leads downwards, "
        "so no state is visited twice.",
    )


@explorer()
def smallest() -> Chart:
    return chain_chart(2, 1, rm.CLASSIC, str)


@explorer()
def diagram(A: int = 3, D: int = 2, rules: rm.Rules = rm.CLASSIC) -> Chart:
    return chain_chart(A, D, rules, lambda p: f"{float(p):.2f}")


@explorer()
def box() -> Chart:
    def dots(group: list[State], label: str, color: Color) -> Points:
        return Points([a for a, _ in group], [d for _, d in group], label, color)

    chain = markov.chain(4, 3)
    states = chain.transient + chain.absorbing
    unused = [(a, d) for a, d in np.ndindex(7, 6) if (a, d) not in states]
    after = np.array([states[j] for j in np.flatnonzero(chain.transitions[0])])
    to_x, to_y = (after + 0.15 * np.sign(states[0] - after)).T
    return Chart(
        Axis("attackers", limits=(-0.5, 6.5)),
        Axis("defenders", limits=(-0.5, 5.5)),
        [
            Curve([-0.5, 4.5, 4.5], [3.5, 3.5, -0.5], color="grey", dashed=True),
            Arrows([4] * 3, [3] * 3, color="green", to_x=to_x, to_y=to_y),
            dots(list(chain.transient), "transient", "ink"),
            dots([(a, d) for a, d in states if not d], "attacker wins", "attacker"),
            dots([(a, d) for a, d in states if not a], "defender holds", "defender"),
            dots(unused, "not needed", "grey"),
        ],
        f"{matchup(4, 3)}: {len(chain.transient)} transient states and "
        f"{len(chain.absorbing)} endings. The arrows are the first roll.",
    )


@cache
def next_states(a: int, d: int, rules: rm.Rules) -> dict[State, float]:
    """A row of Q: the states in which the battle goes on after one more roll."""
    row = one_roll(a, d, rules).items()
    return {after: float(p) for after, p in row if 0 not in after}


@explorer(
    attackers=attackers_slider(range(2, 9), 6),
    defenders=Slider("defenders", range(2, 9), 5),
    rules=MAIN_RULES,
)
def pattern(attackers: int, defenders: int, rules: rm.Rules) -> Chart:
    transient = markov.chain(attackers, defenders, rules=rules).transient
    index = {state: i for i, state in enumerate(transient)}
    Q = np.zeros((len(index), len(index)))
    for state, i in index.items():
        for after, p in next_states(*state, rules).items():
            Q[i, index[after]] = p
    rows, filled = range(1, len(Q) + 1), np.count_nonzero(Q)
    scale = Axis("entry of Q", percent=True, limits=(0, 1))
    return Chart(
        Axis("column (to)"),
        Axis("row (from)", limits=(len(Q) + 0.5, 0.5)),
        [
            Heatmap(rows, rows, np.where(Q, Q, np.nan).T, scale, palette="mass"),
            Curve([1, len(Q)], [1, len(Q)], "diagonal", "grey", dashed=True),
        ],
        f"{matchup(attackers, defenders)}: {filled} of the {Q.size:,} entries "
        "of Q are not zero, and all lie above the diagonal.",
    )


@explorer(
    attackers=attackers_slider(range(2, 21, 2), 14),
    defenders=Slider("defenders", range(2, 21, 2), 12),
    rules=MAIN_RULES,
)
def visits(attackers: int, defenders: int, rules: rm.Rules) -> Chart:
    # The first row of N = I + Q + Q² + ..., a term for each roll.
    grid, term = np.zeros((attackers, defenders)), {(attackers, defenders): 1.0}
    longer = []  # the chances of more than 0, 1, 2, ... rolls
    while term:
        longer.append(sum(term.values()))
        after: dict[State, float] = defaultdict(float)
        for (a, d), chance in term.items():
            grid[a - 1, d - 1] += chance
            for state, p in next_states(a, d, rules).items():
                after[state] += chance * p
        term = after
    mean = sum(longer)
    variance = sum((2 * n + 1) * p for n, p in enumerate(longer)) - mean**2
    x, y = range(1, attackers + 1), range(1, defenders + 1)
    scale = Axis("chance of a visit", percent=True, limits=(0, 1))
    return Chart(
        ATTACKERS,
        Axis("defenders"),
        [Heatmap(x, y, np.where(grid, grid, np.nan), scale, palette="mass")],
        f"{matchup(attackers, defenders)}: the row adds up to {mean:.2f} rolls on "
        f"average, with variance {variance:.2f}.",
    )
