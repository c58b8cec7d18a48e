from collections import Counter
from dataclasses import asdict, fields, replace
from fractions import Fraction
from itertools import product

import icepool
import numpy as np
import pytest
import sympy as sp
from hypothesis import example, given, settings
from hypothesis import strategies as st
from latex_reader import latex_value
from scipy import stats
from support import largest_gap

import riskmath as rm
from riskmath import closed_form, markov, strategy
from riskmath._battle.kernels.forward import play_out
from riskmath._dice.moves import float_moves

BB = rm.BALANCED_BLITZ
modifiers = st.builds(
    rm.Modifier,
    sides=st.lists(st.integers(2, 5), max_size=3),
    extra_dice=st.integers(0, 1),
    reroll_ones=st.integers(0, 2),
    bonus=st.lists(st.integers(-4, 4), max_size=3),
    clamp=st.booleans(),
)
# Small dice and large bonuses, so that many of these make some results impossible.
modified = st.builds(
    rm.Rules,
    attacker_dice=st.integers(1, 3),
    defender_dice=st.integers(1, 3),
    attacker_sides=st.integers(2, 4),
    defender_sides=st.integers(2, 4),
    ties=st.sampled_from(["defender", "attacker"]),
    attacker_modifier=modifiers,
    defender_modifier=modifiers,
)


def with_bonus(attack=(), defence=(), **more):
    attack, defence = rm.Modifier(bonus=attack), rm.Modifier(bonus=defence)
    return rm.Rules(attacker_modifier=attack, defender_modifier=defence, **more)


UNBEATABLE, UNSTOPPABLE = with_bonus(defence=(6, 6)), with_bonus(attack=(6, 6, 6))
ONE_EACH, ONE_SURE_KILL = with_bonus((20,), (6, 6)), with_bonus(attack=(6,))
NO_SECOND_KILL = with_bonus(defence=(6,), defender_dice=3)
LOPSIDED = [UNBEATABLE, UNSTOPPABLE, ONE_EACH, ONE_SURE_KILL, NO_SECOND_KILL]


def finish(throw, n, faces, modifier):
    kept = sorted(throw, reverse=True)[:n]
    kept = [die + bonus for die, bonus in zip(kept, [*modifier.bonus, 0, 0, 0], strict=False)]
    kept = [min(max(die, 1), max(faces)) if modifier.clamp else die for die in kept]
    return tuple(sorted(kept, reverse=True))


def faces_thrown(n, usual, modifier):
    return [
        modifier.sides[i] if i < len(modifier.sides) else usual
        for i in range(n + modifier.extra_dice)
    ]


def brute_force_hands(n, usual, modifier):
    faces, hands = faces_thrown(n, usual, modifier), Counter()
    for first in product(*(range(1, f + 1) for f in faces)):
        again = [i for i, die in enumerate(first) if die == 1][: modifier.reroll_ones]
        options = [range(1, f + 1) if i in again else [first[i]] for i, f in enumerate(faces)]
        for final in (throws := list(product(*options))):
            hands[finish(final, n, faces, modifier)] += Fraction(
                1, len(throws) * int(np.prod(faces))
            )
    return hands


def icepool_hands(n, usual, modifier):
    faces = faces_thrown(n, usual, modifier)

    def rerolled(*first):
        again = [i for i, die in enumerate(first) if die == 1][: modifier.reroll_ones]
        dice = [icepool.d(faces[i]) if i in again else die for i, die in enumerate(first)]
        return icepool.map(lambda *final: finish(final, n, faces, modifier), *dice, star=False)

    die = icepool.map(rerolled, *map(icepool.d, faces), star=False)
    return {hand: die.probability(hand) for hand in die}


@pytest.mark.parametrize("hands", [brute_force_hands, icepool_hands])
@settings(max_examples=40)
@given(modified)
def test_a_roll_agrees_with_independent_counts(hands, rules):
    r, s, expected = rules.attacker_dice, rules.defender_dice, Counter()
    attack = hands(r, rules.attacker_sides, rules.attacker_modifier)
    defence = hands(s, rules.defender_sides, rules.defender_modifier)
    for (x, p), (y, q) in product(attack.items(), defence.items()):
        kills = sum(u + (rules.ties == "attacker") > v for u, v in zip(x, y, strict=False))
        expected[min(r, s) - kills, kills] += p * q
    assert rm.roll(r, s, rules=rules) == expected


# The first four rows' counts: "Risk Legacy: Odds with Various Modifiers", and
# boardgames.stackexchange.com/q/5840. The appendix on published figures says how they were read.
@pytest.mark.parametrize(
    ("side", "piece", "counts", "even"),
    [
        ("defender", "bunker", [2740, 3176, 1860], 0.2667770129),
        ("defender", "fortification", [3870, 2436, 1470], 0.0945130325),
        ("defender", "ammo shortage", [1595, 2061, 4120], 0.8633452273),
        ("defender", "extra die", [22218, 13671, 10767], 0.1454256936),
        *(
            ("attacker", p, [1429, 2377, 3970], 0.8750970035)
            for p in ("leader", "hero", "knight", "bomber")
        ),
        *(
            ("attacker", p, [2275, 3213, 4880], 0.8051834233)
            for p in ("commander", "capital ship", "siege engine")
        ),
        ("attacker", "fighter", [11117, 15724, 19815], 0.7266337909),
    ],
)
def test_the_pieces(side, piece, counts, even):
    rules = rm.Rules(**{f"{side}_modifier": rm.Modifier.of(piece)})
    assert [rm.roll(3, 2, rules=rules)[2 - j, j] * sum(counts) for j in range(3)] == counts
    assert rm.win_probability(10, 10, rules=rules) == pytest.approx(even, abs=1e-10)


def test_pieces_stack():
    assert rm.Modifier.of("bunker", "fortification") == rm.Modifier(bonus=(2, 1), clamp=True)
    assert rm.Modifier.of("fighter", "fighter") == rm.Modifier(reroll_ones=2)
    assert rm.Modifier.of("Leader", "stronghold") == rm.Modifier(bonus=(2,))
    station = rm.Rules(defender_modifier=rm.Modifier.of("space-station", "commander"))
    assert rm.roll(3, 2, rules=station) == rm.roll(3, 2, rules=rm.Rules(defender_sides=8))


# For each field of Modifier, two modifiers that differ in it alone.
FIELDS = {
    "sides": ({}, (8,)),
    "extra_dice": ({}, 1),
    "reroll_ones": ({}, 1),
    "bonus": ({}, (0, 1)),
    "clamp": ({"bonus": (-3, -3)}, True),
}


@pytest.mark.parametrize("name", [field.name for field in fields(rm.Modifier)])
def test_a_field_reaches_the_dice_the_pieces_and_the_words(monkeypatch, name):
    others, value = FIELDS[name]
    without, given = rm.Modifier(**others), rm.Modifier(**others, **{name: value})
    assert str(given) != str(without)
    assert eval(repr(given), vars(rm)) == given
    pieces = {"new": rm.PIECES["hero"]._replace(modifier=given)}
    monkeypatch.setattr("riskmath._dice.modifier.PIECES", pieces)
    assert rm.Modifier.of("new") == given
    before, after = (rm.Rules(defender_modifier=modifier) for modifier in (without, given))
    low, high = rm.simulate(4, 4, rules=after, battles=200_000, rng=1).interval(0.9999)
    assert low < rm.win_probability(4, 4, rules=after) < high
    assert not low < rm.win_probability(4, 4, rules=before) < high


def test_a_name_is_read_within_its_edition_and_a_mixture_warns():
    assert rm.Modifier.of("knight", "fortification") == rm.Modifier(sides=(8,) * 4, bonus=(1,))
    assert rm.Modifier.of("Game of Thrones: fortification") == rm.Modifier.of("space station")
    assert rm.Modifier.of("fortification") == rm.Modifier(bonus=(1, 1), clamp=True)
    with pytest.warns(UserWarning, match=r"Legacy \(bunker\) and Lord of the Rings"):
        rm.Modifier.of("bunker", "stronghold")


def test_one_piece_that_clamps_clamps_the_hand():
    assert rm.Modifier.of("bunker", "extra die").clamp


def test_long_weights_stay_exact():
    modifier = rm.Modifier(extra_dice=4, reroll_ones=12)
    both = rm.Rules(
        attacker_sides=60,
        defender_sides=60,
        attacker_dice=2,
        attacker_modifier=modifier,
        defender_modifier=modifier,
    )
    swapped = replace(both, ties="attacker")
    assert rm.roll(2, 2, rules=both)[0, 2] == rm.roll(2, 2, rules=swapped)[2, 0]


@given(st.integers(1, 8), st.integers(1, 8), modified | st.sampled_from(LOPSIDED))
def test_recursion_closed_form_matrix_and_table_agree(a, d, rules):
    exact = rm.battle(a, d, rules=rules, exact=True)
    win = exact.win_probability
    assert win == closed_form.win_probability(a, d, rules=rules)
    assert win == markov.chain(a, d, rules=rules).win_probability
    assert markov.chain(a, d, rules=rules, exact=False).win_probability == pytest.approx(win)
    for table in rm.win_table(a, d, rules=rules), rm.win_table(a + 40, d, rules=rules):
        assert table[a, d] == pytest.approx(win, rel=1e-12, abs=0)
        assert (table[a, d] == 1) == (win == 1)
    for result in rm.battle(a, d, rules=rules), rm.campaign(a, [d], rules=rules):
        assert (" 100%" in repr(result), " 0%" in repr(result)) == (win == 1, win == 0)


@settings(max_examples=20)
@given(modified | st.sampled_from(LOPSIDED))
@example(ONE_EACH)
@example(UNSTOPPABLE)
def test_the_formula_its_latex_and_the_generating_function(rules):
    A, D, x, y = *sp.symbols("A D", integer=True), *sp.symbols("x y")
    table = {
        (a, d): rm.win_probability(a, d, rules=rules, exact=True)
        for a, d in product(range(13), repeat=2)
    }
    for a, d in (9, 7), (6, 11), (4, 3):
        assert closed_form.formula(rules=rules).subs({A: a, D: d}).doit() == table[a, d]
        assert latex_value(rules, a, d) == table[a, d]
    above, below = (
        sp.Poly(p, x, y) for p in sp.fraction(closed_form.generating_function(rules=rules))
    )
    rest = sp.Poly(table, x, y) * below - above
    assert rest.is_zero or all(max(powers) >= 13 for powers in rest.monoms())


sizes = st.sampled_from([1, 2, 3, 30, 61, 150, 400, 1300])


@settings(max_examples=150)
@given(sizes, sizes, modified | st.sampled_from(LOPSIDED), st.sampled_from([0, 0, 1, 7]))
def test_the_fast_method_agrees_with_the_recursion(a, d, rules, stop_at):
    slow = play_out({(a, d): 1.0}, float_moves(rules), rules, stop_at)
    fast = rm.battle(a, d, rules=rules, stop_at=stop_at)
    assert largest_gap(slow, fast.outcomes) < 1e-12
    for chance, won in (fast.win_probability, True), (fast.loss_probability, False):
        expected = sum(p for (_, left), p in slow.items() if (left == 0) == won)
        assert chance == pytest.approx(expected, rel=1e-9, abs=1e-308)


@settings(max_examples=40)
@given(
    modified | st.sampled_from(LOPSIDED),
    st.sampled_from([None, BB]),
    st.sampled_from([0.3, 0.9, 1]),
)
def test_paths_and_the_armies_needed(rules, balance, target):
    second = {a: rm.win_probability(a, 7, rules=rules, balance=balance) for a in range(60)}
    ends = rm.battle(60, 20, rules=rules, balance=balance).outcomes.items()
    expected = sum(p * second[a - 1] for (a, d), p in ends if d == 0)
    path = rm.campaign(60, [20, 7], rules=rules, balance=balance)
    assert path.win_probability == pytest.approx(expected, abs=1e-12)
    try:
        needed = rm.attackers_needed(5, target, rules=rules, balance=balance)
    except ValueError:
        assert rm.win_probability(900, 5, rules=rules, exact=True) < (0.85 if balance else target)
        return
    chances = [rm.win_probability(a, 5, rules=rules, balance=balance) for a in (needed - 1, needed)]
    assert chances[0] < target <= chances[1] + 1e-12
    assert rm.campaign(0, [5], rules=rules, balance=balance).attackers_needed(target) == needed


@settings(max_examples=30)
@given(st.integers(1, 25), st.integers(1, 25), modified | st.sampled_from(LOPSIDED))
def test_more_armies_never_hurt_and_strategies_stay_in_order(a, d, rules):
    table = rm.win_table(a, d, rules=rules)
    assert np.diff(table, axis=0).min() > -1e-14
    assert np.diff(table, axis=1).max() < 1e-14
    plan = strategy.roll_or_blitz(a, d, rules=rules)
    assert plan.win_probability >= max(plan.rolls_only, plan.blitz_at_once) - 1e-14
    blind, seen = (
        strategy.best_dice(a, d, rules=rules, defender_sees_roll=s) for s in (False, True)
    )
    assert 0 <= seen.win_probability <= blind.win_probability + 1e-14


@pytest.mark.parametrize(
    "rules",
    [
        rm.Rules(defender_modifier=rm.Modifier.of("ammo shortage")),
        rm.Rules(
            attacker_modifier=rm.Modifier(sides=(4, 8), reroll_ones=2, bonus=(3, -2), clamp=True),
            defender_modifier=rm.Modifier(sides=(3,), extra_dice=1, reroll_ones=1, bonus=(-3, 1)),
        ),
    ],
)
def test_the_simulation_throws_the_same_dice(rules):
    run, exact = (
        rm.simulate(4, 6, rules=rules, battles=1_000_000, rng=2),
        rm.battle(4, 6, rules=rules),
    )
    observed = [run.outcomes.get(end, 0) * run.battles for end in exact.outcomes]
    expected = [p * run.battles for p in exact.outcomes.values()]
    assert stats.chisquare(observed, expected).pvalue > 0.001


def test_decided_battles_of_any_size():
    assert rm.battle(10**7, 10**7, rules=UNBEATABLE).outcomes == {(0, 10**7): 1}
    assert rm.battle(1, 10**7, rules=UNSTOPPABLE).outcomes == {(1, 0): 1}
    assert rm.attackers_needed(1000, 1, rules=UNSTOPPABLE) == 1
    assert rm.battle(5000, 1000, rules=ONE_EACH).outcomes == {(4001, 0): 1}


def test_rules_print_without_their_defaults_and_copy():
    assert (repr(rm.CLASSIC), repr(rm.CAPITAL)) == ("Rules()", "Rules(defender_dice=3)")
    assert rm.Rules(**asdict(ONE_EACH)) == ONE_EACH == eval(repr(ONE_EACH), vars(rm))
    assert "3d6 (bonus +20) against 2d6 (bonus +6, +6)" in repr(rm.battle(2, 2, rules=ONE_EACH))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rm.Modifier(sides=8), "sides must be a list"),
        (lambda: rm.Modifier(sides=(1,)), "each of sides"),
        (lambda: rm.Modifier(extra_dice=5), "extra_dice"),
        (lambda: rm.Modifier(reroll_ones=-1), "reroll_ones"),
        (lambda: rm.Modifier(bonus=(0.5,)), "each bonus"),
        (lambda: rm.Modifier(clamp=1), "clamp"),
        (lambda: rm.Modifier.of("bunkr"), "did you mean bunker"),
        (lambda: rm.Rules(attacker_modifier="knight"), "attacker_modifier must be a Modifier"),
        (lambda: with_bonus((1,), attacker_sides=100), "2,000 sorted rolls"),
        (lambda: rm.roll(8, 8, rules=with_bonus((1,), attacker_sides=20)), "2,000 sorted rolls"),
        (lambda: rm.attackers_needed(3, 0.1, rules=UNBEATABLE), "no number of attackers"),
        (lambda: rm.campaign(3, [2], rules=NO_SECOND_KILL).attackers_needed(0.1), "no number"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
