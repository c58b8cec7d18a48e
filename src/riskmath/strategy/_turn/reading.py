"""The arguments of a turn: checked, with their names as the map has them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..._base import checks
from ..._battle.balance import Balance
from ..._battle.territory import MAX_TREE_DEFENDERS, Territory
from ..._dice.rules import CLASSIC
from ..._world import read_name
from .._step import results_of_rolls
from .board import Board, Position, as_set, members

MAX_ENEMIES, MAX_ATTACKERS = 100, 1_000
_MAX_RESULTS = 8_000_000  # of all the rolls in one battle


class Holdings(NamedTuple):
    """Who has what, by name, as `turn` takes it."""

    stacks: dict[Any, int]
    targets: dict[Any, Territory]
    through: dict[Any, Territory]
    leave: dict[Any, int]

    def fighting(self, stack: object) -> int:
        """Its armies without those that must stay. Below 0, so many are missing."""
        return self.stacks[stack] + 1 - self.leave.get(stack, 1)

    def position(self, names: tuple[Any, ...]) -> Position:
        enemies = self.targets | self.through
        return tuple(
            -enemies[name].defenders if name in enemies else max(self.fighting(name), 0)
            for name in names
        )

    def reinforced(self, placement: dict[Any, int]) -> "Holdings":
        return self._replace(stacks={name: n + placement[name] for name, n in self.stacks.items()})

    def after_losses(self, source: object, lost: int, enemy: object, defenders: int) -> "Holdings":
        """An enemy without defenders becomes a stack, into which nobody has moved yet."""

        def hurt(enemies: dict[Any, Territory]) -> dict[Any, Territory]:
            if defenders and enemy in enemies:
                return enemies | {enemy: replace(enemies[enemy], defenders=defenders)}
            return {name: other for name, other in enemies.items() if name != enemy}

        stacks = self.stacks | {source: self.stacks[source] - lost}
        if not defenders:
            stacks[enemy] = -1
        return self._replace(stacks=stacks, targets=hurt(self.targets), through=hurt(self.through))

    def after_moving(self, source: object, taken: object, armies: int) -> "Holdings":
        moved = {source: self.stacks[source] - armies, taken: armies - 1}
        return self._replace(stacks=self.stacks | moved)


class Map(NamedTuple):
    """``names`` has the enemies, and then the stacks that are beside one."""

    names: tuple[Any, ...]
    board: Board
    one_way: tuple[tuple[Any, Any], ...]


def in_order(names: Iterable[Any]) -> list[Any]:
    """One that is fixed, so that a search does not depend on how the board was written down."""
    return sorted(names, key=repr)


def neighbours_in(borders: Any) -> dict[Any, set[Any]]:
    """Also for the territories that are named only as somebody's neighbour."""
    try:
        given = {name: borders[name] for name in borders}
        if any(isinstance(others, str) for others in given.values()):
            raise TypeError
        unlisted: dict[Any, set[Any]] = {x: set() for others in given.values() for x in others}
        return unlisted | {name: set(others) for name, others in given.items()}
    except (TypeError, LookupError):
        raise TypeError("borders must map each name to a list of its neighbours' names") from None


def read_holdings(
    stacks: object, targets: object, through: object, leave: object, names: Mapping[Any, object]
) -> Holdings:
    mine = {
        name: checks.whole(f"the attackers in {name}", armies, 0, MAX_ATTACKERS)
        for name, armies in _named("stacks", stacks, names).items()
    }
    wanted = {name: _enemy(name, x) for name, x in _named("targets", targets, names).items()}
    crossed = {name: _enemy(name, x) for name, x in _named("through", through, names).items()}
    kept = {
        name: checks.whole(f"the armies to leave on {name}", armies, 1, MAX_ATTACKERS)
        for name, armies in _named("leave", leave, names).items()
    }
    if not mine or not wanted:
        raise ValueError("there must be at least one stack and one target")
    if len(wanted | crossed) > MAX_ENEMIES:
        raise ValueError(f"targets and through must have at most {MAX_ENEMIES} territories in all")
    for name in mine.keys() & (wanted | crossed).keys():
        raise ValueError(f"{name} is both a stack and the enemy's")
    for name in wanted.keys() & crossed.keys():
        raise ValueError(f"{name} is both a target and under through")
    for name in kept.keys() - mine.keys() - wanted.keys():
        raise ValueError(f"armies cannot be left on {name}: make it a stack or a target")
    return Holdings(stacks=mine, targets=wanted, through=crossed, leave=kept)


def read_map(
    holdings: Holdings, neighbours: Mapping[Any, set[Any]], balance: Balance | None, rolls: bool
) -> Map:
    given = holdings.targets | holdings.through
    enemies = {
        name: given[name] for name in in_order(holdings.targets) + in_order(holdings.through)
    }
    beside = [stack for stack in in_order(holdings.stacks) if neighbours[stack] & enemies.keys()]
    names = (*enemies, *beside)
    board = Board(
        near=tuple(as_set(t for t, x in enumerate(enemies) if x in neighbours[n]) for n in names),
        rules=tuple(enemies[name].rules if name in enemies else CLASSIC for name in names),
        stay=tuple(holdings.leave.get(name, 1) if name in enemies else 1 for name in names),
        targets=2 ** len(holdings.targets) - 1,
        balance=balance,
        rolls=rolls,
    )
    stacks = as_set(range(len(enemies), len(names)))
    missed = board.targets & ~board.reach(stacks, 2 ** len(enemies) - 1)
    if missed:
        raise ValueError(
            f"no stack can reach {', '.join(str(names[t]) for t in members(missed))}: armies "
            "attack across a border, and reach new ground only by taking it. Give the territories "
            "on the way as targets, or as enemies that may be crossed"
        )
    one_way = [
        (x, y) for x in names for y in enemies if y in neighbours[x] and x not in neighbours[y]
    ]
    return Map(names=names, board=board, one_way=tuple(one_way))


def check_size(holdings: Holdings, reinforcements: object) -> int:
    """The reinforcements, if no battle is too large with them."""
    largest = max(holdings.stacks.values())
    why = f", as a stack holds at most {MAX_ATTACKERS:,} attackers"
    spare = checks.whole("reinforcements", reinforcements, 0, MAX_ATTACKERS - largest, why)
    for name, enemy in (holdings.targets | holdings.through).items():
        if (largest + spare) * enemy.defenders * results_of_rolls(enemy.rules) > _MAX_RESULTS:
            raise ValueError(
                f"with these dice the rolls against {name} have over {_MAX_RESULTS:,} results: "
                "use fewer armies"
            )
    return spare


def _named(what: str, given: object, names: Mapping[Any, object]) -> dict[Any, Any]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise TypeError(f"{what} must map names to armies, not {checks.shown(given)}")
    found = {}
    for typed, value in given.items():
        name = read_name(typed, names)
        if name in found:
            raise ValueError(f"{name} is given twice in {what}")
        found[name] = value
    return found


def _enemy(name: object, given: Any) -> Territory:
    if not isinstance(given, Territory):
        return Territory(checks.whole(f"the defenders in {name}", given, 1, MAX_TREE_DEFENDERS))
    if given.then:
        raise ValueError(
            f"{name} has territories under 'then': in a turn, borders say what follows"
        )
    return given
