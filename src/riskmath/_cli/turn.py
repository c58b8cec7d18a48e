"""The command for a whole turn."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

import riskmath as rm

from .._base.types import Lines
from .._text.typed import Garrison, count, garrisons
from .._world import read_name
from .json import as_json
from .options import check_stars, fighting, play_of, rules_of, with_pieces


def add_to(command: ArgumentParser) -> None:
    command.add_argument("stacks", nargs="+", help="your territories, as in: Ukraine 17, Egypt 8")
    add_list = partial(command.add_argument, action="append", nargs="+", default=[])
    add_list(
        "--take",
        "--targets",
        required=True,
        metavar="TARGETS",
        help="as in: Ural 3, China 5. A continent, as in Asia 2, stands for all that is not named",
    )
    add_list("--through", metavar="ENEMIES", help="likewise, those that may be taken on the way")
    add_list("--leave", metavar="ARMIES", help="as in: Siam 8, which must be there at the end")
    command.add_argument(
        "--place", "--reinforcements", type=count, default=0, metavar="N", help="armies to place"
    )


@with_pieces
def turn(given: Namespace) -> Lines:
    """The best plan for a whole turn on the classic map."""
    mine = _by_name([given.stacks], _own_name)
    kept = _by_name(given.leave, _own_name)
    if any(each.marked for each in [*mine.values(), *kept.values()]):
        raise ValueError("a star marks an enemy under --take or --through, not a stack")
    take = _by_name(given.take, _any_name)
    through = _by_name(given.through, _any_name)
    stacks = _without_continents(mine, named={*mine, *take, *through}, given=given)
    targets = _without_continents(take, named={*stacks, *take, *through}, given=given)
    crossed = _without_continents(through, named={*stacks, *targets, *through}, given=given)
    never_held = {*rm.WORLD} - {*stacks, *targets}
    leave = _without_continents(kept, named={*kept, *never_held}, given=given)
    check_stars(given, any(enemy.marked for enemy in (targets | crossed).values()), "China 5*")
    plan = rm.strategy.turn(
        {name: fighting(stack.armies, given) for name, stack in stacks.items()},
        {name: _territory(enemy, given) for name, enemy in targets.items()},
        through={name: _territory(enemy, given) for name, enemy in crossed.items()},
        leave={name: each.armies for name, each in leave.items()},
        reinforcements=given.place,
        **play_of(given),
    )
    yield as_json(plan) if given.json else plan


def _without_continents(
    entries: dict[str, Garrison], named: set[str], given: Namespace
) -> dict[str, Garrison]:
    """Each continent stands for those of its territories that are not named."""
    found: dict[str, Garrison] = {}
    for name, garrison in entries.items():
        if name not in rm.CONTINENTS:
            found[name] = garrison
            continue
        rest = [each for each in rm.CONTINENTS[name] if each not in named]
        if not rest:
            given.notes.append(f"{name} adds nothing: none of its territories is left over")
        found |= dict.fromkeys(rest, garrison)
    return found


def _any_name(text: str) -> str:
    return str(read_name(text, [*rm.WORLD, *rm.CONTINENTS]))


def _own_name(text: str) -> str:
    """Where a continent is rare, a territory comes first: "North A" is North Africa."""
    try:
        return str(read_name(text, [*rm.WORLD]))
    except ValueError:
        return _any_name(text)


def _by_name(lists: list[list[str]], name_of: Callable[[str], str]) -> dict[str, Garrison]:
    found = {}
    for garrison in garrisons(", ".join(map(" ".join, lists))) if lists else []:
        name = name_of(garrison.name)
        if name in found:
            raise ValueError(f"{name} is given twice")
        found[name] = garrison
    return found


def _territory(target: Garrison, given: Namespace) -> rm.Territory | int:
    rules = rules_of(given, last=target.marked)
    try:
        return rm.Territory(target.armies, rules=rules)
    except ValueError:
        return target.armies  # which the library refuses by name
