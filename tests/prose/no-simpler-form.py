from fractions import Fraction
from math import ceil, comb, floor, log, pi, sqrt

import riskmath as rm

GIVEN = "1.1 10 18 60"


def P(a, d):
    if min(a, d) < 0:
        return 0
    return rm.win_probability(a, d, exact=True) if a and d else Fraction(d == 0)


def frac(x):
    return rf"frac{{{x.numerator}}}{{{x.denominator}}}"


def quoted():
    p0, p1, p2 = p = [rm.roll(3, 2)[2 - j, j] for j in range(3)]
    lam, eta, phi = rm.roll(3, 1)[1, 0], rm.roll(1, 2)[0, 1], rm.roll(2, 2)[0, 2]
    v1, u3 = P(1, 1), P(3, 1)
    yield "(" + r",\,".join(str(x * 6**5) for x in p) + f")/{6**5}"
    yield from (rf"\lambda={lam}", rf"\eta={eta}", rf"\phi={phi}", frac(v1))
    of_eta = (phi - P(2, 2)) / (eta**2 - phi)
    of_nu = 1 + of_eta
    yield rf"w_{{2k}}&=\t{frac(of_nu)}\,\phi^k-\t{frac(of_eta)}\,\eta^{{2k}}"

    def e(a, d):
        return P(a, d) - p0 * P(a - 2, d) - p1 * P(a - 1, d - 1) - p2 * P(a, d - 2)

    c1, c2, c3 = v1 - p1, u3 - p0 * v1 - p1, (p0 - lam**2) * (1 - u3)
    c4, c5, c6 = (eta**2 - p2) * v1, of_eta * (p2 - eta**2) - p1 * v1, of_nu * (phi - p2)
    table = {(0, 0): 1, (0, 2): -p2, (1, 1): c1, (3, 1): c2}
    for k in range(6):
        table[2 * k + 2, 0] = 1 - p0
        table[2 * k + 5, 1] = p2 + c3 * lam ** (2 * k)
        table[1, 2 * k + 3] = c4 * eta ** (2 * k)
        table[2, 2 * k + 2] = c5 * eta ** (2 * k) + c6 * phi**k
    assert all(e(a, d) == table.get((a, d), 0) for a in range(12) for d in range(a % 2, 12, 2))
    yield from (rf"c_5=\{frac(of_eta)}", rf"c_6=\{frac(of_nu)}")

    plus, minus = p1 + 2 * sqrt(p0 * p2), p1 - 2 * sqrt(p0 * p2)
    yield from (rf"\gamma_+\approx{1 / plus:.4f}", rf"\gamma_-\approx{1 / minus:.4f}")
    yield from (rf"\gamma_+\approx{plus:.6f}", f"halves every {log(0.5) / log(plus):.0f} armies")

    # The bounds in the slit disc.
    most = ceil(1 + 1.1 * p1 + sqrt((1 + 1.1 * p1) ** 2 + 4 * p0 * p2 * 1.1**2))
    yield f"(1+p_1|t|)^2+4p_0p_2|t|^2}}<{most}"
    yield f"|X|<{ceil(10 * most / (2 * p0)) / 10}$ and $|Y|<{ceil(10 * most / (2 * p2)) / 10}"
    yield rf"1/\lambda^2>{floor(1 / lam**2)}$ and $1/\eta^2>1/\phi>{floor(10 / phi) / 10}"
    assert eta**2 < phi
    yield rf"/p_2\approx{float((p0 - 1) / p2):.1f}"

    # Psi at the branch point, summed from the corrections themselves.
    t = 1 / plus
    X, Y = (1 - p1 * t) / (2 * p0), (1 - p1 * t) / (2 * p2)
    pole = X * (1 - p0 + p2 * t * X) / (1 - X)
    rest = 1 - p2 * Y + t * (e(1, 1) + e(3, 1) * X)
    for k in range(20):
        rest += t * (e(2 * k + 5, 1) - p2) * X ** (k + 2)
        rest += t * e(1, 2 * k + 3) * Y ** (k + 1) + t**2 * e(2, 2 * k + 2) * Y**k
    yield from (
        rf"X\approx{X:.4f}",
        rf"Y\approx{Y:.4f}",
        f"about ${pole:.2f}",
        f"about ${rest:.2f}",
    )
    yield rf"\approx{-(pole + rest) / sqrt(pi * (1 - minus / plus)):.4f}"

    def catalan(k):
        return Fraction(comb(2 * k, k), k + 1)

    assert all(catalan(k + 1) / catalan(k) == Fraction(4 * k + 2, k + 2) for k in range(9))
    rate = round(catalan(1001) / catalan(1000))
    yield f"(4k+2)/(k+2)$, which tends to {rate}. So the series is singular at $1/{rate}$"
