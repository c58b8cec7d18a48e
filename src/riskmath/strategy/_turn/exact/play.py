"""Reads the best moves from the values of all positions."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...._base.search import TIE, first_best
from ...._base.types import Bools, Floats, Ints
from ..board import Board, Position, changed
from ..play import Move, best_number, moved, worth_moving
from .solver import Values


@dataclass(frozen=True)
class BestPlay:
    """A :class:`Play`. Of equal moves, it goes on with the ``last`` attack."""

    board: Board
    values: Values
    position: Position
    last: tuple[int, int] | None = None

    @cached_property
    def chance(self) -> float:
        return float(self.values.of(np.array([self.position]))[0])

    @cached_property
    def move(self) -> Move | None:
        front = self._front
        if front is None:
            return None
        _, moves, means = self._choices(front[None])

        def preference(i: int) -> tuple[bool, int]:
            source, target, _ = moves[i]
            return (source, target) != self.last, -front[source]

        order = sorted(range(len(means)), key=preference)
        source, target, dice = moves[order[first_best(means[order])]].tolist()
        return Move(source, target, dice or None)

    def after(self, attackers: int, defenders: int, numbers: range) -> "BestPlay | None":
        return self.after_attack(self.move, attackers, defenders, numbers) if self.move else None

    def after_attack(self, move: Move, a: int, d: int, numbers: range) -> "BestPlay | None":
        """The same for any attack, advised or not."""
        if d:
            position = changed(self.position, {move.source: a, move.target: -d})
            play = replace(self, position=position, last=(move.source, move.target))
            return None if np.isnan(play.chance) else play
        choices = worth_moving(self.board, self.position, move, numbers)
        positions = {n: moved(self.board, self.position, move, a, n) for n in choices}
        if not positions:
            return None
        values = self.values.of(np.array(list(positions.values())))
        if np.isnan(values).any():  # the best may be one that was never solved
            return None
        chances = dict(zip(choices, values.tolist(), strict=True))
        best = best_number(self.board, self.position, move, chances)
        return replace(self, position=positions[best], last=None)

    def keeps_to_its_move(self) -> Bools:
        assert self.move is not None
        assert self._front is not None
        source, target, dice = self.move
        a, d = np.indices((self.position[source], -self.position[target])).reshape(2, -1) + 1
        positions = np.repeat(self._front[None], len(a), axis=0)
        positions[:, source] = a
        positions[:, target] = -d
        most = self.board.rules[target].attacker_dice
        wanted = np.minimum(a, most if dice == min(self.position[source], most) else dice or 0)

        keeps = np.ones((a.max() + 1, d.max() + 1), bool)
        for batch in np.array_split(np.arange(len(a)), len(a) // 5_000 + 1):
            node, moves, means = self._choices(positions[batch])
            same = (moves[:, :2] == (source, target)).all(axis=1)
            same &= moves[:, 2] == wanted[batch][node]
            best = self.values.of(positions[batch])
            keeps[a[batch], d[batch]] = ~(means[same] < best * (1 - TIE))  # NaN cannot arise
        return keeps

    @cached_property
    def _front(self) -> Ints | None:
        """That of the last attack, or else the one that is most in doubt."""
        if self.chance == 0:
            return None
        fronts = self.values.moves.parts(np.array([self.position]))[1].rows
        going_on = [front for front in fronts if self.last and front[self.last[1]]]
        if going_on or len(fronts) == 0:
            return next(iter(going_on), None)
        return np.asarray(fronts[self.values.of(fronts).argmin()])

    def _choices(self, positions: Ints) -> tuple[Ints, Ints, Floats]:
        """[choice]: its position, its source, target and dice, and its value."""
        fan = self.values.moves.attacks(positions)
        firsts = np.flatnonzero(fan.begins_a_choice)
        moves = np.column_stack([fan.source[firsts], fan.target[firsts], fan.dice[firsts]])
        means = np.add.reduceat(fan.chance * self.values.of_keys(fan.key), firsts)
        return fan.node[firsts], moves, means
