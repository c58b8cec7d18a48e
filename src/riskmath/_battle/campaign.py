"""An attack along a path of territories."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import Any

from .._base import checks
from .._base.distribution import Distribution
from .._base.format import Table, Tabular, attacking, percent
from .._base.search import Target, too_few
from .._dice.certainty import takes_path
from .._dice.rules import CLASSIC, Rules, check_paired
from .balance import Balance, check_dice, conditions, has_sure
from .kernels.lines import SMALLEST
from .kernels.march import Leg, Path
from .kernels.methods import UPSET, upsets_vanish
from .needed import check_possible, even_force, fewest_for_certain

MAX_ATTACKERS = 10_000
MAX_DEFENDERS = 2_000
MAX_TERRITORIES = 100


@dataclass(frozen=True, repr=False)
class Campaign(Tabular):
    """The result of :func:`campaign`.

    Attributes
    ----------
    conquest_probabilities
        The chance of taking each territory.
    outcomes
        The distribution of ``(territories taken, attackers left, defenders left)`` in the
        last battle fought.
    expected_losses
        The mean attackers and defenders lost, over the whole path: a pair, where a Civilization
        III assault has the attacker's losses for each size of stack.
    """

    attackers: int
    defenders: tuple[int, ...]
    rules: tuple[Rules, ...]
    balance: Balance | None
    leave: tuple[int, ...]
    conquest_probabilities: tuple[float, ...]
    outcomes: Distribution[tuple[int, int, int]]
    expected_losses: tuple[float, float]

    @property
    def expected_net_change(self) -> float:
        """The defenders lost less the attackers lost, on average."""
        return self.expected_losses[1] - self.expected_losses[0]

    @property
    def win_probability(self) -> float:
        """The chance of taking every territory."""
        return self.conquest_probabilities[-1]

    @cached_property
    def loss_probability(self) -> float:
        """The chance that some territory holds, to full precision however small it is."""
        last = len(self.defenders)
        loss = fsum(p for end, p in self.outcomes.items() if end[0] < last)
        if loss < UPSET and not upsets_vanish(self.balance):
            legs = _legs(self.defenders, self.rules, self.leave)
            loss = Path(legs, self.balance, SMALLEST).march(self.attackers).failed
        return min(loss, 1.0)

    @cached_property
    def survivors(self) -> Distribution[int]:
        """The distribution of the armies that enter the last territory (0 if it holds)."""
        return self.outcomes.map(lambda end: end[1], "survivors")

    def attackers_needed(self, probability: float) -> int:
        """The fewest attackers that take the whole path with at least this chance."""
        legs = _legs(self.defenders, self.rules, self.leave)
        target = Target(probability)
        check_possible(target, legs, self.balance)
        if target.certain and not has_sure(self.balance):
            return fewest_for_certain(legs, MAX_ATTACKERS)
        # With a balance, more attackers can hurt on a path. So every smaller force is looked at.
        most = 0
        while most < MAX_ATTACKERS:
            # The first table nearly always has the answer.
            most = min(max(int(1.3 * even_force(legs)) + 30, 2 * most), MAX_ATTACKERS)
            path = Path(legs, self.balance)
            judged = path.expected_rewards(most, won=not target.by_miss, lost=target.by_miss)
            needed = target.first((chance, chance) for chance in judged.tolist())
            if needed is not None:
                return needed
        raise too_few(MAX_ATTACKERS, "attackers")

    def _percent(self, territory: int = -1) -> str:
        legs = _legs(self.defenders, self.rules, self.leave)[: territory % len(self.defenders) + 1]
        at_best, at_worst = (takes_path(self.attackers, legs, lucky) for lucky in (True, False))
        uncertain = at_best and not at_worst and not has_sure(self.balance)
        return percent(self.conquest_probabilities[territory], 2, uncertain=uncertain)

    def _conditions(self) -> str:
        return path_conditions(self.rules, self.balance, self.leave)

    def _rows(self) -> list[tuple[object, ...]]:
        return [
            (i + 1, d, f"{rules.attacker_dice} v {rules.defender_dice}", self._percent(i))
            for i, (d, rules) in enumerate(zip(self.defenders, self.rules, strict=True))
        ]

    def _table(self) -> Table:
        rows = self._rows()
        title = attacking(self.attackers) + self._conditions()
        if self.win_probability > 0:
            title += f"; a win leaves {self.survivors.mean() / self.win_probability:.1f} on average"
        return Table(["territory", "defenders", "dice", "taken"], rows, title=title)


def campaign(
    attackers: int,
    defenders: Iterable[int],
    *,
    rules: Rules | Iterable[Rules] = CLASSIC,
    balance: Balance | None = None,
    leave: int | Iterable[int] = 1,
) -> Campaign:
    """Attack territories in turn. All survivors move in, and some stay before the next attack.

    Parameters
    ----------
    attackers
        The armies that may fight the first battle.
    defenders
        The armies on each territory.
    rules
        One set of rules, or one for each territory.
    balance
        If given, every battle is a Balanced Blitz.
    leave
        The armies left on each territory taken: one number, or one for each. The last
        territory keeps all the survivors, so its number may be left out.

    Examples
    --------
    >>> import riskmath as rm
    >>> path = campaign(10, [3, 2, 1])
    >>> round(path.win_probability, 4), path.attackers_needed(0.95)
    (0.8171, 14)
    >>> round(campaign(10, [3, 2], rules=[rm.CLASSIC, rm.CAPITAL]).win_probability, 2)
    0.9
    """
    a = checks.whole("attackers", attackers, 0, MAX_ATTACKERS, " in a campaign")
    listed = checks.listed("defenders", defenders, MAX_TERRITORIES)
    path = tuple(checks.whole("defenders", d, 1, MAX_DEFENDERS, " on a path") for d in listed)
    if sum(path) > MAX_DEFENDERS:
        raise ValueError(f"defenders must total at most {MAX_DEFENDERS:,}, not {sum(path):,}")
    each_rules = for_each("rules", rules, len(path))
    for territory_rules in each_rules:
        check_paired(territory_rules, "campaign")
        check_dice(territory_rules, balance)
    given = for_each("leave", leave, len(path), len(path) - 1)
    stays = tuple(checks.whole("leave", n, 1, MAX_ATTACKERS) for n in given)[: len(path) - 1]
    march = Path(_legs(path, each_rules, stays), balance).march(a)
    ordered = sorted(
        march.outcomes.items(), key=lambda item: (-item[0][0], item[0][2], -item[0][1])
    )
    parts = "territories taken", "attackers left", "defenders left"
    ends = Distribution(dict(ordered), "taken, armies left", parts=parts)
    return Campaign(
        attackers=a,
        defenders=path,
        rules=each_rules,
        balance=balance,
        leave=stays,
        conquest_probabilities=march.taken,
        outcomes=ends,
        expected_losses=march.losses,
    )


def path_conditions(
    rules: Sequence[Rules], balance: Balance | None, leave: Sequence[int], mixed: bool | None = None
) -> str:
    """What a path's title adds for all that is not as usual."""
    usual = max(rules, key=rules.count)
    text = conditions(usual, balance, mixed)
    for other in dict.fromkeys(each for each in rules if each != usual):
        places = ", ".join(str(i) for i, each in enumerate(rules, 1) if each == other)
        text += f"; at territory {places}: {other}"
    if any(n > 1 for n in leave):
        stays = leave[:1] if len(set(leave)) == 1 else leave
        text += f"; leaving {', '.join(map(str, stays))} behind"
    return text


def for_each(name: str, value: Any, *lengths: int) -> tuple[Any, ...]:
    """One value for each territory, from one for all or from a list."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        return (value,) * lengths[0]
    values = checks.listed(name, value, MAX_TERRITORIES, fewest=0)
    if len(values) not in lengths:
        raise ValueError(f"{name} must have one entry for each of {lengths[0]} territories")
    return values


def _legs(path: Iterable[int], rules: Iterable[Rules], leave: Iterable[int]) -> list[Leg]:
    return [Leg(*leg) for leg in zip(path, rules, (*leave, 0), strict=True)]
