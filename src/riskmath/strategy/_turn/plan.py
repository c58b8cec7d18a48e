"""The best plan for a whole turn on a map."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..._base import checks
from ..._battle.balance import Balance, check_dice, may_mix
from ..._battle.territory import Territory
from ..._dice.rules import CLASSIC
from ..._text.turn import Advice
from ..._world import WORLD, read_name
from . import search
from .play import Move, floors, typical_route
from .reading import Holdings, Map, check_size, in_order, neighbours_in, read_holdings, read_map
from .search import Answer, Effort


@dataclass(frozen=True, repr=False, eq=False)
class Turn(Advice):
    """The result of :func:`turn`: what to do now.

    Attributes
    ----------
    win_probability
        The chance that every target falls, if this plan is followed.
    optimal
        Whether all legal play was searched. If not, the best chance is at least this one.
    placement
        The reinforcements for each stack.
    attack
        ``(from, to)``, or ``None`` when the turn is over or the plan has no chance.
    attackers
        The armies that may fight in that attack, with the reinforcements.
    defenders
        The armies that they face.
    dice
        The dice to roll, or ``None`` for a blitz.
    moved_in
        If the last step took a territory, the armies that move in.
    stacks
        All the armies but one on each of your territories, as the board now stands.
    targets
        The targets that are left.
    through
        The other enemies that are left.
    """

    _map: Map = field(repr=False)
    _answer: Answer | None = field(repr=False)  # None if armies that must stay are missing
    _megabytes: int = field(repr=False)

    def after(
        self,
        attackers_left: int,
        defenders_left: int,
        dice: int | None = None,
        moved_in: int | None = None,
        *,
        attack: tuple[Any, Any] | None = None,
        quick: bool = False,
    ) -> "Turn":
        """The plan for the board once a roll, a blitz or several rolls have left these armies.

        Parameters
        ----------
        dice
            Those of the roll that won, since at least as many move in. By default, as advised.
        moved_in
            The armies that you moved in, if not the best number.
        attack
            ``(from, to)``, if you attacked elsewhere.
        quick
            As in :func:`turn`. The chance is never below what this plan foresaw.
        """
        effort = Effort.of(checks.flag("quick", quick), self._megabytes)
        names, board, _ = self._map
        holdings = Holdings(self.stacks, self.targets, self.through, self.leave)
        source, target = self._attack_made(attack)
        enemy = (self.targets | self.through)[target]
        attackers = holdings.fighting(source)
        a = checks.whole("attackers_left", attackers_left, 0, attackers)
        d = checks.whole("defenders_left", defenders_left, 0, enemy.defenders)
        if (a, d) in ((0, 0), (attackers, enemy.defenders)):
            raise ValueError(f"a step does not end with {a} attackers and {d} defenders left")
        if d and moved_in is not None:
            raise ValueError(f"nobody moves in while {target} has defenders")

        most = enemy.rules.attacker_dice
        if dice is None:
            dice = self.dice if (source, target) == self.attack and self.dice else most
        fewest = min(checks.whole("dice", dice, 1, most), a)
        numbers = range(fewest, a + 1)
        if moved_in is not None:
            why = ", since as many move in as dice were rolled" if fewest > 1 else ""
            number = checks.whole("moved_in", moved_in, fewest, a, why)
            numbers = range(number, number + 1)

        holdings = holdings.after_losses(source, attackers - a, target, d)
        move = Move(names.index(source), names.index(target), None)
        position = holdings.position(names)
        if d:
            going_on = search.after_a_step(board, position, move, self._answer, effort)
            return self._now(holdings, going_on, moved_in=None)
        answer, number = search.after_a_win(board, position, move, numbers, self._answer, effort)
        return self._now(holdings.after_moving(source, target, number), answer, moved_in=number)

    @cached_property
    def route(self) -> tuple[tuple[Any, Any], ...]:
        """The attacks in order, if the dice fall as they typically do when the turn succeeds."""
        names, board, _ = self._map
        route = typical_route(board, self._answer.play) if self._answer and self.attack else []
        return tuple((names[source], names[target]) for source, target in route)

    def _attack_made(self, attack: object) -> tuple[Any, Any]:
        if attack is None:
            if self.attack is None:
                raise ValueError("there is nothing to attack: the turn is over, or hopeless")
            return self.attack
        names, board, _ = self._map
        given = checks.listed("attack", attack, 2, fewest=2)
        source = read_name(given[0], self.stacks, "stack")
        target = read_name(given[1], self.targets | self.through, "enemy")
        if source not in names or not board.near[names.index(source)] >> names.index(target) & 1:
            raise ValueError(f"{source} does not border {target}")
        if self.stacks[source] < self.leave.get(source, 1):
            raise ValueError(f"{source} has no army that may fight")
        return source, target

    def _now(self, holdings: Holdings, answer: Answer | None, moved_in: int | None) -> "Turn":
        plan = _plan(holdings, self._map, answer, self.mixed, self.placement, self._megabytes)
        return replace(plan, moved_in=moved_in, _is_opening=False)

    def _floors(self) -> tuple[int, int]:
        assert self._answer is not None
        return floors(self._answer.play)


def turn(
    stacks: Mapping[Any, int],
    targets: Mapping[Any, Territory | int],
    *,
    through: Mapping[Any, Territory | int] | None = None,
    leave: Mapping[Any, int] | None = None,
    borders: Mapping[Any, Iterable[Any]] = WORLD,
    reinforcements: int = 0,
    balance: Balance | None = None,
    mixed: bool | None = None,
    quick: bool = False,
    megabytes: int = 600,
) -> Turn:
    """The best placement, attacks, dice and moves for taking all the ``targets`` in one turn.

    The defender is taken to roll all its dice, though at a fork it can gain by holding one back.
    It searches all legal play wherever that fits. A larger board gets a legal plan with its exact
    chance, and is searched again after every step.

    Parameters
    ----------
    stacks
        Your territories, each with the armies that may fight: all but one. Idle ones are welcome.
    targets
        Each one's defenders, or a :class:`~riskmath.Territory` to give it other rules.
    through
        Likewise, enemy territories that may be taken on the way, and need not be.
    leave
        The armies that must be on a stack or a target at the end, in all. They do not fight.
    borders
        The territories that each can attack. A networkx graph will do.
    reinforcements
        Armies to share among the stacks before the first attack.
    balance
        Each step is one roll with any number of dice or, with a balance, a whole blitz.
    mixed
        With a balance, ``False`` is an attacker who only blitzes.
    quick
        Do about a tenth of the work, for a first answer.
    megabytes
        About the most memory that a search may take. With more, larger boards are solved.

    Examples
    --------
    >>> plan = turn({"Siam": 10}, {"Indonesia": 3, "New Guinea": 2, "E Australia": 1})
    >>> round(plan.win_probability, 4), plan.optimal, plan.attack, plan.dice
    (0.8171, True, ('Siam', 'Indonesia'), 3)
    >>> plan = plan.after(8, 0)
    >>> plan.moved_in, plan.attack
    (8, ('Indonesia', 'New Guinea'))
    """
    check_dice(CLASSIC, balance)
    mixed = may_mix(balance, mixed)
    megabytes = checks.whole("megabytes", megabytes, 20, 4_000)
    effort = Effort.of(checks.flag("quick", quick), megabytes)
    neighbours = neighbours_in(borders)
    before = read_holdings(stacks, targets, through, leave, neighbours)
    spare = check_size(before, reinforcements)
    world = read_map(before, neighbours, balance, rolls=mixed or balance is None)

    # First come the armies that must stay somewhere, and are not there yet.
    placement = dict.fromkeys(before.stacks, 0)
    for name in in_order(before.stacks):
        placement[name] = min(max(-before.fighting(name), 0), spare)
        spare -= placement[name]
    position = before.reinforced(placement).position(world.names)
    idle = [name for name in in_order(before.stacks) if name not in world.names]
    answer = search.opening(world.board, position, spare, bool(idle), effort)
    for name, had, has in zip(world.names, position, answer.play.position, strict=True):
        if name in placement:
            placement[name] += has - had
            spare -= has - had
    placement[[*idle, *in_order(placement)][0]] += spare  # those that can do no good
    return _plan(before.reinforced(placement), world, answer, mixed, placement, megabytes)


def _plan(
    holdings: Holdings,
    world: Map,
    answer: Answer | None,
    mixed: bool,
    placement: dict[Any, int],
    megabytes: int,
) -> Turn:
    if any(holdings.fighting(name) < 0 for name in holdings.stacks):
        answer = None
    play = answer.play if answer else None
    move = play.move if play else None
    return Turn(
        stacks=holdings.stacks,
        targets=holdings.targets,
        through=holdings.through,
        leave=holdings.leave,
        balance=world.board.balance,
        mixed=mixed,
        placement=placement,
        win_probability=play.chance if play else 0.0,
        optimal=answer.optimal if answer else True,
        attack=(world.names[move.source], world.names[move.target]) if move else None,
        attackers=play.position[move.source] if play and move else None,
        defenders=-play.position[move.target] if play and move else None,
        dice=move.dice if move else None,
        moved_in=None,
        _map=world,
        _answer=answer,
        _is_opening=True,
        _one_way=world.one_way,
        _megabytes=megabytes,
    )
