"""The map of a turn, with its territories as numbers.

A *position* has a number for each territory: the attackers that may fight on one of yours, and
minus the defenders on an enemy's. So 0 is one that plays no part. A set of territories is a bit
mask, in which territory t is ``1 << t``.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..._battle.balance import Balance
from ..._dice.rules import Rules

Position = tuple[int, ...]


class Front(NamedTuple):
    """Stacks and enemies whose fate does not depend on the rest of the board."""

    stacks: int
    enemies: int


class Spare(NamedTuple):
    """Armies to share out before the next attack: reinforcements, or those free to move in."""

    armies: int
    receivers: int  # the set of stacks that may get some


@dataclass(frozen=True)
class Board:
    """What does not change during a turn. Each tuple has an entry for each territory."""

    near: tuple[int, ...]  # the set of those that it borders, and that were the enemy's
    rules: tuple[Rules, ...]  # for attacking it
    stay: tuple[int, ...]  # the armies that must stay once it is taken, 1 or more
    targets: int  # the set that must fall; other enemies may be crossed
    balance: Balance | None
    rolls: bool  # False is an attacker who only blitzes

    def around(self, territories: int) -> int:
        """The set that some of these border."""
        found = 0
        for territory in members(territories):
            found |= self.near[territory]
        return found

    def reach(self, starts: int, enemies: int) -> int:
        """Those of the enemies to which a way leads from the starts, through the enemies."""
        reached = 0
        newest = starts
        while newest:
            newest = self.around(newest) & enemies & ~reached
            reached |= newest
        return reached

    def fronts(self, stacks: int, enemies: int) -> list[Front] | None:
        """Those that hold a target, or None if some target is out of reach."""
        fronts: list[Front] = []
        for stack in members(stacks):
            front = Front(1 << stack, self.reach(1 << stack, enemies))
            for other in [each for each in fronts if each.enemies & front.enemies]:
                fronts.remove(other)
                front = Front(front.stacks | other.stacks, front.enemies | other.enemies)
            if front.enemies & self.targets:
                fronts.append(front)
        reached = sum(front.enemies for front in fronts)
        return None if enemies & self.targets & ~reached else fronts

    def fewest(self, enemies: int) -> int:
        """The attackers needed for the targets among these, if none is ever lost."""
        return sum(self.stay[target] for target in members(enemies & self.targets))

    def worth_reinforcing(self, position: Position) -> int:
        """The set of stacks on which some best placement puts all the reinforcements.

        With single rolls, armies on one stack can do all that they could on an empty one whose
        enemies it borders too. A blitz takes the whole stack, so with a balance they cannot.
        """
        enemies = enemies_in(position)
        faces = {t: self.near[t] & enemies for t, armies in enumerate(position) if armies >= 0}
        kept: list[int] = []
        for stack in sorted(faces, key=lambda t: (-faces[t].bit_count(), -position[t])):
            is_covered = any(not faces[stack] & ~faces[other] for other in kept)
            if faces[stack] and (position[stack] or self.balance or not is_covered):
                kept.append(stack)
        return as_set(kept)

    @cached_property
    def attackers(self) -> tuple[int, ...]:
        """[territory]: the set of those from which it can be attacked."""
        size = len(self.near)
        return tuple(as_set(s for s in range(size) if self.near[s] >> t & 1) for t in range(size))

    @cached_property
    def kinds(self) -> tuple[int, ...]:
        """[territory]: the first with which it could change places unnoticed."""
        firsts: dict[object, int] = {}
        kinds = []
        for t, near in enumerate(self.near):
            role = near, self.attackers[t], self.rules[t], self.stay[t], self.targets >> t & 1
            kinds.append(firsts.setdefault(role, t))
        return tuple(kinds)


def members(territories: int) -> Iterator[int]:
    """Those in a set, in order."""
    while territories:
        lowest = territories & -territories
        yield lowest.bit_length() - 1
        territories ^= lowest


def as_set(territories: Iterable[int]) -> int:
    return sum(1 << territory for territory in territories)


def stacks_in(position: Position) -> int:
    """The set of your territories that have an army to fight with."""
    return as_set(t for t, armies in enumerate(position) if armies > 0)


def enemies_in(position: Position) -> int:
    return as_set(t for t, armies in enumerate(position) if armies < 0)


def only(position: Position, territories: int) -> Position:
    """With 0 on all the others."""
    return tuple(armies if territories >> t & 1 else 0 for t, armies in enumerate(position))


def changed(position: Position, armies: dict[int, int]) -> Position:
    return tuple(armies.get(t, before) for t, before in enumerate(position))
