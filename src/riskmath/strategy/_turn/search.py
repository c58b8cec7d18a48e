"""Best legal play where that fits in a budget, and otherwise the best plan that can be found.

For any position, these are tried in turn.

1. The plan so far, if it was best legal play and has foreseen the position.
2. A search of all legal play, which gives up as soon as it is clear that it cannot fit.
3. Otherwise the best of these, none of which is called optimal:
   - the plan so far, if it goes on from here. It wins a tie, so advice changes only for a gain;
   - a new plan of columns, or all legal play on just the enemies that this plan attacks;
   - where rolls and blitzes may be mixed, the same for blitzes alone, whose search goes further.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..._base.work import Budget, OverBudgetError
from .board import Board, Position, Spare, changed, enemies_in, members, only, stacks_in
from .columns.search import best_columns
from .exact.play import BestPlay
from .exact.solver import STEPS_PER_MEGABYTE
from .exact.start import best_of, best_placement
from .play import Move, Play, best_number, moved, worth_moving

_TOO_LARGE = OverBudgetError, MemoryError
_COLUMN_STEPS_PER_MEGABYTE = 30_000_000
_MOST_COLUMN_STEPS = 16e9  # about ten seconds


class Effort(NamedTuple):
    """The steps for each kind of search, and the memory."""

    exact: float
    columns: float
    megabytes: int

    @classmethod
    def of(cls, quick: bool, megabytes: int) -> "Effort":
        exact = STEPS_PER_MEGABYTE * megabytes
        columns = min(_COLUMN_STEPS_PER_MEGABYTE * megabytes, _MOST_COLUMN_STEPS)
        if quick:
            return cls(exact=min(exact, 4e8), columns=min(columns, 1e9), megabytes=megabytes)
        return cls(exact=exact, columns=columns, megabytes=megabytes)


class Answer(NamedTuple):
    play: Play
    optimal: bool


def opening(board: Board, position: Position, spare: int, may_idle: bool, effort: Effort) -> Answer:
    """With ``spare`` armies to place. ``may_idle`` says that some stack is beside no enemy."""

    def solved(board: Board) -> Play:
        return best_placement(board, position, spare, may_idle, Budget(effort.exact))

    to_place = Spare(armies=spare, receivers=board.worth_reinforcing(position))
    return _searched(board, position, to_place, effort, solved, so_far=None)


def after_a_step(
    board: Board, position: Position, made: Move, before: Answer | None, effort: Effort
) -> Answer:
    """For the position after an attack that did not win."""

    def solved(board: Board) -> Play:
        (best,) = best_of(board, [position], Budget(effort.exact))
        return replace(best, last=(made.source, made.target))

    so_far = _plan_so_far(before, made, position[made.source], -position[made.target], range(0))
    return _searched(board, position, Spare(armies=0, receivers=0), effort, solved, so_far)


def after_a_win(
    board: Board,
    position: Position,
    made: Move,
    numbers: range,
    before: Answer | None,
    effort: Effort,
) -> tuple[Answer | None, int]:
    """With the best of these ``numbers`` to move in. The survivors are still on the source."""
    survivors = position[made.source]
    choices = worth_moving(board, position, made, numbers)
    if not choices:  # too few are left for those who must stay there
        return None, numbers[-1]
    options = [moved(board, position, made, survivors, number) for number in choices]

    def solved(board: Board) -> Play:
        plays = best_of(board, options, Budget(effort.exact))
        chances = {number: play.chance for number, play in zip(choices, plays, strict=True)}
        return plays[choices.index(best_number(board, position, made, chances))]

    # Those who need not move in are shared between the two territories, like reinforcements.
    undecided = changed(options[0], {made.source: survivors - choices[-1]})
    free = Spare(armies=len(choices) - 1, receivers=1 << made.source | 1 << made.target)
    so_far = _plan_so_far(before, made, survivors, 0, numbers)
    answer = _searched(board, undecided, free, effort, solved, so_far)
    return answer, survivors - answer.play.position[made.source]


def _searched(
    board: Board,
    position: Position,
    spare: Spare,
    effort: Effort,
    solved: Callable[[Board], Play],
    so_far: Answer | None,
) -> Answer:
    """``solved`` gives best legal play, unless that is too large."""
    if so_far and so_far.optimal:
        return so_far
    with suppress(*_TOO_LARGE):
        return Answer(solved(board), optimal=True)
    if board.balance is None or not board.rolls:
        new = _new_plan(board, position, spare, effort)
    else:
        blitzing = replace(board, rolls=False)
        new = _searched(blitzing, position, spare, effort, solved, so_far=None).play
        if new.chance < 1:
            new = _better(_new_mixed_plan(board, position, spare, effort), new)
    return Answer(_better(so_far.play if so_far else None, new), optimal=False)


def _plan_so_far(
    before: Answer | None, made: Move, a: int, d: int, numbers: range
) -> Answer | None:
    """How it would go on, if it foresaw this."""
    if before is None:
        return None
    play = before.play
    going_on: Play | None = None
    if isinstance(play, BestPlay) and play.position[made.target]:
        going_on = play.after_attack(made, a, d, numbers)
    elif play.move and play.move[:2] == made[:2]:
        going_on = play.after(a, d, numbers)
    return Answer(going_on, before.optimal) if going_on else None


def _better(old: Play | None, new: Play) -> Play:
    return old if old and old.chance >= new.chance * (1 - 1e-9) else new


def _new_plan(board: Board, position: Position, spare: Spare, effort: Effort) -> Play:
    """A legal plan, with the spare armies placed."""
    able = stacks_in(position) | (spare.receivers if spare.armies else 0)
    if not board.fronts(able, enemies_in(position)):  # it is won, or hopeless
        receiver = next(members(spare.receivers), 0)
        decided = changed(position, {receiver: position[receiver] + spare.armies})
        return best_of(board, [decided], Budget(STEPS_PER_MEGABYTE))[0]

    columns, enemies = best_columns(board, position, spare, effort.columns, effort.megabytes / 4)
    if columns.chance < 1:
        with suppress(*_TOO_LARGE):
            narrowed = only(columns.position, ~(enemies_in(position) & ~enemies))
            return best_of(board, [narrowed], Budget(min(effort.exact, effort.columns / 2)))[0]
    return columns


def _new_mixed_plan(board: Board, position: Position, spare: Spare, effort: Effort) -> Play:
    if _megabytes_of_blitzes(board, position, spare) > effort.megabytes / 4:
        board = replace(board, balance=None)  # single rolls alone are legal too
    return _new_plan(board, position, spare, effort._replace(columns=effort.columns / 3))


def _megabytes_of_blitzes(board: Board, position: Position, spare: Spare) -> float:
    """Between single rolls, a blitz may begin against any number of defenders."""
    most = max(position) + spare.armies
    tables = {(d, board.rules[t]) for t, n in enumerate(position) for d in range(1, 1 - n)}
    return sum(8 * most * (most + d) for d, _ in tables) / 1e6
