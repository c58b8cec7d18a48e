"""The best plan of columns that a budget of steps will find.

1. Annealing gives a few good forests.
2. In each, every stack takes its own tree. The exact values then place the spare armies.
3. The stacks of each are put in line, so that each takes over whatever the one before has left.
4. The most promising plans are changed in small ways, for as long as that gains.

Every plan is valued exactly, and the one with the highest chance wins.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from ...._base.work import PYTHON_STEP, Budget, OverBudgetError
from ..._step import Step
from ..board import Board, Position, Spare, as_set, changed, members
from .changes import Changes, Plan
from .equation import Equation
from .forests import Forest, best_forests
from .graph import Armies, Army, Graph
from .play import ColumnPlay, begun
from .rough import best_sums
from .ways import Guide

_FORESTS = 8
_FREEDOM_APART = 4
_FREEDOM_IN_LINE = 7
_AT_ONCE = 6  # changes that are valued together
_GAIN = 1.001  # a smaller factor is not worth following
_NOTABLE = 0.002  # a smaller gain does not renew the patience

# What is left of a plan's promise when some changes have been tried, and when one has gained.
_TRIED = 0.97
_OUTDONE = 0.9
_LEAST_PROMISE = 0.6  # of the best chance

_FOR_A_FIRST_GUESS = 1e9  # steps; without a good forest, the rest is wasted

_NO_LIMIT = 1e15

# Shares of the whole budget.
_FOR_FORESTS = 0.15
_FOR_LINES = 0.35
_FOR_ONE_PLAN = 0.12
_PATIENCE = 0.3


class Found(NamedTuple):
    play: ColumnPlay
    enemies: int  # those that it may attack


@dataclass
class _Climb:
    """A plan whose changes are being tried. The one with the most promise goes next."""

    chance: float
    promise: float
    changes: Iterator[Plan]


def best_columns(
    board: Board, position: Position, spare: Spare, steps: float, megabytes: float
) -> Found:
    """Every target must be within reach of the stacks and the receivers."""
    for_forests = max(_FOR_FORESTS * steps, min(steps / 2, _FOR_A_FIRST_GUESS))
    forests, spent = best_forests(board, position, spare, for_forests)
    search = _Search(board, position, spare, steps - spent, megabytes)
    guesses = search.apart(forests[:_FORESTS])
    changes = Changes(board, position, spare, forests)
    with suppress(MemoryError):  # the best so far stands
        search.climb(search.in_line(guesses, changes), changes)
    return search.found()


class _Search:
    def __init__(
        self, board: Board, position: Position, spare: Spare, steps: float, megabytes: float
    ) -> None:
        self._position = position
        self._spare = spare
        self._steps = steps
        self._spent = 0.0
        self._for_this_plan = Budget(0)
        most = max(position) + spare.armies
        self._graph = Graph(board, position, most, self._for_this_plan)
        step = Step(most, board.balance, board.rolls, megabytes)
        self._equation = Equation(board, self._graph.stages, step)
        self._tried: set[Plan] = set()
        self._best: tuple[Plan, Armies]
        self._chance = -1.0

    def found(self) -> Found:
        plan, start = self._best
        return Found(begun(self._equation, plan.position, start), plan.left)

    def apart(self, forests: list[Forest]) -> list[Plan]:
        """The plans in which each stack takes its own tree, the best first."""
        trees: dict[tuple[int, Guide], dict[int, int]] = {}
        for forest in forests:
            if trees and self._spent > _FOR_ONE_PLAN * self._steps:
                break
            guide = Guide(tuple(forest.children), _FREEDOM_APART)
            self._for_this_plan.left = _NO_LIMIT  # a forest has few stages, and one is needed
            trees[forest.taken, guide] = self._trees(forest, guide)
            self._spent += _NO_LIMIT - self._for_this_plan.left
        self._spent += self._equation.solve()
        starts = {}
        for (enemies, guide), stages in trees.items():
            plan = Plan(self._placed(stages), enemies, guide)
            starts[plan] = tuple(Army(stage, plan.position[s]) for s, stage in stages.items())
        return [*self._ranked(starts)]

    def in_line(self, guesses: list[Plan], changes: Changes) -> list[_Climb]:
        """A start from each, for as many as the budget allows."""
        self._graph.expect(self._chance)
        climbs = []
        for guess in guesses:
            if self._spent > _FOR_LINES * self._steps or self._is_sure():
                break
            lines = changes.in_line(guess.freer(_FREEDOM_IN_LINE - _FREEDOM_APART))
            for plan, chance in islice(self._valued(lines).items(), 1):
                climbs.append(_Climb(chance, promise=chance, changes=changes.of(plan)))
        return climbs

    def climb(self, climbs: list[_Climb], changes: Changes) -> None:
        """Until the budget is spent, or its share for patience has brought nothing."""
        last_gain = self._spent
        while climbs and not self._is_sure():
            climb = max(climbs, key=lambda each: each.promise)
            limit = min(self._steps, last_gain + _PATIENCE * self._steps)
            if self._spent >= limit or climb.promise < _LEAST_PROMISE * self._chance:
                return
            record = self._chance
            untried = (plan for plan in climb.changes if plan not in self._tried)
            batch = [*islice(untried, _AT_ONCE)]
            climb.promise *= _TRIED
            if not batch:
                climbs.remove(climb)
            for plan, chance in islice(self._valued(batch).items(), 1):
                if chance > _GAIN * climb.chance:
                    climb.promise *= _OUTDONE
                    climbs.append(_Climb(chance, promise=chance, changes=changes.of(plan)))
            if self._chance > record + _NOTABLE:
                last_gain = self._spent

    def _is_sure(self) -> bool:
        return self._chance * _GAIN > 1

    def _trees(self, forest: Forest, guide: Guide) -> dict[int, int]:
        """The stage of each stack."""
        shares = {stack: as_set(forest.below(stack)[1:]) for stack in forest.roots()}
        return {s: self._graph.force(s, share, (), guide) for s, share in shares.items()}

    def _placed(self, stages: dict[int, int]) -> Position:
        """With the spare armies where they give these stages the best chance."""
        spare, receivers = self._spare
        takers = [stack for stack in stages if receivers >> stack & 1] or [*members(receivers)][:1]
        best = np.append(0, np.full(spare, -inf))  # [armies]: the log of the chance so far
        choices = []  # [armies]: how many of them the latest stack gets
        for stack in takers:
            forces = self._position[stack] + np.arange(spare + 1)
            chances = self._equation.values[stages.get(stack, 0), forces]
            sums = best_sums(best, np.log(np.maximum(chances, 1e-300)))
            best = sums.max(axis=1)
            choices.append(sums.argmax(axis=1))
        armies = {}
        for stack, choice in zip(reversed(takers), reversed(choices), strict=True):
            armies[stack] = self._position[stack] + choice.item(spare)
            spare -= choice.item(spare)
        return changed(self._position, armies)

    def _valued(self, plans: Iterable[Plan]) -> dict[Plan, float]:
        """The chances of those that fit, the best first."""
        starts = {}
        for plan in plans:
            self._tried.add(plan)
            allowed = min(_FOR_ONE_PLAN * self._steps, self._steps - self._spent)
            self._for_this_plan.left = allowed
            lineup = tuple((stack, plan.position[stack]) for stack in plan.order)
            with suppress(OverBudgetError):
                starts[plan] = self._graph.handover(lineup, plan.left, (), plan.memory, plan.guide)
            self._spent += allowed - self._for_this_plan.left + 500 * PYTHON_STEP
        self._spent += self._equation.solve()
        return self._ranked(starts)

    def _ranked(self, starts: dict[Plan, Armies]) -> dict[Plan, float]:
        """The chance of each, the best first. The best of all so far is noted."""
        chances = {plan: self._equation.value(start) for plan, start in starts.items()}
        ranked = dict(sorted(chances.items(), key=lambda each: -each[1]))
        for plan, chance in islice(ranked.items(), 1):
            if chance > self._chance:
                self._best = plan, starts[plan]
                self._chance = chance
        return ranked
