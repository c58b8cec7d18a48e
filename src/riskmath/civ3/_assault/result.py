"""A stack of attackers against the defenders of a tile."""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from ..._base.distribution import Deferred, Distribution
from ..._base.format import Table, Tabular, percent
from .._roster import label
from .._units import Unit, retreat_chance
from .bombard import is_missile
from .garrison import Garrison
from .losses import losses
from .siege import Siege, Units, stack_of

_MANY_STATES = 100_000


@dataclass(frozen=True, repr=False)
class Assault(Tabular):
    """The result of :func:`assault` and of :func:`best_order`.

    Attributes
    ----------
    attackers
        In the order in which they fight.
    win_probabilities
        The chance of a win with only the first 1, 2, ... attackers.
    expected_losses
        The mean attackers lost in the same cases. A Risk campaign's is instead a pair, for the
        two sides.
    attacker_losses
        The distribution of the attackers killed, which is worked out when it is first read.
    loss_probability
        The chance that the tile holds, to full precision however small it is.
    """

    attackers: tuple[Unit, ...]
    defenders: tuple[Unit, ...]
    win_probabilities: tuple[float, ...]
    expected_losses: tuple[float, ...]
    attacker_losses: Distribution[int]
    loss_probability: float
    bombard: tuple[Unit, ...] = ()
    retreat_clears: bool = True

    @property
    def win_probability(self) -> float:
        """The chance that every defender is killed or, with ``retreat_clears``, has left."""
        return self.win_probabilities[-1]

    def _table(self) -> Table:
        pursued = not self.retreat_clears and _may_flee(self)
        wins = enumerate(self.win_probabilities, 1)
        columns = {
            "attackers": [str(n + 1) for n in range(len(self.attackers))],
            "unit": [*map(label, self.attackers)],
            "all killed" if pursued else "tile cleared": [
                win_in_percent(p, self.attackers[:n], self.defenders) for n, p in wins
            ],
            "attackers lost": [f"{lost:.2f}" for lost in self.expected_losses],
        }
        if len(set(self.attackers)) == 1:
            del columns["unit"]
        rows = zip(*columns.values(), strict=True)
        return Table([*columns], rows, title="\n".join(left_out(self)))


def left_out(result: Assault) -> list[str]:
    """What is not known about this assault, and which way it would move the chance."""
    attackers = result.attackers
    defenders = [unit for unit in result.defenders if not is_missile(unit)]
    notes = []
    if len(attackers) > 1 and len(defenders) > 1 and any(unit.attacks > 1 for unit in attackers):
        notes.append(
            "A winner attacks again at once. Holding a wounded one back may do a little better, "
            "so the chance is at least this, and it can lose markedly fewer units than shown."
        )
    is_shot_at = len(defenders) > 1 and any(unit.name and unit.bombard for unit in defenders)
    if is_shot_at and any(unit.hp > 1 for unit in attackers):
        notes.append(
            "The attackers' own terrain may protect them from the defenders' shots. That is left "
            "out, so the true chance may be a little higher."
        )
    if result.retreat_clears and _may_flee(result):
        notes.append(
            "A defender that retreats is taken to have somewhere to go. If it has not, "
            "the true chance is lower."
        )
    return notes


def _may_flee(result: Assault) -> bool:
    return any(retreat_chance(x, y) for x in set(result.defenders) for y in set(result.attackers))


def assault(
    attackers: Units,
    defenders: Units,
    *,
    bombard: Units = (),
    retry: bool = False,
    promotion: bool = True,
    retreat_clears: bool = True,
) -> Assault:
    """Each attacker in turn fights the best defender, until the tile is clear.

    A winner with ``attacks`` left, such as a tank, fights again at once.

    Damage is carried from fight to fight. The best defender has the highest strength × hit
    points; ties go to the stronger, then to the more experienced.

    Before each fight, the defender with the strongest shot fires it at the attacker, once a turn.
    The one about to fight does not fire, and an attacker on 1 hit point is not fired at.

    Parameters
    ----------
    bombard
        Units that fire first, in this order, each at the best defender that it can still hurt.
        A shot takes a hit point with chance bombard / (bombard + defence with its bonuses), but
        only a lethal one takes the last. A town's walls are fired at first, until a shot breaks
        them, with chance bombard / (bombard + 8); that gun's other shots are then spent.
    retry
        As in :func:`duel`.
    promotion
        A unit that kills may rise a level and gain a hit point, and does so surely on
        every kill after its first.
    retreat_clears
        A defender that retreats has left the tile, as in the game. Otherwise it must still be
        killed, as in the program comcal, which also has no promotion.

    Examples
    --------
    >>> assault([Unit(6, hp=5, retreat=0.66)] * 3, [Unit(18.15, hp=4)], promotion=False)
    attackers  tile cleared  attackers lost
            1         10.0%            0.35
            2         36.1%            0.66
            3         62.6%            0.86
    >>> from riskmath.civ3 import attacker, defender
    >>> guard = defender("infantry", "veteran", site="city", fortified=True)
    >>> cavalry, artillery = attacker("cavalry", "veteran"), attacker("artillery")
    >>> assault([cavalry] * 3, guard, bombard=[artillery] * 2).win_probability
    0.689...
    """
    stack = stack_of(attackers)
    siege = Siege.of(defenders, bombard, retry, promotion, retreat_clears)
    return fought(stack, siege, Garrison(siege))


def fought(stack: tuple[Unit, ...], siege: Siege, tile: Garrison) -> Assault:
    """The assault on a garrison that is already built."""
    standings = []
    may_be_refused = True
    for standing in tile.fights(stack):
        standings.append(standing)
        if may_be_refused and tile.count() > _MANY_STATES and len(standings) < len(stack):
            tile.scout(stack)
            may_be_refused = False
    wins, holds, deaths = zip(*standings, strict=True)
    return Assault(
        attackers=stack,
        defenders=siege.defenders,
        win_probabilities=wins,
        expected_losses=tuple(accumulate(deaths)),
        attacker_losses=Deferred(partial(losses, stack, siege, tile.count()), "attackers lost"),
        loss_probability=min(holds[-1], 1.0),
        bombard=siege.bombard,
        retreat_clears=siege.options.retreat_clears,
    )


def win_in_percent(
    chance: float, stack: tuple[Unit, ...], defenders: tuple[Unit, ...], digits: int = 1
) -> str:
    """0% only where the attackers are too few, and never 100%."""
    enough = sum(unit.attacks for unit in stack) >= sum(unit.strength > 0 for unit in defenders)
    return percent(chance, digits, uncertain=enough or chance > 0)
