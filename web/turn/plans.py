"""The plans for the last few boards. After an attack, the plan before it goes on."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from riskmath import strategy
from riskmath._base import cache

from .board import Board

FIRST, FINAL, FURTHER = range(3)  # how far a board has been searched

# Many phones allow a page 300 MB. Python itself, the tables and the last plans need some of that.
_MEGABYTES = {FIRST: 180, FINAL: 180, FURTHER: 600}
cache.MAX_BYTES = 20_000_000
_MOST_KEPT = 3


class Known(NamedTuple):
    board: Board  # before the reinforcements
    plan: strategy.Turn
    depth: int


_known: list[Known] = []  # the latest first


def searched(board: Board, depth: int) -> Known:
    """At least so far. If the last win is open, its board has the best number moved in."""
    known = _recalled(board) or _gone_on(board) or _afresh(board)
    _remember(known)
    if known.depth < depth and not known.plan.optimal:
        del _known[1:]
        plan = known.plan
        with suppress(MemoryError):
            fuller = known.board.solved(quick=False, megabytes=_MEGABYTES[depth])
            # The advice on show changes only for a gain.
            if fuller.optimal or fuller.win_probability > plan.win_probability * (1 + 1e-9):
                plan = fuller
        known = _known[0] = Known(known.board, plan, depth)
    return known


def _remember(known: Known) -> None:
    others = [each for each in _known if not _is_same(each.board, known.board)]
    _known[:] = [known, *others][:_MOST_KEPT]


def _recalled(board: Board) -> Known | None:
    if board.won and board.won.is_open:
        return None
    for known in _known:
        if _is_same(board, known.board) or _is_same(board, _placed(known)):
            return known._replace(board=board)
    return None


def _gone_on(board: Board) -> Known | None:
    """From a known board that is one attack before this."""
    for known in _known:
        before = _placed(known)
        for attack in sorted(before.attacks(), key=lambda each: each != known.plan.attack):
            if _is_same(board, before.after(attack, as_on=board)):
                with suppress(ValueError):  # the armies have grown, so it is a correction
                    return _after(known.plan, attack, board)
    return None


def _afresh(board: Board) -> Known:
    if not (board.won and board.won.is_open):
        return Known(board, board.solved(quick=True, megabytes=_MEGABYTES[FIRST]), FIRST)
    before = board.before_its_win()
    plan = before.solved(quick=True, megabytes=_MEGABYTES[FIRST])
    return _after(plan, (board.won.source, board.won.target), board)


def _after(plan: strategy.Turn, attack: tuple[str, str], board: Board) -> Known:
    source, target = attack
    at_home = board.mine[source] - board.kept(source)
    if target not in board.mine:
        defenders = (board.take | board.through)[target]
        return Known(board, plan.after(at_home, defenders, attack=attack, quick=True), FIRST)
    moved = board.mine[target]
    if not (board.won and board.won.is_open and board.won[:2] == attack):
        return Known(
            board, plan.after(at_home + moved, 0, 1, moved, attack=attack, quick=True), FIRST
        )
    plan = plan.after(at_home + moved, 0, board.won.fewest, attack=attack, quick=True)
    settled = board.with_armies({name: plan.stacks[name] + 1 for name in attack})
    return Known(replace(settled, won=board.won._replace(is_open=False)), plan, FIRST)


def _placed(known: Known) -> Board:
    return replace(known.board, place=0).with_armies(
        {x: n + 1 for x, n in known.plan.stacks.items()}
    )


def _is_same(one: Board, other: Board) -> bool:
    return replace(one, won=None) == replace(other, won=None)
