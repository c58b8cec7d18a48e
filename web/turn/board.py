"""A board in the turn planner. Its armies are all those on each territory."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import riskmath as rm
from riskmath import strategy


def slug(name: str) -> str:
    """A name as the address has it."""
    return name.lower().replace(" ", "-")


class Win(NamedTuple):
    """The last step, for as long as the player may still move in another number."""

    source: str
    target: str
    fewest: int
    is_open: bool  # the number is still to be advised


@dataclass(frozen=True)
class Board:
    mine: dict[str, int]
    take: dict[str, int]
    through: dict[str, int]
    capitals: frozenset[str]
    leave: dict[str, int]
    place: int
    dice: str
    won: Win | None = None

    def query(self) -> str:
        won = self.won and f"{slug(self.won.source)},{slug(self.won.target)},{self.won.fewest}"
        optional = {
            "through": _listed(self.through),
            "capital": ",".join(slug(x) for x in self.take | self.through if x in self.capitals),
            "leave": _listed(self.leave),
            "place": self.place,
            "dice": "" if self.dice == "true" else self.dice,
            "won": won,
        }
        rest = "".join(f"&{name}={value}" for name, value in optional.items() if value)
        return f"mine={_listed(self.mine)}&take={_listed(self.take)}{rest}"

    def kept(self, name: str) -> int:
        """The armies on it that do not fight."""
        return self.leave.get(name, 1)

    def attacks(self) -> list[tuple[str, str]]:
        """All that are legal now."""
        return [
            (source, target)
            for source, armies in self.mine.items()
            for target in self.take | self.through
            if armies > self.kept(source) and target in rm.WORLD[source]
        ]

    def with_armies(self, armies: dict[str, int]) -> "Board":
        """The same owners, with other armies on these."""

        def changed(side: dict[str, int]) -> dict[str, int]:
            return {name: armies.get(name, before) for name, before in side.items()}

        return replace(
            self, mine=changed(self.mine), take=changed(self.take), through=changed(self.through)
        )

    def taken(self, source: str, target: str, survivors: int, moved: int) -> "Board":
        """After a win, in which so many attackers survived and so many of them moved in."""
        return replace(
            self,
            mine=self.mine | {source: survivors + 1 - moved, target: moved},
            take={name: armies for name, armies in self.take.items() if name != target},
            through={name: armies for name, armies in self.through.items() if name != target},
            capitals=self.capitals - {target},
        )

    def after(self, attack: tuple[str, str], as_on: "Board") -> "Board":
        """With the two ends of this attack as they are on another board."""
        source, target = attack
        armies = as_on.mine | as_on.take | as_on.through
        board = self.taken(source, target, 0, 0) if target in as_on.mine else self
        return board.with_armies({name: armies.get(name, 0) for name in attack})

    def before_its_win(self) -> "Board":
        """One from which that win could have come."""
        assert self.won is not None
        mine = dict(self.mine)
        moved = mine.pop(self.won.target)
        mine[self.won.source] += moved
        return replace(self, mine=mine, take=self.take | {self.won.target: 1}, won=None)

    def solved(self, quick: bool, megabytes: int) -> strategy.Turn:
        def enemies(side: dict[str, int]) -> dict[str, rm.Territory]:
            return {
                name: rm.Territory(n, rules=rm.CAPITAL if name in self.capitals else rm.CLASSIC)
                for name, n in side.items()
            }

        return strategy.turn(
            {name: armies - 1 for name, armies in self.mine.items()},
            enemies(self.take),
            through=enemies(self.through),
            leave=self.leave,
            reinforcements=self.place,
            balance=None if self.dice == "true" else rm.BALANCED_BLITZ,
            mixed=self.dice == "mixed",
            quick=quick,
            megabytes=megabytes,
        )


def _listed(armies: dict[str, int]) -> str:
    return ",".join(f"{slug(name)}:{n}" for name, n in armies.items())
