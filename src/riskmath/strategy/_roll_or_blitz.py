"""When to roll once, and when to finish with a Balanced Blitz."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .._base import checks
from .._base.format import Table, Tabular, matchup, percent
from .._base.search import TIE, first_best
from .._base.types import Floats
from .._battle.balance import BALANCED_BLITZ, Balance, conditions, has_sure
from .._battle.kernels.backward import MAX_MIXED_ARMIES, best_mix
from .._battle.table import balance_in_place, win_table
from .._dice.certainty import is_open
from .._dice.roll import float_steps
from .._dice.rules import CLASSIC, Rules, check_paired


@dataclass(frozen=True, repr=False, eq=False)
class Plan(Tabular):
    """The result of :func:`roll_or_blitz`.

    Attributes
    ----------
    action
        ``"roll"`` (once, then ask again) or ``"blitz"``.
    win_probability
        The chance of conquest under the best play.
    rolls_only
        The chance without any blitz.
    blitz_at_once
        The chance of a blitz now.
    values
        The best chance in every smaller battle, indexed ``[attackers, defenders]``.
    policy
        Whether to blitz, indexed like ``values``.
    dice
        The dice to throw if the action is a roll.
    """

    attackers: int
    defenders: int
    rules: Rules
    balance: Balance
    action: Literal["roll", "blitz"]
    win_probability: float
    rolls_only: float
    blitz_at_once: float
    values: Floats
    policy: NDArray[np.bool_]
    dice: int

    def _table(self) -> Table:
        fought = is_open(self.attackers, self.defenders, self.rules)
        sure = has_sure(self.balance)
        held_back = ""
        if self.action == "roll" and self.dice < min(self.attackers, self.rules.attacker_dice):
            held_back = f" {self.dice} {'die' if self.dice == 1 else 'dice'}"
        plans = [
            ("rolls only", self.rolls_only, fought),
            ("blitz at once", self.blitz_at_once, fought and not sure),
            (
                f"best mix: {self.action}{held_back} now",
                self.win_probability,
                fought and not (sure and self.blitz_at_once == 1),
            ),
        ]
        rows = [(name, percent(p, 2, uncertain=uncertain)) for name, p, uncertain in plans]
        other = None if self.balance == BALANCED_BLITZ else self.balance
        title = matchup(self.attackers, self.defenders) + conditions(self.rules, other)
        return Table(["plan", "attacker wins"], rows, title=title)


def roll_or_blitz(
    attackers: int,
    defenders: int,
    *,
    rules: Rules = CLASSIC,
    balance: Balance = BALANCED_BLITZ,
    fewer_dice: bool = True,
) -> Plan:
    """The best mix of single rolls, which use true dice, and one final Balanced Blitz.

    A single roll may hold dice back, as the video game allows, unless ``fewer_dice=False``.

    >>> roll_or_blitz(10, 10)
    10 attackers (11 on the territory) against 10 defenders
                  plan  attacker wins
            rolls only         56.76%
         blitz at once         60.94%
    best mix: roll now         66.16%
    """
    a = checks.whole("attackers", attackers, 0, MAX_MIXED_ARMIES, " for a plan")
    d = checks.whole("defenders", defenders, 0, MAX_MIXED_ARMIES, " for a plan")
    check_paired(rules, "roll_or_blitz")
    checks.instance("balance", balance, Balance)
    fewer_dice = checks.flag("fewer_dice", fewer_dice)
    blitz = win_table(a, d, rules=rules)
    rolls_only = blitz.item(a, d)
    balance_in_place(blitz, rules, balance)
    values = best_mix(blitz, rules, fewer_dice)
    # Of equals, a blitz is quicker. But where both chances are 0 in floats, only a roll has any.
    policy = (blitz >= values * (1 - TIE)) & (blitz > 0)
    values.flags.writeable = policy.flags.writeable = False
    dice = min(a, rules.attacker_dice)
    if fewer_dice and a and d:
        dice = _best_dice_to_roll(values, a, d, rules)
    return Plan(
        attackers=a,
        defenders=d,
        rules=rules,
        balance=balance,
        action="blitz" if policy[a, d] else "roll",
        win_probability=values.item(a, d),
        rolls_only=rolls_only,
        blitz_at_once=blitz.item(a, d),
        values=values,
        policy=policy,
        dice=dice,
    )


def _best_dice_to_roll(values: Floats, a: int, d: int, rules: Rules) -> int:
    """Of equals, the most."""
    choices = range(min(a, rules.attacker_dice), 0, -1)
    means = []
    for dice in choices:
        chances = float_steps(rules)[dice, min(d, rules.defender_dice)]
        pairs = len(chances) - 1
        means.append(sum(p * values[a - pairs + j, d - j] for j, p in enumerate(chances)))
    return choices[first_best(means)]
