from fractions import Fraction as F
from functools import cache
from math import gcd, lcm

import numpy as np

import riskmath as rm

GIVEN = "20"

p0, p1, p2 = (rm.roll(3, 2)[2 - j, j] for j in range(3))
lam, eta, phi = rm.roll(3, 1)[1, 0], rm.roll(1, 2)[0, 1], rm.roll(2, 2)[0, 2]
kill, split, held = rm.roll(1, 1)[0, 1], rm.roll(2, 2)[1, 1], rm.roll(2, 1)[1, 0]
gamma = split * kill / (eta**2 - phi)


def P(a, d, rules=rm.CLASSIC):
    return rm.win_probability(a, d, rules=rules, exact=True)


def T(n, k, q=(p0, p1, p2)):
    row = [F(1)]
    for _ in range(n):
        row = np.convolve(row, q)
    return row[k] if n >= 0 and 0 <= k < len(row) else 0


def over(value, denominator):
    assert (value * denominator).denominator == 1
    return value * denominator


def frac(value, denominator=None):
    denominator = denominator or value.denominator
    return rf"\frac{{{over(value, denominator)}}}{{{denominator}}}"


def short(value):
    return rf"\frac{value.numerator}{{{value.denominator}}}"


def places(value, digits):
    return f"{float(value):.{digits}f}"


def whole(*coefficients):
    scaled = [int(c * lcm(*(F(c).denominator for c in coefficients))) for c in coefficients]
    return [c // gcd(*scaled) for c in scaled]


@cache
def tree(a, d):
    """The number of branches, and the exits in which they end."""
    if a < 3 or d < 2:
        return 1, {(a, d)}
    counts, exits = zip(*(tree(a - 2 + j, d - j) for j in range(3)), strict=True)
    return sum(counts), set().union(*exits)


def quoted():
    for part in block, examples, edges, starred, exercises:
        yield from part()


def block():
    """`tests/book` evaluates it as it is printed."""
    constants = p0, p1, p2
    yield from (frac(p, 7776)[1:] for p in constants)
    factors = (1 - P(2, 1)) / lam**2, P(1, 1) / eta, -gamma, 1 - gamma, P(2, 1) - gamma * eta
    yield from (frac(p)[1:] for p in (lam, eta, phi, *factors))


def examples():
    yield from (frac((1 - P(2, 1)) / lam**2), frac(P(1, 1) / eta))
    for j, p in enumerate((p0, p1, p2)):
        yield rf"p_{j}\approx{places(p, 4)}"
    yield from (kill, 1 - kill, short(kill)[1:], short(1 - kill)[1:])
    one_each = P(3, 2, rm.Rules(attacker_dice=1, defender_dice=1))
    assert one_each == kill * (1 + 2 * (1 - kill) + 3 * (1 - kill) ** 2) * kill
    yield rf"\approx{places(one_each, 3)}"

    w3, u4, v2, u2 = P(2, 3), P(4, 1), P(1, 2), P(2, 1)
    for name, value in {"w_3": w3, "u_4": u4, "v_2": v2, "u_2": u2}.items():
        yield f"{name}={places(value, 4)}"
    yield "one of the {} branches".format({5: "five"}[tree(4, 3)[0]])
    yield rf"P(4,3)\approx{places(P(4, 3), 3)}"
    yield f"it has {tree(20, 20)[0]:,} branches"
    yield f"only {len(tree(20, 20)[1])} different exits"
    assert T(3, 3) == p1**3 + 6 * p0 * p1 * p2
    yield rf"6p_0p_1p_2\approx{places(T(3, 3), 3)}"
    lines = p1 * p2, p1**2 * u2 + p2 * u4, p1 * p0 * v2, p0 * w3
    assert sum(lines) == P(4, 3)
    yield "+".join(places(line, 4) for line in lines)
    yield f"={places(sum(lines), 4)}"


def edges():
    yield from (rf"\lambda={lam}", rf"\eta={eta}", rf"\phi={phi}", held, frac(held))
    yield from (f"{over(split, 1296)}/1296", frac(split, 1296), frac(split * kill))
    yield from (f"u_2={P(2, 1)}", "-" + frac(-gamma))
    even, odd = P(2, 0) - gamma, P(2, 1) - gamma * eta
    yield from (frac(even), frac(odd), rf"{even}&d\text{{ even", rf"{odd}&d\text{{ odd")
    yield f"u_a&=1-{frac((1 - P(5, 1)) / lam**5)}"
    yield f"v_d={frac(P(1, 5) / eta**5)}"


def starred():
    one_each = {"attacker_dice": 1, "defender_dice": 1}
    free_ties = rm.Rules.from_function(lambda x, y: (x[0] < y[0], x[0] > y[0]), **one_each)
    start, last = rm.markov.chain(2, 1, rules=free_ties).N[0]
    tie = rm.roll(1, 1, rules=free_ties)[0, 0]
    yield rf"\frac1{{{1 / tie**2}}}+\dots={frac(start)}"
    yield from (f"={frac(last)}", f"={frac(P(2, 1, free_ties))}")
    yield rf"C_3^{{(-7)}}(-\frac{{1}}{{2}})={T(7, 3, (1, 1, 1))}"
    for equation in (p2, p1, p0 - lam**2), (p0, p1, p2 - eta**2), (p0, p1, p2 - phi):
        yield "{}t^2+{}t+{}=0".format(*whole(*equation))
    yield r"{}\,U_\phi(m+2)+{}\,U_\phi(m+1)+{}\,U_\phi(m)=0".format(*whole(p0, p1, p2 - phi))
    yield f"modulus {((p2 - eta**2) / p0) ** 0.5:.3f}"
    assert rm.battle(9, 1, exact=True).outcomes[4, 0] == lam**5 * (1 - lam)
    yield "({}-{}x^2-{}xy-{}y^2)".format(*whole(1, p0, p1, p2))
    yield "(1-x)({}-{}x)".format(*whole(1, lam))
    yield "({}-{}y)({}-{}y^2)".format(*whole(1, eta), *whole(1, phi))


def exercises():
    yield rf"p_0v_2\approx{places(P(3, 2), 3)}"
    yield rf"T(2,2)\approx{places(T(2, 2), 3)}"
    yield rf"3p_0^2p_1\approx{places(T(2, 1) * p0 + T(2, 0) * p1, 3)}"
    assert rm.battle(5, 8, exact=True).outcomes[5, 0] == p2**4
