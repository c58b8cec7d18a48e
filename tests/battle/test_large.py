from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import largest_gap, rule_sets

import riskmath as rm
from riskmath import blitz, closed_form
from riskmath._battle.kernels import methods, visits
from riskmath._battle.kernels.forward import play_out
from riskmath._dice.moves import float_moves
from riskmath._dice.roll import full_roll
from riskmath_book._shared import MODES

sizes = st.one_of(st.integers(1, 9), st.integers(10, 80), st.integers(200, 500))


def assert_matches_fractions(a, d, **options):
    exact, fast = rm.battle(a, d, exact=True, **options), rm.battle(a, d, **options)
    assert largest_gap(exact.outcomes, fast.outcomes) < 1e-12
    assert fast.win_probability == pytest.approx(exact.win_probability, rel=1e-9, abs=0)


@pytest.mark.parametrize("rules", MODES.values())
@pytest.mark.parametrize("stop_at", [0, 1, 7])
def test_both_sides_of_the_switch_from_the_recursion(rules, stop_at):
    for d in 3, 50, 500:
        a = methods.MOST_STATES_BY_RECURSION // d + stop_at
        assert_matches_fractions(a, d, rules=rules, stop_at=stop_at)
        assert_matches_fractions(a + 1, d, rules=rules, stop_at=stop_at)


def test_both_sides_of_the_switch_to_the_deep_floor():
    a = rm.attackers_needed(300, methods.UPSET)
    assert_matches_fractions(a, 300)
    assert_matches_fractions(a - 1, 300)


@pytest.mark.parametrize("rules", [*MODES.values(), rm.Rules(attacker_sides=2, defender_dice=8)])
def test_every_coefficient_on_both_sides_of_the_switch_to_the_contour(rules):
    chances, row = full_roll(rules), np.array([Fraction(1)])
    for rolls in range(visits.FEWEST_ROLLS_BY_CONTOUR + 3):
        found = visits.visits(
            tuple(map(float, chances)), np.full(len(row), rolls), np.arange(len(row))
        )
        np.testing.assert_allclose(found, row.astype(float), rtol=1e-11)
        row = np.convolve(row, chances)


@settings(max_examples=80)
@given(sizes, sizes, rule_sets(dice=8, sides=30), st.one_of(st.just(0), sizes))
def test_any_rules_agree_with_the_recursion(a, d, rules, stop_at):
    slow = play_out({(a, d): 1.0}, float_moves(rules), rules, stop_at)
    fast = rm.battle(a, d, rules=rules, stop_at=stop_at)
    assert largest_gap(slow, fast.outcomes) < 1e-12
    win = sum(p for (_, left), p in slow.items() if left == 0)
    assert fast.win_probability == pytest.approx(win, rel=1e-9, abs=1e-308)


@pytest.mark.parametrize(
    ("a", "d", "rules"),
    [
        (1000, 1000, rm.CAPITAL),
        (3, 1390, rm.CLASSIC),
        (190, 2000, rm.CLASSIC),
        (1, 500, rm.CLASSIC),
    ],
)
def test_upsets_keep_their_digits(a, d, rules):
    exact = closed_form.win_probability(a, d, rules=rules)
    assert 1e-300 < exact < 1e-20
    assert rm.win_probability(a, d, rules=rules) == pytest.approx(exact, rel=1e-9, abs=0)


def test_one_die_each_is_a_negative_binomial():
    a, d = 140_000, 100_000
    ends = rm.battle(a, d, rules=rm.Rules(attacker_dice=1, defender_dice=1)).outcomes
    for left in 1, 900:
        lost = a - left
        exact = comb(d - 1 + lost, lost) * 5**d * 7**lost / 12 ** (d + lost)
        assert ends[left, 0] == pytest.approx(exact, rel=1e-11, abs=0)


def test_a_million_obeys_the_recursion_and_keeps_its_mass():
    a, d = 853_414, 1_000_000
    result = rm.battle(a, d)
    stepped = sum(p * rm.win_probability(a - i, d - j) for (i, j), p in rm.roll(3, 2).items())
    assert result.win_probability == pytest.approx(stepped, rel=1e-12)
    assert sum(result.outcomes.values()) == pytest.approx(1, abs=1e-12)


def test_lopsided_battles():
    assert rm.battle(100_000, 1).attacker_losses.mean() == pytest.approx(441 / 855)
    hopeless = rm.battle(3, 100_000)
    assert hopeless.win_probability == 0
    assert hopeless.defender_losses.mean() == pytest.approx(
        rm.battle(3, 300).defender_losses.mean()
    )


@pytest.mark.parametrize("balance", [rm.BALANCED_BLITZ, rm.Balance(0, 0.5, 0, 0.2)])
def test_balance_sees_all_that_it_needs(balance):
    expected = blitz.stages(rm.battle(260, 300, exact=True).outcomes, balance)["outcome_power"]
    assert largest_gap(expected, rm.battle(260, 300, balance=balance).outcomes) < 1e-12


def test_attackers_needed_for_a_large_battle():
    needed = rm.attackers_needed(100_000, 0.95, rules=rm.CAPITAL)
    below, above = (rm.win_probability(a, 100_000, rules=rm.CAPITAL) for a in (needed - 1, needed))
    assert below < 0.95 <= above
