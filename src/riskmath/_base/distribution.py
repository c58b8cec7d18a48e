"""The read-only probability distribution that every result is made of."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, ItemsView, Iterator, Mapping, Sequence, ValuesView
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Any, TypeVar

import numpy as np

from . import checks
from .format import Table, Tabular, percent, printable
from .types import Probability, State

Outcome = TypeVar("Outcome", bound=int | tuple[int, ...])

ARMIES_LEFT = "armies left", ("attackers left", "defenders left")  # a label, and its parts
_ROWS_SHOWN = 16


class Distribution(Tabular, Mapping[Outcome, Probability]):
    """A read-only mapping from outcomes to their probabilities.

    Outcomes are whole numbers or tuples of them; those of probability zero are left out.
    For tuples, ``mean``, ``std`` and ``quantile`` give one value for each position,
    and ``parts`` names the positions. For numpy or pandas, use :meth:`columns`.

    >>> import riskmath as rm
    >>> losses = rm.battle(5, 5).attacker_losses
    >>> round(losses.mean(), 2), round(losses.std(), 2), losses.quantile(0.25)
    (3.37, 1.83, 2)
    """

    def __init__(
        self,
        probabilities: Mapping[Outcome, Probability],
        label: str = "outcome",
        *,
        parts: Sequence[str] = (),
    ):
        # A float sum can overshoot 1 by a rounding error.
        self._probabilities = {
            outcome: (1.0 if p > 1 else p) if isinstance(p, float) else printable(p)
            for outcome, p in probabilities.items()
            if p
        }
        self._label = label
        self._parts = tuple(parts)

    @staticmethod
    def _of_floats(chances: dict[int, Probability], label: str) -> "Distribution[int]":
        """Unchecked, for speed: each must be above 0, and at most 1."""
        distribution: Distribution[int] = Distribution({}, label)
        distribution._probabilities = chances
        return distribution

    def __getitem__(self, outcome: Outcome) -> Probability:
        return self._probabilities[outcome]

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self._probabilities)

    def __len__(self) -> int:
        return len(self._probabilities)

    def values(self) -> ValuesView[Probability]:
        """The probabilities."""
        return self._probabilities.values()

    def items(self) -> ItemsView[Outcome, Probability]:
        """Each outcome with its probability."""
        return self._probabilities.items()

    def __hash__(self) -> int:
        return hash(frozenset(self._probabilities.items()))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        raise TypeError(
            "a Distribution has outcomes and chances: take list(d), list(d.values()) or d.columns()"
        )

    def columns(self) -> dict[str, Any]:
        """The outcomes and their probabilities as named arrays, which ``pandas.DataFrame`` takes.

        >>> import riskmath as rm
        >>> rm.battle(1, 1).outcomes.columns()
        {'attackers left': array([1, 0]), 'defenders left': array([0, 1]),
         'probability': array([0.41666667, 0.58333333])}
        """
        positions = np.array([*map(_as_tuple, self)]).T
        numbered = [f"{self._label} {i + 1}" for i in range(len(positions))]
        names = self._parts or ([self._label] if len(positions) == 1 else numbered)
        return dict(zip(names, positions, strict=True)) | {
            "probability": np.array([*self.values()])
        }

    def map(
        self, function: Callable[[Outcome], int], label: str = "outcome"
    ) -> "Distribution[int]":
        """The distribution of ``function(outcome)``, in rising order."""
        merged: dict[int, Probability] = defaultdict(int)
        for outcome, p in self._probabilities.items():
            merged[function(outcome)] += p
        return Distribution(dict(sorted(merged.items())), label)

    def mean(self) -> Any:
        """The expected value: a Fraction if the probabilities are exact."""
        return self._by_position(lambda xs, chances: printable(_mean(xs, chances)))

    def std(self) -> Any:
        """The standard deviation."""
        return self._by_position(_std)

    def cdf(self, outcome: float | tuple[float, ...]) -> Probability:
        """The chance of ``outcome`` or less (for a tuple, in every position at once)."""
        bounds = _as_tuple(outcome)
        first = _as_tuple(next(iter(self)))
        if len(bounds) != len(first):
            raise TypeError(f"outcome must have {len(first)} part(s), not {checks.shown(outcome)}")
        limits = [x if x in (math.inf, -math.inf) else checks.real("outcome", x) for x in bounds]
        below = [
            p
            for key, p in self._probabilities.items()
            if all(x <= limit for x, limit in zip(_as_tuple(key), limits, strict=True))
        ]
        if isinstance(next(iter(self.values())), Fraction):
            return printable(sum(below, Fraction(0)))
        return 1.0 if len(below) == len(self) else min(math.fsum(below), 1.0)

    def quantile(self, q: Probability) -> Any:
        """The smallest outcome whose ``cdf`` is at least ``q``."""
        rounded = checks.chance("q", q)
        level = q if isinstance(q, Fraction) else rounded
        return self._by_position(
            lambda xs, chances: _quantile([*zip(xs, chances, strict=True)], level)
        )

    def sample(self, size: int | None = None, *, rng: Any = None) -> Any:
        """A random outcome, or a list of ``size``. ``rng`` is a seed or a numpy generator.

        >>> import riskmath as rm
        >>> len(rm.battle(10, 5).outcomes.sample(3, rng=1))
        3
        """
        count = 1 if size is None else checks.whole("size", size)
        outcomes = [*self]
        chances = np.array([*self.values()], float)
        drawn = checks.generator(rng).choice(len(outcomes), count, p=chances / chances.sum())
        return outcomes[drawn[0]] if size is None else [outcomes[i] for i in drawn.tolist()]

    def _by_position(self, statistic: Callable[[Any, Collection[Probability]], object]) -> Any:
        """It is given the numbers in one position, and their chances."""
        outcomes: Any = self._probabilities
        if not isinstance(next(iter(outcomes)), tuple):
            return statistic(outcomes, self.values())
        return tuple(statistic(xs, self.values()) for xs in zip(*outcomes, strict=True))

    def _lost(self, side: int, had: int, label: str) -> "Distribution[int]":
        """For the endings of a battle: one side's losses."""
        return self.map(lambda end: had - _as_tuple(end)[side], label)

    def _table(self) -> Table:
        likeliest = set(sorted(self, key=self.__getitem__, reverse=True)[:_ROWS_SHOWN])
        rows = [(key, self._cell(p)) for key, p in self.items() if key in likeliest]
        rest = [p for key, p in self.items() if key not in likeliest]
        others = [(f"{len(rest):,} others", self._cell(math.fsum(rest)))] if rest else []
        return Table([self._label, "probability"], [*rows, *others])

    def _cell(self, p: Probability) -> str:
        text = percent(p, 2, uncertain=len(self) > 1)
        return f"{p} = {text}" if isinstance(p, Fraction) and 1 < p.denominator < 10**12 else text


class Deferred(Distribution[Outcome]):
    """A distribution that is worked out when it is first looked at."""

    def __init__(
        self,
        compute: Callable[[], Mapping[Outcome, Probability]],
        label: str,
        parts: Sequence[str] = (),
    ) -> None:
        self._compute = compute
        self._label = label
        self._parts = tuple(parts)

    @cached_property
    def _probabilities(self) -> dict[Outcome, Probability]:  # type: ignore[override]
        return Distribution(self._compute())._probabilities


def _as_tuple(outcome: Any) -> tuple[Any, ...]:
    return outcome if isinstance(outcome, tuple) else (outcome,)


def _mean(xs: Collection[int], chances: Collection[Probability]) -> Any:
    return sum(map(mul, xs, chances))


def _std(xs: Collection[int], chances: Collection[Probability]) -> float:
    mean = float(_mean(xs, chances))
    squares = [(x - mean) ** 2 for x in xs]
    return math.sqrt(math.fsum(map(mul, squares, map(float, chances))))


def _quantile(pairs: list[tuple[int, Probability]], q: Probability) -> int:
    total: Probability = 0
    for x, p in sorted(pairs):
        total += p
        # Floats can add up to 1 before the last outcome, or fall short of a cdf value.
        slack = 1e-14 * q if isinstance(total, float) else 0
        if q < 1 and total >= q - slack:
            return x
    return max(pairs)[0]


def armies_left(endings: Mapping[State, Probability]) -> Distribution[State]:
    """The endings of a battle, as a distribution."""
    label, parts = ARMIES_LEFT
    return Distribution(endings, label, parts=parts)


class Endings(Tabular):
    """A result that holds the endings of one battle."""

    attackers: int
    defenders: int
    outcomes: Distribution[State]

    @property
    def _both_fall(self) -> Probability:
        return self.outcomes.get((0, 0), 0) if self.defenders else 0

    @cached_property
    def attacker_losses(self) -> Distribution[int]:
        """The distribution of the number of attackers lost."""
        return self.outcomes._lost(0, self.attackers, "attackers lost")

    @cached_property
    def defender_losses(self) -> Distribution[int]:
        """The distribution of the number of defenders lost."""
        return self.outcomes._lost(1, self.defenders, "defenders lost")

    @cached_property
    def net_change(self) -> Distribution[int]:
        """The distribution of the defenders lost less the attackers lost."""
        lead = self.attackers - self.defenders
        return self.outcomes.map(lambda end: end[0] - end[1] - lead, "net change in armies")
