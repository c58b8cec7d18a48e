"""How far an edit reaches, by what each cell took and gave when the book was built."""

import dis
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import CodeType
from typing import Any, Literal

Reach = frozenset[str]  # the names that may differ from the book's
EVERYTHING: Reach = frozenset("*")


@dataclass(frozen=True)
class Cell:
    """A cell as it now stands. Its names are those of the book's own version."""

    code: str
    is_edited: bool = False
    takes: frozenset[str] = frozenset()
    gives: frozenset[str] = frozenset()
    mutable: frozenset[str] = frozenset()  # what it gives that can be changed in place

    @classmethod
    def from_page(cls, fields: dict[str, Any]) -> "Cell":
        names = {key: frozenset(listed) for key, listed in fields["names"].items()}
        return cls(code=fields["code"], is_edited=fields["isEdited"], **names)

    def is_within(self, reach: Reach) -> bool:
        """Whether it may do anything else than it did for the book."""
        return self.is_edited or not reach.isdisjoint(self.takes | EVERYTHING)


def with_sources(cells: Sequence[Cell], positions: Iterable[int]) -> set[int]:
    """These cells, and all those from which their names come."""
    found = set(positions)
    wanted: set[str] = set()
    for position in reversed(range(len(cells))):
        cell = cells[position]
        if position in found or not wanted.isdisjoint(cell.gives):
            found.add(position)
            wanted = (wanted - cell.gives) | cell.takes
    return found


def forecast(cells: Sequence[Cell], done: int, reach: Reach) -> Iterator[int]:
    """The cells that edits may reach, after the first ``done`` have run and left ``reach``."""
    # A cell may call a reader's function, which may change any object or assign a global.
    exposed = {name for cell in cells for name in cell.mutable}
    for cell in cells[:done]:
        if cell.is_edited:
            exposed.update(globals_named(compile(cell.code, "", "exec"), "STORE"))
    for position in range(done, len(cells)):
        cell = cells[position]
        if not cell.is_within(reach):
            reach -= cell.gives
            continue
        yield position
        reach |= EVERYTHING if cell.is_edited else cell.gives | exposed


def globals_named(code: CodeType, use: Literal["LOAD", "STORE"]) -> Iterator[str]:
    """The global names in the functions of this code, whether or not a call gets that far."""
    for step in dis.get_instructions(code):
        if step.opname == f"{use}_GLOBAL":
            yield step.argval
    for part in code.co_consts:
        if isinstance(part, CodeType):
            yield from globals_named(part, use)
