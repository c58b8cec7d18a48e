"""The Bellman equation of the stages, for every number of attackers at once.

A stage is worth the best of its attacks, each a `Step` in which a win with e survivors is worth

    max over the ways to go on, and over m, of value[onward, m - stay] · value[here, e - m]

and breaking off is worth what the next stacks make of it. A column may also stop, or go on alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import prod

import numpy as np

from ...._base.progress import tracked
from ...._base.types import Floats
from ...._base.work import ARRAY_CALL
from ...._dice.rules import Rules
from ..._step import Step, after_dividing
from ..board import Board
from .graph import DONE, Armies, Attack, Stage

_CELLS_AT_ONCE = 2**15
_MOST_WASTE = 100  # columns of a table that are filled only to save another batch


class Equation:
    """``values`` is [stage, attackers]. ``stages`` may grow, and `solve` then catches up."""

    def __init__(self, board: Board, stages: list[Stage], step: Step) -> None:
        self.board = board
        self.stages = stages
        self.step = step
        self.values = np.zeros((2, step.most + 1))
        self.values[DONE] = 1

    def value(self, armies: Armies) -> float:
        return float(prod(self.values.item(army) for army in armies))

    def solve(self) -> float:
        """Gives the steps that this took, beyond those that `Graph` has counted."""
        levels = defaultdict(list)
        for number in range(len(self.values), len(self.stages)):
            levels[self.stages[number].level].append(number)
        # In place, with zeros, as a copy would double the memory.
        self.values.resize((len(self.stages), self.step.most + 1), refcheck=False)
        return sum(
            self._solve_level(levels[level]) for level in tracked(sorted(levels), "planning")
        )

    def futures(self, attacks: Sequence[Attack], most: int) -> tuple[Floats, Floats]:
        """`Step`'s ``won`` and ``stops``, with a future for each of these, by rising defenders."""
        target = attacks[0].target
        # [attackers, way to go on], with the ways of all the attacks side by side.
        onward = self.values[[n for attack in attacks for n in attack.onward], : most + 1].T
        here = self.values[[n for attack in attacks for n in attack.here], : most + 1].T
        too_few_to_stay = np.zeros((self.board.stay[target] - 1, onward.shape[1]))
        onward = np.concatenate([too_few_to_stay, onward])
        won = after_dividing(onward, here.copy(), self.board.rules[target].attacker_dice)
        first_ways = [0, *accumulate(len(attack.onward) for attack in attacks[:-1])]

        stops = np.zeros((attacks[-1].defenders + 1, len(attacks)))
        for future, attack in enumerate(attacks):
            for defenders, armies in enumerate(attack.stops, 1):
                stops[defenders, future] = self.value(armies)
        return np.maximum.reduceat(won, first_ways, axis=2), stops

    def _solve_level(self, numbers: list[int]) -> float:
        alike: dict[tuple[Rules, int], list[tuple[int, Attack]]] = defaultdict(list)
        for number in numbers:
            stage = self.stages[number]
            self.values[number] = np.maximum(self.values[stage.alone], self.value(stage.stop))
            for attack in stage.attacks:
                target = attack.target
                alike[self.board.rules[target], self.board.stay[target]].append((number, attack))
        steps = 0.0
        for (rules, _), group in alike.items():
            most = max(self.stages[number].most for number, _ in group)
            for batch in self._batches(group, _CELLS_AT_ONCE // (most + 1)):
                attacks = [attack for _, attack in batch]
                defenders = [attack.defenders for attack in attacks]
                won, stops = self.futures(attacks, most)
                by_attack = self._values_of(defenders, rules, won, stops)
                for (number, _), value in zip(batch, by_attack, strict=True):
                    best = self.values[number, : most + 1]
                    np.maximum(best, value, out=best)
                steps += 40 * ARRAY_CALL * (5 + most + defenders[-1])
        return steps

    def _values_of(self, defenders: list[int], rules: Rules, won: Floats, stops: Floats) -> Floats:
        """[future, attackers]. One table of rolls holds the battles against fewer defenders too."""
        if not self.step.rolls:
            return self.step.value(defenders[-1], rules, won, stops).T
        table = self.step.table(defenders[-1], rules, won, stops)
        return table[:, defenders, np.arange(len(defenders))].T

    def _batches(
        self, group: list[tuple[int, Attack]], ways: int
    ) -> Iterator[list[tuple[int, Attack]]]:
        """Runs of attacks against similar defenders, with about so many ways to go on in all."""
        batch: list[tuple[int, Attack]] = []
        total = 0
        for number, attack in sorted(group, key=lambda each: each[1].defenders):
            fewest = batch[0][1].defenders if batch else attack.defenders
            waste = (attack.defenders - fewest) * len(batch)
            if total >= ways or waste > (_MOST_WASTE if self.step.rolls else 0):
                yield batch
                batch = []
                total = 0
            batch.append((number, attack))
            total += len(attack.onward) + attack.defenders // 4
        yield batch
