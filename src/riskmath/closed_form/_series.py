"""The generating functions of the win chances: of each edge, and of all battles, in sympy.

Each has a known denominator, over which the first few chances fix the numerator.
"""

from math import gcd
from typing import Any

import numpy as np
import sympy as sp

from .._base.types import State
from .._dice.moves import most_losses, whole_moves
from .._dice.rules import Rules
from ._exits import edge_values

x, y = sp.symbols("x y")

# By the powers of x and y. With both times the unit of `whole_moves`, the coefficients are whole.
_Scaled = dict[State, int]


def series(rules: Rules) -> sp.Expr:
    """That of all battles."""
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    unit, moves = whole_moves(rules)
    kernel = _one_minus(moves[most_a, most_d])
    lines = _row_factors(rules, most_d - 1) + _column_factors(rules, most_a - 1)
    product = _times(_edges(rules), kernel)
    # The kernel cancels the full-dice region, but for the wins by more kills than were needed.
    product[most_a:, most_d:] = 0
    for lost, killed, weight in moves[most_a, most_d]:
        for a in range(max(most_a, lost + 1), len(product)):
            for d in range(most_d, killed):
                product[a, d] += weight * unit ** (a - lost) // unit ** (killed - d)
    for powers, coefficient in kernel.items():  # P(0, 0) is 1, but no roll wins by it
        product[powers] += coefficient
    for factor in lines:
        product = _times(product, factor)
    return _fraction(product, [kernel, *lines], unit)


def edge_series(rules: Rules, attackers: int | None, defenders: int | None) -> sp.Expr:
    """That of the edge with so many armies on one side: in x along a row, and in y up a column."""
    if attackers is None:
        assert defenders is not None
        factors = _row_factors(rules, defenders)
        product = _edges(rules)[:, defenders, None]
    else:
        factors = _column_factors(rules, attackers)
        product = _edges(rules)[None, attackers, :]
    for factor in factors:
        product = _times(product, factor)
    unit = whole_moves(rules)[0]
    return _fraction(product, factors, unit) / unit ** (attackers or defenders or 0)


def _edges(rules: Rules) -> Any:
    """[attackers, defenders]: their scaled chances, as far as any numerator can reach."""
    lost, killed = most_losses(rules)
    # Each line leans on those before it, which raises its degree by one roll's losses at most.
    top_a = rules.attacker_dice + 1 + lost * (rules.defender_dice + 1)
    top_d = rules.defender_dice + 1 + killed * (rules.attacker_dice + 1)
    edges = np.zeros((top_a + 1, top_d + 1), dtype=object)
    for state, value in edge_values(top_a, top_d, rules).items():
        edges[state] = value
    return edges


def _row_factors(rules: Rules, defenders: int) -> list[_Scaled]:
    """For each row up to this one, that of the results which stay in it."""
    unit, moves = whole_moves(rules)
    rolls = [moves[rules.attacker_dice, d] for d in range(1, defenders + 1)]
    stays = [[move for move in roll if not move[1]] for roll in rolls]
    return [_one_minus(each) for each in ([(1, 0, unit)], *stays)]


def _column_factors(rules: Rules, attackers: int) -> list[_Scaled]:
    rolls = [whole_moves(rules)[1][a, rules.defender_dice] for a in range(1, attackers + 1)]
    return [_one_minus([move for move in roll if not move[0]]) for roll in rolls]


def _one_minus(moves: Any) -> _Scaled:
    return {(0, 0): 1} | {(lost, killed): -weight for lost, killed, weight in moves}


def _times(terms: Any, factor: _Scaled) -> Any:
    """The product, as far as ``terms`` goes."""
    rows, columns = terms.shape
    product = np.zeros_like(terms)
    for (i, j), coefficient in factor.items():
        product[i:, j:] += coefficient * terms[: rows - i, : columns - j]
    return product


def _fraction(numerator: Any, factors: list[_Scaled], unit: int) -> sp.Expr:
    """With whole coefficients, and one number in front."""
    scale, above = _primitive({powers: c for powers, c in np.ndenumerate(numerator) if c}, unit)
    below = []
    for factor in factors:
        content, polynomial = _primitive(factor, unit)
        scale /= content
        below.append(1 / polynomial)
    return sp.Mul(scale, above, *below)


def _primitive(scaled: dict[Any, int], unit: int) -> tuple[sp.Rational, sp.Expr]:
    """A number, and the polynomial with whole coefficients that it multiplies."""
    degree = max(map(sum, scaled), default=0)
    terms = {powers: c * unit ** (degree - sum(powers)) for powers, c in scaled.items()}
    common = gcd(*terms.values())
    polynomial = sp.Add(*(c // common * x**i * y**k for (i, k), c in terms.items()))
    return sp.Rational(common, unit**degree), polynomial
