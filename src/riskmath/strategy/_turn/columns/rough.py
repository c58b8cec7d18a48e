"""A quick value for a fixed tree of attacks, in which each battle is fought to the end.

A *task* is what the attackers on one territory still have to do: take a neighbour, from which
some go on with one task while those who stay do another. Equal tasks share a number, and so the
work of valuing them. Only guesses rest on these values, so they may be a little off.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...._base.types import Floats
from ...._base.work import ARRAY_CALL
from ...._battle.kernels.survivors import survivor_tables
from ..board import Board, Position

NOTHING = 0  # the task of those who have none

_MOST_ARMIES = 200  # a board with more is scaled down
_PER_MISSING_ARMY = -50.0  # below the log of any chance, so that fewer missing is better
_PER_DIE_HELD_BACK = 0.5  # about what is left of a chance, if one fewer is to move in
_SURE = 0.9999


class Tasks:
    def __init__(self, board: Board, position: Position, spare: int) -> None:
        self._board = board
        self._scale = -(-(max(position) + spare) // _MOST_ARMIES) or 1
        self._armies = [-(-abs(armies) // self._scale) for armies in position]
        self._spare = spare // self._scale
        self._most = -(-max(position) // self._scale) + self._spare
        kinds = [*zip(self._armies, board.rules, board.stay, strict=True)]
        self._kinds = [kinds.index(kind) for kind in kinds]  # the first territory that is alike
        self._numbers: dict[tuple[int, int, int], int] = {}
        self._by_kind: dict[int, Floats] = {}
        self._logs: dict[tuple[int, int, bool], Floats] = {}
        self.chances = [np.ones(self._most + 1)]  # [task, attackers]
        self.sizes = [0]
        self._fewest = [0]
        self.steps = 0.0

    def taking(self, enemy: int, onward: int, later: int) -> int:
        """Take this enemy; then ``onward`` is to do from there, and ``later`` from here."""
        key = self._kinds[enemy], onward, later
        if key not in self._numbers:
            stay = -(-self._board.stay[enemy] // self._scale)
            self._numbers[key] = len(self.chances)
            self.chances.append(self._chances(key[0], stay, onward, later))
            self._fewest.append(stay + self._fewest[onward] + self._fewest[later])
            self.sizes.append(self.size(enemy, onward) + self.sizes[later])
        return self._numbers[key]

    def size(self, enemy: int, onward: int) -> int:
        """Of a branch: its defenders, and the armies that must stay."""
        return self._armies[enemy] + self._board.stay[enemy] + self.sizes[onward]

    def log_chance(self, tasks: list[tuple[int, int]], receivers: int) -> float:
        """That each stack does its task, with the spare armies well shared among ``receivers``."""
        fixed = 0.0
        rising = []
        for stack, task in tasks:
            logs = self._log_chances(self._armies[stack], task, bool(receivers >> stack & 1))
            if len(logs) == 1:
                fixed += logs.item(0)
            else:
                rising.append(logs)
        if not rising:
            return fixed
        *others, last = rising
        self.steps += len(others) * (10 * ARRAY_CALL + len(last) ** 2)
        while len(others) > 1:
            others.append(best_sums(others.pop(), others.pop()).max(axis=1))
        return fixed + float((last + others[0][::-1]).max() if others else last[-1])

    def _chances(self, enemy: int, stay: int, onward: int, later: int) -> Floats:
        size = self._most + 1
        moved = np.zeros(size)  # [armies that move in]
        moved[stay:] = self.chances[onward][: max(size - stay, 0)]
        won = moved if later == NOTHING else self._divided(enemy, moved, self.chances[later])
        self.steps += 12 * ARRAY_CALL + size * size / 4
        return self._wins(enemy) @ won

    def _divided(self, enemy: int, moved: Floats, staying: Floats) -> Floats:
        """[survivors]: with the best number moving in."""
        dice = self._board.rules[enemy].attacker_dice
        # More are never moved than make their task nearly sure.
        useful = min(max(int((moved >= _SURE * moved.max()).argmax()), dice) + 1, len(moved))
        held_back = _PER_DIE_HELD_BACK if self._board.rolls else 0.0
        weights = moved[:useful] * held_back ** np.maximum(dice - np.arange(useful), 0)
        padded = np.concatenate([np.zeros(useful - 1), staying])
        self.steps += 60 * ARRAY_CALL + 3 * useful * len(moved)
        return np.asarray((sliding_window_view(padded, useful) * weights[::-1]).max(axis=1))

    def _wins(self, enemy: int) -> Floats:
        """[attackers, survivors]."""
        if enemy not in self._by_kind:
            battle = self._most, self._armies[enemy], self._board.rules[enemy]
            wins = survivor_tables(*battle, None)[0]
            if self._board.balance is not None:
                # A little of the true dice tells a nearly possible blitz from a hopeless one.
                share = 0.1 if self._board.rolls else 1e-6
                wins = share * wins + (1 - share) * survivor_tables(*battle, self._board.balance)[0]
            self._by_kind[enemy] = wins
            self.steps += 300 * ARRAY_CALL * (10 + self._armies[enemy])
        return self._by_kind[enemy]

    def _log_chances(self, attackers: int, task: int, may_get_more: bool) -> Floats:
        """[spare armies that it gets]."""
        key = attackers, task, may_get_more
        if key not in self._logs:
            forces = np.arange(attackers, attackers + 1 + self._spare * may_get_more)
            missing = np.maximum(self._fewest[task] - forces, 0)
            chances = np.maximum(self.chances[task][forces], 1e-200)
            self._logs[key] = np.log(chances) + _PER_MISSING_ARMY * missing
            self.steps += 15 * ARRAY_CALL
        return self._logs[key]


def best_sums(first: Floats, second: Floats) -> Floats:
    """[armies, those for the second]: the sum of both, where each is by the armies that it gets."""
    padded = np.concatenate([np.full(len(first) - 1, -np.inf), first])
    return np.asarray(sliding_window_view(padded, len(second))[:, ::-1] + second)
