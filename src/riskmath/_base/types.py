"""Type aliases, and a mapping that cannot be changed."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]
Ints = NDArray[np.signedinteger[Any]]
Lines = Iterator[object]  # what a command prints
Probability = float | Fraction
State = tuple[int, int]  # attackers, defenders

Value = TypeVar("Value")


def is_a_win(ending: State) -> bool:
    """Under a house rule both sides may fall, and then nobody can move in."""
    return ending[1] == 0 < ending[0]


class ReadOnly(Mapping[str, Value]):
    """Unlike a ``MappingProxyType``, it can be pickled and copied."""

    def __init__(self, entries: Mapping[str, Value]) -> None:
        self._entries = dict(entries)

    def __getitem__(self, name: str) -> Value:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __or__(self, other: Mapping[str, Value]) -> dict[str, Value]:
        return {**self, **other}

    def __ror__(self, other: Mapping[str, Value]) -> dict[str, Value]:
        return {**other, **self}

    def copy(self) -> dict[str, Value]:
        return dict(self)

    def __repr__(self) -> str:
        return repr(self._entries)
