from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np

import riskmath as rm
from riskmath import strategy

# Sizes of examples and ranges of checks, the studio's thresholds, the throws of two dice, the title
# of another chapter, and Norvig's game.
GIVEN = "10 11 12 25 30 100 300 75 36 0.1 0.8 72 14"

BB = rm.BALANCED_BLITZ
COINS = rm.Rules(defender_sides=2)


@cache
def chance(a, d, rules=rm.CLASSIC, r=8, s=8):
    """The exact win chance, if the first roll has at most r dice against s."""
    if a == 0 or d == 0:
        return int(d == 0)
    dice = min(r, a, rules.attacker_dice), min(s, d, rules.defender_dice)
    return sum(p * chance(a - i, d - j, rules) for (i, j), p in rm.roll(*dice, rules=rules).items())


def percent(p):
    return f"{float(p):.1%}"


def decimal(x, digits=3):
    return f"{float(x):.{digits}f}"


def tex(x):
    return rf"\frac{{{x.numerator}}}{{{x.denominator}}}"


def quoted():
    for part in mixing, holding_back, coins, seen, costs, paths:
        yield from part()


def mixing():
    capital = {"rules": rm.CAPITAL}
    full, fewer = (strategy.roll_or_blitz(4, 3, fewer_dice=f, **capital) for f in (False, True))
    yield from (f"win {full.win_probability:.2%}", f"{fewer.win_probability:.2%} with that choice")
    even, small, behind = (strategy.roll_or_blitz(*state) for state in [(10, 10), (2, 3), (25, 30)])
    yield f"wins {percent(even.win_probability)} of the time, against {percent(even.rolls_only)}"
    yield f"{percent(even.blitz_at_once)} for blitzing"
    yield f"to the end wins {percent(small.rolls_only)}"
    yield f"a blitz only {percent(small.blitz_at_once)}"
    yield f"from {percent(chance(2, 1))} to {percent(small.values[2, 1])}"
    assert rm.win_probability(1, 2, balance=BB) == 0
    yield f"rolling wins {percent(chance(1, 2))}"
    two, one, _ = (p * 6**4 for p in rm.roll(2, 2).values())
    ahead, alone = decimal(small.values[2, 1]), decimal(small.values[1, 2])
    yield (
        rf"\frac{{{two}}}{{{6**4}}}\cdot{ahead}+\frac{{{one}}}{{{6**4}}}\cdot{alone}"
        rf"\approx{percent(small.win_probability)}"
    )
    odds = ((1 - BB.trim) / BB.trim) ** (1 / BB.win_power)
    yield f"{odds / (1 + odds):.2%}"
    assert not strategy.roll_or_blitz(1, 1).policy[1, 1]

    true, policy = rm.win_table(300, 300)[1:, 1:], strategy.roll_or_blitz(300, 300).policy[1:, 1:]
    yield f"below a true chance of {int(100 * true[policy].min())}%"
    yield f"always blitzes above {int(100 * true[~policy].max()) + 1}%"
    assert np.argwhere(policy & (true < 0.7)).max() < 5

    yield f"{percent(behind.blitz_at_once)} against {percent(behind.rolls_only)}"
    yield f"wins {percent(behind.win_probability)}"
    three = strategy.roll_or_blitz(3, 2)
    yield f"they should {three.action}"
    yield f"A blitz wins {percent(three.blitz_at_once)}"
    yield f"only {percent(three.rolls_only)}"
    p2, p1, p0 = map(decimal, rm.roll(3, 2).values())
    rolled = sum(p * three.values[3 - i, 2 - j] for (i, j), p in rm.roll(3, 2).items())
    yield f"{p2}, {p1} and {p0}"
    yield rf"{p2}+{p1}\cdot{ahead}+{p0}\cdot{alone}\approx{rolled:.0%}"

    @cache
    def simple(a, d):
        if a == 0 or d == 0 or chance(a, d) >= 0.75:
            return rm.win_probability(a, d, balance=BB)
        roll = rm.roll(min(a, 3), min(d, 2)).items()
        return sum(p * simple(a - i, d - j) for (i, j), p in roll)

    yield f"It wins {percent(simple(10, 10))}, against {percent(even.win_probability)}"


def holding_back():
    ahead, behind = decimal(chance(2, 1)), decimal(chance(1, 2))
    yield from (f"P(2,2)={percent(chance(2, 2))}", f"P(2,1)={ahead}", f"P(1,2)={behind}")
    for name, dice in (r"\eta", {"r": 1}), (r"\theta", {"s": 1}):
        yield rf"{ahead}\,{name}+{behind}\,(1-{name})&\approx{percent(chance(2, 2, **dice))}"
    column, row = [chance(10, 10, r=r) for r in (1, 2)], chance(10, 10, s=1)
    assert max(column) < chance(10, 10) < row

    many = rm.Rules(
        attacker_dice=2, defender_dice=8, attacker_sides=2, defender_sides=2, ties="attacker"
    )
    assert chance(9, 8, many, r=1) > chance(9, 8, many)
    assert strategy.best_dice(9, 8, rules=many).attacker_dice == 1
    weak = rm.Rules(defender_dice=3, defender_sides=4)
    gains = [s for s in product(range(1, 11), repeat=2) if chance(*s, weak, r=1) > chance(*s, weak)]
    assert min(gains, key=sum) == (4, 3)
    yield (
        f"four against three, where one die wins {percent(chance(4, 3, weak, r=1))} "
        f"and three win {percent(chance(4, 3, weak))}"
    )


def coins():
    for coin in 1, 2:
        yield rf"a {coin} with chance $\frac{{{6 - coin}}}{{6}}$"
    one, two = (rm.roll(1, s, rules=COINS)[0, 1] for s in (1, 2))
    fail = rm.roll(2, 1, rules=COINS)[1, 0]
    ahead, behind = chance(2, 1, COINS), chance(1, 2, COINS)
    yield rf"\bigl(\frac{{1}}{{36}}+\frac{{4}}{{36}}\bigr)={tex(fail)}"
    yield f"P(1,1)&={tex(one)}"
    yield f"with chance ${tex(two)}$"
    yield rf"P(1,2)&={tex(two)}\cdot{tex(one)}={tex(behind)}"
    yield rf"P(2,1)&=1-{tex(fail)}\cdot{tex(1 - one)}={tex(ahead)}"
    for toss in product((1, 2), repeat=2):
        throws = product(range(1, 7), repeat=2)
        kills = [(max(x) > max(toss)) + (min(x) > min(toss)) for x in throws]
        yield "| {}, {} | {} | {} | {} |".format(*toss, *map(kills.count, (2, 1, 0)))
    total = 6**2 * 2**2
    both, split, none = (p * total for p in rm.roll(2, 2, rules=COINS).values())
    yield f"| all {total} | {both} | {split} | {none} |"
    yield rf"\frac{{{both}}}{{{total}}}+\frac{{{split}}}{{{total}}}\cdot{tex(one)}"
    yield rf"{tex(two)}\cdot{tex(ahead)}+{tex(1 - two)}\cdot{tex(behind)}"
    for r in 1, 2:
        yield rf"{tex(chance(2, 2, COINS, r))}\approx{percent(chance(2, 2, COINS, r))}"


def seen():
    late = strategy.best_dice(100, 100, defender_sees_roll=True)
    yield f"from {percent(rm.win_probability(100, 100))} down to {percent(late.win_probability)}"
    second = max(x[1] for x, dice in late.defender_dice.items() if dice == 2)
    assert all((dice == 2) == (x[1] <= second) for x, dice in late.defender_dice.items())
    yield from (f"second die is {second} or less", f"second highest is {second + 1} or more")
    assert strategy.best_dice(10, 10, defender_sees_roll=True).defender_dice[4, 4, 1] == 2

    lost = killed = 0
    for throw in product(range(1, 7), repeat=5):
        x = sorted(throw[:3], reverse=True)
        y = sorted(throw[3:] if x[1] <= second else throw[4:], reverse=True)
        kills = sum(i > j for i, j in zip(x, y, strict=False))
        lost, killed = lost + len(y) - kills, killed + kills
    ratio = Fraction(lost, killed)
    lost, killed = ratio.as_integer_ratio()
    both = lost + killed
    yield f"loses {lost} armies for every {killed}"
    yield from (rf"{ratio}\approx{decimal(ratio)}", f"={1 + ratio}", f"$1/{killed}$")
    yield rf"{both}\,\mathbb EJ-{killed}\,\ell"
    yield rf"{both // 6}\,(x_1-1)-{killed}"
    yield rf"{both // 36}\bigl[(x_1-1)^2-(7-x_2)^2\bigr]+{both - 2 * killed}"
    one, two = (rm.roll(r, 2).mean()[1] for r in (1, 2))
    yield f"kills ${one}$ on average, and two against two kill ${two}$"
    yield f"${both * one - killed}$ and ${both * two - 2 * killed}$"


def costs():
    p2, p1, p0 = rm.roll(3, 2).values()
    phi, chi, _ = rm.roll(2, 2).values()
    eta, theta, lam = rm.roll(1, 2)[0, 1], rm.roll(2, 1)[0, 1], rm.roll(3, 1)[1, 0]
    yield from (rf"\eta={eta}", rf"\theta={theta}", rf"\lambda={lam}", rf"\phi={phi}")
    yield rf"\chi={chi * 6**4}/{6**4}"
    assert min(p2 - phi, p1 - chi, 1 - lam - theta, 1 - lam - eta) > 0

    def change(a, d, kill):
        return kill * chance(a, d - 1) + (1 - kill) * chance(a - 1, d) - chance(a, d)

    def f(a, d):
        return -change(a, d, eta)

    def g(a, d):
        return change(a, d, 1 - lam)

    def h(d):
        return change(2, d, theta)

    def k(d):
        return g(3, d) - phi * g(3, d - 2)

    for d in 1, 2:
        starts = f(2, d), f(3, d), g(2, d), g(3, d), h(d)
        yield f"| $d={d}$ | {' | '.join(decimal(x) if x else '0' for x in starts)} |"
    for cost in f, g:
        share = (cost(4, 2) - p0 * cost(2, 2)) / (1 - chance(2, 1))
        yield rf"\approx{decimal(share)}\,\bar u_{{a-2}}"
    for rest in f(2, 3) - phi * f(2, 1), h(3) - phi * h(1):
        yield rf"\approx{decimal(rest / chance(1, 1))}\,v_{{d-2}}"
    yield f"as it is at $d={next(d for d in range(3, 9) if g(3, d) < p2 * g(3, d - 2))}$"
    yield rf"\approx{decimal((k(5) - p2 * k(3)) / chance(1, 1), 4)}\,v_{{d-4}}"
    yield f"being about ${decimal((p2 - eta**2) / 100, 4)}$"
    for d in 3, 4:
        yield rf"K({d})\approx{decimal(k(d) / chance(1, d - 2))}\,v_{d - 2}"


def paths():
    yield f"certain with {rm.attackers_needed(10, 1, balance=BB)} attackers against 10"
    savings = []
    for a, d in (20, 1), (20, 3), (30, 10), (100, 30):
        forces = a, rm.attackers_needed(d, 1, balance=BB)
        all_in, fewest = (rm.battle(n, d, balance=BB).attacker_losses.mean() for n in forces)
        savings.append(all_in - fewest)
    assert min(savings) > 0
    assert round(max(savings), 1) == 0.5
    yield "at most about half an army"
    path = [22, 8, 2, 2, 2, 7, 1, 1, 3, 1, 2, 3, 5, 1]
    yield f"taken it {percent(rm.campaign(71, path).win_probability)}"
    yield f"would be {percent(rm.campaign(71, path, balance=BB).win_probability)}"
