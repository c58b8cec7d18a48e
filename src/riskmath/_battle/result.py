"""A whole battle: its endings and its win chance."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import ge, le
from typing import Any, overload

from numpy.typing import ArrayLike

from .._base import checks
from .._base.arrays import Armies, broadcast, is_array
from .._base.distribution import Distribution, Endings, armies_left
from .._base.format import Table, Tabular, counted, matchup, percent, printable
from .._base.types import Probability, State, is_a_win
from .._dice.certainty import can_end, extreme_ending, is_open
from .._dice.rules import CLASSIC, Rules, is_paired
from .balance import Balance, balanced_endings, check_dice, conditions, has_sure, with_balance
from .bulk import exact_chances, kept_chance, win_chances
from .kernels.forward import ExactEndings
from .kernels.large import LargeEndings
from .kernels.lines import ALMOST_ONE, SMALLEST
from .kernels.methods import UPSET, battle_odds, true_endings, upsets_vanish
from .kernels.small import small_endings


@dataclass(frozen=True, repr=False)
class Battle(Endings):
    """The result of :func:`battle`.

    Attributes
    ----------
    win_probability
        The chance that the last defender falls, and an attacker is left.
    outcomes
        The distribution of ``(attackers left, defenders left)``, the attacker's best first.
        If the rules let both sides fall, that ending is ``(0, 0)``.
    """

    attackers: int
    defenders: int
    rules: Rules
    balance: Balance | None
    stop_at: int
    win_probability: Probability
    outcomes: Distribution[State]

    @cached_property
    def loss_probability(self) -> Probability:
        """The chance that the attacker does not win, to full precision however small it is.

        ``outcomes`` may leave out defeats that are less likely than 1e-25.
        """
        if isinstance(self.win_probability, Fraction):
            return printable(1 - self.win_probability)
        loss = math.fsum(p for end, p in self.outcomes.items() if not is_a_win(end))
        if loss >= UPSET and self.defenders:
            return min(loss, 1.0)
        battle = self.attackers, self.defenders, self.rules, self.balance, self.stop_at
        return battle_odds(*battle, for_loss=True)[1]

    def luck(self, attackers_left: int, defenders_left: int) -> "Luck":
        """How the attacker fared in this ending, beside all the others.

        >>> battle(10, 5).luck(0, 2)
        Ending with 0 attackers and 2 defenders left
        for the attacker  chance
        this bad or worse  6.41%
        this good or better  96.70%
        """
        a = checks.whole("attackers_left", attackers_left, 0, self.attackers)
        d = checks.whole("defenders_left", defenders_left, 0, self.defenders)
        fought = self.attackers, self.defenders, self.rules
        endings = self._every_ending
        sure = has_sure(self.balance)
        is_over = d == 0 or a <= self.stop_at
        if (a, d) not in endings and (
            sure or not is_over or not can_end(fought[:2], (a, d), self.rules, self.stop_at)
        ):
            why = ": the balance rules it out" if sure and is_over else ""
            raise ValueError(
                f"this battle does not end with {counted(a, 'attacker')} and "
                f"{counted(d, 'defender')} left{why}"
            )
        # The extremes may be too unlikely for a float, and still keep a chance from being 1.
        extremes = [extreme_ending(*fought, lucky, self.stop_at) for lucky in (True, False)]
        chances = {**dict.fromkeys([] if sure else extremes, 0.0), **endings}

        def share(compare: Callable[[Any, Any], bool]) -> float:
            # Any win is better than any defeat; after that, the margin decides.
            on_side = [
                p for (x, y), p in chances.items() if compare((y == 0, x - y), (d == 0, a - d))
            ]
            return 1.0 if len(on_side) == len(chances) else min(math.fsum(on_side), ALMOST_ONE)

        return Luck(ending=(a, d), or_worse=share(le), or_better=share(ge))

    @cached_property
    def _every_ending(self) -> Mapping[State, Probability]:
        """``outcomes`` with all that a float can hold."""
        is_whole = isinstance(self.win_probability, Fraction) or not is_paired(self.rules)
        if is_whole or upsets_vanish(self.balance):
            return self.outcomes
        battle = self.attackers, self.defenders, self.rules, self.stop_at
        ends = LargeEndings(*battle, SMALLEST).by_state()
        return armies_left(balanced_endings(ends, self.balance) if self.balance else ends)

    def _percent(self, digits: int = 1) -> str:
        fought = is_open(self.attackers, self.defenders, self.rules, self.stop_at)
        return percent(
            self.win_probability, digits, uncertain=fought and not has_sure(self.balance)
        )

    def _table(self) -> Table:
        rows = [("attacker wins", self._percent(2))]
        if self._both_fall:
            is_sure = len(self.outcomes) == 1
            rows.append(("both sides fall", percent(self._both_fall, 2, uncertain=not is_sure)))
        for side, lost in ("attackers", self.attacker_losses), ("defenders", self.defender_losses):
            rows.append((f"{side} lost", f"{float(lost.mean()):,.2f} (s.d. {lost.std():,.2f})"))
        title = matchup(self.attackers, self.defenders) + conditions(self.rules, self.balance)
        stop = f"; stop at {self.stop_at:,}" if self.stop_at else ""
        return Table(["result", "value"], rows, title=title + stop)


@dataclass(frozen=True, repr=False)
class Luck(Tabular):
    """The result of :meth:`Battle.luck`. Both include the ending, and are 1 only if certain.

    Attributes
    ----------
    or_worse
        The chance that the attacker does this badly or worse.
    or_better
        The chance that it does this well or better.
    """

    ending: State
    or_worse: float
    or_better: float

    def _table(self) -> Table:
        chances = {"this bad or worse": self.or_worse, "this good or better": self.or_better}
        rows = [(name, percent(p, 2, uncertain=p < 1)) for name, p in chances.items()]
        a = counted(self.ending[0], "attacker")
        d = counted(self.ending[1], "defender")
        return Table(["for the attacker", "chance"], rows, title=f"Ending with {a} and {d} left")


def battle(
    attackers: int,
    defenders: int,
    *,
    rules: Rules = CLASSIC,
    balance: Balance | None = None,
    stop_at: int = 0,
    exact: bool = False,
) -> Battle:
    """Every way that a battle can end, with its probability.

    Parameters
    ----------
    attackers
        The armies that may fight. The one that must stay on the territory is extra.
    defenders
        The defending armies.
    rules
        The dice.
    balance
        ``BALANCED_BLITZ`` or another :class:`Balance`; ``None`` for true dice.
    stop_at
        Roll full dice, but give up once this many attackers or fewer remain.
    exact
        Give fractions instead of floats.

    Examples
    --------
    >>> battle(10, 5)
    10 attackers (11 on the territory) against 5 defenders
            result             value
     attacker wins            91.63%
    attackers lost  3.96 (s.d. 2.85)
    defenders lost  4.80 (s.d. 0.72)
    """
    a, d, stop_at = _checked(attackers, defenders, rules, balance, stop_at, exact)
    small = None if exact or stop_at else small_endings(a, d, rules, balance)
    win: Probability | None = None if exact else kept_chance(a, d, stop_at, rules, balance)
    outcomes: Distribution[State]
    if small is not None and win is not None:
        outcomes = small
    else:
        own_win, outcomes = _worked_out(a, d, rules, balance, stop_at, exact)
        win = own_win if win is None else win  # so that `win_probability` agrees exactly
    return Battle(
        attackers=a,
        defenders=d,
        rules=rules,
        balance=balance,
        stop_at=stop_at,
        win_probability=win,
        outcomes=outcomes,
    )


def _worked_out(
    a: int, d: int, rules: Rules, balance: Balance | None, stop_at: int, exact: bool
) -> tuple[Probability, Distribution[State]]:
    """The win chance and the endings of a battle that no table holds."""
    ends: Mapping[State, Probability]
    if exact:
        whole = ExactEndings(a, d, rules, stop_at)
        win = printable(whole.win())
        ends = whole.fractions()
    else:
        true = true_endings(a, d, rules, balance, stop_at)
        win = with_balance(*true.chances(), balance)[0]
        ends = true.by_state()
    if balance is not None:
        return win, armies_left(balanced_endings(ends, balance))
    best_first = sorted(ends, key=lambda end: (end[1], -end[0]))
    return win, armies_left({end: ends[end] for end in best_first})


@overload
def win_probability(
    attackers: int,
    defenders: int,
    *,
    rules: Rules = ...,
    balance: Balance | None = ...,
    stop_at: int = ...,
    exact: bool = ...,
) -> Probability: ...
@overload
def win_probability(
    attackers: ArrayLike,
    defenders: ArrayLike,
    *,
    rules: Rules = ...,
    balance: Balance | None = ...,
    stop_at: ArrayLike = ...,
    exact: bool = ...,
) -> Any: ...
def win_probability(
    attackers: ArrayLike,
    defenders: ArrayLike,
    *,
    rules: Rules = CLASSIC,
    balance: Balance | None = None,
    stop_at: ArrayLike = 0,
    exact: bool = False,
) -> Any:
    """The chance that the attacker wins. The arguments are those of :func:`battle`.

    The armies and ``stop_at`` may be arrays, which broadcast as in numpy. The chances of battles
    under 512 a side are kept in tables, so that a loop over those is quick too.

    >>> win_probability(2, 2, exact=True)
    Fraction(235, 648)
    >>> win_probability([[5], [10]], [3, 5, 10]).round(3).tolist()
    [[0.769, 0.506, 0.118], [0.981, 0.916, 0.568]]
    """
    if not (is_array(attackers) or is_array(defenders) or is_array(stop_at)):
        a, d, stop = _checked(attackers, defenders, rules, balance, stop_at, exact)
        if exact:
            return printable(ExactEndings(a, d, rules, stop).win())
        kept = kept_chance(a, d, stop, rules, balance)
        return battle_odds(a, d, rules, balance, stop)[0] if kept is None else kept
    limit = _limit(exact)
    arrays = broadcast(
        Armies("attackers", attackers, *limit),
        Armies("defenders", defenders, *limit),
        Armies("stop_at", stop_at),
    )
    xs, ys, stops = (array.reshape(-1) for array in arrays)
    _check_options(rules, balance, bool(stops.any()), exact)
    shape = arrays[0].shape
    if exact:
        return exact_chances(xs, ys, stops, rules).reshape(shape)[()]
    return win_chances(xs, ys, stops, rules, balance).reshape(shape)[()]


def _checked(
    attackers: Any, defenders: Any, rules: Rules, balance: Balance | None, stop_at: Any, exact: bool
) -> tuple[int, int, int]:
    most, why = _limit(exact)
    a = checks.whole("attackers", attackers, 0, most, why)
    d = checks.whole("defenders", defenders, 0, most, why)
    stop = checks.whole("stop_at", stop_at)
    _check_options(rules, balance, stop > 0, exact)
    return a, d, stop


def _limit(exact: bool) -> tuple[int, str]:
    if checks.flag("exact", exact):
        return checks.MAX_EXACT_ARMIES, " with exact=True"
    return checks.MAX_ARMIES, ""


def _check_options(rules: Rules, balance: Balance | None, stops: bool, exact: bool) -> None:
    check_dice(rules, balance)
    if balance is not None and exact:
        raise ValueError("exact cannot be used with balance: its powers are irrational")
    if balance is not None and stops:
        raise ValueError(
            "stop_at cannot be used with balance: the video game's 'stop until' is a battle "
            "with fewer attackers, so subtract the armies to keep from attackers"
        )
