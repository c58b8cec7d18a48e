"""For the build: runs a chapter's cells, and prints the names that each takes and gives."""

import builtins
import inspect
import json
import sys
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType

from . import flow, settings
from .namespace import Names, Namespace
from .outputs import Outputs


def survey(sources: list[str]) -> Iterator[dict[str, list[str]]]:
    namespace = Namespace()
    earlier: Names = {}
    for source in sources:
        namespace.begin(earlier)
        settings.remember()
        old_settings = settings.state()
        outputs = Outputs()
        with outputs.collecting():
            outputs.show(namespace.execute(source, "<cell>"))
        names = namespace.names()
        gives = namespace.assigned() | namespace.changed_in_place()
        if settings.state() != old_settings or gives & namespace.keys():
            raise ValueError(f"a cell must change no setting and hide no builtin:\n{source}")

        # A slider or a cache may have kept a function from looking up all that it can.
        code = compile(source, "", "exec")
        known = vars(builtins) | earlier  # an edit may hide a builtin
        takes = {*namespace.taken(), *({*code.co_names} & vars(builtins).keys())}
        for function in code, *map(_code_of, namespace.taken().values()):
            takes.update(_named_by(function, known, gives))
        mutable = {name for name in gives if _is_mutable(names.get(name))}
        yield {"takes": sorted(takes), "gives": sorted(gives), "mutable": sorted(mutable)}
        earlier = names


def _named_by(code: CodeType | None, earlier: Names, own: set[str]) -> set[str]:
    """The earlier names that its functions use, directly or through others."""
    found: set[str] = set()
    codes = [code]
    for each in codes:
        named = {*flow.globals_named(each, "LOAD")} if each else set()
        new = (named & earlier.keys()) - own - found
        found |= new
        codes += [_code_of(earlier[name]) for name in new]
    return found


def _code_of(value: object) -> CodeType | None:
    """That of a function which a cell has defined."""
    function = inspect.unwrap(value) if callable(value) else None
    is_own = isinstance(function, FunctionType) and function.__module__ == "__main__"
    return getattr(function, "__code__", None) if is_own else None


def _is_mutable(value: object) -> bool:
    """What cannot change is hashed by its value. Modules and functions are taken to stay."""
    if isinstance(value, tuple):
        return any(map(_is_mutable, value))
    if isinstance(value, type):
        return value.__module__ == "__main__"
    if callable(value) or isinstance(value, ModuleType):
        return False
    return type(value).__hash__ in (None, object.__hash__)


if __name__ == "__main__":
    print(json.dumps([*survey(json.load(sys.stdin))]))
