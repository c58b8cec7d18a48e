"""What the page calls: run a cell after those before it, or move one of its sliders."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from riskmath._figures import page
from riskmath._figures.explorer import chart_at
from riskmath.widgets import Explorer

from . import flow, interpreter
from .errors import report
from .flow import Cell
from .namespace import Names, Namespace, Wanted
from .outputs import Output, Outputs
from .session import Session, file_of

interpreter.adapt()

_session = Session()
_wanted: set[int] = set()  # cells that were skipped, and then looked for
_explorers: dict[int, list["_Shown"]] = {}  # by place


class _Shown(NamedTuple):
    """An explorer, with the names that its function sees."""

    explorer: Explorer
    namespace: Namespace
    names: Names
    position: int


def run(chapter: list[dict[str, Any]], position: int, guest: dict[str, Any] | None) -> Output:
    """Run the cell at this position, or in its stead a guest, whose names no other cell sees.

    The reply is `RunReply` in `globals.d.ts`. A cell's place is its position, and a guest
    brings its own.
    """
    cells = [Cell.from_page(fields) for fields in chapter]
    own = Cell(code=guest["code"], is_edited=True) if guest else cells[position]
    own_place = guest["place"] if guest else position
    first_new = _run_up_to([*cells[:position], own])
    steps = _session.steps

    outputs = {}
    for at, step in enumerate(steps[first_new:], first_new):
        if step.outputs is not None:
            place = own_place if at == position else at
            outputs[place] = _items(step.outputs, step.error, at)
            shown = step.outputs.explorers
            _explorers[place] = [_Shown(each, _session.namespace, step.names, at) for each in shown]
    if own_place not in outputs:  # an earlier edit has failed
        outputs[own_place] = _items(Outputs(), steps[-1].error, position)
        _explorers[own_place] = []

    done = steps[:position] if guest else steps
    reached = {at for at, step in enumerate(done) if step.is_reached}
    reached.update(_forecast(cells, len(done)))
    return {
        "outputs": outputs,
        "untouched": [at for at in range(len(cells)) if at not in reached],
        "isHalted": steps[-1].halts,
    }


def frame(place: int, number: int, controls: list[int]) -> Output | None:
    """An explorer with its controls at these indices, or None if its cell must first be run."""
    global _session
    if place not in _explorers:
        return None
    if number >= len(_explorers[place]):
        return {"readout": ""}  # the cell has been run again, and shows something else
    explorer, namespace, names, position = _explorers[place][number]
    namespace.begin(names)
    try:
        with Outputs().collecting():
            found = page.frame(chart_at(explorer, controls))
    except BaseException as error:
        found = {"readout": report(error, file_of(position))["error"]}
    if namespace.wanted:
        _wanted.update(namespace.wanted)
        _session = Session()
        return None
    return found


def _run_up_to(cells: Sequence[Cell]) -> int:
    """Bring the session to the last of these cells. Gives the first that it had not yet passed."""
    global _session
    if not _session.go_back_to(cells[:-1]):
        _session = Session()
    expected = {len(cells) - 1, *(at for at, cell in enumerate(cells) if cell.is_edited)}
    while True:
        first_new = len(_session.steps)
        try:
            _session.go_on(cells, flow.with_sources(cells, expected | _wanted))
        except Wanted:
            _wanted.update(_session.namespace.wanted)
            expected.update(_forecast(cells, len(_session.steps)))  # so that once is enough
            _session = Session()
        else:
            return first_new


def _forecast(cells: Sequence[Cell], done: int) -> Sequence[int]:
    last = _session.after(done)
    if last.halts:
        return range(done, len(cells))
    return [*flow.forecast(cells, done, last.reach)]


def _items(outputs: Outputs, error: BaseException | None, position: int) -> list[Output]:
    if error is not None:
        return [*outputs.items, report(error, file_of(position))]
    if outputs.passed:
        return [*outputs.items, {"passed": outputs.passed}]
    return outputs.items
