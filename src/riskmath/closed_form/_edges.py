"""The win chance along each edge, as geometric terms in sympy.

An *edge* is a pair of army counts: a small number for the side that is short of dice, and for the
other the symbol `a` or `d`.
"""

from collections.abc import Callable
from typing import Any

import sympy as sp

from .._base.cache import kept
from .._base.types import State
from .._dice.moves import whole_moves
from .._dice.roll import kill_chances
from .._dice.rules import Rules
from ._exits import edge_values

a, d = sp.symbols("a d", integer=True)

# (ratio, period): the factor 1 - ratio * t**period in the denominator of an edge's series.
Factor = tuple[sp.Rational, int]
# Writes the number that takes these values in turn, as the symbol counts up from 0.
Periodic = Callable[[list[sp.Rational], sp.Symbol], sp.Expr]

_edge_table = kept(edge_values)


def edges(rules: Rules) -> list[tuple[Any, Any]]:
    """All those on which the battle goes on."""
    rows = [(a, few) for few in range(1, rules.defender_dice)]
    return rows + [(few, d) for few in range(1, rules.attacker_dice)]


def state_at(armies: int, attackers: Any, defenders: Any) -> State:
    """The state on an edge in which the other side has so many armies."""
    return (armies, defenders) if attackers is a else (attackers, armies)


def edge_chance(rules: Rules, attackers: int, defenders: int) -> sp.Rational:
    """The win chance of a state in which a side is short of dice."""
    if not defenders:
        return sp.S.One
    size = 2 ** max(attackers, defenders).bit_length()  # rounded up, so that a table is shared
    unit = whole_moves(rules)[0]
    scaled = _edge_table(size, size, rules)[attackers, defenders]
    return sp.Rational(scaled, unit ** (attackers + defenders))


def edge_factors(rules: Rules, attackers: Any, defenders: Any) -> list[Factor]:
    """The denominator along an edge: one argument is a symbol, and the other a small number."""
    if attackers is a:
        stays = [kill_chances(rules.attacker_dice, e, rules) for e in range(1, defenders + 1)]
        return [(sp.S.One, 1), *((sp.Rational(row[0]), len(row) - 1) for row in stays)]
    stays = [kill_chances(e, rules.defender_dice, rules) for e in range(1, attackers + 1)]
    return [(sp.Rational(row[-1]), len(row) - 1) for row in stays]


def first_on_edge(rules: Rules, attackers: Any, defenders: Any) -> int:
    """Where an edge's formula starts to hold: one roll before the other side runs short too.

    A roll that cannot be repeated has no geometric term, and delays that start instead.
    """
    factors = edge_factors(rules, attackers, defenders)
    return first_exit(rules, attackers, defenders) + sum(n for ratio, n in factors if ratio == 0)


def first_exit(rules: Rules, attackers: Any, defenders: Any) -> int:
    """The fewest armies that the other side can have on landing on this edge."""
    most = rules.attacker_dice if attackers is a else rules.defender_dice
    return most - edge_factors(rules, attackers, defenders)[-1][1]


def edge_formula(rules: Rules, attackers: Any, defenders: Any, periodic: Periodic) -> sp.Expr:
    """P along an edge, as geometric terms with periodic coefficients.

    The terms and the edge obey one linear recurrence, so agreeing on as many values as its
    order makes them equal.
    """
    n = a if attackers is a else d
    factors = [factor for factor in edge_factors(rules, attackers, defenders) if factor[0]]
    if not factors:
        return sp.S.Zero
    first = first_on_edge(rules, attackers, defenders)
    terms = []
    for i, (ratio, period) in enumerate(factors):
        # Factors that share a root bring in powers of n.
        shared = sum(ratio**length == other**period for other, length in factors[:i])
        for power in range(shared + 1):
            geometric = n**power * sp.Pow(ratio, sp.floor(n / period))
            terms.append((geometric, [sp.Dummy() for _ in range(period)]))
    unknowns = [c for _, coefficients in terms for c in coefficients]
    last = first + len(unknowns)
    equations = [
        sum(geometric.subs(n, at) * cs[at % len(cs)] for geometric, cs in terms)
        - edge_chance(rules, *state_at(at, attackers, defenders))
        for at in range(first, last)
    ]
    (solution,) = sp.linsolve(equations, unknowns)
    free = dict.fromkeys(unknowns, 0)
    solved = {c: value.subs(free) for c, value in zip(unknowns, solution, strict=True)}
    return sp.Add(*(geometric * periodic([solved[c] for c in cs], n) for geometric, cs in terms))
