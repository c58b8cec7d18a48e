"""A figure's source as one cell, which needs nothing but riskmath's public names."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from sys import stdlib_module_names
from textwrap import fill

from .packages import ROOT
from .scopes import symbol_table

_FOLDER = ROOT / "src" / "riskmath_book"
_WIDTH = 80  # what the editor shows without wrapping


@dataclass(frozen=True, order=True)
class _Import:
    module: str
    member: str  # empty if the module itself is imported


@dataclass(frozen=True, order=True)
class _Definition:
    module: str  # `_shared` sorts first
    line: int
    text: str


def source(figure: str) -> str:
    """For "module/function": all that the function names, and then the figure."""
    module, function = figure.split("/")
    parts: dict[str, _Import | _Definition] = {}
    wanted = [(module, function)]
    while wanted:
        module, name = wanted.pop()
        part = _top_level(module).get(name)
        if name in parts and parts[name] != part:
            raise ValueError(f"{name} means two things in the source of {figure}")
        if part and name not in parts:
            parts[name] = part
            if isinstance(part, _Definition):
                wanted += [(part.module, used) for used in _globals(part.text)]
    imports = {part for part in parts.values() if isinstance(part, _Import)}
    text = _import_lines(imports)
    for part in sorted({*parts.values()} - imports):
        is_one_line = "\n" not in part.text
        text += f"{part.text}\n" if is_one_line else f"\n{part.text}\n\n"
    return f"{text}{function}".replace("\n\n\n", "\n\n")


@cache
def _top_level(module: str) -> dict[str, _Import | _Definition]:
    text = (_FOLDER / f"{module}.py").read_text(encoding="utf-8")
    lines = text.splitlines()
    parts = {}
    end = 0
    for node in ast.parse(text).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            parts.update(_imported(node))
        else:
            # From the end of the last statement, for decorators and comments.
            own = "\n".join(lines[end : node.end_lineno]).strip()
            for symbol in symbol_table(own).get_symbols():
                if symbol.is_assigned():
                    parts[symbol.get_name()] = _Definition(module, node.lineno, own)
        end = node.end_lineno
    return parts


def _imported(
    node: ast.Import | ast.ImportFrom,
) -> Iterator[tuple[str, _Import | _Definition]]:
    for alias in node.names:
        name = alias.asname or alias.name.partition(".")[0]
        if isinstance(node, ast.Import):
            yield name, _Import(ast.unparse(alias), "")
        elif node.level:
            yield name, _top_level(node.module)[name]
        else:
            yield name, _Import(node.module, ast.unparse(alias))


def _globals(code: str) -> Iterator[str]:
    """A local name may be spelled like a helper, so the scopes must be followed."""
    tables = [symbol_table(code)]
    for table in tables:
        tables += table.get_children()
        yield from (s.get_name() for s in table.get_symbols() if s.is_global())


def _import_lines(imports: set[_Import]) -> str:
    members = defaultdict(list)
    for part in sorted(imports):
        members[part.module, bool(part.member)].append(part.member)

    def order(key: tuple[str, bool]) -> tuple[bool, bool]:
        return key[0].partition(".")[0] not in stdlib_module_names, key[1]

    text = ""
    for module, is_from in sorted(members, key=order):
        names = ", ".join(members[module, is_from])
        line = f"from {module} import {names}" if is_from else f"import {module}"
        if len(line) > _WIDTH:
            names = fill(names, _WIDTH, initial_indent="    ", subsequent_indent="    ")
            line = f"from {module} import (\n{names}\n)"
        text += f"{line}\n"
    return f"{text}\n"
