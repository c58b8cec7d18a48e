"""What each of many positions leads to, as arrays.

A *node* is a row: a position, and then three numbers that are 0 unless it is a win whose armies
have yet to move in. They are its source, its target, and the fewest that may move.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from ...._base.arrays import ranks
from ...._base.types import Bools, Floats, Ints
from ...._base.work import Budget
from ...._battle.kernels.survivors import survivor_tables
from ...._dice.roll import float_steps
from ..board import Board, Position, enemies_in, members, stacks_in
from .keys import Codes, Keys

SOURCE, TARGET, FEWEST = -3, -2, -1


class Fan(NamedTuple):
    """The results of every choice in some nodes. Each array has an entry for each result.

    Those of one choice lie together, and so do the choices of one node.
    """

    node: Ints
    begins_a_choice: Bools
    chance: Floats
    key: Keys
    source: Ints
    target: Ints
    dice: Ints  # 0 for a blitz
    on_source: Ints  # the numbers that it leaves there
    on_target: Ints
    fewest: Ints  # to move in, or 0

    def nodes(self, before: Ints, results: Ints) -> Ints:
        """The rows of these results, given those that the fan began from."""
        rows = before[self.node[results]]
        each = np.arange(len(rows))
        rows[each, self.source[results]] = self.on_source[results]
        rows[each, self.target[results]] = self.on_target[results]
        rows[:, SOURCE] = self.source[results]
        rows[:, TARGET] = self.target[results]
        rows[:, FEWEST] = self.fewest[results]
        return rows


class Parts(NamedTuple):
    """The fronts of some positions. Each array has an entry for each front."""

    node: Ints
    rows: Ints  # [front, territory]


class _Shape(NamedTuple):
    """What depends only on who holds what."""

    fronts: Bools  # [front, territory]; none if the turn is won, or a target is out of reach
    fewest: Ints  # [front]: attackers
    is_won: bool


class Moves:
    """No stack is above ``most``."""

    def __init__(self, board: Board, most: int) -> None:
        self.codes = Codes(board)
        self._board = board
        self._most = most
        size = len(board.near)
        self._near = np.array([[near >> t & 1 for t in range(size)] for near in board.near], bool)
        self._sources, self._targets = np.nonzero(self._near)
        self._stay = np.array(board.stay)
        self._rules = list(dict.fromkeys(board.rules))
        self._rules_of = np.array([self._rules.index(rules) for rules in board.rules])
        self._shapes: dict[int, _Shape] = {}
        self._results: dict[int, Floats] = {}
        self._blitzes: dict[tuple[int, int], tuple[Floats, Floats]] = {}
        self.budget = Budget(inf)  # pays for the tables of blitzes
        results = len(self._sources) * (most if board.balance else 8) + most  # of one node, at most
        self.nodes_at_once = max(2_000_000 // results, 100)

    def parts(self, positions: Ints) -> tuple[Bools, Parts]:
        """Whether each is won, and the fronts of those that are neither won nor hopeless.

        A front has 0 on all other territories, which drops the stacks that are beside no enemy.
        """
        signs = self.codes.of_owners(positions)
        distinct, example, which = np.unique(signs, return_index=True, return_inverse=True)
        shapes = []
        for sign, i in zip(distinct.tolist(), example.tolist(), strict=True):
            if sign not in self._shapes:
                self._shapes[sign] = self._shape(tuple(positions[i].tolist()))
            shapes.append(self._shapes[sign])

        node, front = _spread(which, np.array([len(shape.fewest) for shape in shapes]))
        rows = positions[node] * np.concatenate([shape.fronts for shape in shapes])[front]
        fewest = np.concatenate([shape.fewest for shape in shapes])[front]
        is_hopeless = np.zeros(len(positions), bool)
        is_hopeless[node[np.maximum(rows, 0).sum(axis=1) < fewest]] = True
        is_open = ~is_hopeless[node]
        is_won = np.array([shape.is_won for shape in shapes])[which]
        return is_won, Parts(node[is_open], rows[is_open])

    def attacks(self, positions: Ints) -> Fan:
        """Every roll and blitz. An attack's blitz comes first, and then its most dice."""
        can_attack = (positions > 0)[:, self._sources] & (positions < 0)[:, self._targets]
        node, border = np.nonzero(can_attack)  # [attack]
        source = self._sources[border]
        target = self._targets[border]
        a = positions[node, source].astype(int)
        d = -positions[node, target].astype(int)
        others = self.codes.of_positions(positions)[node]
        others -= self.codes.of(source, a) + self.codes.of(target, -d)

        battles, which = np.unique(self._battle(a, d, target), return_inverse=True)
        tables = [self._results_of(battle) for battle in battles.tolist()]
        attack, row = _spread(which, np.array([len(table) for table in tables]))
        table = np.concatenate(tables)
        is_first, dice, lost, killed, must_move = (x.take(row) for x in table.T[1:].astype(int))

        source = source.take(attack)
        target = target.take(attack)
        on_source = a.take(attack) - lost
        on_target = killed - d.take(attack)
        key = others.take(attack) + self.codes.of(source, on_source)
        key += self.codes.of(target, on_target)
        wins = np.flatnonzero(on_target == 0)
        fewest = np.zeros(len(key), int)
        fewest[wins] = np.minimum(must_move[wins], on_source[wins])
        key[wins] += self.codes.of_wins(source[wins], target[wins], on_source[wins], fewest[wins])
        return Fan(
            node=node.take(attack),
            begins_a_choice=is_first > 0,
            chance=table[:, 0].take(row),
            key=key,
            source=source,
            target=target,
            dice=dice,
            on_source=on_source,
            on_target=on_target,
            fewest=fewest,
        )

    def moves_in(self, wins: Ints) -> Fan:
        """Every number that is worth moving in. If the survivors are too few to stay, none is."""
        positions = wins[:, :SOURCE]
        source = wins[:, SOURCE].astype(int)
        target = wins[:, TARGET].astype(int)
        survivors = positions[np.arange(len(wins)), source].astype(int)
        low = np.maximum(wins[:, FEWEST], self._stay[target])
        high = survivors
        if self._board.balance is None:
            # With single rolls a spare army can be ignored, so none is left where it is idle.
            goes_on = (self._near[target] & (positions < 0)).any(axis=1)
            stays_busy = (self._near[source] & (positions < 0)).any(axis=1)
            high = np.where(goes_on | ~stays_busy, high, np.minimum(low, high))
            low = np.where(stays_busy, low, np.maximum(low, high))
        others = self.codes.of_positions(positions)
        others -= self.codes.of(source, survivors) + self.codes.of(target, np.zeros_like(target))

        counts = np.maximum(high - low + 1, 0)
        node = np.repeat(np.arange(len(wins)), counts)
        armies = low[node] + ranks(counts)
        source = source[node]
        target = target[node]
        on_source = survivors[node] - armies
        on_target = armies - self._stay[target]
        nothing = np.zeros(len(node), int)
        return Fan(
            node=node,
            begins_a_choice=np.ones(len(node), bool),
            chance=np.ones(len(node)),
            key=others[node] + self.codes.of(source, on_source) + self.codes.of(target, on_target),
            source=source,
            target=target,
            dice=nothing,
            on_source=on_source,
            on_target=on_target,
            fewest=nothing,
        )

    def _shape(self, position: Position) -> _Shape:
        enemies = enemies_in(position)
        fronts = self._board.fronts(stacks_in(position), enemies) or []
        masks = np.zeros((len(fronts), len(position)), bool)
        for mask, front in zip(masks, fronts, strict=True):
            mask[list(members(front.stacks | front.enemies))] = True
        return _Shape(
            fronts=masks,
            fewest=np.array([self._board.fewest(front.enemies) for front in fronts], int),
            is_won=not enemies & self._board.targets,
        )

    def _battle(self, a: Ints, d: Ints, target: Ints) -> Ints:
        """One number for all the battles that have the same results."""
        rules = self._rules_of[target]
        if self._board.balance is None:
            a = np.minimum(a, np.array([each.attacker_dice for each in self._rules])[rules])
            d = np.minimum(d, np.array([each.defender_dice for each in self._rules])[rules])
        return np.asarray(rules << 20 | d << 10 | a)

    def _results_of(self, battle: int) -> Floats:
        """A row for each: its chance, 1 if it begins a choice, the dice, the attackers lost, the
        defenders killed, and the armies that must move in if it is a win."""
        if battle in self._results:
            return self._results[battle]
        number, d, a = battle >> 20, battle >> 10 & 1023, battle & 1023
        rules = self._rules[number]
        choices: dict[int, list[tuple[float, int, int]]] = {}
        if self._board.balance is not None:
            if (number, d) not in self._blitzes:
                self.budget.spend(100 * self._most * (self._most + d))
                self._blitzes[number, d] = survivor_tables(
                    self._most, d, rules, self._board.balance
                )
            wins, defeats = (table[a] for table in self._blitzes[number, d])
            choices[0] = [(wins[e], a - e, d) for e in np.flatnonzero(wins).tolist()]
            choices[0] += [(defeats[i], a, d - i - 1) for i in np.flatnonzero(defeats).tolist()]
        for dice in range(min(a, rules.attacker_dice) if self._board.rolls else 0, 0, -1):
            chances = float_steps(rules)[dice, min(d, rules.defender_dice)]
            choices[dice] = [(p, len(chances) - 1 - j, j) for j, p in enumerate(chances) if p]
        self._results[battle] = np.array(
            [
                (p, i == 0, dice, lost, killed, dice or rules.attacker_dice)
                for dice, results in choices.items()
                for i, (p, lost, killed) in enumerate(results)
            ]
        )
        return self._results[battle]


def _spread(which: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Item i takes all the rows of table ``which[i]``, with the tables laid end to end.

    Gives the item and the row for each that is taken.
    """
    counts = lengths[which]
    item = np.repeat(np.arange(len(which)), counts)
    first_rows = (lengths.cumsum() - lengths)[which]
    return item, np.arange(len(item)) + np.repeat(first_rows - (counts.cumsum() - counts), counts)
