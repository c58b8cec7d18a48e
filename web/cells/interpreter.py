"""Fits Python to a page, which has no terminal and a shallow stack."""

import functools
import io
import sys
from collections.abc import Callable
from runpy import run_module
from typing import Any, NoReturn


def adapt() -> None:
    sys.stdin = _NoTerminal()
    _cache_in_python()
    # That cache adds a frame to a recursion's two, so this gives the usual depth.
    sys.setrecursionlimit(1500)


class _NoTerminal(io.StringIO):
    def read(self, *_: object) -> NoReturn:
        raise EOFError("a cell cannot ask for input: write the value in its code")

    readline = read


def _cache_in_python() -> None:
    """Through the cache in C, a recursion fills the browser's stack at depth 230."""
    in_c = sys.modules["_functools"]
    fast = functools.cache
    sys.modules["_functools"] = None  # type: ignore[assignment]
    try:
        deep = run_module("functools")["cache"]
    finally:
        sys.modules["_functools"] = in_c

    @functools.wraps(fast)
    def cache(function: Callable[..., Any]) -> Any:
        is_in_a_cell = getattr(function, "__module__", "") == "__main__"
        return (deep if is_in_a_cell else fast)(function)

    vars(functools)["cache"] = cache
