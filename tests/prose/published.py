from math import sqrt

from riskmath import CLASSIC, break_even

# Outside figures, the throws of five dice, and an edition's name.
GIVEN = "60.9 86 100 10,000 7776 2210"


def quoted():
    assert break_even(CLASSIC) < 0.86  # "on the safe side"
    yield f"\\rho={break_even(CLASSIC)}"
    yield f"standard error is {100 * sqrt(0.1905 * (1 - 0.1905) / 10_000):.1f} points"
