"""The win chance with no recursion over the battle grid.

Everything here rests on the sum over exits: a battle stays in the region where both sides roll
full dice until one roll takes it to an edge, where the win chance is a sum of geometric terms.
"""

from fractions import Fraction
from typing import Any, cast

from .._base import checks
from .._base.format import printable
from .._dice.moves import most_losses
from .._dice.rules import CLASSIC, Rules, check_paired, is_paired
from ._exits import sum_over_exits

__all__ = ["formula", "generating_function", "latex", "win_probability"]

_MOST_LOSS = 20  # a formula has terms for each army that a roll can take


def win_probability(attackers: int, defenders: int, *, rules: Rules = CLASSIC) -> Fraction:
    """The exact win chance, in a number of steps proportional to the armies.

    The result prints in full however many digits it has. If some rolls cost more or fewer armies
    than the smaller hand has dice, the steps are proportional to attackers × defenders.

    >>> win_probability(3, 2)
    Fraction(6610505, 10077696)
    """
    checks.instance("rules", rules, Rules)
    limit = checks.MAX_CLOSED_FORM_ARMIES, " for the closed form"
    if not is_paired(rules):
        limit = checks.MAX_EXACT_ARMIES, " for the closed form with these rolls"
    a = checks.whole("attackers", attackers, 0, *limit)
    d = checks.whole("defenders", defenders, 0, *limit)
    return cast(Fraction, printable(sum_over_exits(a, d, rules)))


def formula(*, rules: Rules = CLASSIC) -> Any:
    """The win chance as a sympy expression in the integer symbols ``A`` and ``D``.

    It holds for all battles, and is made of sums, binomials and powers alone. ``subs`` gives an
    exact fraction, and ``lambdify`` a function of two numbers. Beyond 100 a side,
    :func:`win_probability` is far quicker.

    >>> import sympy
    >>> A, D = sympy.symbols("A D", integer=True)
    >>> formula().subs({A: 3, D: 2})
    6610505/10077696
    >>> print(round(float(sympy.lambdify((A, D), formula())(10, 10)), 4))
    0.5676
    """
    check_paired(rules, "formula (unlike latex and generating_function)")
    from . import _formula  # sympy takes longer to load than any win chance takes to compute

    return _formula.formula(rules)


def latex(*, rules: Rules = CLASSIC) -> str:
    r"""The closed form with its conditions and definitions, to paste into a displayed equation.

    >>> print(latex())
    \begin{aligned}
    P(A, D) ={}& \sum_{...
    """
    _check_losses(rules)
    from ._latex import paper_latex

    return paper_latex(rules)


def generating_function(*, rules: Rules = CLASSIC) -> Any:
    r"""The rational function :math:`\sum P(a, d)\,x^a y^d`, in the sympy symbols ``x`` and ``y``.

    >>> generating_function().subs("y", 0).factor()
    -1/(x - 1)
    """
    _check_losses(rules)
    from ._series import series

    return series(rules)


def _check_losses(rules: Rules) -> None:
    checks.instance("rules", rules, Rules)
    most = max(most_losses(rules))
    if most > _MOST_LOSS:
        raise ValueError(
            f"for a formula, a roll must cost a side at most {_MOST_LOSS} armies, not {most:,}"
        )
