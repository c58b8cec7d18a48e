"""Tells whether an object has been changed in place."""

import pickle
from hashlib import sha256
from types import CellType, FunctionType, ModuleType, SimpleNamespace
from typing import Any


def fingerprint(value: object) -> object:
    """Equal at two times only if the value, with all that it holds, has stayed the same."""
    digest = sha256()
    try:
        _Reader(SimpleNamespace(write=digest.update), protocol=5).dump(value)
    except Exception:  # a generator, say, whose state cannot be read
        return object()
    return digest.digest()


def is_cached(value: object) -> bool:
    """Whether it is a function that remembers its answers."""
    return callable(value) and hasattr(value, "cache_info")


class _Reader(pickle.Pickler):
    """Also looks inside the functions and classes of cells, which pickle would only name."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CellType):
            return _holding({"value": value.cell_contents})
        if isinstance(value, ModuleType) or is_cached(value):
            return _holding({"id": id(value)})
        if isinstance(value, type) and value.__module__ == "__main__":
            return _holding(dict(vars(value)))
        if isinstance(value, FunctionType):
            parts = value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value)
            is_own = value.__module__ == "__main__"
            return _holding({"id": id(value), "parts": parts if is_own else None})
        return NotImplemented


def _holding(items: dict[str, Any]) -> tuple[Any, ...]:
    """As items, which may refer back to their owner."""
    return dict, (), None, None, iter(items.items())
