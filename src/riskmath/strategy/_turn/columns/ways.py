"""The ways on from a territory: which enemy to attack, and how to divide the rest after a win."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...._base.work import PYTHON_STEP, Budget
from ..board import Board, Front, Position, members


class Guide(NamedTuple):
    """With more than ``freedom`` enemies left there are too many ways, so a forest is followed."""

    children: tuple[int, ...]  # as in `Forest`
    freedom: int


class Ways:
    """Questions about the map alone. Each is paid for once."""

    def __init__(self, board: Board, position: Position, budget: Budget) -> None:
        self._board = board
        self._position = position
        self._budget = budget
        self.reach = cache(self._reach)
        self.useful = cache(self._useful)
        self.fronts = cache(self._fronts)
        self.all_shares = cache(self._all_shares)

    def guided_targets(self, at: int, left: int, guide: Guide) -> list[int]:
        """Where the forest goes on, its smallest branch first."""
        branches = {t: self.branch(t, left, guide) for t in members(guide.children[at] & left)}
        return sorted(branches, key=lambda t: self._weight(branches[t]))

    def likeliest_target(self, at: int, left: int) -> int:
        """Without a forest: a dead end, or else a target with few ways on."""

        def promise(t: int) -> tuple[int, ...]:
            behind = self.reach(t, left ^ 1 << t).bit_count()
            is_a_target = self._board.targets >> t & 1
            return behind, -is_a_target, (self._board.near[t] & left).bit_count(), t

        return min(members(self._board.near[at] & left), key=promise)

    def guided_share(self, at: int, taken: int, rest: int, guide: Guide) -> int:
        """For those who move in: all that they can reach, but the forest's other branches."""
        others = sum(self.branch(t, rest, guide) for t in members(guide.children[at] & rest))
        share = self.reach(taken, rest & ~others)
        return rest & ~self.reach(at, rest & ~share)

    def branch(self, top: int, left: int, guide: Guide) -> int:
        self._budget.spend(20 * PYTHON_STEP)
        below = (self.branch(t, left, guide) for t in members(guide.children[top] & left))
        return 1 << top | sum(below)

    def _weight(self, enemies: int) -> int:
        return sum(self._board.stay[t] - self._position[t] for t in members(enemies))

    def _reach(self, at: int, left: int) -> int:
        self._budget.spend(20 * PYTHON_STEP * left.bit_count())
        return self._board.reach(1 << at, left)

    def _fronts(self, stacks: int, left: int) -> list[Front] | None:
        self._budget.spend(20 * PYTHON_STEP * left.bit_count() * stacks.bit_count())
        return self._board.fronts(stacks, left)

    def _useful(self, stacks: int, left: int) -> int:
        """Without the enemies that lead nowhere, and need not fall."""
        board = self._board
        self._budget.spend(20 * PYTHON_STEP * (1 + (left & ~board.targets).bit_count()))
        for enemy in members(left & ~board.targets):
            exits = board.near[enemy] & left
            entries = board.attackers[enemy] & (left | stacks)
            if not exits or not entries or (exits == entries and exits.bit_count() == 1):
                return self.useful(stacks, left ^ 1 << enemy)
        return left

    def _all_shares(self, at: int, taken: int, rest: int) -> list[int]:
        """Every share of ``rest`` for those who move in, the largest first.

        Each side must be able to reach its share through that share alone.
        """
        shares = {self.reach(taken, rest), *self._cut_off(at, taken, rest)}
        return sorted(shares, key=lambda share: (-share.bit_count(), share))

    def _cut_off(self, at: int, taken: int, rest: int) -> Iterator[int]:
        growing = [(0, 0)]  # what is given to those who move in, and what is denied them
        while growing:
            self._budget.spend(100 * PYTHON_STEP)
            share, denied = growing.pop()
            stays = self.reach(at, rest & ~share)
            if denied & ~stays:
                continue
            share = rest & ~stays  # with all that it cuts off
            yield share
            for enemy in members(self._board.around(share | 1 << taken) & stays & ~denied):
                growing.append((share | 1 << enemy, denied))
                denied |= 1 << enemy
