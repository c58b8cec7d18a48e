"""The turn planner's answers, in words."""

from reprlib import repr as quoted
from typing import Any

from riskmath import strategy
from riskmath._text import turn as words

from . import plans
from .board import Board, slug
from .fields import Form
from .map import drawing

Reply = dict[str, Any]

EXAMPLE = (
    "mine=central-america:5,north-africa:6&take=venezuela:2,peru:3,brazil:4,argentina:1&place=6"
)
_DEPTHS = {"first": plans.FIRST, "final": plans.FINAL, "further": plans.FURTHER}
_DICE = {
    "true": "true dice",
    "mixed": "Balanced Blitz or single rolls",
    "balanced": "Balanced Blitz, by blitzes alone",
}


def opening() -> Reply:
    """What the page has before Python loads."""
    return {"map": drawing(), "example": EXAMPLE, "replies": [answer("final", EXAMPLE)]}


def answer(part: str, query: str) -> Reply:
    """The page asks for a "first" answer, and then for the "final" one unless that was it.

    A player may then ask for a "further" one.
    """
    form = Form(query)
    board = form.board
    if form.errors:
        left = f"&left={','.join(form.results)}" if form.results else ""
        return {"errors": form.errors, "readable": board.query() + left}
    if form.results:
        return _migrated(form)
    if not board.mine:
        return {"hint": "Tap a territory of yours, and give its armies."}
    is_open = bool(board.won and board.won.is_open)
    if not board.take and not board.won:
        return {"hint": "Tap a territory to take, or a whole continent."}
    if not board.take and not is_open:
        return _finished(board, form.unused)
    try:
        known = plans.searched(board, _DEPTHS[part])
    except ValueError as error:
        text = str(error)
        return {"errors": {"map": f"{text[0].upper()}{text[1:]}."}}
    reply = _advice(known, form.unused) if board.take else _finished(known.board, form.unused)
    return reply | ({"movedIn": known.plan.moved_in} if is_open else {})


def _finished(board: Board, unused: list[str]) -> Reply:
    short = words.listed(name for name, n in board.mine.items() if n < board.kept(name))
    move = "Every target is taken" + (
        f", but too few armies are left on {short}." if short else "."
    )
    return {
        "texts": _listing(board, unused) | {"before": _moved(board), "move": move},
        "final": True,
    }


def _advice(known: plans.Known, unused: list[str]) -> Reply:
    board, plan, depth = known
    is_final = plan.optimal or depth >= plans.FINAL
    goal = {1: f"to take {next(iter(board.take))}", 2: "to take both"}.get(len(board.take))
    is_a_bound = words.is_a_bound(plan)
    win = words.chance_alone(plan) if plan.attack or plan.optimal else ""
    texts = {
        "bound": "At least" if is_a_bound and win[:1].isdecimal() else "",
        "win": win,
        "goal": (goal or f"to take all {len(board.take)}") if win else "",
        "before": words.placing(plan) if board.place and plan.attack else _moved(board),
        "move": words.next_move(plan, as_seen=True) or words.ending(plan),
        "route": _route(plan),
        "limits": words.TOO_LARGE if is_a_bound and is_final else "",
    }
    return {
        "texts": texts | _listing(board, unused),
        "final": is_final,
        "mayGoFurther": is_a_bound and depth == plans.FINAL,
        "route": [[slug(name) for name in attack] for attack in plan.route],
        "placed": {slug(name): n for name, n in plan.placement.items() if n and board.place},
        "attack": plan.attack and ",".join(map(slug, plan.attack)),
        "dice": plan.dice,
    }


def _migrated(form: Form) -> Reply:
    """The queries of a version 1 link's boards, as far as its results make sense."""
    from .version1.replay import boards  # few links need it

    queries = [form.board.query()]
    try:
        for board in boards(form.board, form.results):
            queries.append(board.query())
    except ValueError as error:
        return {"boards": queries, "hint": str(error)}
    return {"boards": queries}


def _moved(board: Board) -> str:
    if board.won is None:
        return ""
    source, target, *_ = board.won
    return f"Move {board.mine[target]} into {target}, leaving {board.mine[source]} on {source}."


def _route(plan: strategy.Turn) -> str:
    text = ""
    at = ""
    for source, target in words.marked_route(plan.route):
        text += f" → {target}" if source == at else f"; {source} → {target}"
        at = target
    return text.removeprefix("; ")


def _listing(board: Board, unused: list[str]) -> dict[str, str]:
    """The question, as it was read."""

    def listed(side: dict[str, int]) -> str:
        return ", ".join(
            f"{name} {n} (a capital)" if name in board.capitals else f"{name} {n}"
            for name, n in side.items()
        )

    strange = ", ".join(map(quoted, unused))
    return {
        "mine": listed(board.mine) + (f"; {board.place} to place" if board.place else ""),
        "take": listed(board.take),
        "through": listed(board.through),
        "leave": words.listed(f"{n} on {name}" for name, n in board.leave.items()),
        "dice": _DICE[board.dice],
        "notes": f"The address's {strange} means nothing here." if unused else "",
    }
