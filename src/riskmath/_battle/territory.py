"""A target on the board, with the targets behind it."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from .._base import checks
from .._dice.rules import CLASSIC, Rules, check_paired

MAX_TREE_DEFENDERS = 500
MAX_TREE_TERRITORIES = 42


@dataclass(frozen=True)
class Territory:
    """Its defenders, the territories that are reached through it, and the rules for attacking it.

    In ``then``, a number stands for a territory with nothing behind it.

    >>> Territory(3, then=[Territory(2, then=[1]), 4]).then[1].defenders
    4
    """

    defenders: int
    then: "Iterable[Territory | int]" = ()
    _: KW_ONLY
    rules: Rules = CLASSIC

    def __post_init__(self) -> None:
        defenders = checks.whole("defenders", self.defenders, 1, MAX_TREE_DEFENDERS, " in a tree")
        check_paired(self.rules, "a Territory, for turn or conquest,")
        object.__setattr__(self, "defenders", defenders)
        object.__setattr__(self, "then", territories("then", self.then))


def territories(name: str, given: object, fewest: int = 0) -> tuple[Territory, ...]:
    """A list of territories or of their defenders, or one alone."""
    given = [given] if isinstance(given, Territory) else given
    listed = checks.listed(name, given, MAX_TREE_TERRITORIES, fewest)
    found = tuple(each if isinstance(each, Territory) else Territory(each) for each in listed)
    if len(everything(found)) > MAX_TREE_TERRITORIES:
        raise ValueError(f"a tree holds at most {MAX_TREE_TERRITORIES} territories")
    return found


def behind(territory: Territory) -> tuple[Territory, ...]:
    """Its ``then``, which is a tuple of territories once it has been made."""
    return tuple(each for each in territory.then if isinstance(each, Territory))


def everything(targets: Iterable[Territory]) -> list[Territory]:
    """The targets and all that lies behind them."""
    return [each for target in targets for each in (target, *everything(behind(target)))]
