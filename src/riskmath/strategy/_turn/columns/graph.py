"""Every stage that a plan of columns can reach, and the attacks that lead on from it."""

from collections.abc import Iterable, Iterator
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from ...._base.work import PYTHON_STEP, Budget
from ...._dice.roll import mean_losses
from ..._step import results_of_rolls
from ..board import Board, Position, as_set, members
from .ways import Guide, Ways

DONE, HOPELESS = 0, 1  # the numbers of two stages

_NEGLIGIBLE = 0.02  # of the chance that is already known
_SPREAD = 1.45  # the standard deviation of the attackers lost for one defender, roughly

Damage = tuple[tuple[int, int], ...]  # (enemy, defenders left), where a column has broken off
Lineup = tuple[tuple[int, int], ...]  # (stack, attackers), in the order in which they act


class Army(NamedTuple):
    stage: int
    attackers: int


Armies = tuple[Army, ...]  # on separate fronts, so that their chances multiply
_LOST: Armies = (Army(HOPELESS, 0),)


class Attack(NamedTuple):
    """After a win, the i-th way to go on puts those who move in at stage ``onward[i]``, and
    those who stay at ``here[i]``."""

    target: int
    defenders: int
    onward: list[int]
    here: list[int]
    stops: tuple[Armies, ...] = ()  # who takes over from a column that leaves 1, 2, ... defenders


class Stage(NamedTuple):
    """Some attackers on a territory, with enemies left."""

    at: int
    most: int  # attackers
    level: tuple[int, int]  # the stacks that wait, and the enemies left; it leads only to lower
    attacks: list[Attack]
    alone: int = HOPELESS  # a column may go on as this force,
    stop: Armies = _LOST  # or leave everything to these


class Graph:
    """Stages are added as they are asked for, and paid for from ``budget``."""

    def __init__(self, board: Board, position: Position, most: int, budget: Budget) -> None:
        self.stages = [Stage(at=0, most=most, level=(0, 0), attacks=[])] * 2
        self._budget = budget
        self._board = board
        self._position = position
        self._most = most
        self._ways = Ways(board, position, budget)
        self._results = max(map(results_of_rolls, set(board.rules)))
        self._numbers: dict[tuple[object, ...], int] = {}
        self._handovers: dict[tuple[object, ...], Armies] = {}
        self._blitzed: set[tuple[object, ...]] = set()
        self._costs: dict[int, tuple[int, int]] = {}
        losses = [mean_losses(rules) for rules in set(board.rules)]
        self._ratio = min(float(lost / killed) if killed else 0 for lost, killed in losses)
        self._luck = float("inf")

    def expect(self, chance: float) -> None:
        """From now on, leave out stages that can add little to a plan with this chance."""
        if chance > 1e-9:
            self._luck = -_SPREAD * NormalDist().inv_cdf(_NEGLIGIBLE * chance)

    def handover(
        self, lineup: Lineup, left: int, damage: Damage, memory: int, guide: Guide
    ) -> Armies:
        """The first of these stacks on each front.

        A plan remembers ``memory`` damaged territories, and gives up on leaving one more.
        """
        key = lineup, left, damage, memory, _if_needed(guide, left)
        if key not in self._handovers:
            self._budget.spend(200 * PYTHON_STEP)
            self._handovers[key] = tuple(self._firsts(lineup, left, damage, memory, guide))
        return self._handovers[key]

    def force(self, at: int, left: int, damage: Damage, guide: Guide) -> int:
        """The stage of one that takes all the targets in ``left``, which it can reach."""
        if not left & self._board.targets:
            return DONE
        left = self._ways.useful(1 << at, left)
        damage = damage and _within(damage, left)
        key = at, left, damage, _if_needed(guide, left)
        if key in self._numbers:
            return self._numbers[key]

        attacks = []
        for target, shares in self._divisions(at, left, damage, guide):
            rest = left ^ 1 << target
            ways = {
                (
                    self.force(target, share, damage, guide),
                    self.force(at, rest ^ share, damage, guide),
                ): 0
                for share in shares
            }
            attacks.append(self._attack(target, damage, ways, stops=(), most=self._most))
        stage = Stage(at=at, most=self._most, level=(0, left.bit_count()), attacks=attacks)
        return self._add(key, stage)

    def _divisions(
        self, at: int, left: int, damage: Damage, guide: Guide
    ) -> Iterator[tuple[int, list[int]]]:
        """Each enemy that a force may attack, with the shares for those who move in."""
        ways = self._ways
        if _if_needed(guide, left):
            guided = ways.guided_targets(at, left, guide)
            target = guided[0] if guided else ways.likeliest_target(at, left)
            yield target, [ways.guided_share(at, target, left ^ 1 << target, guide)]
            return
        neighbours = reversed([*members(self._board.near[at] & left)])
        kinds = {(self._board.kinds[t], self._defenders(t, damage)): t for t in neighbours}
        for target in sorted(kinds.values()):
            yield target, ways.all_shares(at, target, left ^ 1 << target)

    def _firsts(
        self, lineup: Lineup, left: int, damage: Damage, memory: int, guide: Guide
    ) -> Iterator[Army]:
        fronts = self._ways.fronts(as_set(stack for stack, _ in lineup), left)
        if fronts is None or len(damage) > memory:
            yield from _LOST
            return
        for stacks, enemies in fronts:
            (first, attackers), *waiting = (each for each in lineup if stacks >> each[0] & 1)
            stage = self._column(first, attackers, tuple(waiting), enemies, damage, memory, guide)
            yield Army(stage, attackers)

    def _column(
        self,
        at: int,
        most: int,
        waiting: Lineup,
        left: int,
        damage: Damage,
        memory: int,
        guide: Guide,
    ) -> int:
        board = self._board
        if not left & board.targets:
            return DONE
        left = self._ways.useful(1 << at | as_set(stack for stack, _ in waiting), left)
        waiting = tuple(each for each in waiting if board.near[each[0]] & left)
        damage = damage and _within(damage, left)
        key = at, most, waiting, left, damage, memory, _if_needed(guide, left)
        if key in self._numbers:
            return self._numbers[key]
        fewest = self._fewest(left, damage)
        if most < 0 or most + sum(attackers for _, attackers in waiting) < fewest:
            return HOPELESS

        reached = self._ways.reach(at, left)
        alone = HOPELESS
        if most >= fewest and not left & board.targets & ~reached:
            alone = self.force(at, reached, damage, guide)
        if not waiting:
            return alone

        def column(to: int, armies: int, enemies: int) -> int:
            return self._column(to, armies, waiting, enemies, damage, memory, guide)

        stop = self.handover(waiting, left, damage, memory, guide)
        attacks = []
        for target, side in self._column_targets(at, left, guide) if most else ():
            rest = left ^ 1 << target
            going_on = most - board.stay[target]
            if side:
                ways = [
                    (self.force(target, side, damage, guide), column(at, going_on, rest ^ side))
                ]
            else:
                ways = [(column(target, going_on, rest), DONE), (DONE, column(at, going_on, rest))]
            hurt = [
                tuple(sorted([*_within(damage, rest), (target, d)]))
                for d in range(1, self._defenders(target, damage))
            ]
            stops = [self.handover(waiting, left, each, memory, guide) for each in hurt]
            attacks.append(self._attack(target, damage, ways, stops=(*stops, stop), most=most))
        level = len(waiting), left.bit_count()
        return self._add(key, Stage(at, most, level, attacks, alone=alone, stop=stop))

    def _column_targets(self, at: int, left: int, guide: Guide) -> list[tuple[int, int]]:
        """Each enemy that it may attack, and any side branch for which it sends off a force."""
        ways = self._ways
        neighbours = self._board.near[at] & left
        if not neighbours or not _if_needed(guide, left):
            return [(target, 0) for target in members(neighbours)]
        guided = ways.guided_targets(at, left, guide)
        if len(guided) > 1:
            return [(guided[0], ways.branch(guided[0], left, guide) ^ 1 << guided[0])]
        if guided:
            return [(guided[0], 0)]
        if self._position[at] >= 0:  # a stack that the forest does not use may help anywhere
            return [(target, 0) for target in members(neighbours)]
        return [(ways.likeliest_target(at, left), 0)]

    def _fewest(self, left: int, damage: Damage) -> float:
        """Fewer attackers are too unlikely to take the targets to be worth a stage."""
        targets = left & self._board.targets
        if targets not in self._costs:
            each = [-self._position[t] for t in members(targets)]
            self._costs[targets] = self._board.fewest(targets), sum(each)
        stay, defenders = self._costs[targets]
        defenders -= sum(-self._position[t] - d for t, d in damage if targets >> t & 1)
        return stay + max(self._ratio * defenders - self._luck * sqrt(defenders), 0)

    def _attack(
        self,
        target: int,
        damage: Damage,
        ways: Iterable[tuple[int, int]],
        stops: tuple[Armies, ...],
        most: int,
    ) -> Attack:
        onward, here = map(list, zip(*ways, strict=True))
        attack = Attack(target, self._defenders(target, damage), onward, here, stops)
        self._budget.spend(self._work(attack, most))
        return attack

    def _add(self, key: tuple[object, ...], stage: Stage) -> int:
        self._numbers[key] = len(self.stages)
        self.stages.append(stage)
        return self._numbers[key]

    def _defenders(self, enemy: int, damage: Damage) -> int:
        return dict(damage).get(enemy, -self._position[enemy])

    def _work(self, attack: Attack, most: int) -> float:
        """The steps to find it and to value it. The factors are fitted to timings."""
        size = most + 1
        splits = len(attack.onward)
        steps = PYTHON_STEP * (600 + 100 * splits) + splits * size * (50 + 1.5 * size)
        steps += 6 * self._results * size * attack.defenders
        if self._board.balance is not None:
            steps += 0.3 * size * size * attack.defenders
            fewest = 1 if self._board.rolls else attack.defenders
            for d in range(fewest, attack.defenders + 1):
                table = d, self._board.rules[attack.target]
                steps += 0 if table in self._blitzed else work_of_blitzes(self._most, d)
                self._blitzed.add(table)
        return steps


def work_of_blitzes(most: int, defenders: int) -> int:
    """The steps for one table of their endings. It takes a byte for every dozen or so."""
    return 100 * most * (most + defenders) + 1000 * PYTHON_STEP * defenders


def _if_needed(guide: Guide, left: int) -> Guide | None:
    return guide if left.bit_count() > guide.freedom else None


def _within(damage: Damage, left: int) -> Damage:
    return tuple([each for each in damage if left >> each[0] & 1])
