"""Finds every position that can arise, and its value."""

from collections import defaultdict
from contextlib import suppress
from math import inf
from typing import NamedTuple

import numpy as np

from ...._base.arrays import run_starts
from ...._base.progress import tracked
from ...._base.types import Floats, Ints
from ...._base.work import ARRAY_CALL, Budget, OverBudgetError
from ..board import Board
from .keys import Keys, KeySet
from .moves import FEWEST, SOURCE, Fan, Moves

# What is possible stays above 0, however unlikely.
LEAST_CHANCE = 1e-300

# In steps. So that memory is bounded too, a node costs more than its time.
PER_RESULT = 200
_PER_NODE = 2_000
STEPS_PER_MEGABYTE = 12_000_000
_PER_BATCH = 500 * ARRAY_CALL
_FIRST_TRY = 10**8
_KEYS_AT_ONCE = 2**15
_LEVELS_PER_ATTACKER = 0.25  # about the fewest that still come, as large as the present one


class Values:
    """Those of the positions that were solved."""

    def __init__(self, moves: Moves, keys: Keys, values: Floats) -> None:
        order = np.argsort(keys)
        self.moves = moves
        self._keys = keys[order]
        self._values = values[order]

    def __len__(self) -> int:
        return len(self._keys)

    def of_keys(self, keys: Keys) -> Floats:
        """NaN for one that cannot arise."""
        place = np.searchsorted(self._keys, keys)
        is_known = self._keys.take(place, mode="clip") == keys
        return np.where(is_known, self._values.take(place, mode="clip"), np.nan)

    def of(self, positions: Ints) -> Floats:
        """[position], likewise, from [position, territory]."""
        is_won, parts = self.moves.parts(positions)
        values = is_won.astype(float)
        firsts = run_starts(parts.node)
        by_front = self.of_keys(self.moves.codes.of_positions(parts.rows))
        values[parts.node[firsts]] = _products(by_front, firsts)
        return values


class _Choices(NamedTuple):
    """Nodes that are worth the best of their choices."""

    nodes: Ints
    first_choices: Ints  # [node]
    first_results: Ints  # [choice]
    leads_to: Ints  # [result]
    chances: Floats  # [result]


class _Products(NamedTuple):
    """Nodes that are worth the product of their fronts."""

    nodes: Ints
    first_fronts: Ints  # [node]
    fronts: Ints


def solve(board: Board, starts: Ints, budget: Budget) -> Values:
    """From these [position, territory], unless the budget runs out."""
    with suppress(OverBudgetError):  # a small board is solved before a large table is made
        return _Solver(board, starts, Budget(min(budget.left, _FIRST_TRY))).values()
    return _Solver(board, starts, budget).values()


class _Solver:
    def __init__(self, board: Board, starts: Ints, budget: Budget) -> None:
        self._budget = budget
        self._moves = Moves(board, int(starts.max(initial=1)))
        self._moves.budget = budget
        self._keys = KeySet(bits=(int(budget.left) // _PER_NODE + 2 * _KEYS_AT_ONCE).bit_length())
        self._values = np.zeros(len(self._keys.slots))
        self._waiting: dict[int, list[tuple[Ints, Ints]]] = defaultdict(list)  # numbers and rows
        self._equations: list[_Choices | _Products] = []
        self._used: list[Ints] = []
        self._add_positions(starts)

    def values(self) -> Values:
        for level in tracked(range(max(self._waiting), -1, -1), "searching"):
            if level in self._waiting:
                numbers, rows = map(np.concatenate, zip(*self._waiting.pop(level), strict=True))
                before = self._budget.left
                self._expand(numbers, rows)
                self._check_outlook(before - self._budget.left, rows)
        values = self._values
        for equation in reversed(self._equations):
            if isinstance(equation, _Products):
                values[equation.nodes] = _products(values[equation.fronts], equation.first_fronts)
            else:
                terms = equation.chances * values.take(equation.leads_to)
                means = np.add.reduceat(terms, equation.first_results)
                best = np.maximum.reduceat(means, equation.first_choices)
                values[equation.nodes] = np.where(best > 0, np.clip(best, LEAST_CHANCE, 1), 0)
        self._moves.budget = Budget(inf)  # reading the moves is free
        used = np.concatenate(self._used)
        return Values(self._moves, self._keys.slots[used], values[used])

    def _check_outlook(self, steps: float, rows: Ints) -> None:
        """Give up if the levels to come cannot fit, going by the steps that this one has taken."""
        attackers = np.maximum(rows[:, :SOURCE], 0).sum(axis=1).mean()
        self._budget.check(_LEVELS_PER_ATTACKER * steps * attackers)

    def _expand(self, numbers: Ints, rows: Ints) -> None:
        """Write the equations of one level. A node without one is hopeless, and stays at 0."""
        is_a_win = rows[:, FEWEST] > 0
        for batch in self._batches(np.flatnonzero(is_a_win)):
            self._choose(numbers[batch], rows[batch], self._moves.moves_in(rows[batch]))
        numbers = numbers[~is_a_win]
        rows = rows[~is_a_win]
        if not len(rows):
            return

        is_won, parts = self._moves.parts(rows[:, :SOURCE])
        self._values[numbers[is_won]] = 1
        is_whole = (parts.rows == rows[parts.node, :SOURCE]).all(axis=1)
        if not is_whole.all():
            divided = parts.node[~is_whole]
            firsts = run_starts(divided)
            fronts = self._add_positions(parts.rows[~is_whole])
            self._equations.append(_Products(numbers[divided[firsts]], firsts, fronts))
        for batch in self._batches(parts.node[is_whole]):
            fan = self._moves.attacks(rows[batch, :SOURCE])
            self._choose(numbers[batch], rows[batch], fan)

    def _batches(self, nodes: Ints) -> list[Ints]:
        size = self._moves.nodes_at_once
        return [nodes[first : first + size] for first in range(0, len(nodes), size)]

    def _choose(self, numbers: Ints, rows: Ints, fan: Fan) -> None:
        if not len(fan.node):
            return
        self._budget.spend(_PER_BATCH + PER_RESULT * len(fan.key))
        leads_to, new = self._add(fan.key)
        self._wait(leads_to[new], fan.nodes(rows, new))
        first_results = np.flatnonzero(fan.begins_a_choice)
        node_of_choice = fan.node[first_results]
        first_choices = run_starts(node_of_choice)
        equation = _Choices(
            nodes=numbers[node_of_choice[first_choices]],
            first_choices=first_choices,
            first_results=first_results.astype(np.int32),
            leads_to=leads_to,
            chances=fan.chance,
        )
        self._equations.append(equation)

    def _add_positions(self, positions: Ints) -> Ints:
        numbers, new = self._add(self._moves.codes.of_positions(positions))
        rows = np.zeros((len(new), positions.shape[1] + 3), np.int16)
        rows[:, :SOURCE] = positions[new]
        self._wait(numbers[new], rows)
        return numbers

    def _add(self, keys: Keys) -> tuple[Ints, Ints]:
        """In pieces, so that the budget runs out before the table is full."""
        numbers = []
        new = []
        for first in range(0, len(keys), _KEYS_AT_ONCE):
            piece, new_in_piece = self._keys.add(keys[first : first + _KEYS_AT_ONCE])
            self._budget.spend(_PER_NODE * len(new_in_piece))
            numbers.append(piece)
            new.append(first + new_in_piece)
        return np.concatenate(numbers), np.concatenate(new)

    def _wait(self, numbers: Ints, rows: Ints) -> None:
        self._used.append(numbers)
        levels = np.abs(rows[:, :SOURCE]).sum(axis=1)
        order = np.argsort(levels, kind="stable")
        for alike in np.split(order, run_starts(levels[order])[1:]):
            if len(alike):
                self._waiting[levels.item(alike[0])].append((numbers[alike], rows[alike]))


def _products(values: Floats, firsts: Ints) -> Floats:
    """Of the runs that begin at these places."""
    is_hopeless = np.minimum.reduceat(values, firsts) == 0
    return np.where(is_hopeless, 0, np.maximum(np.multiply.reduceat(values, firsts), LEAST_CHANCE))
