"""An assault in Civilization III, in words."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from .._base.format import counted
from ..civ3 import Assault, Unit, best_order
from ..civ3._assault.needed import reachable, until_enough
from ..civ3._assault.order import count_orders
from ..civ3._assault.result import left_out, win_in_percent
from ..civ3._assault.siege import MAX_ATTACKERS, Siege
from ..civ3._game import SITES, TERRAINS, place_name
from ..civ3._roster import full_hp, label

_MOST_ORDERS = 100_000  # matrix products are slow in a page
_SETTINGS = {
    "fortified": "all fortified",
    "river": "across a river",
    "civil_defense": "Civil Defense",
    "resisting": "resisters",
    "radar": "the defenders' radar",
    "attacker_radar": "the attackers' radar",
    "militaristic": "militaristic defenders",
    "no_promotion": "no promotion",
    "retry": "a failed retreat is tried again",
}


def settings_in_words(settings: Mapping[str, Any]) -> str:
    """The tile and the options of an assault, by the names of the command's flags."""
    terrain = place_name("terrain", settings.get("terrain") or "grassland", TERRAINS)
    site = place_name("site", settings.get("site") or "open", SITES)
    options = [words for name, words in _SETTINGS.items() if settings.get(name)]
    return ", ".join([terrain, site, *options])


def runs(units: Iterable[Unit]) -> list[tuple[Unit, int]]:
    """Each unit, with the number of times that it comes in a row."""
    return [(unit, len(list(run))) for unit, run in groupby(units)]


def described(units: Iterable[Unit], *, with_defence: bool = False) -> str:
    """``3 × veteran cavalry, 1 × elite knight``, which the command can read again.

    ``with_defence`` adds what each one's bonuses come to.
    """
    return ", ".join(f"{count} × {label(unit, with_defence)}" for unit, count in runs(units))


def chance_in_words(result: Assault, digits: int = 1) -> str:
    return win_in_percent(result.win_probability, result.attackers, result.defenders, digits)


def attackers_in_words(result: Assault) -> str:
    return counted(len(result.attackers), "attacker")


def assumptions(result: Assault) -> str:
    """What the chance rests on that is not known, or ""."""
    return " ".join(left_out(result))


class Advice(NamedTuple):
    """A stack, followed by healthy copies of its best unit until there are enough."""

    needed: int | None  # None if the limit on attackers is too few
    words: str
    spare: str  # the unit to add
    chances: list[float]  # of a win with the first 1, 2, ... units


def advice(
    stack: tuple[Unit, ...], defenders: Iterable[Unit], probability: float, **options: Any
) -> Advice:
    """The best unit has the highest attack × hit points when it is healthy."""
    target = reachable(probability)
    siege = Siege.of(defenders, **options)
    healthy = [replace(unit, hp=full_hp(unit)) for unit in stack]
    spare = max(healthy, key=lambda unit: unit.strength * unit.hp)
    longest = stack + (spare,) * (MAX_ATTACKERS - len(stack))
    needed, chances = until_enough(longest, siege, target, at_least=len(stack))
    if needed is None:
        words = f"more than {MAX_ATTACKERS} attackers"
    elif needed > len(stack):
        words = f"{needed} attackers: add {described([spare] * (needed - len(stack)))}"
        if _is_enough_reordered(stack, siege, probability):
            words = f"just this stack in its best order, or as it stands {words}"
    elif needed == len(stack):
        words = "just this stack"
    else:
        words = "the first attacker" if needed == 1 else f"the first {needed} attackers"
    return Advice(needed=needed, words=words, spare=label(spare), chances=chances)


def quick_best_order(stack: tuple[Unit, ...], defenders: Iterable[Unit], **options: Any) -> Assault:
    """Refused if there are too many orders to wait for."""
    return _best_order(stack, Siege.of(defenders, **options))


@lru_cache(maxsize=1)
def _best_order(stack: tuple[Unit, ...], siege: Siege) -> Assault:
    count_orders(stack, _MOST_ORDERS)
    return best_order(stack, siege.defenders, bombard=siege.bombard, **siege.options._asdict())


def _is_enough_reordered(stack: tuple[Unit, ...], siege: Siege, probability: float) -> bool:
    with suppress(ValueError):
        return len(set(stack)) > 1 and _best_order(stack, siege).win_probability >= probability
    return False
