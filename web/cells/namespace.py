"""Runs one cell, and sees which names it takes and which it gives."""

import ast
import builtins
import linecache
from dataclasses import dataclass
from types import TracebackType
from typing import Any

from . import checks
from .fingerprint import fingerprint
from .outputs import Outputs

Names = dict[str, Any]


@dataclass(frozen=True)
class Skipped:
    """Stands for a value of a cell that has not been run."""

    position: int


@dataclass(frozen=True)
class Failed:
    """Stands for a value of a cell that an error kept from making it."""

    error: BaseException
    traceback: TracebackType | None


class Wanted(BaseException):
    """Ends a cell that has looked up a skipped value."""


class Namespace(Names):
    """The builtins of every cell, where Python looks for a name last.

    A cell begins with no globals, and gets each earlier name as it first looks it up.
    """

    def __init__(self) -> None:
        super().__init__(vars(builtins), display=Outputs.display, __checks__=checks)
        self["globals"] = self._all_globals
        self._globals: Names = {}  # one for all cells, so that a function finds the latest names
        self.begin({})

    def begin(self, earlier: Names) -> None:
        """Start a cell, after others that have left these names."""
        self._earlier = earlier
        self._fingerprints: dict[str, object] = {}
        self.wanted: set[int] = set()  # kept, since a cell may catch `Wanted`
        self._globals.clear()
        self._globals.update(__name__="__main__", __builtins__=self)
        for name in earlier.keys() & self.keys():  # or the builtin would be found in its place
            self._take(name)

    def execute(self, source: str, file: str) -> object:
        """The value that a notebook would show."""
        linecache.cache[file] = len(source), None, source.splitlines(True), file
        tree = ast.parse(source, file)
        for node in ast.walk(tree):  # `del` does not look its name up
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del):
                self._take(node.id)
        body = checks.watched(tree.body, source)
        is_shown = body and isinstance(body[-1], ast.Expr) and not source.rstrip().endswith(";")
        last = body.pop() if is_shown else None
        exec(compile(ast.Module(body, []), file, "exec"), self._globals)
        if isinstance(last, ast.Expr):
            return eval(compile(ast.Expression(last.value), file, "eval"), self._globals)
        return None

    def taken(self) -> Names:
        return {name: self._earlier[name] for name in self._fingerprints}

    def assigned(self) -> set[str]:
        """The names that it has given another value, or deleted."""
        taken = self.taken()
        own = self._globals.keys() - taken.keys() - {"__name__", "__builtins__"}
        return own | {name for name in taken if self._globals.get(name, self) is not taken[name]}

    def changed_in_place(self) -> set[str]:
        before = self._fingerprints
        return {name for name, value in self.taken().items() if fingerprint(value) != before[name]}

    def names(self) -> Names:
        """What the cell leaves for the next."""
        assigned = self.assigned()
        kept = {name: value for name, value in self._earlier.items() if name not in assigned}
        return kept | {name: self._globals[name] for name in assigned & self._globals.keys()}

    def __missing__(self, name: str) -> Any:
        self._take(name)
        return self._globals[name]

    def _take(self, name: str) -> None:
        if name not in self._earlier or name in self._fingerprints or name in self._globals:
            return
        value = self._earlier[name]
        if isinstance(value, Skipped):
            self.wanted.add(value.position)
            raise Wanted
        if isinstance(value, Failed):
            raise value.error.with_traceback(value.traceback)
        self._fingerprints[name] = fingerprint(value)
        self._globals[name] = value

    def _all_globals(self) -> Names:
        values = self._earlier.values()
        self.wanted.update(value.position for value in values if isinstance(value, Skipped))
        for name in self._earlier:
            self._take(name)
        return self._globals
