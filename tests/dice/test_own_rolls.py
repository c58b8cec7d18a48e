"""A reader's own roll table, through every part of the library."""

import copy
import pickle
import re
from collections import Counter
from dataclasses import asdict, replace
from fractions import Fraction as F
from itertools import permutations, product
from math import comb

import numpy as np
import plain
import pytest
import sympy as sp
from hypothesis import example, given, settings
from hypothesis import strategies as st
from latex_reader import latex_value
from plain_turn import best_legal_play
from scipy import stats
from support import largest_gap

import riskmath as rm
from riskmath import closed_form, markov, strategy
from riskmath._battle.kernels.large import LargeEndings
from riskmath._battle.kernels.visits import visits

BB = rm.BALANCED_BLITZ


def game(own, most=(3, 2)):
    """For the plain recursions. ``own`` gives the weights of 0, 1, ... kills."""
    rows = tuple((dice, tuple(F(n, sum(row)) for n in row)) for dice, row in own.items())
    return plain.Game(*map(plain.Side, most), own=rows)


def rules_of(game):
    rolls = {dice: plain.roll(*dice, game) for dice, _ in game.own}
    return rm.Rules(attacker_dice=game.attack.dice, defender_dice=game.defence.dice, rolls=rolls)


ALL_OR_NOTHING = game({(3, 2): (9, 0, 1)})


@st.composite
def games(draw, dice=3):
    """With gaps, sure results, and rolls that favour the side with fewer dice."""
    most = draw(st.integers(1, dice)), draw(st.integers(1, dice))
    weights = st.sampled_from([0, 0, 1, 2, 9])
    own = {
        pair: draw(st.lists(weights, min_size=min(pair) + 1, max_size=min(pair) + 1).filter(any))
        for pair in product(range(1, most[0] + 1), range(1, most[1] + 1))
        if pair == most or draw(st.integers(0, 2))
    }
    return game(own, most)


def test_values_from_another_program():
    chances = {(2, 0): 0.1227, (1, 1): 0.6742, (0, 2): 0.2031}
    rules = rm.Rules(rolls={(3, 2): chances})
    assert rm.win_probability(12, 8, rules=rules) == pytest.approx(0.9253773434, abs=1e-10)
    assert rm.roll(3, 2, rules=rules)[1, 1] == F(6742, 10000)
    assert rm.roll(2, 2, rules=rules) == rm.roll(2, 2)
    rules = rules_of(ALL_OR_NOTHING)
    assert rm.win_probability([2, 3], 3, rules=rules).round(6).tolist() == [0.206066, 0.115951]
    assert rm.attackers_needed(3, 0.2, rules=rules) == 2


def tied_pairs_again(attack, defence):
    """A pair that is rolled until it differs is a fair coin."""
    wins = sum(x > y for x, y in zip(attack, defence, strict=False))
    ties = sum(x == y for x, y in zip(attack, defence, strict=False))
    return {wins + more: F(comb(ties, more), 2**ties) for more in range(ties + 1)}


def chosen_pairs(attack, defence):
    orders = permutations(attack)
    return {max(sum(x > y for x, y in zip(dice, defence, strict=False)) for dice in orders): 1}


@pytest.mark.parametrize(
    ("rule", "all_kill", "chance"),
    [
        (tied_pairs_again, F(15031, 31104), 0.8359820418),
        (chosen_pairs, F(1445, 3888), 0.7842275553),
    ],
)
def test_house_rules_from_another_program(rule, all_kill, chance):
    rolls = {dice: Counter() for dice in product((1, 2, 3), (1, 2))}
    for (r, s), results in rolls.items():
        for throw in product(range(6), repeat=r + s):
            for kills, p in rule(sorted(throw[:r])[::-1], sorted(throw[r:])[::-1]).items():
                results[min(r, s) - kills, kills] += F(p, 6 ** (r + s))
    rules = rm.Rules(rolls=rolls)
    assert rm.roll(3, 2, rules=rules)[0, 2] == all_kill
    assert rm.win_probability(10, 10, rules=rules) == pytest.approx(chance, abs=1e-10)


def test_the_dices_own_table_changes_nothing():
    rules = rm.Rules(rolls={dice: rm.roll(*dice) for dice in product((1, 2, 3), (1, 2))})
    assert rm.win_probability(9, 8, rules=rules, exact=True) == rm.win_probability(9, 8, exact=True)
    assert rm.attackers_needed(10**6, 0.9, rules=rules) == rm.attackers_needed(10**6, 0.9)
    assert rm.defenders_needed(10**6, 0.9, rules=rules) == rm.defenders_needed(10**6, 0.9)
    assert closed_form.latex(rules=rules) == closed_form.latex()


def test_it_is_a_value_like_any_rules():
    given = {(1, 1): {(0, 1): 1 / 3, (1, 0): 1 - 1 / 3}}
    rules = rm.Rules(rolls=given)
    given[1, 1][0, 1] = 1
    rules.rolls[1, 1][0, 1] = 1
    assert float(rm.win_probability(1, 1, rules=rules)) == pytest.approx(1 / 3)
    copies = pickle.loads(pickle.dumps(rules)), copy.deepcopy(rules), rm.Rules(**asdict(rules))
    typed = eval(repr(rules), {"Rules": rm.Rules, "Fraction": F})
    assert {*copies, typed, replace(rules)} == {rules}
    assert "own roll table for 1 v 1" in repr(rm.battle(3, 3, rules=rules))
    assert rm.Rules(rolls={}) == rm.CLASSIC


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        ({(3, 2): {(0, 2): F(1, 2), (1, 1): F(1, 3)}}, "rolls[(3, 2)] add up to 5/6, not 1"),
        ({(1, 1): {(0, 1): 0.333, (1, 0): 0.666}}, "rolls[(1, 1)] add up to 0.999, not 1"),
        ({(3, 2): {(0, 0): 1, (1, 1): 0}}, "rolls[(3, 2)] costs nobody anything"),
        ({(3, 2): {(0, 1001): 1}}, "a whole number from 0 to 1,000, not 1001"),
        ({(3, 2): {(0, 2): 1.5, (1, 1): -0.5}}, "rolls[(3, 2)][(0, 2)] must be from 0 to 1"),
        ({(3, 2): {(0, 2): float("nan")}}, "rolls[(3, 2)][(0, 2)] must be a finite number"),
        ({(3, 2): {(3, -1): 1}}, "(3, -1), a key of rolls[(3, 2)]"),
        ({(3, 3): {(0, 3): 1}}, "rolls[(3, 3)] would never be used"),
        ({(3, 2): [0.2, 0.3, 0.5]}, "rolls[(3, 2)] must map"),
        ({(0, 2): 0.5, (1, 1): 0.5}, "(0, 2), a key of rolls"),
        ({"3v2": {}}, "must be a pair (attack dice, defence dice), not '3v2'"),
        ([1], "rolls must map pairs"),
        ({(1, 1): {(0, 1): F(1, 10**99), (1, 0): 1 - F(1, 10**99)}}, "at most 60 digits"),
    ],
)
def test_an_error_names_the_entry(rolls, message):
    with pytest.raises((ValueError, TypeError), match=re.escape(message)):
        rm.Rules(rolls=rolls)


def test_floats_and_awkward_fractions_are_quick_and_exact():
    p = F(1, 2**61 - 1)
    rules = rm.Rules(rolls={(1, 1): {(0, 1): p, (1, 0): 1 - p}})
    assert rm.win_probability(1, 1, rules=rules, exact=True) == p
    shares = np.random.default_rng(1).dirichlet([1, 1, 1])
    rules = rm.Rules(rolls={(3, 2): {(2 - j, j): p for j, p in enumerate(shares)}})
    assert sum(rm.battle(9, 9, rules=rules, exact=True).outcomes.values()) == 1
    half = sp.Rational(1, 2)
    assert rm.Rules(rolls={(1, 1): {(0, 1): half, (1, 0): half}}).rolls[1, 1][0, 1] == F(1, 2)


@given(games(4), st.integers(1, 9), st.integers(1, 9), st.integers(0, 3))
def test_every_view_of_a_battle(game, a, d, stop_at):
    rules = rules_of(game)
    exact = rm.battle(a, d, rules=rules, exact=True)
    assert largest_gap(exact.outcomes, plain.endings(a, d, game)) < 1e-12
    assert closed_form.win_probability(a, d, rules=rules) == exact.win_probability
    assert markov.chain(a, d, rules=rules).win_probability == exact.win_probability
    stopped = rm.win_probability(a, d, rules=rules, stop_at=stop_at)
    assert stopped == pytest.approx(plain.win(a, d, game, stop_at), abs=1e-12)

    is_sure = exact.win_probability == 1
    assert (rm.win_table(a, d, rules=rules)[a, d] == 1) == is_sure
    printed = re.search(r"wins +(\S+)", repr(rm.battle(a, d, rules=rules)))[1]
    assert (printed == "100%", printed == "0%") == (is_sure, exact.win_probability == 0)
    for ending in [*((n, 0) for n in range(1, a + 1)), *((0, n) for n in range(1, d + 1))]:
        if ending not in exact.outcomes:
            with pytest.raises(ValueError, match="does not end"):
                exact.luck(*ending)
    assert exact.luck(*next(iter(exact.outcomes))).or_worse == 1


@given(games(4), st.integers(30, 70), st.integers(30, 70))
@example(ALL_OR_NOTHING, 70, 30)
def test_the_fast_method_has_the_exact_endings(game, a, d):
    rules = rules_of(game)
    exact = rm.battle(a, d, rules=rules, exact=True).outcomes
    fast = LargeEndings(a, d, rules, 0, 1e-320).by_state()
    assert {end: p for end, p in fast.items() if p} == pytest.approx(dict(exact), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    "chances",
    [(0.9, 0, 0.1), (0.5, 0, 0.25, 0.25), (0.5, 0, 0.25, 0, 0, 0.25), (0.5, 1e-4, 0.5 - 1e-4)],
)
def test_kills_in_many_rolls_with_gaps(chances):
    row = np.ones(1)
    for _ in range(300):
        row = np.convolve(row, chances)
    found = visits(chances, np.full(len(row), 300), np.arange(len(row)))
    assert found == pytest.approx(row, rel=1e-9, abs=0)


def test_a_huge_battle_with_a_gap():
    # Here each roll removes two from one side, so the sides' pairs of armies race.
    rules = rules_of(ALL_OR_NOTHING)
    race = stats.nbinom.cdf(4_500_000, 500_000, 0.1)
    assert rm.win_probability(9_000_000, 1_000_000, rules=rules) == pytest.approx(race, abs=1e-3)
    table = rm.win_table(5400, 601, rules=rules)
    chances = rm.win_probability([5399, 5400], [600, 601], rules=rules)
    assert chances == pytest.approx([table[5399, 600], table[5400, 601]], abs=1e-12)


@given(
    games(), st.integers(1, 25), st.lists(st.integers(1, 4), min_size=1, max_size=3), st.booleans()
)
def test_paths(game, a, path, balanced):
    options = {"rules": rules_of(game), "balance": BB if balanced else None}
    legs = tuple((d, game._replace(balanced=balanced)) for d in path)
    found = rm.campaign(a, path, **options)
    chance = plain.path(a, legs)
    assert found.win_probability == pytest.approx(chance, abs=1e-9)
    if not balanced:
        assert repr(found).endswith(" 0%") == (chance == 0)
    if chance > 1e-3:
        wanted = chance * 0.987
        assert found.attackers_needed(wanted) == plain.fewest(lambda n: plain.path(n, legs), wanted)


@given(games(), st.integers(1, 12), st.integers(1, 12), st.booleans())
@example(ALL_OR_NOTHING, 2, 3, False)
def test_the_fewest_are_found_even_where_more_can_hurt(game, a, d, balanced):
    options = {"rules": rules_of(game), "balance": BB if balanced else None}
    game = game._replace(balanced=balanced)
    chance = plain.win(a, d, game)
    if chance > 1e-3:
        fewest = plain.fewest(lambda n: plain.win(n, d, game), 0.987 * chance)
        assert rm.attackers_needed(d, 0.987 * chance, **options) == fewest
    if chance < 0.999:
        wanted = 0.987 * (1 - chance)
        fewest = plain.fewest(lambda n: 1 - plain.win(a, n, game), wanted)
        assert rm.defenders_needed(a, wanted, mixed=False, **options) == fewest


@settings(max_examples=30)
@given(games(), st.integers(1, 6), st.integers(1, 5), st.booleans())
def test_decisions(game, a, d, balanced):
    rules = rules_of(game)
    balance = BB if balanced else None
    game = game._replace(balanced=balanced)

    def same(plan, chance):
        assert plan.win_probability == pytest.approx(chance, abs=1e-9)

    same(strategy.roll_or_blitz(a, d, rules=rules), plain.mix(a, d, game))
    same(strategy.pincer([a, 3], d, rules=rules, balance=balance), plain.pincer(a, 3, d, game))
    falls = plain.mixed_path if balanced else plain.path
    defence = strategy.best_defence(a, d + 2, 2, rules=rules, balance=balance)
    same(defence, plain.best_defence(a, d + 2, [game] * 2, falls))

    stacks = {"Siam": a, "India": 2}
    enemies = {"China": d, "Indonesia": 1, "Mongolia": 2}
    targets = {name: rm.Territory(n, rules=rules) for name, n in enemies.items()}
    games = dict.fromkeys(enemies, game)
    plan = strategy.turn(stacks, targets, reinforcements=1, balance=balance)
    same(plan, best_legal_play(stacks, enemies, rm.WORLD, games, reinforcements=1))


def test_the_best_dice_are_fewer_where_more_hurt():
    choice = strategy.best_dice(3, 3, rules=rules_of(ALL_OR_NOTHING))
    assert choice.attacker_dice == 2


@settings(max_examples=6)
@given(games())
@example(ALL_OR_NOTHING)
@example(game({(3, 2): (1, 0, 0), (3, 1): (0, 1), (1, 2): (1, 0), (2, 2): (1, 1, 0)}))
def test_the_closed_form(game):
    rules = rules_of(game)
    formula = closed_form.formula(rules=rules)
    armies = sp.symbols("A D", integer=True)
    in_floats = sp.lambdify(armies, formula, "math")
    for battle in product(range(9), repeat=2):
        assert in_floats(*battle) == pytest.approx(plain.win(*battle, game), abs=1e-12)
    exact = rm.win_probability(7, 6, rules=rules, exact=True)
    assert formula.subs(dict(zip(armies, (7, 6), strict=True))) == exact
    assert latex_value(rules, 7, 6) == exact


@settings(max_examples=8)
@given(games())
def test_simulation_and_sampling(game):
    rules = rules_of(game)
    chance = plain.win(7, 6, game)
    low, high = rm.simulate(7, 6, rules=rules, rng=1).interval(1 - 1e-6)
    assert low - 1e-12 <= chance <= high + 1e-12
    left = zip(*rm.sample_battles([7] * 200, 6, rules=rules, rng=1), strict=True)
    assert set(left) <= set(plain.endings(7, 6, game))


def test_what_needs_dice_refuses_by_name():
    rules = rules_of(ALL_OR_NOTHING)
    with pytest.raises(ValueError, match="defender_sees_roll needs the dice"):
        strategy.best_dice(5, 5, rules=rules, defender_sees_roll=True)
    with pytest.raises(ValueError, match="more attackers can hurt"):
        rm.attackers_needed(10**6, 0.5, rules=rules)
    sure = rules_of(game({(3, 2): (0, 1, 0)}))
    with pytest.raises(ValueError, match="certain result needs dice"):
        rm.attackers_needed(5, 1, rules=sure)
