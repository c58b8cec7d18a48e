"""The dice that each side rolls."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from .._base import checks
from .._base.format import short_repr
from .._base.types import Probability, State
from .function import Rule, count_out
from .hands import Dice
from .modifier import Modifier
from .table import Results, RollTable

MAX_HANDS = 2_000  # with a modifier, a roll is counted hand against hand
_NO_MODIFIER = Modifier()


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The most dice that each side may roll, their sizes, who wins a tie, and any modifiers.

    In RISK: Global Domination a capital adds a defence die and a wall adds another,
    defending zombies lose ties, and attacking zombies roll at most two dice.

    >>> print(Rules(defender_dice=4))  # a walled capital
    3d6 against 4d6, ties to the defender

    ``rolls`` is a roll table of your own. It gives, for some pairs of dice counts, the chance of
    each ``(attacker loss, defender loss)``, as :func:`roll` does. Other pairs follow the dice.
    Fractions stay exact. To have the table counted for you, use :meth:`from_function`.

    >>> print(Rules(rolls={(3, 2): {(0, 2): 0.2031, (1, 1): 0.6742, (2, 0): 0.1227}}))
    3d6 against 2d6, ties to the defender, with its own roll table for 3 v 2

    A result may have any losses, and a loss stops at what a side has. If both sides fall, the
    battle ends at ``(0, 0)``, which is no win (but one that begins with no defenders is won).
    A table's keys only count armies, up to ``attacker_dice`` and ``defender_dice``. So this gives
    a third die to four defenders or more:

    >>> import riskmath as rm
    >>> rolls = {(r, s): rm.roll(r, s - 1) for r in (1, 2, 3) for s in (3, 4)}
    >>> round(rm.win_probability(10, 10, rules=Rules(defender_dice=4, rolls=rolls)), 4)
    0.216

    A balance, :func:`campaign`, ``strategy`` and ``closed_form.formula`` need every result to cost
    as many armies as the smaller hand has dice, and refuse any other table.
    """

    attacker_dice: int = 3
    defender_dice: int = 2
    attacker_sides: int = 6
    defender_sides: int = 6
    ties: Literal["defender", "attacker"] = "defender"
    attacker_modifier: Modifier = _NO_MODIFIER
    defender_modifier: Modifier = _NO_MODIFIER
    rolls: Mapping[State, Mapping[State, Probability]] | None = None

    def __post_init__(self) -> None:
        # Two faces or more let every comparison of plain dice go either way, as the proofs assume.
        for side in ("attacker", "defender"):
            for part, low, high in ("dice", 1, checks.MAX_DICE), ("sides", 2, checks.MAX_SIDES):
                name = f"{side}_{part}"
                object.__setattr__(self, name, checks.whole(name, getattr(self, name), low, high))
        if not isinstance(self.ties, str) or self.ties not in ("defender", "attacker"):
            raise ValueError(
                f"ties must be 'defender' or 'attacker', not {checks.shown(self.ties)}"
            )
        for name in "attacker_modifier", "defender_modifier":
            given = getattr(self, name)
            if isinstance(given, Mapping):  # from `asdict`, or from JSON
                object.__setattr__(self, name, Modifier(**given))
            checks.instance(name, getattr(self, name), Modifier)
        if self.attacker_modifier or self.defender_modifier:
            for dice in sides(self):
                check_hands(dice, dice.most)
        if self.rolls is not None:
            table = RollTable(self.rolls, (self.attacker_dice, self.defender_dice))
            object.__setattr__(self, "rolls", table or None)

    @classmethod
    def from_function(cls, function: Rule, /, **fields: Any) -> "Rules":
        """The rules in which ``function(attack, defence)`` gives both sides' losses in a roll.

        Each hand is a tuple of dice, sorted from high to low. A side that is short of armies has
        fewer. ``fields`` describe the dice, such as ``defender_dice=3``.

        >>> import riskmath as rm
        >>> def highest_only(attack, defence):
        ...     return (0, 1) if attack[0] > defence[0] else (1, 0)  # attackers, defenders lost
        >>> round(rm.win_probability(10, 10, rules=Rules.from_function(highest_only)), 4)
        0.3687
        """
        if not callable(function):
            raise TypeError(f"function must take two hands, not be {checks.shown(function)}")
        for name in sorted({"ties", "rolls"} & fields.keys()):
            raise TypeError(f"{name} cannot be given with a function, which decides every roll")
        dice = cls(**fields)
        return replace(dice, rolls=count_out(function, *sides(dice)))

    __repr__ = short_repr

    def __str__(self) -> str:
        attack, defence = (
            f"{most}d{faces} ({modifier})" if modifier else f"{most}d{faces}"
            for most, faces, modifier in sides(self)
        )
        text = f"{attack} against {defence}, ties to the {self.ties}"
        if not self.rolls:
            return text
        if has_only_own_rolls(self):
            return f"its own roll table for up to {self.attacker_dice} v {self.defender_dice} dice"
        listed = ", ".join(f"{r} v {s}" for r, s in self.rolls)
        return f"{text}, with its own roll table for {listed}"


def own_rolls(rules: Rules) -> Mapping[State, Results]:
    """The results for the pairs of dice counts that do not follow the dice."""
    return rules.rolls if isinstance(rules.rolls, RollTable) else {}


def has_only_own_rolls(rules: Rules) -> bool:
    """Whether its table leaves no roll to the dice."""
    return len(own_rolls(rules)) == rules.attacker_dice * rules.defender_dice


def is_paired(rules: Rules) -> bool:
    """Whether every roll costs one army for each pair of dice compared. Most methods need that."""
    return not getattr(rules.rolls, "unpaired", None)


def check_paired(rules: Rules, what: str) -> None:
    """Refuse any other rules, in the name of ``what``."""
    checks.instance("rules", rules, Rules)
    if isinstance(rules.rolls, RollTable) and rules.rolls.unpaired:
        (r, s), (lost, killed) = rules.rolls.unpaired
        raise ValueError(
            f"{what} needs rolls that cost as many armies as the smaller hand has dice, but under "
            f"these rules {r} v {s} can cost the attacker {lost} and the defender {killed}. "
            "Such rolls work in a single battle with true dice"
        )


def with_attack_dice(rules: Rules, most: int) -> Rules:
    """The same rules, for an attacker who holds dice back."""
    rolls = {dice: results for dice, results in (rules.rolls or {}).items() if dice[0] <= most}
    return replace(rules, attacker_dice=most, rolls=rolls)


def sides(rules: Rules) -> tuple[Dice, Dice]:
    """The attacker's dice and the defender's."""
    return (
        Dice(rules.attacker_dice, rules.attacker_sides, rules.attacker_modifier),
        Dice(rules.defender_dice, rules.defender_sides, rules.defender_modifier),
    )


def check_hands(side: Dice, dice: int, most: int = MAX_HANDS, why: str = "with a modifier") -> None:
    """Refuse dice whose hands are too many to list."""
    hands = side.most_hands(dice)
    if hands > most:
        raise ValueError(
            f"rules must give a side at most {most:,} sorted rolls {why}; "
            f"{dice}d{max(side.thrown(dice))} has {hands:,}"
        )


CLASSIC = Rules()
CAPITAL = Rules(defender_dice=3)
ZOMBIES = Rules(ties="attacker")


def unless_classic(rules: Rules) -> str:
    """What a result's title says of its rules."""
    return "" if rules == CLASSIC else f"; {rules}"
