"""Lays the closed form out for a paper."""

from typing import Any

import sympy as sp

from .._base.progress import tracked
from .._dice.roll import every_roll, full_roll
from .._dice.rules import Rules, is_paired
from ._edges import a, d, edge_chance, edge_formula, edges, first_exit, first_on_edge, state_at
from ._series import edge_series, x, y

_NEXT_LINE = r" \\ & \qquad {}"
_PER_LINE = 3
_P = sp.Function("P")
_V = sp.Function("V")


def paper_latex(rules: Rules) -> str:
    """The formula, its conditions and its definitions as an ``aligned`` block."""
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    limits = rf"_{{a={most_a}}}^{{A}}", rf"_{{d={most_d}}}^{{D}}"
    exits = _exits(rules)
    sums = [
        rf"\sum{over} \Bigl[{_sum(terms, 2)}\Bigr]"
        for over, terms in zip(limits, exits, strict=True)
        if terms != 0
    ]
    lines = [
        "P(A, D) ={}& " + (r" \\ & + ".join(sums) or "0"),
        rf"& \text{{if }} A \ge {most_a} \text{{ and }} D \ge {most_d}, \text{{ where}}",
        *(_by_powers(rules) if is_paired(rules) else _by_series(rules, sp.Add(*exits))),
    ]
    return "\\begin{aligned}\n" + " \\\\[1ex]\n".join(lines) + "\n\\end{aligned}"


def _exits(rules: Rules) -> tuple[sp.Expr, sp.Expr]:
    """The terms in which the defender falls short, by `a`, and the others, by `d`."""
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    defender_short = attacker_short = sp.S.Zero
    for (lost, killed), chance in every_roll(rules)[most_a, most_d].items():
        p = sp.Rational(chance)
        for start in range(most_d, most_d + killed):
            left = max(start - killed, 0)
            is_a_win = not left and (lost < most_a)
            defender_short += p * _V(a, start) * (1 if is_a_win else _P(a - lost, left))
        for start in range(max(most_a, lost + 1), most_a + lost):
            attacker_short += p * _V(start, d + killed) * _P(start - lost, d)
    return defender_short, attacker_short


def _by_powers(rules: Rules) -> list[str]:
    """The visits and the edges, if every full roll costs as many armies."""
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    chances = full_roll(rules)
    z = sp.Symbol("z")
    q = " + ".join(_sum(sp.Rational(p) * z**j, 1) for j, p in enumerate(chances) if p)
    lines = [
        rf"V(a, d) ={{}}& [z^{{D-d}}] \left({q}\right)^{{n}}",
        rf"& \text{{if }} n = (A + D - a - d)/{len(chances) - 1}"
        r" \text{ is one of } 0, 1, 2, \dots, \text{ and else } 0",
    ]
    for edge in tracked(edges(rules), "solving the edges"):
        if min(most_a, most_d) >= (most_d - edge[1] if edge[0] is a else most_a - edge[0]):
            lines += _edge_lines(rules, *edge)  # one roll can reach it
    return lines


def _by_series(rules: Rules, exits: sp.Expr) -> list[str]:
    """The same for any table, as coefficients: an edge's ratios need not be rational."""
    full = every_roll(rules)[rules.attacker_dice, rules.defender_dice]
    q = sp.Add(*(sp.Rational(p) * x**lost * y**killed for (lost, killed), p in full.items()))
    lines = [r"V(a, d) ={}& [x^{A-a} y^{D-d}] \, \frac{1}{1 - q}", f"q ={{}}& {_sum(q, 4)}"]
    if any(chance.args[1] == 0 for chance in exits.atoms(_P)):
        lines.append(r"P(a, 0) ={}& 1 \text{ if } a \ge 1, \text{ and else } 0")
    for attackers, defenders in tracked(edges(rules), "solving the edges"):
        if attackers is a:
            fraction = edge_series(rules, None, defenders)
            lines += _series_lines(f"P(a, {defenders})", "[x^{a}]", f"f_{defenders}", fraction)
        else:
            fraction = edge_series(rules, attackers, None)
            lines += _series_lines(f"P({attackers}, d)", "[y^{d}]", f"g_{attackers}", fraction)
    return lines


def _series_lines(chance: str, coefficient: str, name: str, fraction: sp.Expr) -> list[str]:
    """A coefficient of the fraction, whose long numerator gets a name and lines of its own."""
    if fraction == 0:
        return [f"{chance} ={{}}& 0"]
    above, below = (sp.Poly(part, x, y) for part in sp.fraction(fraction))
    above, below = above.cancel(below, include=True)
    number, factors = below.factor_list()
    parts = []
    for factor, power in factors:
        sign = sp.sign(factor.coeff_monomial(1))  # so that each begins with a positive number
        number *= sign**power
        polynomial = _sum(sign * factor.as_expr(), len(factor.terms()))
        parts.append(f"({polynomial})^{{{power}}}" if power > 1 else f"({polynomial})")
    if abs(number) != 1 or not parts:
        parts.insert(0, str(abs(number)))
    divisor = r"\,".join(parts) if len(parts) > 1 else parts[0]
    numerator = _sum(above.as_expr() * sp.sign(number), _PER_LINE)
    return [
        rf"{chance} ={{}}& {coefficient} \, \frac{{{name}}}{{{divisor}}}",
        f"{name} ={{}}& {numerator}",
    ]


def _edge_lines(rules: Rules, attackers: Any, defenders: Any) -> list[str]:
    value = edge_formula(rules, attackers, defenders, _cases)
    first = first_on_edge(rules, attackers, defenders)
    valid = rf"{a if attackers is a else d} \ge {first}"
    per_line = 1 if value.has(sp.Piecewise) else 2
    gap = _NEXT_LINE if per_line == 1 else r" \quad "
    lines = [rf"P({attackers}, {defenders}) ={{}}& {_sum(value, per_line)}{gap}({valid})"]
    for armies in range(first_exit(rules, attackers, defenders), first):
        state = state_at(armies, attackers, defenders)
        lines.append(f"P{state} ={{}}& {sp.latex(edge_chance(rules, *state))}")
    return lines


def _cases(values: list[sp.Rational], armies: sp.Symbol) -> sp.Expr:
    phase = sp.Mod(armies, len(values))
    cases = [(value, sp.Eq(phase, i)) for i, value in enumerate(values[:-1])]
    return sp.Piecewise(*cases, (values[-1], True))


def _sum(expression: sp.Expr, per_line: int) -> str:
    """Each term with its number in front, a few to a line."""
    text = ""
    is_a_series = expression.has(x, y)
    simplest_first = sp.total_degree if is_a_series else sp.count_ops
    for i, term in enumerate(sorted(expression.as_ordered_terms(), key=simplest_first)):
        number, rest = term.as_coeff_Mul()
        factors = [factor for factor in (abs(number), *_factors(rest)) if factor != 1] or [1]
        sign = "-" if number < 0 else "+" if i else ""
        gap = _NEXT_LINE if i and i % per_line == 0 else " "
        text += gap + sign + r"\,".join(map(_printed, factors))
    return text.strip()


def _factors(product: sp.Expr) -> list[sp.Expr]:
    """A term of the sum over exits in the order of events: the visit, and then the edge."""
    if not product.has(_V):
        return [product]
    return sorted(sp.Mul.make_args(product), key=lambda factor: factor.func == _P)


def _printed(factor: Any) -> str:
    return str(factor) if isinstance(factor, (_V, _P)) else str(sp.latex(factor))
