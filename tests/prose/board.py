from functools import cache
from itertools import combinations, count, product
from random import Random
from statistics import mean
from unittest.mock import patch

import plain
from plain_turn import best_legal_play

import riskmath as rm
from riskmath import Territory, strategy
from riskmath.strategy._turn import search

# The second line is from the computer's part of the two-each proof.
GIVEN = """10 12 14 15 16 18 20 21 25 30 40 90 95
1.15 11 13"""
BLITZ = rm.BALANCED_BLITZ
MAP = [Territory(3, [Territory(2, [Territory(1, [1])]), Territory(4, [2])])]
TARGETS = {"North Africa": 3, "East Africa": 4, "Madagascar": 2}
TARGETS |= {"Brazil": 2, "Venezuela": 1, "Central America": 1}
LINE = [3, 2, 1, 1, 4, 2]
WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven"]
P = rm.win_probability


def falls(attackers, path):
    return rm.campaign(attackers, path).win_probability


def placed(*position, balance=None):
    return str(
        list(strategy.best_defence(*position, balance=balance, mixed=False).defenders)
    ).replace(" ", "")


def holding():
    yield from (f"{1 - P(2, d):.1%}" for d in (1, 2, 3))
    yield f"you need {WORDS[rm.defenders_needed(2, 0.75)]}"
    capital = {"rules": rm.CAPITAL, "balance": BLITZ}
    safe = rm.defenders_needed(40, 1, mixed=False, **capital)
    yield f"a capital of {safe} is sure"
    yield f"{strategy.roll_or_blitz(40, safe, **capital).win_probability:.1%}"
    yield f"needs {rm.defenders_needed(40, 0.95, **capital)}"


def placing():
    for front, back in (1, 2), (2, 1):
        clean = rm.battle(2, front).outcomes[2, 0]
        yield rf"{clean:.3f}\cdot{P(1, back):.3f}\approx{falls(2, [front, back]):.1%}"
    lone = rm.roll(3, 1)[1, 0]
    yield from (lone, rm.roll(2, 1)[0, 1], f"{1296 * rm.roll(2, 2)[1, 1]}/1296")
    true = [0] + [rm.battle(150, d).attacker_losses.mean() for d in range(1, 31)]
    yield from (rf"\delta_{d}\approx{true[d] - true[d - 1]:.3f}" for d in (1, 2))
    yield f"{true[30] - true[29]:.3f}"
    one, two, eight = (rm.battle(30, d, balance=BLITZ).attacker_losses.mean() for d in (1, 2, 8))
    yield from (f"{added:.2f}" for added in (one, two - one, (eight - two) / 6))
    yield from (placed(30, 30, 5, balance=BLITZ), placed(20, 16, 4, balance=BLITZ))

    mixed, alone = (strategy.best_defence(30, 30, 5, balance=BLITZ, mixed=m) for m in (True, False))
    assert mixed.defenders == alone.defenders
    yield f"falls {mixed.win_probability:.1%} of the time and not {alone.win_probability:.1%}"

    positions = list(product(range(10, 31, 5), range(10, 31, 5), (3, 4, 5)))
    yield f"these {len(positions)} positions"
    yield f"$[1,3]$ with chance {falls(3, [1, 3]):.1%}, and $[2,2]$ with {falls(3, [2, 2]):.1%}"
    for n in range(2, 6):
        for a, armies in product(range(2 * n, 21), repeat=2):
            assert {*strategy.best_defence(a, armies, n).defenders[:-1]} == {2}, (a, armies, n)
    best = [strategy.best_defence(*p, balance=BLITZ, mixed=False) for p in positions]
    in_doubt = [b for b in best if 0 < b.win_probability < 1 - 1e-12]
    ones, twos = ([b for b in in_doubt if {*b.defenders[:-1]} == {each}] for each in (1, 2))
    others = [b for b in in_doubt if b not in ones + twos]
    assert min(b.win_probability for b in others) > 0.95
    yield from (f"{len(in_doubt)} of these", f"In {len(ones)} of those", f"other {len(others)}")
    yield f"only {WORDS[len(twos)]} is it"


def dividing():
    def chance(stacks, defenders, balance=None):
        return strategy.pincer(stacks, defenders, balance=balance, mixed=False).win_probability

    yield rm.roll(1, 1)[1, 0]
    yield from (f"{chance([1] * n, 1):.1%}" for n in (2, 3))
    yield from (f"{P(a, d):.1%}" for a, d in [(2, 1), (3, 1), (10, 10)])
    yield from (f"{chance([5, 5], 10, balance):.1%}" for balance in (None, BLITZ))
    yield f"{P(10, 10, balance=BLITZ):.1%}"
    yield from (
        f"{p:.1%}" for p in strategy.pincer([6, 14], 20, balance=BLITZ, mixed=False).if_first
    )
    yield f"{strategy.pincer([5, 5], 10, balance=BLITZ).win_probability:.1%}"
    yield f"{strategy.roll_or_blitz(10, 10).win_probability:.1%}"
    ranked = sorted((chance([a, 10 - a], 10), a) for a in range(1, 6))
    for word, (p, a) in ("best", ranked[-1]), ("worst", ranked[0]):
        yield f"{word} is {a} and {10 - a}, with {p:.1%}"

    @cache
    def fails(one, two, d):  # a win chance near 1 has too few digits to compare
        if d == 0 or one + two == 0:
            return int(d > 0)
        return min(
            sum(p * fails(a - i, b, d - j) for (i, j), p in rolls[min(a, 3), min(d, 2)])
            for a, b in [(one, two), (two, one)]
            if a
        )

    rolls = {
        dice: [(loss, float(p)) for loss, p in rm.roll(*dice).items()]
        for dice in product((1, 2, 3), (1, 2))
    }
    for one, two, d in product(range(3, 21), range(3, 21), range(1, 41)):
        assert d > one + two or fails(one, two, d) < fails(one + two - 1, 0, d), (one, two, d)
    assert fails(3, 3, 12) > fails(5, 0, 12)


def whole_turn():
    def chance(attackers, targets):
        plan = strategy.conquest(attackers, targets)
        assert plan.optimal
        return plan.win_probability

    best = best_legal_play({"Western Europe": 20}, TARGETS, rm.WORLD)
    assert strategy.turn({"Western Europe": 20}, TARGETS).attack[1] == "North Africa"
    yield from (f"it is {best:.1%}", f"{falls(20, LINE):.1%}", f"{falls(3, [1, 1]):.1%}")
    yield from (f"{chance(a, [1] * lone):.1%}" for a, lone in [(3, 2), (12, 5)])
    yield f"{rm.campaign(20, LINE).attackers_needed(0.9)} attackers on the path"
    yield f"{next(a for a in count(20) if chance(a, MAP) >= 0.9)} on the map"
    route = strategy.turn({"Ukraine": 8}, {"Ural": 3, "Scandinavia": 3}).route
    assert len(route) > 2  # back and forth

    rng, gaps = Random(1), []
    for i in range(40):
        board = small_board(i % 4 + 1, rng)
        plan = strategy.turn(*board)
        assert plan.optimal
        gaps.append(100 * (plan.win_probability - by_columns(*board)))
    assert min(gaps) > -1e-10
    yield f"took {len(gaps)} random"
    yield f"short by {mean(gaps):.1f} percentage points on average and {max(gaps):.1f} at worst"
    simpler = by_columns({"Western Europe": 20}, TARGETS)
    yield f"That is {100 * (best - simpler):.0f} points below"


def best_play(home, attackers, targets, move):
    """The best chance, if `move(a, d, worth)` values an attack by what each state is worth."""

    @cache
    def value(position):
        x = dict(position)

        def attack(v, t):
            def worth(a, d, dice):
                ways = [{v: a - m, t: m - 1} for m in range(min(dice, a), a + 1)]
                return max(value(tuple((x | y).items())) for y in ([{v: a, t: -d}] if d else ways))

            return move(x[v], -x[t], worth)

        attacks = [attack(v, t) for v in x for t in rm.WORLD[v] if x[v] > 0 > x.get(t, 0)]
        return max(attacks, default=float(min(x.values()) >= 0))

    return value(((home, attackers), *((name, -d) for name, d in targets.items())))


def assumptions():
    def against_the_best_defence(a, d, worth):
        return max(
            min(
                sum(p * worth(a - i, d - j, r) for (i, j), p in plain.roll(r, s).items())
                for s in range(1, min(d, 2) + 1)
            )
            for r in range(1, min(a, 3) + 1)
        )

    def to_the_end(a, d, worth):
        return sum(p * worth(*end, 3) for end, p in plain.endings(a, d).items())

    fork = {"Ural": 3, "Scandinavia": 3}
    for a in 8, 5:
        yield f"{strategy.turn({'Ukraine': a}, fork).win_probability:.2%}"
        yield f"to {best_play('Ukraine', a, fork, against_the_best_defence):.2%}"

    @cache
    def C(v, S, a):
        def attack(t):
            parts = [frozenset(x) for n in range(len(S)) for x in combinations(S - {t}, n)]
            return sum(
                p * max(C(t, x, m - 1) * C(v, S - {t} - x, e - m) for x, m in ways)
                for e, p in plain.wins(a, targets[t])
                for ways in [product(parts, range(min(e, 3), e + 1))]
            )

        return max(map(attack, S & {*rm.WORLD[v]}), default=0) if S else 1

    targets = {"Brazil": 2, "Argentina": 2, "Western Europe": 1, "Southern Europe": 1}
    yield f"$C$ gives {C('North Africa', frozenset(targets), 11):.1%}"
    yield f"wins {best_play('North Africa', 11, targets, to_the_end):.1%}"


def small_board(stacks, rng):
    """On a random patch of the map, so that every target can be reached."""
    land = [rng.choice([*rm.WORLD])]
    while len(land) < stacks + 5:
        land.append(rng.choice([x for v in land for x in rm.WORLD[v] if x not in land]))
    armies = rng.randint(10, 16)
    mine = {name: (armies + i) // stacks for i, name in enumerate(land[:stacks])}
    return mine, {name: rng.randint(1, 3) for name in land[stacks:]}


def by_columns(stacks, targets):
    with patch.object(search.Effort, "of", return_value=search.Effort(0, 16e9, megabytes=600)):
        return strategy.turn(stacks, targets).win_probability


def quoted():
    for section in holding, placing, dividing, whole_turn, assumptions:
        yield from section()
