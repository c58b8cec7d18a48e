"""A chapter's cells run in order in one namespace, as by Jupyter's Run All.

A cell is skipped only if it is the book's own, no edit has reached it, and nothing needs
what it gives. If a later cell turns out to need that after all, the session is of no more use.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from . import settings
from .fingerprint import is_cached
from .flow import EVERYTHING, Cell, Reach
from .namespace import Failed, Names, Namespace, Skipped, Wanted
from .outputs import Outputs


@dataclass(frozen=True)
class Step:
    """A cell, and the state after it."""

    cell: Cell
    names: Names
    reach: Reach
    is_reached: bool = False
    can_be_undone: bool = True  # it did no more than assign names
    outputs: Outputs | None = None  # None if nobody is to see them
    error: BaseException | None = None

    @property
    def halts(self) -> bool:
        """Nobody knows what an edit would have given. The book's cells only withhold theirs."""
        return self.cell.is_edited and self.error is not None


_START = Step(cell=Cell(""), names={}, reach=Reach())


def file_of(position: int) -> str:
    return f"<cell {position + 1}>"


class Session:
    def __init__(self) -> None:
        settings.restore()
        self.namespace = Namespace()
        self.steps: list[Step] = []

    def after(self, count: int) -> Step:
        """The state after so many cells."""
        return self.steps[count - 1] if count else _START

    def go_back_to(self, cells: Sequence[Cell]) -> bool:
        """Keep the steps that are the first of these cells. False if the rest cannot be undone."""
        kept = 0
        for step, cell in zip(self.steps, cells, strict=False):
            is_worth_retrying = step.halts or isinstance(step.error, ConnectionError)
            if step.cell != cell or is_worth_retrying:
                break
            kept += 1
        if not all(step.can_be_undone for step in self.steps[kept:]):
            return False
        del self.steps[kept:]
        return True

    def go_on(self, cells: Sequence[Cell], needed: Container[int]) -> None:
        """Up to the last of these cells, or to an edit that fails. May raise `Wanted`."""
        for position in range(len(self.steps), len(cells)):
            cell = cells[position]
            before = self.after(position)
            if before.halts:
                return
            if position == len(cells) - 1 or cell.is_within(before.reach):
                step = self._run(cell, position, is_shown=True)
            elif position in needed:
                step = self._run(cell, position, is_shown=False)
            else:
                names = before.names | dict.fromkeys(cell.gives, Skipped(position))
                step = Step(cell=cell, names=names, reach=before.reach - cell.gives)
            self.steps.append(step)

    def _run(self, cell: Cell, position: int, is_shown: bool) -> Step:
        before = self.after(position)
        namespace = self.namespace
        namespace.begin(before.names)
        settings.remember()
        old_settings = settings.state()
        old_draws = settings.random_state()

        outputs = Outputs()
        error = None
        try:
            with outputs.collecting():
                value = namespace.execute(cell.code, file_of(position))
                if is_shown:
                    outputs.show(value)
        except BaseException as raised:
            error = raised
        if namespace.wanted:
            raise Wanted

        names = namespace.names()
        assigned = namespace.assigned()
        if error is not None:
            names |= dict.fromkeys(cell.gives - assigned, Failed(error, error.__traceback__))
        caches = {name for name, value in namespace.taken().items() if is_cached(value)}
        has_changed = bool(namespace.changed_in_place()) or settings.state() != old_settings
        has_drawn = settings.random_state() != old_draws

        is_reached = cell.is_within(before.reach) or error is not None
        if not is_reached:
            reach = before.reach - cell.gives
        elif has_changed:
            reach = EVERYTHING  # any other name may hold a part of the same object
        elif cell.is_edited:
            reach = before.reach | cell.gives | assigned | caches
        else:
            reach = before.reach | cell.gives | assigned
        return Step(
            cell=cell,
            names=names,
            reach=reach,
            is_reached=is_reached,
            can_be_undone=not (has_changed or has_drawn or caches),
            outputs=outputs if is_shown else None,
            error=error,
        )
