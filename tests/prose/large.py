from fractions import Fraction
from functools import cache
from itertools import count
from math import ceil, erfc, exp, log, pi, sqrt
from statistics import NormalDist

import numpy as np
from scipy.optimize import brentq, minimize_scalar
from support import ROOT

import riskmath as rm
from riskmath._base.checks import MAX_ARMIES
from riskmath._battle.kernels import lines, methods, visits

# Sizes of examples and of checks; goals; the rule's constant and the pocket formula's switch;
# Shevtsova's constant and Hendel's slope; the bounds that the chapter's own checks assert.
GIVEN = """20 100 200 500 501 900 1000 1001 1100 50 80 95 1.5 0.001 0.4748 86
0.38 0.08 1.3 0.002"""

P = rm.win_probability
p0, p1, p2 = ROLL = [rm.roll(3, 2)[2 - j, j] for j in range(3)]
MU = float(p1 + 2 * p2)
SIGMA = sqrt(p1 + 4 * p2 - MU**2)
RHO, OMEGA = 2 / MU - 1, 2 * SIGMA / MU**1.5
LAMBDA, ETA, NU = rm.roll(3, 1)[1, 0], rm.roll(1, 2)[0, 1], rm.roll(2, 2)[0, 2]


def normal(x):
    return erfc(-x / sqrt(2)) / 2


def row(n):
    return np.polynomial.polynomial.polypow(np.array(ROLL, dtype=float), n)


def scientific(x):
    digits, power = f"{x:.1e}".split("e")
    return rf"{digits}\times10^{{{int(power)}}}"


def quoted():
    for section in guess, sandwich, normal_curve, rule, pocket, offset, upsets, fast, exercises:
        yield from section()


def guess():
    even, rolls = rm.attackers_needed(1000, 0.5), 1000 / MU
    luck = SIGMA * sqrt(rolls)
    yield f"**{even}** ({even + 1} on the territory)"
    yield from (f"{RHO:.3f}", rf"{OMEGA:.2f}\sqrt D", f"{MU:.3f}", f"{SIGMA:.3f}", f"{2 - MU:.3f}")
    yield "(" + r",\,".join(str(p * 6**5) for p in ROLL) + f")/{6**5}"
    yield from (rf"\approx{rolls:.0f}", rf"\sqrt{{{rolls:.0f}}}={luck:.1f}", f"{2 / MU:.3f}=2")
    yield f"about {RHO * 1000:.0f} in all"
    yield rf"{RHO * 1000:.0f} give or take ${luck:.1f}\times{2 / MU:.3f}\approx{luck * 2 / MU:.0f}"


def sandwich():
    T = row(3)
    yield rf"{T[5]:.3f}+{T[6]:.3f}\approx{T[5:].sum():.2f}"
    yield rf"{T[0]:.3f}+{T[1]:.3f}\approx{T[:2].sum():.2f}"
    yield rf"{T[5:].sum():.2f}\le P(4,3)\le{T[2:].sum():.2f}"
    yield f"P(4,3)={P(4, 3):.3f}"
    kill, split = rm.roll(1, 1)[0, 1], rm.roll(2, 2)[1, 1]
    both = NU + split * kill
    assert max(ETA, both) < p2
    assert p0 > LAMBDA**2
    yield from (rf"\eta={ETA}", rf"\lambda={LAMBDA}", rf"\phi={NU}")
    yield f"frac{kill.numerator}{{{kill.denominator}}}"
    yield from (f"frac{{{p * 6**4}}}{{{6**4}}}" for p in (NU, split, both))
    yield f"{both * 6**4}/{6**4}={float(both):.3f}$ and $p_2={float(p2):.3f}"
    yield f"frac{{{(1 - P(3, 1, exact=True)) / LAMBDA**2 * 144}}}{{144}}"


def normal_curve():
    def up(x, digits=3):
        return ceil(x * 10**digits) / 10**digits

    beta = up(sum(p * abs(j - MU) ** 3 for j, p in enumerate(ROLL)) / SIGMA**3)
    tail, shift = up(0.4748 * beta), up(1 / (SIGMA * sqrt(2 * pi)))
    yield from (rf"\beta<{beta}", tail, shift, up(tail + shift, 2), rf"\Phi(1)={normal(1):.4f}")


def rule():
    x = NormalDist().inv_cdf(0.8)
    yield from (f"x={x:.2f}", f"is about {OMEGA * x:.1f}", rf"\rho={int(RHO * 1e5) / 1e5}\ldots")
    d, table = np.arange(1, 1701), rm.win_table(1700, 1700)[:, 1:]
    sure = rm.win_table(1700, 1700, balance=rm.BALANCED_BLITZ)[:, 1:] == 1
    goals = {"50%": (0, table >= 0.5), "80%": (1.2, table >= 0.8), "95%": (2.4, table >= 0.95)}
    first, goal = min(
        (size, goal)
        for goal, (f, enough) in (goals | {"a sure blitz": (1.5, sure)}).items()
        for size in d[abs(np.ceil(0.853 * d + f * d**0.5 + 1.5) - enough.argmax(0)) > 1]
    )
    yield f"first two armies off at $D={first}$, for the goal of {goal}"
    surplus = (np.ceil(86 * d / 100 + 2) - 1 - (table >= 0.5).argmax(0))[:1000]
    assert (surplus.min(), surplus[:100].max(), ceil(100 * RHO)) == (0, 1, 86)
    yield f"up to {surplus.max():.0f} too many"


@cache
def alphas(c):
    """The constants of the edge factor, from the edges. w_d has the part `particular` η^d."""
    particular = rm.roll(2, 2)[1, 1] * P(1, 1) / (ETA**2 - NU) * ETA**c
    return [
        (1 - P(c + 1, 1)) * (p0 - LAMBDA**2),
        P(c + 1, 1),
        P(2, 2) if c == 2 else 0,
        P(1, c + 1) * p0,
        -particular * (p2 - ETA**2),
        (P(2, c) - particular) * (p2 - NU),
    ]


def pocket():
    yield rf"\Phi(x)$ is ${scientific(normal((500 - RHO * 1000) / (OMEGA * sqrt(1000))))}"
    yield f"gives ${scientific(normal((749 * MU - 1000) / (SIGMA * sqrt(749))))}"
    yield f"truth is ${scientific(P(500, 1000))}"
    for i, pair in enumerate(zip(alphas(1), alphas(2), strict=True), 1):
        yield rf"\alpha_{i}$ | " + " | ".join(f"{x:.6f}" if x else "0" for x in pair)
    N, (a1, a2, a3, a4, a5, a6) = (10 + 10 - 1) / 2, alphas(2)
    z = brentq(lambda z: p2 * z**2 - p0, 0, 2)
    q = p0 + p1 * z + p2 * z**2
    psi, W = -sqrt(2 * N * log(z / q)), N * (p0 + p2 * z**2) / q
    g = z / (z - 1) + a1 * z / (q - LAMBDA**2) + a2 * z + a3 * z**2
    g += z**3 * ((a4 + a5 * z) / (q - (ETA * z) ** 2) - a6 * z / (q - NU * z**2))
    chance = normal(-psi) + NormalDist().pdf(psi) * (g / sqrt(z * q**3 * W) - 1 / psi)
    yield from (f"N={N}", f"z={z:.5f}", f"q={q:.5f}", f"psi={psi:.5f}", f"W={W:.4f}", f"g={g:.4f}")
    yield f"gives {chance:.3f}, and the truth is {P(10, 10):.3f}"


def offset():
    even, odd = (
        a - RHO * 10**6 - (P(a, 10**6) - 0.5) * OMEGA * sqrt(2 * pi * 10**6)
        for a in (853_414, 853_415)
    )
    yield f"{even:.4f}$ when $A+D$ is even and ${odd:.4f}$ when it is odd"
    yield rf"\rho D-{(even + odd) / 2:.2f}"
    assert 0.49 < P(ceil(RHO * 1000), 1000) < 0.5
    yield f"{RHO * 1000:.1f}$, and yet {ceil(RHO * 1000)} attackers"
    yield f"{P(2, 1):.3f}-(p_1+p_2)={P(2, 1) - p1 - p2:.3f}"


def upsets():
    near, far = (
        P(n, n, rules=rm.CAPITAL) / P(n + 100, n + 100, rules=rm.CAPITAL) for n in (100, 1000)
    )
    yield f"divided by {near:.0f}, and from 1000 to 1100 by {far:.0f}"
    yield f"The {near:.0f} and {far:.0f} above"
    for a in 1, 2, 3:
        yield f"R_{a}={rm.roll(a, 2)[0, min(a, 2)] ** (1 / min(a, 2)):.3f}"
    roll = rm.roll(3, 3, rules=rm.CAPITAL).items()
    price = minimize_scalar(lambda u: sum(p * exp((j - 1.5) * u) for (_, j), p in roll)).fun
    yield f"by {price ** (-200 / 3):.0f} on average"


def fast():
    depth = visits._DEPTH
    yield rf"\Lambda={depth}"
    yield f"{ceil(100 * sqrt(2 * depth)) / 100} of its standard deviations"
    yield rf"plus ${ceil(2 * depth / 3)}\ell"
    yield rf"2e^{{-{depth}}}<{ceil(2 * exp(-depth) * 1e15)}\times10^{{-15}}"
    accuracy = (ROOT / "book" / "limits.md").read_text(encoding="utf-8")
    assert scientific(8 * 2 * MAX_ARMIES * methods._FLOOR) in accuracy
    for x in methods._FLOOR, methods.UPSET, lines.SMALLEST:
        assert f"10^{{{round(log(x, 10))}}}" in accuracy


def exercises():
    lead, luck = 900 - RHO * 1000, OMEGA * sqrt(1000)
    yield f"900-{RHO * 1000:.1f}={lead:.1f}"
    yield rf"{OMEGA:.3f}\sqrt{{1000}}={luck:.1f}"
    yield rf"\Phi({lead / luck:.2f})={normal(lead / luck):.1%}"
    yield f"value is {P(900, 1000):.1%}"
    yield f"{p2 * 6**5} double kills against {p0 * 6**5}"
    yield rf"\rho={Fraction(*rm.roll(2, 2).mean())}"
    yield from (f"p_2^2={row(2)[4]:.3f}", f"1-p_0^2={row(2)[1:].sum():.3f}", f"={P(3, 2):.3f}")
    proved = next(a for a in count(1) if row((a + 99) // 2)[101 + a % 2 :].sum() >= 0.95)
    yield f"asks for {proved}, and {rm.attackers_needed(100, 0.95)} are enough"
