from math import log2

import numpy as np

import riskmath as rm
from riskmath import markov

GIVEN = "100 11 0.1 0.8"  # armies a side, the subscript of h, and the next chapter's title


def frac(x):
    return rf"frac{{{x.numerator}}}{{{x.denominator}}}"


def quoted():
    tiny = markov.chain(2, 1)
    on, (at_once, _, _), (_, wins, loses) = tiny.Q[0, 1], *tiny.R
    yield from (f"first roll with chance ${at_once}$", f"next roll with chance ${wins}$")
    yield from (rf"0&{on}\\0&0", rf"{at_once}&0&0\\0&{wins}&{loses}")
    yield rf"{frac(at_once)},\quad\{frac(on)}\cdot\{frac(wins)},\quad\{frac(on)}\cdot\{frac(loses)}"
    yield f"P(2,1)={tiny.win_probability}$, or {float(tiny.win_probability):.1%}"
    yield rf"{frac(on)}\,\pi_{{(1,1)}}&=\t{frac(at_once)},\\ \pi_{{(1,1)}}&=\t{frac(wins)}"
    yield f"1+{on}={float(tiny.rolls()[0]):.2f}"

    small = markov.chain(3, 2)
    terms = "+".join(f"{float(n):.3g}" for n in small.visits() if n)
    yield rf"{terms}\approx{float(small.rolls()[0]):.2f}"
    skipped = [
        f"$({a},{d})$" for (a, d), n in zip(small.transient, small.N[0], strict=True) if not n
    ]
    yield from (f"skips {' and '.join(skipped)}", f"The states {' and '.join(skipped)}")

    widest = np.count_nonzero(markov.chain(6, 6).Q, axis=1).max()
    yield f"{['one', 'two', 'three', 'four'][widest - 1]} under classic rules"
    yield f"takes {np.dtype(float).itemsize * 100**4 / 1e6:.0f} MB"
    yield f"table {rm.win_table(100, 100).nbytes / 1e3:.0f} kB"
    yield f"L^{{{log2(3):.2f}}}"  # Karatsuba's multiplication

    eta, phi = rm.roll(1, 2)[0, 1], rm.roll(2, 2)[0, 2]
    yield from (rf"\eta={eta}", rf"\phi={phi}")

    ten = markov.chain(10, 10)
    mean, variance = ten.rolls()
    yield f"lasts {float(mean):.1f} rolls on average"
    yield f"a standard deviation of {variance**0.5:.1f}"
    yield f"The chance is {float(ten.N[0, -1]):.1%}"
    capital = markov.chain(8, 6, rules=rm.CAPITAL)
    assert capital.rolls()[0] < markov.chain(8, 6).rolls()[0]  # "it drains sooner"

    def highest_with_free_ties(attack, defence):
        return attack[0] < defence[0], attack[0] > defence[0]

    house = rm.Rules.from_function(highest_with_free_ties, attacker_dice=2, defender_dice=1)
    beats, ties, loses = (216 * p for p in rm.roll(2, 1, rules=house).values())
    yield f"${beats}/216$, ${ties}/216$ and ${loses}/216$"
    won, lost = beats / (beats + loses), loses / (beats + loses)
    first, last = (rm.win_probability(2, d, rules=house, exact=True) for d in (1, 2))
    yield from (f"chance ${won}$", frac(won), frac(lost), f"=\\{frac(first)}", frac(first))
    yield f"=\\{frac(last)}"
    single = rm.Rules.from_function(highest_with_free_ties, attacker_dice=1, defender_dice=1)
    Q = markov.chain(2, 1, rules=single).Q
    yield rf"{Q[0, 0]}&{Q[0, 1]}\\0&{Q[1, 1]}"
    N = markov.chain(2, 1, rules=single).N
    yield rf"{N[0, 0]}&{N[0, 1]}\\0&{N[1, 1]}"
