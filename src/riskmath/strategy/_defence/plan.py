"""Where to put the armies that defend a path."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb

from ..._base import checks
from ..._base.format import Table, Tabular, attacking, percent
from ..._battle.balance import Balance, check_dice, has_sure, may_mix
from ..._battle.campaign import campaign, for_each, path_conditions
from ..._dice.certainty import takes_path
from ..._dice.rules import CLASSIC, Rules, check_paired
from .search import MixedSearch, Search

_MAX_ARMIES = 250
_MAX_TERRITORIES = 42
_MAX_PRODUCTS = 4 * 10**10  # placements × attackers
_MAX_HELD = 3 * 10**7  # placements on half the path × attackers


@dataclass(frozen=True, repr=False)
class Defence(Tabular):
    """The result of :func:`best_defence`.

    Attributes
    ----------
    defenders
        The armies for each territory, from the one that is attacked first.
    win_probability
        The attacker's chance of taking them all.
    """

    attackers: int
    defenders: tuple[int, ...]
    rules: tuple[Rules, ...]
    balance: Balance | None
    mixed: bool
    win_probability: float

    def _table(self) -> Table:
        play = path_conditions(self.rules, self.balance, (), self.mixed)
        title = f"The best defence against {attacking(self.attackers)}{play}"
        path = campaign(self.attackers, self.defenders, rules=self.rules, balance=self.balance)
        if not self.mixed:
            return Table(["territory", "place", "dice", "falls"], path._rows(), title=title)
        # This attacker plays for the whole path, so no territory has a chance of its own.
        legs = [(d, rules, 1) for d, rules in zip(self.defenders, self.rules, strict=True)]
        is_possible = takes_path(self.attackers, legs, lucky=True)
        is_sure = has_sure(self.balance) and path.win_probability == 1
        falls = percent(self.win_probability, 2, uncertain=is_possible and not is_sure)
        rows = [row[:3] for row in path._rows()]
        title += f"\nThe whole path falls {falls} of the time."
        return Table(["territory", "place", "dice"], rows, title=title)


def best_defence(
    attackers: int,
    armies: int,
    territories: int,
    *,
    rules: Rules | Iterable[Rules] = CLASSIC,
    balance: Balance | None = None,
    mixed: bool | None = None,
) -> Defence:
    """The placement along a path, of one army or more each, that is least likely to fall whole.

    The attacker goes on as in :func:`~riskmath.campaign`, and ``rules`` may likewise be one for
    each territory. With a ``balance`` it picks a single roll or a blitz at every step, knowing the
    placement. ``mixed=False`` is an attacker who only blitzes.

    >>> best_defence(10, 10, 3)
    The best defence against 10 attackers (11 on the territory)
    territory  place   dice   falls
            1      2  3 v 2  99.42%
            2      2  3 v 2  94.28%
            3      6  3 v 2  40.48%
    """
    a = checks.whole("attackers", attackers, 0, _MAX_ARMIES, " for a defence")
    count = checks.whole("territories", territories, 1, _MAX_TERRITORIES)
    armies = checks.whole("armies", armies, count, _MAX_ARMIES, " (one for each territory)")
    each_rules = for_each("rules", rules, count)
    for territory_rules in each_rules:
        check_paired(territory_rules, "best_defence")
        check_dice(territory_rules, balance)
    mixed = may_mix(balance, mixed)
    spare = armies - count
    _check_size(a, spare, count)

    # A win chance near 1 has no digits left to tell placements apart, so it is then taken less 1.
    even = [armies // count + (i < armies % count) for i in range(count)]
    lost = -1 if campaign(a, even, rules=each_rules, balance=balance).win_probability > 0.5 else 0
    if balance is not None and mixed:
        search = MixedSearch(a, spare, each_rules, balance, lost)
        defenders = search.best()
        falls = min(search.value(defenders) - lost, 1.0)
    else:
        defenders = Search(a, spare, each_rules, balance, lost).best()
        falls = campaign(a, defenders, rules=each_rules, balance=balance).win_probability
    return Defence(
        attackers=a,
        defenders=defenders,
        rules=each_rules,
        balance=balance,
        mixed=mixed,
        win_probability=falls,
    )


def _check_size(attackers: int, spare: int, territories: int) -> None:
    placements = comb(spare + territories - 1, spare)
    back = territories - territories // 2
    halves = comb(spare + back, back)
    size = attackers + back + 1
    if placements * (attackers + 10) > _MAX_PRODUCTS or halves * size > _MAX_HELD:
        raise ValueError(
            f"there are {placements:,} placements, too many to try against {attackers} attackers: "
            "use fewer armies or territories"
        )
