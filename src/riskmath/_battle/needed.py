"""The armies that it takes to win a battle or a path, or to hold a territory."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from math import prod

from .._base import checks
from .._base.arrays import is_array
from .._base.format import percent
from .._base.search import TIE, Odds, Target, too_few
from .._dice.certainty import best_possible_chance, extreme_ending, has_luckiest_run, takes_path
from .._dice.roll import mean_losses
from .._dice.rules import CLASSIC, Rules, is_paired
from .balance import Balance, check_dice, has_sure, may_mix, with_balance
from .bulk import kept_chance
from .kernels.backward import MAX_MIXED_ARMIES, best_mix
from .kernels.march import Leg
from .kernels.methods import battle_odds
from .rising import MOST_SCANNED_BY_LEVELS, fewest_by_scan, more_never_hurt
from .table import win_table


def attackers_needed(
    defenders: int, probability: float, *, rules: Rules = CLASSIC, balance: Balance | None = None
) -> int:
    """The fewest attackers whose win chance is at least ``probability``.

    >>> import riskmath as rm
    >>> attackers_needed(50, 0.8), attackers_needed(10, 1, balance=rm.BALANCED_BLITZ)
    (53, 15)
    """
    if is_array(defenders):
        raise TypeError(
            "defenders must be one number: "
            "for a path, use campaign(0, defenders).attackers_needed(probability)"
        )
    d = checks.whole("defenders", defenders)
    check_dice(rules, balance)
    target = Target(probability)

    def odds(a: int) -> Odds:
        return _odds(a, d, rules, balance, target, for_loss=target.by_miss)

    legs = [Leg(d, rules, 0)]
    check_possible(target, legs, balance)
    if target.certain and not has_sure(balance):
        return fewest_for_certain(legs, checks.MAX_ARMIES)
    # A balance keeps the order of the true chances.
    if not more_never_hurt(rules, d, attacking=True):
        return fewest_by_scan(target, d, float(even_force(legs)), rules, balance, attacking=True)
    guess = even_force(legs)
    return target.fewest(odds, guess, _most_searched(guess, rules), "attackers")


def _odds(
    a: int, d: int, rules: Rules, balance: Balance | None, target: Target, *, for_loss: bool
) -> Odds:
    """From the kept tables, unless the target needs more digits than 1 - win has."""
    win = kept_chance(a, d, 0, rules, balance) if 0.001 <= target.chance <= 0.999 else None
    return battle_odds(a, d, rules, balance, for_loss=for_loss) if win is None else (win, 1 - win)


def _most_searched(guess: Fraction | int, rules: Rules) -> int:
    """Without a quick method for large battles, a hopeless search must end sooner."""
    return checks.MAX_ARMIES if is_paired(rules) else MOST_SCANNED_BY_LEVELS + 4 * int(guess)


def even_force(legs: Sequence[Leg]) -> Fraction:
    """About the attackers that make the path an even fight."""
    losses = [mean_losses(leg.rules) for leg in legs]
    costs = [lost / killed if killed else 1 for lost, killed in losses]
    return Fraction(sum(c * leg.defenders + leg.stay for c, leg in zip(costs, legs, strict=True)))


def check_possible(target: Target, legs: Sequence[Leg], balance: Balance | None) -> None:
    """Refuse a target that these dice give to no number of attackers."""
    bounds = [best_possible_chance(leg.defenders, leg.rules) for leg in legs]
    best = prod(with_balance(p, max(1 - p, 0), balance)[0] if p < 1 else 1 for p in bounds)
    if target.chance > best + TIE or (best == 0 and target.chance > 0):
        chance = f"never above {percent(best, 2)}" if best else "0"
        raise ValueError(
            f"no number of attackers is enough: with these dice the chance is {chance}"
        )


def fewest_for_certain(legs: Sequence[Leg], most: int) -> int:
    """The fewest attackers that win even with the worst luck."""
    for leg in legs:
        _check_certainty_is_known(leg.rules)
    if not takes_path(most, legs, lucky=False):
        raise ValueError("probability must be below 1: these dice never make a win certain")
    return bisect_left(range(most), True, key=lambda a: takes_path(a, legs, lucky=False))


def _check_certainty_is_known(rules: Rules) -> None:
    if not has_luckiest_run(rules):
        raise ValueError(
            "probability must be below 1 with these rolls: some of them always cost a side an "
            "army, and the search for a certain result needs dice"
        )


def defenders_needed(
    attackers: int,
    probability: float,
    *,
    rules: Rules = CLASSIC,
    balance: Balance | None = None,
    mixed: bool | None = None,
) -> int:
    """The fewest defenders that hold with a chance of at least ``probability``.

    With a ``balance`` the attacker may roll singly, with true dice, and blitz when that is best.
    So no number of defenders is sure to hold. ``mixed=False`` is an attacker who blitzes at once.

    >>> import riskmath as rm
    >>> defenders_needed(20, 0.8)
    30
    >>> blitz = {"rules": rm.CAPITAL, "balance": rm.BALANCED_BLITZ}
    >>> defenders_needed(40, 0.95, **blitz), defenders_needed(40, 0.95, mixed=False, **blitz)
    (39, 31)
    """
    check_dice(rules, balance)
    mixed = may_mix(balance, mixed)
    most = MAX_MIXED_ARMIES if mixed else checks.MAX_ARMIES
    why = " unless they only blitz (mixed=False, or --no-mixed)" if mixed else ""
    a = checks.whole("attackers", attackers, 0, most, why)
    target = Target(probability)
    always_wins = not rules.rolls and not extreme_ending(a, checks.MAX_ARMIES, rules, False)[1]
    if always_wins and target.chance > 0:
        raise ValueError(
            "no number of defenders is enough: with these dice the attacker always wins"
        )

    def sure(d: int) -> bool:
        return extreme_ending(a, d, rules, lucky=True)[1] > 0

    def odds(d: int) -> Odds:
        return _odds(a, d, rules, balance, target, for_loss=not target.by_miss)[::-1]

    if target.certain and (mixed or not has_sure(balance)):
        _check_certainty_is_known(rules)
        if not sure(most):
            raise ValueError("probability must be below 1: a lucky attacker can beat any number")
        return target.fewest(lambda d: _sure(sure(d)), 1, most, "defenders")
    lost, killed = mean_losses(rules)
    guess = a * killed / lost if lost and killed else a
    if not mixed and not more_never_hurt(rules, a, attacking=False):
        return fewest_by_scan(target, a, float(guess), rules, balance, attacking=False)
    if not mixed:
        return target.fewest(odds, max(guess, 1), _most_searched(guess, rules), "defenders")
    for size in min(int(1.3 * guess) + 30, most), most:  # the first is nearly always enough
        falls = best_mix(win_table(a, size, rules=rules, balance=balance), rules)[a].tolist()
        needed = target.first((1 - p, p) for p in falls)
        if needed is not None:
            return needed
    raise too_few(most, "defenders")


def _sure(success: bool) -> Odds:
    return success, not success
