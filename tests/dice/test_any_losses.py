"""Roll tables whose results cost any armies, and rules given as functions."""

import random
import re
from fractions import Fraction as F
from itertools import count, product

import numpy as np
import pytest
import sympy as sp
from latex_reader import series_value
from plain_table import Game, from_raw_dice
from scipy import stats
from support import largest_gap

import riskmath as rm
from riskmath import blitz, closed_form, markov, strategy


def compare(attack, defence, ties_cost=(1, 0)):
    pairs = [*zip(attack, defence, strict=False)]
    ties = sum(x == y for x, y in pairs)
    lost, killed = sum(x < y for x, y in pairs), sum(x > y for x, y in pairs)
    return lost + ties * ties_cost[0], killed + ties * ties_cost[1]


def free_ties(attack, defence):
    return compare(attack, defence, (0, 0))


def costly_ties(attack, defence):
    return compare(attack, defence, (1, 1))


def highest_only(attack, defence):
    return compare(attack[:1], defence[:1])


def double_six(attack, defence):
    return (0, 2) if attack[:2] == [6, 6] else compare(attack, defence)


CALLS = count()
COSTLY_TIES = rm.Rules.from_function(costly_ties)
THIRD_DIE = rm.Rules(
    defender_dice=4, rolls={(r, s): rm.roll(r, s - 1) for r in (1, 2, 3) for s in (3, 4)}
)


def random_table(seed):
    """With loops, gaps, sure results, losses to both sides, and more than a side has."""
    choose = random.Random(seed)
    losses = [*product(range(choose.choice([2, 3, 5])), range(choose.choice([2, 3, 5])))]
    table = {}
    for dice in product(range(1, choose.randint(2, 4)), range(1, choose.randint(2, 4))):
        weights = {result: choose.randint(1, 9) for result in choose.sample(losses, 3)}
        weights = dict([*weights.items()][choose.choice([0, 0, 0, 1, 2]) :])
        if weights.keys() == {(0, 0)}:
            weights[1, 1] = 1
        table[dice] = {result: F(n, sum(weights.values())) for result, n in weights.items()}
    if all(sum(result) == min(dice) for dice, row in table.items() for result in row):
        table[1, 1] = {(1, 1): F(1, 2), (0, 1): F(1, 2)}
    most = max(table)
    return Game(table), rm.Rules(attacker_dice=most[0], defender_dice=most[1], rolls=table)


@pytest.mark.parametrize(
    ("rule", "ratio", "ten", "both", "rolls", "small"),
    [
        (free_ties, F(1313, 2797), 0.8884957644, 0, 9.38614703, F(679223, 851904)),
        (costly_ties, F(341, 553), 0.8317557940, 0.0102230376, 6.76557162, F(16093159, 20155392)),
        (highest_only, F(4109, 3667), 0.3687479547, 0, 15.88952592, F(5412901435, 8707129344)),
        (double_six, F(2323, 2861), 0.6002180538, 0, 8.15428010, F(1486351, 2239488)),
        (None, F(4907, 2869), 0.2160208201, 0, 5.52533506, F(6610505, 10077696)),
    ],
)
def test_values_from_another_program(rule, ratio, ten, both, rolls, small):
    rules = rm.Rules.from_function(rule) if rule else THIRD_DIE
    fought = rm.battle(10, 10, rules=rules)
    assert rm.break_even(rules) == ratio
    assert fought.win_probability == pytest.approx(ten, abs=1e-10)
    assert fought.outcomes.get((0, 0), 0) == pytest.approx(both, abs=1e-10)
    assert markov.chain(10, 10, rules=rules).rolls()[0] == pytest.approx(rolls, abs=1e-8)
    assert closed_form.win_probability(3, 2, rules=rules) == small
    assert series_value(closed_form.latex(rules=rules), 10, 10) == pytest.approx(ten, abs=1e-10)


def test_a_classroom_exercise():
    rules = rm.Rules.from_function(free_ties, attacker_dice=2, defender_dice=1)
    chain = markov.chain(2, 2, rules=rules)
    assert (chain.win_probability, chain.rolls()[0]) == (F(1723, 2592), F(613, 216))
    assert chain.Q[-1, -1] == F(1, 6)


def test_a_function_takes_the_other_fields():
    fields = {"attacker_dice": 2, "defender_dice": 3, "attacker_sides": 8, "defender_sides": 4}
    rules = rm.Rules.from_function(double_six, **fields)
    assert rules.rolls == from_raw_dice(double_six, (2, 3), (8, 4))
    knight = {"attacker_modifier": rm.Modifier.of("knight"), "defender_dice": 3}
    as_usual = rm.Rules.from_function(compare, **knight)
    assert rm.break_even(as_usual) == rm.break_even(rm.Rules(**knight))
    assert rm.campaign(9, [2, 3], rules=as_usual).win_probability == pytest.approx(
        rm.campaign(9, [2, 3], rules=rm.Rules(**knight)).win_probability
    )
    assert rm.break_even(rules=rm.CAPITAL) == F(4907, 2869)


def test_a_rule_may_be_written_in_any_ordinary_way():
    ways = [
        lambda attack, defence: (attack[0] <= defence[0], attack[0] > defence[0]),
        lambda attack, defence: [1, 0] if max(attack) <= max(defence) else [0, 1.0],
        lambda attack, defence: np.array([1, 0]) + np.array([-1, 1]) * (attack[0] > defence[0]),
        lambda attack, defence: (np.greater_equal(defence[0], attack[0]), attack[0] > defence[0]),
    ]
    assert {*map(rm.Rules.from_function, [*ways, highest_only])} == {
        rm.Rules(rolls=from_raw_dice(highest_only))
    }
    with_a_tuple = rm.Rules.from_function(lambda x, y: (0, 2) if x[:2] == (6, 6) else compare(x, y))
    assert with_a_tuple == rm.Rules.from_function(double_six)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (lambda x, y: int(x[0] > y[0]), "rule(attack=(6,), defence=(6,)) returned 0: it must"),
        (
            lambda x, y: (0, 1) if x[0] >= y[0] else None,
            "(attack=(5,), defence=(6,)) returned None",
        ),
        (lambda x, y: (1 - len(x), 1), "(attack=(6, 6), defence=(6,)) returned (-1, 1): each loss"),
        (lambda x, y: (0.5, 0.5), "returned (0.5, 0.5): each loss must be a whole number"),
        (lambda x, y: (0, float("inf")), "from 0 to 1,000"),
        (lambda x, y: (1, x[1] > y[1]), "defence=(6,)) failed with IndexError('tuple index out"),
        (lambda x, y: (len(y) - 1, 0), "so does every throw of 1 attack die against 1: a battle"),
        (lambda x, y: (1, next(CALLS)), "the hands alone must"),
        (lambda x: (1, 0), "failed with TypeError"),
        ("highest", "function must take two hands, not be 'highest'"),
    ],
)
def test_a_bad_function_is_told_its_hands(rule, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        rm.Rules.from_function(rule)


@pytest.mark.parametrize("seed", range(60))
def test_every_view_of_a_battle(seed):
    game, rules = random_table(seed)
    choose = random.Random(seed)
    A, D, stop_at = choose.randint(1, 8), choose.randint(1, 8), choose.randint(0, 4)
    exact = rm.battle(A, D, rules=rules, exact=True, stop_at=stop_at)
    rounded = rm.battle(A, D, rules=rules, stop_at=stop_at)
    assert exact.outcomes == game.endings(A, D, stop_at)
    assert largest_gap(rounded.outcomes, exact.outcomes) < 1e-14
    assert exact.win_probability == game.win(A, D, stop_at)
    chances = rounded.win_probability, 1 - rounded.loss_probability
    assert chances == pytest.approx([exact.win_probability] * 2, abs=1e-14)
    printed = re.search(r"wins +(\S+)", repr(rounded))[1]
    assert (printed == "100%", printed == "0%") == tuple(exact.win_probability == n for n in (1, 0))
    assert ("both sides fall" in repr(rounded)) == ((0, 0) in exact.outcomes)
    bars = rm.plot.endings(rounded).layers
    assert (sum(bars[1].y), sum(sum(each.y) for each in bars)) == pytest.approx((chances[0], 1))
    for ending in product(range(A + 1), range(D + 1)):
        if ending in exact.outcomes:
            assert rounded.luck(*ending).or_worse >= rounded.outcomes[ending] - 1e-14
        else:
            with pytest.raises(ValueError, match="does not end"):
                rounded.luck(*ending)

    a, d = np.indices((9, 9))
    wins = np.vectorize(game.win, otypes=[object])(a, d)
    table = rm.win_table(8, 8, rules=rules)
    assert table == pytest.approx(wins.astype(float), abs=1e-14)
    assert ((table == 1) == (wins == 1)).all()
    assert all(closed_form.win_probability(*x, rules=rules) == p for x, p in np.ndenumerate(wins))
    stops = np.vectorize(game.win, otypes=[float])(a, d, a % 5)
    assert rm.win_probability(a, d, rules=rules, stop_at=a % 5) == pytest.approx(stops, abs=1e-14)

    chain, sparse = (markov.chain(A, D, rules=rules, exact=flag) for flag in (True, False))
    assert {end: p for end, p in zip(chain.absorbing, chain.B[0], strict=True) if p} == (
        game.endings(A, D)
    )
    assert (chain.win_probability, chain.rolls()[0]) == (wins[A, D], game.rolls(A, D))
    for name in "Q", "R", "N", "B", "transitions":
        assert sparse.dense(name) == pytest.approx(chain.dense(name), abs=1e-13)
    assert sparse.visits() == pytest.approx(chain.dense("N")[0])
    assert repr(sparse).split()[-3:] == repr(chain).split()[-3:]


@pytest.mark.parametrize("seed", range(25))
def test_the_formulas(seed):
    game, rules = random_table(seed)
    tex = closed_form.latex(rules=rules)
    for battle in game.most, (5, 4), (7, 8):
        assert series_value(tex, *battle) == game.win(*battle)
    x, y = sp.symbols("x y")
    above, below = (
        sp.Poly(f, x, y) for f in sp.fraction(closed_form.generating_function(rules=rules))
    )
    size = 14
    table = sp.Poly({state: game.win(*state) for state in product(range(size), repeat=2)}, x, y)
    assert all(max(powers) >= size for powers in (table * below - above).monoms())


@pytest.mark.parametrize("seed", range(15))
def test_larger_battles_by_every_method(seed):
    _, rules = random_table(seed)
    exact = rm.battle(60, 55, rules=rules, exact=True, stop_at=seed % 6)
    fast = rm.battle(60, 55, rules=rules, stop_at=seed % 6)
    assert dict(fast.outcomes) == pytest.approx(dict(exact.outcomes), rel=1e-10, abs=0)
    whole = rm.win_probability(60, 55, rules=rules, exact=True)
    assert closed_form.win_probability(60, 55, rules=rules) == whole
    a, d = [600, 3, 700, 520], [590, 800, 2, 600]
    table = rm.win_table(700, 800, rules=rules)[a, d]
    alone = [rm.win_probability(*battle, rules=rules) for battle in zip(a, d, strict=True)]
    assert alone == pytest.approx(table, rel=1e-9, abs=1e-300)
    assert rm.win_probability(a, d, rules=rules) == pytest.approx(table, rel=1e-9, abs=1e-300)


@pytest.mark.parametrize("seed", range(15))
def test_the_armies_needed_and_the_simulation(seed):
    game, rules = random_table(seed)
    wanted = 0.987 * game.win(9, 6)
    assert rm.attackers_needed(6, wanted, rules=rules) == min(
        a for a in range(10) if game.win(a, 6) >= wanted
    )
    wanted = 0.987 * (1 - game.win(9, 6))
    assert rm.defenders_needed(9, wanted, rules=rules) == min(
        d for d in range(7) if 1 - game.win(9, d) >= wanted
    )
    endings = game.endings(9, 6)
    simulated = rm.simulate(9, 6, rules=rules, rng=seed)
    assert largest_gap(simulated.outcomes, endings) < 0.025  # five standard errors
    assert simulated.win_probability == pytest.approx(game.win(9, 6), abs=0.025)
    assert set(simulated.outcomes) <= set(endings)
    drawn = zip(*rm.sample_battles([9] * 200, 6, rules=rules, rng=seed), strict=True)
    assert set(drawn) <= set(endings)


def test_two_thousand_a_side():
    """With one die each and free ties, the first to win 2,000 even rolls wins the battle."""
    rules = rm.Rules.from_function(free_ties, attacker_dice=1, defender_dice=1)
    assert rm.win_probability(2100, 2000, rules=rules) == pytest.approx(
        stats.nbinom.cdf(2099, 2000, 0.5), rel=1e-10
    )
    assert rm.attackers_needed(2000, 0.9, rules=rules) == stats.nbinom.ppf(0.9, 2000, 0.5) + 1
    left = rm.sample_battles([2100] * 2000, 2000, rules=rules, rng=1)[0]
    assert (left > 0).mean() == pytest.approx(stats.nbinom.cdf(2099, 2000, 0.5), abs=0.03)


def test_a_result_shows_that_both_may_fall():
    for result in rm.battle, rm.simulate, markov.chain:
        assert "both sides fall" in repr(result(1, 1, rules=COSTLY_TIES))
    assert re.search("both sides fall +1.02%", repr(rm.battle(10, 10, rules=COSTLY_TIES)))
    wipe_out = rm.Rules(rolls={(3, 2): {(1000, 1000): 0.5, (0, 1000): 0.5}})
    assert rm.battle(900, 700, rules=wipe_out).outcomes == {(900, 0): 0.5, (0, 0): 0.5}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda r: rm.campaign(5, [2], rules=r), "campaign needs"),
        (lambda r: rm.battle(5, 2, rules=r, balance=rm.BALANCED_BLITZ), "a balance needs"),
        (lambda r: rm.win_table(5, 2, rules=r, balance=rm.BALANCED_BLITZ), "a balance needs"),
        (lambda r: strategy.roll_or_blitz(5, 2, rules=r), "roll_or_blitz needs"),
        (lambda r: strategy.best_dice(5, 2, rules=r), "best_dice needs"),
        (lambda r: strategy.pincer([5, 2], 2, rules=r), "pincer needs"),
        (lambda r: strategy.best_defence(5, 4, 2, rules=r), "best_defence needs"),
        (lambda r: strategy.turn({"Siam": 3}, {"India": rm.Territory(1, rules=r)}), "for turn"),
        (
            lambda r: closed_form.formula(rules=r),
            "1 v 1 can cost the attacker 1 and the defender 1",
        ),
        (lambda r: blitz.stages(rm.battle(3, 3, rules=r).outcomes), "no place for (0, 0)"),
        (lambda r: rm.battle(10**6, 10**6, rules=r), "1,000,000 against 1,000,000 would take"),
        (lambda r: rm.win_table(10**7, 1, rules=r), "10,000,000 against 1 would take"),
        (lambda r: rm.win_probability([10**6], 10**6, rules=r), "these battles would take"),
        (lambda r: rm.attackers_needed(5, 1, rules=r), "never make a win certain"),
        (lambda r: closed_form.win_probability(1001, 1, rules=r), "to 1,000 for the closed form"),
        (lambda r: rm.roll(3, 3, rules=r), "no roll of 3 v 3"),
        (lambda r: rm.Rules.from_function(compare, ties="attacker"), "ties cannot be given"),
        (lambda r: rm.Rules.from_function(compare, attacker_sides=100), "pairs of hands"),
        (lambda r: rm.break_even(rm.Rules.from_function(lambda *_: (1, 0))), "never kills"),
        (lambda r: closed_form.latex(rules=rm.Rules(rolls={(1, 1): {(0, 99): 1}})), "at most 20"),
    ],
)
def test_the_rest_is_refused_by_name(call, message):
    with pytest.raises((TypeError, ValueError), match=re.escape(message)):
        call(COSTLY_TIES)
