import subprocess
import sys
from fractions import Fraction
from itertools import product

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import icepool_kills, largest_gap, rule_sets

import riskmath as rm
from riskmath._battle.kernels.backward import expected_rewards

# Höhle (2025), mhoehle.github.io/blog/2025/02/21/risk.html; a row for each number of attackers.
PUBLISHED = """
0.417 0.106 0.027 0.007 0.002 0.000 0.000 0.000 0.000 0.000
0.754 0.363 0.206 0.091 0.049 0.021 0.011 0.005 0.003 0.001
0.916 0.656 0.470 0.315 0.206 0.134 0.084 0.054 0.033 0.021
0.972 0.785 0.642 0.477 0.359 0.253 0.181 0.123 0.086 0.057
0.990 0.890 0.769 0.638 0.506 0.397 0.297 0.224 0.162 0.118
0.997 0.934 0.857 0.745 0.638 0.521 0.423 0.329 0.258 0.193
0.999 0.967 0.910 0.834 0.736 0.640 0.536 0.446 0.357 0.287
1.000 0.980 0.947 0.888 0.818 0.730 0.643 0.547 0.464 0.380
1.000 0.990 0.967 0.930 0.873 0.808 0.726 0.646 0.558 0.480
1.000 0.994 0.981 0.954 0.916 0.861 0.800 0.724 0.650 0.568
"""
armies = st.integers(0, 14)


def test_published_table():
    assert rm.win_table(10, 10)[1:, 1:].round(3).tolist() == [
        [float(cell) for cell in row.split()] for row in PUBLISHED.strip().splitlines()
    ]


def test_the_studios_true_dice_figures():
    # github.com/smgstudio/risk-dice, README. It prints the second in single precision.
    losses = rm.battle(30, 15, rules=rm.CAPITAL).attacker_losses
    assert losses[12] == pytest.approx(0.0222128001707278, abs=1e-15)
    assert rm.win_probability(300, 800, rules=rm.ZOMBIES) == pytest.approx(0.8897331, abs=2e-7)


@pytest.mark.parametrize(("a", "d", "expected"), [(0, 0, 1), (5, 0, 1), (0, 5, 0), (0, 10**7, 0)])
def test_zero_armies(a, d, expected):
    for balance in None, rm.BALANCED_BLITZ:
        result = rm.battle(a, d, balance=balance)
        assert (result.win_probability, result.outcomes) == (expected, {(a, d): 1})


@pytest.mark.parametrize(("a", "d"), [(0, 0), (4, 0), (0, 4), (1, 9), (9, 1), (2, 2)])
def test_thin_tables(a, d):
    table = rm.win_table(a, d)
    assert table.shape == (a + 1, d + 1)
    assert table[a, d] == pytest.approx(rm.win_probability(a, d), abs=1e-15)


@given(armies, armies, rule_sets(), st.integers(0, 6))
def test_exact_mass_is_one_and_floats_follow(a, d, rules, stop_at):
    exact = rm.battle(a, d, rules=rules, stop_at=stop_at, exact=True)
    rounded = rm.battle(a, d, rules=rules, stop_at=stop_at)
    assert sum(exact.outcomes.values()) == sum(exact.attacker_losses.values()) == 1
    assert isinstance(exact.win_probability, Fraction)
    assert exact.win_probability == exact.defender_losses.get(d, 0)
    assert largest_gap(exact.outcomes, rounded.outcomes) < 1e-14
    assert rounded.win_probability == pytest.approx(exact.win_probability, rel=1e-12, abs=0)


@given(armies, armies, rule_sets())
def test_the_table_agrees_with_the_battle(a, d, rules):
    expected = rm.win_probability(a, d, rules=rules, exact=True)
    assert rm.win_table(a, d, rules=rules)[a, d] == pytest.approx(expected, rel=1e-12, abs=0)


@given(rule_sets(dice=5, sides=20))
def test_more_armies_help_and_nothing_exceeds_one(rules):
    table = rm.win_table(60, 60, rules=rules)
    assert 0 <= table.min() <= table.max() <= 1
    assert np.diff(table, axis=0).min() > -1e-14
    assert np.diff(table, axis=1).max() < 1e-14
    assert max(rm.battle(60, 3, rules=rules).defender_losses.values()) <= 1


@pytest.mark.parametrize("rules", [rm.CLASSIC, rm.CAPITAL, rm.ZOMBIES])
@pytest.mark.parametrize("stop_at", [0, 3])
def test_agrees_with_icepool(rules, stop_at):
    def one_roll(a, d):
        if a <= stop_at or d == 0:
            return a, d
        r, s = min(a, rules.attacker_dice), min(d, rules.defender_dice)
        return icepool_kills(r, s, rules).map(lambda j: (a - min(r, s) + j, d - j))

    die = icepool.Die([(8, 6)]).map(one_roll, repeat=14)
    result = rm.battle(8, 6, rules=rules, stop_at=stop_at, exact=True)
    assert result.outcomes == {end: die.probability(end) for end in die}


@given(st.integers(0, 40), st.floats(0, 0.999), rule_sets(dice=3))
def test_attackers_needed_is_the_fewest(d, target, rules):
    needed = rm.attackers_needed(d, target, rules=rules)
    assert rm.win_probability(needed, d, rules=rules) >= target
    assert needed == 0 or rm.win_probability(needed - 1, d, rules=rules) < target


def test_numpy_integers_do_not_overflow():
    assert rm.battle(np.uint8(200), np.int8(100)) == rm.battle(200, 100)


@pytest.mark.parametrize("function", [rm.battle, rm.win_probability, rm.win_table])
@pytest.mark.parametrize(
    ("bad", "error"),
    [(-1, ValueError), (10**7 + 1, ValueError), (2.5, TypeError), ("3", TypeError)],
)
def test_bad_armies_are_named(function, bad, error):
    with pytest.raises(error, match="attackers must be a whole number from 0 to 10,000,000"):
        function(bad, 3)
    with pytest.raises(error, match="defenders"):
        function(3, bad)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rm.battle(10**5000, 1), "over 30 digits"),
        (lambda: rm.battle(1001, 5, exact=True), "1,000 with exact=True"),
        (lambda: rm.battle(5, 5, stop_at=-1), "stop_at"),
        (lambda: rm.battle(5, 5, rules="capital"), "rules must be a Rules"),
        (lambda: rm.battle(5, 5, balance=True), "balance must be a Balance"),
        (lambda: rm.win_table(5001, 5000), "25,000,000"),
        (lambda: rm.attackers_needed(5, 80), "probability must be from 0 to 1"),
        (lambda: rm.attackers_needed(5, float("nan")), "probability"),
        (lambda: rm.attackers_needed(5, 1), "never make a win certain"),
    ],
)
def test_refusals_name_the_cause(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_a_printed_result_counts_both_ways_and_claims_no_certainty():
    text = repr(rm.battle(200, 1))
    assert "200 attackers (201 on the territory) against 1 defender\n" in text
    assert ">99.99%" in text


def test_importing_loads_nothing_heavier_than_numpy():
    code = "import riskmath, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"scipy", "sympy", "matplotlib", "ipywidgets", "tqdm"} & set(loaded)


@pytest.mark.parametrize(
    ("a", "d", "options"),
    [
        (251, 10, {}),
        (300, 100, {}),
        (600, 5, {}),
        (9, 9, {}),
        (3, 900, {}),
        (400, 30, {"stop_at": 50}),
    ],
)
def test_the_defenders_chance_keeps_its_digits(a, d, options):
    exact = rm.battle(a, d, exact=True, **options)
    assert exact.loss_probability == 1 - exact.win_probability
    found = rm.battle(a, d, **options).loss_probability
    assert found == pytest.approx(exact.loss_probability, rel=1e-9, abs=0)


def test_a_balanced_battles_two_chances_add_up():
    for a, balance in product([5, 10, 15, 300], [rm.BALANCED_BLITZ, rm.Balance(0, 0.1, 0, 1)]):
        result = rm.battle(a, 10, balance=balance)
        assert result.win_probability + result.loss_probability == pytest.approx(1, abs=1e-14)
    assert rm.battle(15, 10, balance=rm.BALANCED_BLITZ).loss_probability == 0


def test_a_target_taken_from_another_method_is_met_by_its_own_battle():
    table = rm.win_table(20, 20)
    for a, d in product(range(1, 21), repeat=2):
        exact = rm.win_probability(a, d, exact=True)
        assert rm.attackers_needed(d, table[a, d]) == rm.attackers_needed(d, exact) == a
        assert rm.campaign(0, [d]).attackers_needed(table[a, d]) == a
    assert rm.attackers_needed(10, rm.win_probability(251, 10, exact=True)) == 251


@given(rule_sets(dice=8), st.integers(1, 9), st.booleans())
def test_a_thin_table_is_part_of_a_square_one(rules, width, tall):
    a, d = (60, width) if tall else (width, 60)
    square = rm.win_table(60, 60, rules=rules)[: a + 1, : d + 1]
    np.testing.assert_allclose(rm.win_table(a, d, rules=rules), square, rtol=1e-12)


@pytest.mark.parametrize(("a", "d"), [(9, 7), (30, 3), (3, 30)])
def test_the_backward_recursion_takes_rewards(a, d):
    rewards = expected_rewards(a, d, rm.CAPITAL, won=np.arange(a + 1), lost=-np.arange(d + 1))
    margin = rm.battle(a, d, rules=rm.CAPITAL).outcomes.map(lambda end: end[0] - end[1])
    assert rewards[a, d] == pytest.approx(margin.mean(), rel=1e-12)
