"""The exact probabilities of one roll."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb

import numpy as np

from .._base import checks
from .._base.cache import kept
from .._base.distribution import Distribution
from .._base.types import State
from . import hands
from .rules import CLASSIC, Rules, check_hands, check_paired, has_only_own_rolls, own_rolls, sides
from .table import Results

_DIGIT_BITS = 40
# (attack dice, defence dice, kills) -> rolls
_Counts = dict[tuple[int, int, int], int]


def roll(
    attacker_dice: int, defender_dice: int, *, rules: Rules = CLASSIC
) -> Distribution[tuple[int, int]]:
    """The exact distribution of ``(attacker loss, defender loss)`` in one roll.

    The dice counts are the ones given; ``rules`` supplies all else.

    >>> roll(3, 2)
    attacker, defender lose         probability
                     (0, 2)  1445/3888 = 37.17%
                     (1, 1)  2611/7776 = 33.58%
                     (2, 0)  2275/7776 = 29.26%
    """
    r = checks.whole("attacker_dice", attacker_dice, 1, checks.MAX_DICE)
    s = checks.whole("defender_dice", defender_dice, 1, checks.MAX_DICE)
    checks.instance("rules", rules, Rules)
    if has_only_own_rolls(rules) and (r, s) not in own_rolls(rules):
        raise ValueError(
            f"these rules have no roll of {r} v {s}: their table goes up to "
            f"{rules.attacker_dice} v {rules.defender_dice} dice"
        )
    return Distribution(
        _results(r, s, rules), "attacker, defender lose", parts=("attackers lost", "defenders lost")
    )


def break_even(rules: Rules = CLASSIC) -> Fraction:
    """The attackers lost for each defender killed, while both sides roll all their dice.

    In a large battle, it decides which side first runs short of dice.

    >>> break_even()
    Fraction(2387, 2797)
    """
    checks.instance("rules", rules, Rules)
    lost, killed = mean_losses(rules)
    if not killed:
        raise ValueError("these rules have no break-even ratio: a full roll never kills a defender")
    return lost / killed


def mean_losses(rules: Rules) -> tuple[Fraction, Fraction]:
    """The attacker's and the defender's, in a full roll."""
    results = _results(rules.attacker_dice, rules.defender_dice, rules).items()
    lost = sum((i * p for (i, _), p in results), Fraction(0))
    killed = sum((j * p for (_, j), p in results), Fraction(0))
    return lost, killed


def every_roll(rules: Rules) -> dict[State, Results]:
    """The possible results, for every pair of dice counts that the rules allow."""
    return {dice: _results(*dice, rules) for dice in _dice_counts(rules)}


@lru_cache(maxsize=4096)
def _results(r: int, s: int, rules: Rules) -> Results:
    if (r, s) in own_rolls(rules):
        return own_rolls(rules)[r, s]
    by_kills = [*enumerate(_by_the_dice(r, s, rules))]
    return {(min(r, s) - j, j): p for j, p in reversed(by_kills) if p}


def _dice_counts(rules: Rules) -> Iterator[State]:
    return product(range(1, rules.attacker_dice + 1), range(1, rules.defender_dice + 1))


def full_roll(rules: Rules) -> tuple[Fraction, ...]:
    """``kill_chances`` when neither side is short of armies."""
    return kill_chances(rules.attacker_dice, rules.defender_dice, rules)


def exact_steps(rules: Rules) -> dict[tuple[int, int], tuple[Fraction, ...]]:
    """``kill_chances`` for every pair of dice counts that the rules allow."""
    return {dice: kill_chances(*dice, rules) for dice in _dice_counts(rules)}


@lru_cache(maxsize=256)
def float_steps(rules: Rules) -> dict[tuple[int, int], tuple[float, ...]]:
    """``exact_steps`` in floats."""
    return {dice: tuple(map(float, row)) for dice, row in exact_steps(rules).items()}


def kill_chances(r: int, s: int, rules: Rules) -> tuple[Fraction, ...]:
    """The chances that ``r`` dice against ``s`` kill 0, 1, ..., min(r, s) defenders.

    Every method that takes the attacker's loss to be the rest gets its chances here, and so
    cannot be given rules for which that is wrong.
    """
    check_paired(rules, "this method")
    results = _results(r, s, rules)
    pairs = min(r, s)
    return tuple(results.get((pairs - j, j), Fraction(0)) for j in range(pairs + 1))


def _by_the_dice(r: int, s: int, rules: Rules) -> tuple[Fraction, ...]:
    """The chances of 0, 1, ... kills."""
    if rules.attacker_modifier or rules.defender_modifier:
        rolls = _count_hands(r, s, rules)
    else:
        counts = _count_rolls(max(r, rules.attacker_dice), max(s, rules.defender_dice), rules)
        rolls = [counts[r, s, kills] for kills in range(min(r, s) + 1)]
    return tuple(Fraction(n, sum(rolls)) for n in rolls)


def _count_hands(r: int, s: int, rules: Rules) -> list[int]:
    """The weight of 0, 1, ... kills, from every hand against every other."""
    for side, dice in zip(sides(rules), (r, s), strict=True):
        check_hands(side, dice)
    attack = sides(rules)[0].hands(r)
    defence = sides(rules)[1].hands(s)
    kills = hands.kills_of_every_pair([*attack], [*defence], rules.ties)
    # Long weights are cut into digits, so that the products stay exact in fast floats.
    places = range(0, max(defence.values()).bit_length(), _DIGIT_BITS)
    digits = np.array([[w >> at & 2**_DIGIT_BITS - 1 for at in places] for w in defence.values()])
    weights = np.array([*attack.values()], object)
    values = [1 << at for at in places]
    by_kills = [(kills == j) @ digits.astype(float) for j in range(min(r, s) + 1)]
    return [int(weights @ sums.astype(np.int64).astype(object) @ values) for sums in by_kills]


@kept
def _count_rolls(most_a: int, most_d: int, rules: Rules) -> _Counts:
    """The rolls with each result, for plain dice and every pair of dice counts at once.

    Sorted rolls are built from the highest face down, each with its multiplicity. Whoever
    fills a place in the sorted order first wins it, so the side that wins ties goes first.
    """
    counts: _Counts = {(0, 0, 0): 1}
    attack, defence = sides(rules)
    for face in range(max(attack.faces, defence.faces), 0, -1):
        for attacker in (True, False) if hands.beats(face, face, rules.ties) else (False, True):
            if face <= (attack if attacker else defence).faces:
                counts = _show_face(counts, most_a if attacker else most_d, attacker)
    return counts


def _show_face(counts: _Counts, most: int, attacker: bool) -> _Counts:
    """Add any number of dice that show the next face to one side's hand."""
    extended = defaultdict(int, counts)
    for (r, s, kills), rolls in counts.items():
        if attacker:
            for dice in range(r + 1, most + 1):
                extended[dice, s, kills] += rolls * comb(dice, r)
        else:
            for dice in range(s + 1, most + 1):
                extended[r, dice, kills + min(dice, r) - min(s, r)] += rolls * comb(dice, s)
    return extended
