"""Balanced Blitz: the four stages that reshape a battle's distribution of endings.

Built from the description of version 3.3 of RISK: Global Domination.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._base import checks
from ._base.arrays import as_array
from ._base.distribution import Distribution, armies_left
from ._base.types import Probability, State
from ._battle.balance import BALANCED_BLITZ, Balance, balanced_chance, best_first, reshaped

__all__ = ["stages", "transform"]


def transform(p: ArrayLike | Probability, *, power: float = 1.3, trim: float = 0.1) -> Any:
    r"""The balanced win chance for a true one: a float, or an array for an array.

    .. math:: f(p) = \operatorname{clip}_{[0,1]} \frac{g(p) - \text{trim}}{1 - 2\,\text{trim}},
        \qquad g(p) = \frac{p^\text{power}}{p^\text{power} + (1-p)^\text{power}}

    >>> transform([0.15, 0.5, 0.6, 0.85]).round(3).tolist()
    [0.0, 0.5, 0.661, 1.0]
    """
    balance = Balance(0, checks.positive("power", power), trim)
    given = as_array("p", p)
    if given.dtype.kind not in "iuf":
        given = np.reshape([checks.real("p", x) for x in given.ravel().tolist()], given.shape)
    chances = given.astype(float)
    outside = ~((chances >= 0) & (chances <= 1))
    if outside.any():
        raise ValueError(f"p must be from 0 to 1, not {chances[outside][0]}")
    result = balanced_chance(chances, 1 - chances, balance)
    return float(result) if result.ndim == 0 else result


def stages(
    outcomes: Mapping[State, Probability], balance: Balance = BALANCED_BLITZ
) -> dict[str, Distribution[State]]:
    """A true battle's ``outcomes`` after each stage, keyed by the constant that it uses.

    >>> import riskmath as rm
    >>> after = stages(rm.battle(10, 10).outcomes)
    >>> {name: len(outcomes) for name, outcomes in after.items()}
    {'win_cutoff': 20, 'win_power': 20, 'trim': 13, 'outcome_power': 13}
    """
    if not isinstance(outcomes, Mapping):
        raise TypeError(f"outcomes must be a battle's outcomes, not a {type(outcomes).__name__}")
    checks.instance("balance", balance, Balance)
    if not outcomes or not all(isinstance(end, tuple) and len(end) == 2 for end in outcomes):
        raise ValueError(
            "outcomes must be those of one battle, (attackers left, defenders left): "
            "for a path, give campaign a balance"
        )
    if not all(0 in end for end in outcomes):
        raise ValueError("outcomes must be those of a battle fought to the end (no stop_at)")
    if (0, 0) in outcomes and len(outcomes) > 1:
        raise ValueError("outcomes must each have a winner: a balance has no place for (0, 0)")
    order, wins, defeats = best_first(outcomes)
    masses = [np.concatenate(reshaped(wins, defeats, balance, stage)) for stage in (1, 2, 3, 4)]
    return {
        name: armies_left(dict(zip(order, mass.tolist(), strict=True)))
        for name, mass in zip(vars(balance), masses, strict=True)
    }
