"""The results of every roll, for the recursions that take any roll table.

A roll that costs nobody anything is simply rolled again. So it is left out, and the chances of the
others are divided by what remains. A loss may be more than a side has.
"""

from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import TypeVar

from .._base.types import State
from .roll import every_roll
from .rules import Rules

Weight = TypeVar("Weight", int, float, Fraction)
# By the pair of dice counts: (attackers lost, defenders lost, chance), the fewest kills first.
Moves = dict[State, tuple[tuple[int, int, Weight], ...]]


@lru_cache(maxsize=256)
def exact_moves(rules: Rules) -> Moves[Fraction]:
    """In fractions."""
    moves = {}
    for dice, results in every_roll(rules).items():
        something = 1 - results.get((0, 0), 0)
        by_kills = sorted(results.keys() - {(0, 0)}, key=lambda losses: losses[::-1])
        moves[dice] = tuple((i, j, results[i, j] / something) for i, j in by_kills)
    return moves


@lru_cache(maxsize=256)
def float_moves(rules: Rules) -> Moves[float]:
    """In floats."""
    rows = exact_moves(rules).items()
    return {dice: tuple((i, j, float(p)) for i, j, p in row) for dice, row in rows}


@lru_cache(maxsize=256)
def whole_moves(rules: Rules) -> tuple[int, Moves[int]]:
    """A unit, and each chance multiplied by it once for each army lost.

    That makes every chance in a battle a whole number, which saves a gcd at each step.
    """
    rows = exact_moves(rules).items()
    unit = 1
    for dice, row in rows:
        for lost, killed, p in row:
            armies = min(lost + killed, sum(dice))  # enough, also if no more are there to lose
            while unit**armies % p.denominator:
                missing = p.denominator // gcd(p.denominator, unit**armies)
                unit *= next((n for n in range(2, 1000) if missing % n == 0), missing)
    return unit, {
        dice: tuple((i, j, int(p * unit ** (i + j))) for i, j, p in row) for dice, row in rows
    }


@lru_cache(maxsize=256)
def most_losses(rules: Rules) -> State:
    """The most attackers that any roll costs, and the most defenders."""
    moves = [move for row in exact_moves(rules).values() for move in row]
    return max(lost for lost, _, _ in moves), max(killed for _, killed, _ in moves)


def most_results(rules: Rules) -> int:
    """Of any one roll."""
    return max(map(len, exact_moves(rules).values()))


def both_can_fall(attackers: int, defenders: int, rules: Rules) -> bool:
    """Whether one roll can wipe out both sides, in some battle up to this size."""
    return any(
        r <= min(attackers, lost) and s <= min(defenders, killed)
        for (r, s), row in exact_moves(rules).items()
        for lost, killed, _ in row
    )
