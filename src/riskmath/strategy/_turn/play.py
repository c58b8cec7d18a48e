"""What any way of playing a turn offers, and the route that it typically takes."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

import numpy as np

from ..._base.search import TIE
from ..._base.types import Bools, State
from ..._battle.kernels.methods import one_battle
from ..._dice.roll import float_steps
from .board import Board, Position, changed, enemies_in


class Move(NamedTuple):
    source: int
    target: int
    dice: int | None  # None is a blitz


class Play(Protocol):
    """A position, and how to go on from it whatever the dice do."""

    @property
    def position(self) -> Position: ...

    @property
    def chance(self) -> float: ...

    @property
    def move(self) -> Move | None:
        """None if the turn is over, or this way of playing has no chance."""

    def after(self, attackers: int, defenders: int, numbers: range) -> "Play | None":
        """Once the battle of that move has these armies left, or None if that was not foreseen.

        After a win, the best of ``numbers`` have moved in.
        """

    def keeps_to_its_move(self) -> Bools:
        """[attackers, defenders]: whether it would, with as many of those dice as it still has."""


def results(board: Board, position: Position, move: Move) -> Mapping[State, float]:
    """The chance of each number of attackers and defenders left after a move."""
    a = position[move.source]
    d = -position[move.target]
    rules = board.rules[move.target]
    if move.dice is None:
        return one_battle(a, d, rules, board.balance)
    chances = float_steps(rules)[move.dice, min(d, rules.defender_dice)]
    pairs = len(chances) - 1
    return {(a - pairs + kills, d - kills): p for kills, p in enumerate(chances) if p}


def moved(board: Board, position: Position, move: Move, survivors: int, armies: int) -> Position:
    """After a win, once so many have moved in. They must be enough for those who stay there."""
    going_on = armies - board.stay[move.target]
    return changed(position, {move.source: survivors - armies, move.target: going_on})


def worth_moving(board: Board, position: Position, move: Move, numbers: range) -> range:
    """Those of these numbers to move in that may be best, of those that leave enough there."""
    enough = range(max(numbers.start, board.stay[move.target]), numbers.stop)
    if board.balance is not None:
        return enough
    # With single rolls a spare army can be ignored, so none is left where it is idle.
    enemies = enemies_in(position) & ~(1 << move.target)
    if not board.near[move.source] & enemies:
        return enough[-1:]
    return enough if board.near[move.target] & enemies else enough[:1]


def best_number(board: Board, position: Position, move: Move, chances: dict[int, float]) -> int:
    """The armies to move in, given the chance for each number. Of equals, the most natural."""
    top = max(chances.values())
    equals = sorted(armies for armies, p in chances.items() if p >= top * (1 - TIE))
    enemies = enemies_in(position) & ~(1 << move.target)
    if not board.near[move.source] & enemies:
        return equals[-1]
    if not board.near[move.target] & enemies:
        return equals[0]
    return equals[len(equals) // 2]


def floors(play: Play) -> tuple[int, int]:
    """It keeps to its move while the attackers and the defenders are more than these.

    Of all such pairs, this one has the most states above it.
    """
    keeps = play.keeps_to_its_move()
    attackers = keeps.shape[0] - 1
    defenders = keeps.shape[1] - 1
    states_above = {}
    attacker_floor = 0
    for d in range(defenders, 0, -1):
        # Going on down to d defenders, it must stop at the most attackers that would change it.
        changes = np.flatnonzero(~keeps[:, d])
        attacker_floor = int(changes.max(initial=attacker_floor))
        states_above[attacker_floor, d - 1] = (attackers - attacker_floor) * (defenders - d + 1)
    return max(states_above, key=lambda pair: (states_above[pair], pair))


def typical_route(board: Board, play: Play) -> list[tuple[int, int]]:
    """The attacks in order, if the dice fall as they do on average in the turns that succeed."""
    route: list[tuple[int, int]] = []
    luck = 0.0  # how far the margins so far lie above their means
    while play.move:
        move = play.move
        if route[-1:] != [(move.source, move.target)]:
            route.append((move.source, move.target))
        dice = move.dice or board.rules[move.target].attacker_dice
        steps = []  # not their plays, each of which may hold a large table
        margins = []
        weights = []
        for (a, d), p in results(board, play.position, move).items():
            step = a, d, range(min(dice, a), a + 1)
            following = play.after(*step)
            if following and following.chance > 0:
                steps.append(step)
                margins.append(a - d)
                weights.append(p * following.chance)
        if not sum(weights):
            break
        above_mean = np.subtract(margins, np.average(margins, weights=weights))
        nearest = int(np.abs(luck + above_mean).argmin())
        luck += above_mean[nearest]
        following = play.after(*steps[nearest])
        assert following is not None
        play = following
    return route
