from math import comb, sqrt
from statistics import NormalDist

import riskmath as rm
from riskmath._simulation import wilson

GIVEN = "10 11 20 100 1000 10,000 10000 73 90 95 89.5"
P = rm.win_probability


def quoted():
    yield from four_battles()
    yield from prices()
    yield from claims()
    yield from exercises()


def four_battles():
    p = P(1, 1, exact=True)
    chances = [float(comb(4, j) * p**j * (1 - p) ** (4 - j)) for j in range(5)]
    won = sum(x > y for x, y in [(5, 2), (3, 3), (1, 6), (2, 4)])
    yield f"win chance is {won / 4:.0%}"
    yield f"${p}$, or {float(p):.1%}"
    yield f"$({1 - p})^4$, or {chances[0]:.1%}"
    yield f"value, {chances.index(max(chances)) / 4:.0%}, comes up only {max(chances):.1%}"
    deviation = sqrt(p * (1 - p) / 4)
    yield f"about {100 * deviation:.0f} points"
    yield "from {:.1%} to {:.1%}".format(*wilson(won / 4, 4, 0.95))
    yield f"is {deviation:.3f}, so the estimate must lie within {1.96 * deviation:.3f} of ${p}$"
    assert [j for j in range(5) if abs(j / 4 - p) > 1.96 * deviation] == [4]
    yield f"$1-({p})^4$, or {1 - chances[4]:.1%}"


def prices():
    z = round(NormalDist().inv_cdf(0.975), 2)
    inside = 2 * NormalDist().cdf(z) - 1
    yield from (z, f"tends to {inside:.1%}", f"{20 * inside:.0f} times in 20")
    yield f"takes {z**2 / 4 / 0.01**2:,.0f} battles"
    yield f"about ${z**2 / 0.1**2:.0f}/p$"
    yield f"about {1e6 * P(10, 50):.0f} times in a million"
    assert (1 - P(10, 50)) ** 10_000 > 0.9
    rare = P(1000, 1000, rules=rm.CAPITAL)
    yield "{}\\times10^{{{}}}".format(*f"{rare:.2e}".split("e"))
    yield f"about {round(1 / rare / 1e9 / (365.25 * 86_400), -2):,.0f} years"


def claims():
    yield f"the truth is {1 - P(19, 20):.1%}"
    yield f"with chance {P(19, 10):.1%}"
    yield "{:.1%}, {:.1%} and {:.1%}".format(*(P(n - 1, n) for n in (10, 100, 1000)))


def exercises():
    yield f"below {wilson(0, 1000, 0.95)[1]:.2%}"
    p = round(P(9, 5), 3)
    deviation = sqrt(p * (1 - p) / 10_000)
    yield from (f"{p:.1%}", f"{p}\\cdot{1 - p:.3f}", f"{100 * deviation:.2f} points")
    yield f"over {int((0.9 - p) / deviation)} of them"
    yield f"over {int((0.895 - p) / deviation)} away"
    unsorted = P(10, 10, rules=rm.Rules(attacker_dice=1, defender_dice=1))
    yield f"from {P(10, 10):.1%} to {unsorted:.1%}"
    yield f"about {196 * sqrt(unsorted * (1 - unsorted) / 1000):.0f} points either way"
