"""What defines a plan of columns, and the small changes that may improve one."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import chain, zip_longest
from typing import NamedTuple

from ..board import Board, Position, Spare, as_set, changed, enemies_in, members, stacks_in
from .forests import Forest
from .ways import Guide


class Plan(NamedTuple):
    position: Position  # with the spare armies
    left: int  # the enemies that it may attack
    guide: Guide
    order: tuple[int, ...] = ()  # the stacks in line; without any, each takes its own tree
    memory: int = 1  # as in `Graph.handover`

    def freer(self, more: int) -> "Plan":
        return self._replace(guide=self.guide._replace(freedom=self.guide.freedom + more))


class Changes:
    def __init__(
        self, board: Board, position: Position, spare: Spare, forests: list[Forest]
    ) -> None:
        self._board = board
        self._unplaced = position
        self._enemies = enemies_in(position)
        self._receivers = spare.receivers
        self._forests = forests

    def in_line(self, plan: Plan) -> list[Plan]:
        """The smallest stack first, as a large one can best make up for the luck of the others,
        and the other way round. The largest stack that has no tree joins in."""
        position = plan.position
        able = [s for s in members(stacks_in(position)) if self._board.near[s] & plan.left]
        able.sort(key=lambda s: position[s])
        idle = [s for s in able if not plan.guide.children[s]]
        order = tuple(s for s in able if s not in idle[:-1])
        return [plan._replace(order=order), plan._replace(order=order[::-1])]

    def of(self, plan: Plan) -> Iterator[Plan]:
        """One of each kind in turn, and of each kind the likeliest to help first."""
        kinds = zip_longest(
            self._more_stacks(plan),
            self._other_placements(plan),
            self._other_orders(plan),
            self._other_forests(plan),
            self._more_enemies(plan),
            self._wider(plan),
        )
        return filter(None, chain.from_iterable(kinds))

    def _more_stacks(self, plan: Plan) -> Iterator[Plan]:
        """One more, the largest first, with the cheapest way by which it can join in."""
        idle = [s for s in members(stacks_in(plan.position)) if s not in plan.order]
        for stack in sorted(idle, key=lambda s: -plan.position[s]):
            way = self._way_from(stack, plan.position[stack], plan.left)
            if way is not None:
                joined = plan._replace(left=plan.left | way).freer(way.bit_count())
                yield joined._replace(order=(stack, *plan.order))
                if plan.position[stack] > 3:
                    yield joined._replace(order=(*plan.order, stack))

    def _way_from(self, stack: int, armies: int, goal: int) -> int | None:
        """The enemies between it and one of these, if it has a fair chance to get past them."""
        ways = [(0.0, stack, 0)]  # about how many armies it costs, where it ends, and its enemies
        seen = 0
        while ways:
            cost, at, way = heappop(ways)
            if self._board.near[at] & goal:
                return way if cost <= armies else None
            for enemy in members(self._board.near[at] & self._enemies & ~seen):
                seen |= 1 << enemy
                defenders = -self._unplaced[enemy]
                heappush(ways, (cost + 0.6 + 0.8 * defenders, enemy, way | 1 << enemy))
        return None

    def _other_placements(self, plan: Plan) -> Iterator[Plan]:
        """With all, half or a few of one stack's spare armies on another."""
        placed = {s: plan.position[s] - self._unplaced[s] for s in plan.order}
        takers = [s for s in members(self._receivers) if self._board.near[s] & plan.left]
        takers.sort(key=lambda s: (s not in plan.order, -plan.position[s]))
        pairs = [(s, taker) for taker in takers for s in placed if placed[s] and s != taker]
        for parts in 1, 2, 5, max(placed.values()):
            for giver, taker in pairs:
                if parts > 2 and taker not in plan.order:
                    continue
                number = -(-placed[giver] // parts)
                moved = {giver: plan.position[giver] - number, taker: plan.position[taker] + number}
                position = changed(plan.position, moved)
                order = plan.order if taker in plan.order else (*plan.order, taker)
                yield plan._replace(position=position, order=tuple(s for s in order if position[s]))

    def _other_orders(self, plan: Plan) -> Iterator[Plan]:
        """With one stack last, or one place later."""
        for i, stack in enumerate(plan.order[:-1]):
            others = plan.order[:i] + plan.order[i + 1 :]
            yield plan._replace(order=(*others, stack))
            yield plan._replace(order=(*others[: i + 1], stack, *others[i + 1 :]))

    def _other_forests(self, plan: Plan) -> Iterator[Plan]:
        """With the enemies and the stacks of another forest too."""
        for forest in self._forests:
            more = forest.taken & ~plan.left
            joining = [s for s in forest.roots() if plan.position[s] and s not in plan.order]
            if more:
                wider = plan._replace(left=plan.left | more, order=(*joining, *plan.order))
                yield wider.freer(more.bit_count())

    def _more_enemies(self, plan: Plan) -> Iterator[Plan]:
        """With one that gives another way round, the weakest first."""
        board = self._board
        held = plan.left | as_set(plan.order)
        beside = members(board.around(held) & self._enemies & ~plan.left)
        for enemy in sorted(beside, key=lambda t: -self._unplaced[t]):
            exits = board.near[enemy] & plan.left
            if exits and (exits | board.attackers[enemy] & held).bit_count() > 1:
                yield plan._replace(left=plan.left | 1 << enemy).freer(1)

    def _wider(self, plan: Plan) -> Iterator[Plan]:
        if plan.guide.freedom < plan.left.bit_count():
            yield plan.freer(3)
        if plan.memory < len(plan.order) - 1:
            yield plan._replace(memory=plan.memory + 1)
