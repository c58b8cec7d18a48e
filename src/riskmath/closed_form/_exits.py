"""The sum over exits, in whole numbers.

Chances are scaled by the unit of ``whole_moves``: once for each army lost on the way to a
state, and once for each army left in it. A side that has lost more than it had stands below 0.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from .._base.progress import tracked
from .._base.types import State
from .._dice.moves import most_losses, whole_moves
from .._dice.rules import Rules, is_paired


def sum_over_exits(attackers: int, defenders: int, rules: Rules) -> Fraction:
    """The exact win chance, by Horner's rule.

    Each exit's chance is carried along its edge together with the earlier ones. That needs no
    product of two long numbers, and only the last few exits are ever held.
    """
    if not defenders:
        return Fraction(1)
    unit, moves = whole_moves(rules)
    armies = attackers + defenders
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    on_edges: dict[int, dict[State, int]] = defaultdict(lambda: defaultdict(int))  # by total
    by_total = _exits_by_total(attackers, defenders, rules)
    lowest = min(2 - most_losses(rules)[1], armies)  # the total of any win
    won = 0
    for total in tracked(range(armies, lowest - 1, -1), "summing"):
        won = won * unit
        level = on_edges.pop(total, {})
        for state, mass in next(by_total, {}).items():
            level[state] = level.get(state, 0) + mass
        for (a, d), mass in level.items():
            if a > 0 >= d:
                won += mass
            elif a > 0:
                dice = a if a < most_a else most_a, d if d < most_d else most_d
                for lost, killed, weight in moves[dice]:
                    on_edges[total - lost - killed][a - lost, d - killed] += weight * mass
    return Fraction(won, unit ** (armies - lowest))


def edge_values(attackers: int, defenders: int, rules: Rules) -> dict[State, int]:
    """The scaled win chance along the few lines on which a side is short of dice."""
    unit, moves = whole_moves(rules)
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    values = {(0, d): 0 for d in range(defenders + 1)}
    for a in range(1, attackers + 1):
        values[a, 0] = unit**a
        for d in range(1, defenders + 1 if a < most_a else min(defenders + 1, most_d)):
            values[a, d] = 0
            for lost, killed, weight in moves[min(a, most_a), min(d, most_d)]:
                if lost < a:
                    after = weight * values[a - lost, max(d - killed, 0)]
                    values[a, d] += after // unit ** max(killed - d, 0)
    return values


def _exits_by_total(attackers: int, defenders: int, rules: Rules) -> Iterator[dict[State, int]]:
    """The exits at which 0, 1, 2, ... armies have been lost."""
    if attackers < rules.attacker_dice or defenders < rules.defender_dice:
        yield {(attackers, defenders): 1}
    elif is_paired(rules):
        for exits in _exits_by_roll(attackers, defenders, rules):
            yield exits
            yield from [{}] * (min(rules.attacker_dice, rules.defender_dice) - 1)
    else:
        found = _exits_of_any_table(attackers, defenders, rules)
        yield from (found[lost] for lost in range(max(found, default=0) + 1))


def _exits_of_any_table(
    attackers: int, defenders: int, rules: Rules
) -> dict[int, dict[State, int]]:
    """By the armies lost, from the series 1 / (1 - q) of the visits.

    Long division gives its terms one degree at a time.
    """
    full_roll = whole_moves(rules)[1][rules.attacker_dice, rules.defender_dice]
    spare_a = attackers - rules.attacker_dice
    spare_d = defenders - rules.defender_dice
    # The terms of the last few degrees, the latest first, each by its power of x.
    recent = deque([np.ones(1, object)], maxlen=max(i + j for i, j, _ in full_roll))
    found: dict[int, dict[State, int]] = defaultdict(lambda: defaultdict(int))
    for degree in tracked(range(spare_a + spare_d + 1), "expanding"):
        first = max(degree - spare_d, 0)
        stop = min(degree, spare_a) + 1
        if degree:
            terms = np.zeros(stop, object)
            for i, j, weight in full_roll:
                if i + j <= len(recent):
                    low = max(first, i)
                    earlier = recent[i + j - 1][low - i : max(stop - i, 0)]
                    terms[low : low + len(earlier)] += weight * earlier
            recent.appendleft(terms)
        for i, j, weight in full_roll:
            defender_short = range(first, min(degree + j - spare_d, stop))
            attacker_short = range(max(spare_a - i + 1, first), stop)
            for lost in {*defender_short, *attacker_short}:
                state = attackers - lost - i, defenders - (degree - lost) - j
                found[degree + i + j][state] += weight * recent[0][lost]
    return found


def _exits_by_roll(attackers: int, defenders: int, rules: Rules) -> Iterator[dict[State, int]]:
    """The exits reached after 0, 1, 2, ... full rolls, if each costs as many armies."""
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    yield {}
    by_kills = {killed: weight for _, killed, weight in whole_moves(rules)[1][most_a, most_d]}
    weights = tuple(by_kills.get(killed, 0) for killed in range(min(most_a, most_d) + 1))
    spare_a = attackers - most_a
    spare_d = defenders - most_d
    sides = _crossings(weights, spare_d, spare_a), _crossings(weights[::-1], spare_a, spare_d)
    for defence, attack in zip(*sides, strict=True):
        # An exit that leaves both sides short is found from either side, with the same chance.
        found = {(attackers - i, defenders - k): mass for k, i, mass in defence}
        yield found | {(attackers - i, defenders - k): mass for i, k, mass in attack}


def _crossings(
    weights: tuple[int, ...], spare: int, other: int
) -> Iterator[list[tuple[int, int, int]]]:
    """Roll by roll: (own losses, other's losses, scaled chance) as a side passes ``spare``."""
    pairs = len(weights) - 1
    # window[m] is T(n, spare - m): only these coefficients of the n-th power are ever held.
    window = [int(spare == m) for m in range(pairs)]
    for n in range((spare + other) // pairs + 1):
        crossings = []
        for over in range(1, pairs + 1):
            mass = sum(
                weights[over + m] * window[m]
                for m in range(pairs - over + 1)
                if pairs * n - (spare - m) <= other
            )
            if mass:
                crossings.append((spare + over, pairs * (n + 1) - spare - over, mass))
        yield crossings
        for k in range(spare - pairs, spare - 2 * pairs, -1):
            window.append(_coefficient(weights, n, k, window))
        window = [sum(w * window[m + j] for j, w in enumerate(weights)) for m in range(pairs)]


def _coefficient(weights: tuple[int, ...], n: int, k: int, above: list[int]) -> int:
    """T(n, k) from ``above``, which ends ..., T(n, k + 2), T(n, k + 1).

    It compares coefficients in q (q**n)' = n q' q**n.
    """
    while not weights[-1]:  # a large bonus, or one's own table, can make the most kills impossible
        weights = weights[:-1]
    pairs = len(weights) - 1
    if not 0 <= k <= pairs * n:
        return 0
    if k == pairs * n:
        return int(weights[-1] ** n)
    total = sum((k + pairs - j - n * j) * weights[j] * above[j - pairs] for j in range(pairs))
    return total // ((pairs * n - k) * weights[-1])
