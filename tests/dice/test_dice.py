import numpy as np
import pytest
from hypothesis import given
from support import icepool_kills, rule_sets

import riskmath as rm
from riskmath._base.cache import STORE
from riskmath._dice import hands, roll

# Rolls in which the defender loses 0, 1, ... armies. Most are printed as fractions in
# github.com/JackHanke/risk, writeup/risk.tex.
COUNTS = {
    (1, 1): [21, 15],
    (2, 1): [91, 125],
    (3, 1): [441, 855],
    (1, 2): [161, 55],
    (2, 2): [581, 420, 295],
    (3, 2): [2275, 2611, 2890],
    (3, 3): [17871, 12348, 10017, 6420],
}


@pytest.mark.parametrize(("dice", "counts"), COUNTS.items())
def test_classic_counts(dice, counts):
    found = {lost: p * 6 ** sum(dice) for (_, lost), p in rm.roll(*dice).items()}
    assert found == dict(enumerate(counts))


@given(rule_sets(dice=4, sides=5))
def test_agrees_with_icepool(rules):
    r, s = rules.attacker_dice, rules.defender_dice
    die = icepool_kills(r, s, rules)
    assert rm.roll(r, s, rules=rules) == {(min(r, s) - j, j): die.probability(j) for j in die}


def test_the_largest_roll_has_mass_one():
    rules = rm.Rules(attacker_sides=100, defender_sides=100)
    assert sum(rm.roll(8, 8, rules=rules).values()) == 1


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("attacker_dice", 0, ValueError),
        ("defender_dice", 9, ValueError),
        ("attacker_sides", 1, ValueError),
        ("defender_sides", 6.0, TypeError),
        ("attacker_dice", True, TypeError),
        ("ties", "nobody", ValueError),
    ],
)
def test_impossible_rules_are_named(name, value, error):
    with pytest.raises(error, match=f"{name} must be"):
        rm.Rules(**{name: value})


def test_rules_are_frozen_values():
    assert rm.Rules(defender_dice=np.int8(3)) == rm.CAPITAL
    with pytest.raises(AttributeError):
        rm.CLASSIC.ties = "attacker"
    with pytest.raises(TypeError):
        rm.Rules(3, 2)


def test_one_comparison_serves_the_table_the_simulation_and_the_choice_of_dice(monkeypatch):
    def answers(rules):
        return (
            rm.roll(3, 2, rules=rules),
            rm.simulate(6, 6, rules=rules, rng=1).outcomes,
            rm.strategy.best_dice(6, 6, rules=rules, defender_sees_roll=True).win_probability,
        )

    def forget():
        for table in STORE, roll._results, roll.float_steps:
            table.cache_clear()

    expected = answers(rm.ZOMBIES)
    monkeypatch.setattr(hands, "beats", lambda attack, defence, _ties: attack >= defence)
    forget()
    try:
        assert answers(rm.CLASSIC) == expected
    finally:
        forget()
