"""Which of several stacks should attack one territory next, and how."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import prod

from ..._base import checks
from ..._base.format import Table, Tabular, counted, percent
from ..._battle.balance import Balance, check_dice, conditions, has_sure, may_mix
from ..._dice.rules import CLASSIC, Rules, check_paired
from .._step import results_of_rolls
from .equation import BlitzesAlone, Equation, Stacks, WithRolls, best_move

_MAX_STACKS = 4
_MAX_ARMIES = 1_000
_MAX_POSITIONS = 10_000_000  # with classic dice
_MAX_BLITZ_ENDINGS = 60_000_000


@dataclass(frozen=True, repr=False, eq=False)
class Pincer(Tabular):
    """The result of :func:`pincer`.

    Attributes
    ----------
    action
        The index of the stack that attacks now.
    dice
        The dice that it rolls, or ``None`` for a blitz.
    win_probability
        The chance of conquest under the best play.
    if_first
        The same if each stack in turn goes first, and the best play follows.
    """

    attackers: Stacks
    defenders: int
    rules: Rules
    balance: Balance | None
    mixed: bool
    action: int
    dice: int | None
    win_probability: float
    if_first: tuple[float, ...]
    _equation: Equation = field(repr=False)

    def next_stack(self, attackers: Iterable[int], defenders: int) -> int:
        """The best ``action`` later on, when the stacks and the defenders are down to these."""
        given = checks.listed("attackers", attackers, len(self.attackers), len(self.attackers))
        stacks = tuple(
            checks.whole("each of attackers", armies, 0, at_first)
            for armies, at_first in zip(given, self.attackers, strict=True)
        )
        d = checks.whole("defenders", defenders, 1, self.defenders)
        return best_move(self._equation.moves(stacks, d)).stack

    def _table(self) -> Table:
        rows = []
        for i, (armies, chance) in enumerate(zip(self.attackers, self.if_first, strict=True), 1):
            can_be_sure = has_sure(self.balance) and (chance > 0 or not self.mixed)
            if armies:
                wins = percent(chance, 2, uncertain=not can_be_sure)
                rows.append((i, f"{armies} ({armies + 1})", wins))
        if self.dice is None:
            move = "blitzes"
        else:
            move = f"rolls {self.dice} {'die' if self.dice == 1 else 'dice'}, then choose again"
        against = counted(self.defenders, "defender")
        play = conditions(self.rules, self.balance, self.mixed)
        header = ["stack", "attackers (on the territory)", "wins if it goes next"]
        return Table(header, rows, title=f"Against {against}{play}: stack {self.action + 1} {move}")


def pincer(
    attackers: Iterable[int],
    defenders: int,
    *,
    rules: Rules = CLASSIC,
    balance: Balance | None = None,
    mixed: bool | None = None,
) -> Pincer:
    """The best use of two to four stacks that border one territory.

    Before every roll the attacker picks a stack and its dice. With a ``balance`` a stack may
    instead blitz, with all its armies; ``mixed=False`` then allows only blitzes.

    >>> import riskmath as rm
    >>> round(pincer([5, 5], 10).win_probability, 4)
    0.4909
    >>> round(pincer([5, 5], 10, balance=rm.BALANCED_BLITZ).win_probability, 4)
    0.5462
    """
    check_paired(rules, "pincer")
    check_dice(rules, balance)
    mixed = may_mix(balance, mixed)
    listed = checks.listed("attackers", attackers, _MAX_STACKS, fewest=2)
    stacks = tuple(checks.whole("each of attackers", a, 0, _MAX_ARMIES) for a in listed)
    d = checks.whole("defenders", defenders, 1, _MAX_ARMIES, " for a pincer")

    def solved(won: int) -> Equation:
        if balance is not None and not mixed:
            return BlitzesAlone(rules, balance, won)
        _check_size(stacks, d, rules, mixed)
        return WithRolls(stacks, d, rules, balance, won)

    equation = solved(won=1)
    moves = equation.moves(stacks, d)
    if_first = [0.0] * len(stacks)
    for move, chance in moves.items():
        if_first[move.stack] = max(if_first[move.stack], min(chance, 1.0))
    if max(if_first) > 0.999:  # a chance near 1 has no digits left to tell the moves apart
        equation = solved(won=0)
        moves = equation.moves(stacks, d)
    best = best_move(moves)
    return Pincer(
        attackers=stacks,
        defenders=d,
        rules=rules,
        balance=balance,
        mixed=mixed,
        action=best.stack,
        dice=best.dice,
        win_probability=max(if_first),
        if_first=tuple(if_first),
        _equation=equation,
    )


def _check_size(stacks: Stacks, defenders: int, rules: Rules, mixed: bool) -> None:
    positions = prod(armies + 1 for armies in stacks) * (defenders + 1)
    most = min(_MAX_POSITIONS * 12 // results_of_rolls(rules), _MAX_POSITIONS)
    remedy = "; one of blitzes alone (mixed=False, or --no-mixed) may be larger" if mixed else ""
    if positions > most:
        raise ValueError(
            f"a pincer with these dice has at most {most:,} positions, not {positions:,}{remedy}"
        )
    endings = max(stacks) * defenders * (max(stacks) + defenders)
    if mixed and endings > _MAX_BLITZ_ENDINGS:
        raise ValueError(
            f"a pincer's blitzes have at most {_MAX_BLITZ_ENDINGS:,} endings, "
            f"not {endings:,}{remedy}"
        )
