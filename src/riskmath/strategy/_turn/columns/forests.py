"""First guesses at a plan: who takes what, from where, and through which enemies.

A *forest* gives each enemy that is to be taken the territory from which it is attacked, so that
every stack is the root of a tree. It is improved by annealing: cut off a branch, hang it elsewhere,
and keep the change if the forest is better, or by chance if it is a little worse. The random
numbers are always the same.
"""

from itertools import pairwise
from math import log
from random import Random

from ...._base.work import PYTHON_STEP
from ..board import Board, Position, Spare, enemies_in, members, stacks_in
from .rough import NOTHING, Tasks

_RUNS = 8
_TRIES_PER_TERRITORY = 160  # in one run of cooling
_FIRST_HEAT = 0.12  # the loss that is often accepted, as a share of the log of the chance
_COOLING = 0.2  # what is left of it at the end

_CANDIDATES = 400
_MOST_FORESTS = 16
_FOR_BEING_NEW = 1.0  # in the log of the chance
_LONGEST_WAY = 6
_PER_TRY = 900 * PYTHON_STEP


class Forest:
    """Each list is by territory."""

    def __init__(self, size: int) -> None:
        self.parents = [-1] * size
        self.children = [0] * size  # sets
        self.tasks: list[int | None] = [NOTHING] * size  # None where one has to be found again
        self.taken = 0
        self.log_chance = 0.0

    def copy(self) -> "Forest":
        other = Forest(0)
        other.parents = self.parents[:]
        other.children = self.children[:]
        other.tasks = self.tasks[:]
        other.taken = self.taken
        return other

    def below(self, top: int) -> list[int]:
        """This territory, and all that are reached through it."""
        found = [top]
        for territory in found:
            found += members(self.children[territory])
        return found

    def roots(self) -> list[int]:
        """The stacks that have a tree."""
        return [t for t, children in enumerate(self.children) if children and self.parents[t] < 0]

    def above(self, territory: int) -> list[int]:
        """This territory, and all through which it is reached, up to its stack."""
        found = [territory]
        while self.parents[found[-1]] >= 0:
            found.append(self.parents[found[-1]])
        return found

    def likeness(self, other: "Forest") -> float:
        """The share of their enemies that both attack from the same place."""
        same = sum(self.parents[t] == other.parents[t] for t in members(self.taken))
        return same / (self.taken | other.taken).bit_count()

    def hang(self, child: int, parent: int) -> None:
        self.parents[child] = parent
        self.children[parent] |= 1 << child
        self.taken |= 1 << child
        self._outdate(parent)

    def cut(self, child: int) -> int:
        """Gives its parent."""
        parent = self.parents[child]
        self.parents[child] = -1
        self.children[parent] &= ~(1 << child)
        self.taken &= ~(1 << child)
        self._outdate(parent)
        return parent

    def prune(self, territory: int, targets: int) -> None:
        """From here upwards, drop the enemies that lead to no target."""
        while (self.taken & ~targets) >> territory & 1 and not self.children[territory]:
            territory = self.cut(territory)

    def _outdate(self, territory: int) -> None:
        while territory >= 0 and self.tasks[territory] is not None:
            self.tasks[territory] = None
            territory = self.parents[territory]


def best_forests(
    board: Board, position: Position, spare: Spare, steps: float
) -> tuple[list[Forest], float]:
    """The best that was met, then good ones that differ, and how many of the steps that took."""
    annealer = _Annealer(board, position, spare)
    for run in range(_RUNS):
        if run and annealer.tasks.steps * (run + 1) / run > steps:
            break
        annealer.cool(steps)
    forests = sorted(annealer.found.values(), key=lambda forest: -forest.log_chance)
    return _varied(forests[:_CANDIDATES]), annealer.tasks.steps


def _varied(forests: list[Forest]) -> list[Forest]:
    """Stacks that help each other can make any of them the best, so they should not be alike."""
    chosen: list[Forest] = []
    merits = {forest: forest.log_chance for forest in forests}
    while merits and len(chosen) < _MOST_FORESTS:
        best = max(merits, key=merits.__getitem__)
        chosen.append(best)
        del merits[best]
        for other in merits:
            merit = other.log_chance - _FOR_BEING_NEW * other.likeness(best)
            merits[other] = min(merits[other], merit)
    return chosen


class _Annealer:
    def __init__(self, board: Board, position: Position, spare: Spare) -> None:
        self.tasks = Tasks(board, position, spare.armies)
        self.found: dict[tuple[object, ...], Forest] = {}  # by the enemies, and each stack's load
        self._board = board
        self._enemies = enemies_in(position)
        self._targets = self._enemies & board.targets
        self._receivers = spare.receivers if spare.armies else 0
        self._stacks = stacks_in(position) | self._receivers
        self._roots = [*members(self._stacks)]
        self._random = Random(1)

    def cool(self, most_steps: float) -> None:
        """One run, from a random forest. If the steps run short, it cools faster."""
        forest = self._valued(self._grown())
        tries = _TRIES_PER_TERRITORY * (self._targets.bit_count() + 4)
        start = self.tasks.steps
        for number in range(1, tries):
            done = max(number / tries, (self.tasks.steps - start) / max(most_steps - start, 1))
            if done >= 1:
                return
            self.tasks.steps += _PER_TRY
            changed = self._changed(forest)
            if changed:
                heat = _FIRST_HEAT * (0.6 - forest.log_chance) * _COOLING**done
                gain = self._valued(changed).log_chance - forest.log_chance
                if gain >= heat * log(1 - self._random.random()):
                    forest = changed

    def _grown(self) -> Forest:
        """Outwards from the stacks at random, and to a target wherever one is near."""
        board = self._board
        forest = Forest(len(board.near))
        while self._targets & ~forest.taken:
            held = self._stacks | forest.taken
            frontier = board.around(held) & self._enemies & ~forest.taken
            enemy = self._any(frontier & self._targets or frontier)
            forest.hang(enemy, self._any(self._board.attackers[enemy] & held))
        for territory in members(forest.taken):
            forest.prune(territory, self._targets)
        return forest

    def _changed(self, before: Forest) -> Forest | None:
        """With one branch hung elsewhere, by any of its territories."""
        way = self._new_way(before)
        # The branch that holds the way's end must not hold its start.
        start = before.above(way[0]) if way else []
        tops = [t for t in before.above(way[-1])[:-1] if t not in start] if way else []
        if not tops or way == [before.parents[way[-1]], way[-1]]:
            return None
        # To cut just below a fork makes no new dead end.
        parents = before.parents
        clean = [t for t in tops if before.children[parents[t]] != 1 << t or t == tops[-1]]
        top = self._random.choice([tops[0], *clean[:2], clean[0], self._random.choice(tops)])

        forest = before.copy()
        old_parent = forest.cut(top)
        turned = tops[: tops.index(top) + 1]  # the attacks down to the way's end turn round
        for territory in turned[:-1]:
            forest.cut(territory)
        for parent, child in pairwise([*way[:-1], *turned]):
            if not self._board.near[parent] >> child & 1:  # a border may be one-way
                return None
            forest.hang(child, parent)
        forest.prune(old_parent, self._targets)
        forest.prune(top, self._targets)
        return forest

    def _new_way(self, forest: Forest) -> list[int]:
        """From a stack or a taken territory to a taken one, through free enemies, or none.

        Most begin or end at a dead end, since a tree with fewer of those is nearly always better.
        """
        taken = [*members(forest.taken)]
        dead_end = self._random.choice([t for t in taken if not forest.children[t]])
        luck = self._random.random()
        if luck < 0.3:
            ends = self._board.near[dead_end] & forest.taken
            return [dead_end, self._any(ends)] if ends else []
        way = [dead_end if luck < 0.6 else self._random.choice(taken)]
        held = (self._stacks | forest.taken) & ~(1 << way[0])
        free = self._enemies & ~forest.taken
        while len(way) <= _LONGEST_WAY:
            starts = self._board.attackers[way[-1]] & held
            further = self._board.attackers[way[-1]] & free
            if starts and (not further or self._random.random() < 0.6):
                return [self._any(starts), *reversed(way)]
            if not further:
                break
            way.append(self._any(further))
            free &= ~(1 << way[-1])
        return []

    def _valued(self, forest: Forest) -> Forest:
        busy = [stack for stack in self._roots if forest.children[stack]]
        tasks = [(stack, self._task(forest, stack)) for stack in busy]
        forest.log_chance = self.tasks.log_chance(tasks, self._receivers)
        kind = forest.taken, *((stack, self.tasks.sizes[task]) for stack, task in tasks)
        if kind not in self.found or forest.log_chance > self.found[kind].log_chance:
            self.found[kind] = forest
        return forest

    def _task(self, forest: Forest, territory: int) -> int:
        """Its smallest branch comes first, so that the largest has all who are left."""
        task = forest.tasks[territory]
        if task is None:
            branches = [(self._task(forest, t), t) for t in members(forest.children[territory])]
            if len(branches) > 1:
                branches.sort(key=lambda each: -self.tasks.size(each[1], each[0]))
            task = NOTHING
            for onward, child in branches:
                task = self.tasks.taking(child, onward, task)
            forest.tasks[territory] = task
        return task

    def _any(self, territories: int) -> int:
        return self._random.choice([*members(territories)])
