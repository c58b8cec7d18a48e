"""The constants and the arithmetic of Balanced Blitz."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._base import checks
from .._base.types import Floats, Probability, State
from .._dice.rules import Rules, check_paired, unless_classic

_Sides = tuple[Floats, Floats]  # the wins and the defeats
_LEAST_FLOAT = 5e-324


def _tail(name: str, value: object) -> float:
    number = checks.real(name, value)
    if not 0 <= number < 0.5:
        raise ValueError(f"{name} must be at least 0 and below 0.5, not {number}")
    return number


@dataclass(frozen=True)
class Balance:
    """The constants of Balanced Blitz, one for each stage.

    Parameters
    ----------
    win_cutoff
        A side whose chance is at most this cannot win.
    win_power
        Multiplies the log-odds of winning.
    trim
        The mass removed from each end of the ordered outcomes.
    outcome_power
        Sharpens the outcomes within each side.

    Examples
    --------
    >>> import riskmath as rm
    >>> neutral = Balance(win_cutoff=0, win_power=1, trim=0, outcome_power=1)
    >>> [round(rm.win_probability(10, 10, balance=b), 4) for b in (None, neutral, Balance())]
    [0.5676, 0.5676, 0.6094]
    """

    win_cutoff: float = 0.05
    win_power: float = 1.3
    trim: float = 0.1
    outcome_power: float = 1.8

    def __post_init__(self) -> None:
        for name, value in list(vars(self).items()):
            check = checks.positive if name.endswith("power") else _tail
            object.__setattr__(self, name, check(name, value))


BALANCED_BLITZ = Balance()


def check_dice(rules: Rules, balance: Balance | None) -> None:
    """Refuse anything but rules, and a balance or None."""
    checks.instance("rules", rules, Rules)
    if balance is not None:
        checks.instance("balance", balance, Balance)
        check_paired(rules, "a balance")


def has_sure(balance: Balance | None) -> bool:
    """Whether a battle that is fought can have a certain result."""
    return balance is not None and (balance.trim > 0 or balance.win_cutoff > 0)


def may_mix(balance: Balance | None, mixed: bool | None) -> bool:
    """Whether the attacker has single rolls as well as blitzes. By default, it has."""
    if mixed is None:
        return balance is not None
    if checks.flag("mixed", mixed) and balance is None:
        raise ValueError("mixed needs a balance: with true dice there is no blitz to mix in")
    return bool(mixed)


def conditions(rules: Rules, balance: Balance | None, mixed: bool | None = None) -> str:
    """What a result's title adds when the dice are not the classic ones."""
    if balance is None:
        return unless_classic(rules)
    return f"{unless_classic(rules)}; {balance_in_words(balance, mixed)}"


def balance_in_words(balance: Balance, mixed: bool | None) -> str:
    """``mixed`` is None for a result that describes a blitz, and gives no advice."""
    name = "Balanced Blitz" if balance == BALANCED_BLITZ else str(balance)
    return name + {None: "", True: " or single rolls", False: ", by blitzes alone"}[mixed]


def best_first(outcomes: Mapping[State, Probability]) -> tuple[list[State], Floats, Floats]:
    """The endings from the attacker's best to worst, and the chances of the wins and defeats."""
    order = sorted(outcomes, key=lambda end: end[1] - end[0])
    chances = np.array([outcomes[end] for end in order], float)
    wins = sum(d == 0 for _, d in order)
    return order, chances[:wins], chances[wins:]


def balanced_endings(outcomes: Mapping[State, Probability], balance: Balance) -> dict[State, float]:
    """True endings after all four stages."""
    order, wins, defeats = best_first(outcomes)
    return dict(zip(order, np.concatenate(reshaped(wins, defeats, balance)).tolist(), strict=True))


def reshaped(wins: Floats, defeats: Floats, balance: Balance, stages: int = 4) -> _Sides:
    """The chances of :func:`best_first` after the first ``stages``; a row for each battle."""
    win = wins.sum(axis=-1, keepdims=True)
    loss = defeats.sum(axis=-1, keepdims=True)
    win, loss = _cut_off(win, loss, balance.win_cutoff)
    if stages >= 2:
        win, loss = _stretch(win, loss, balance.win_power)
    wins = _rescaled(wins, win)
    defeats = _rescaled(defeats, loss)
    if stages <= 2:
        return wins, defeats
    mass = np.concatenate([wins, defeats], axis=-1)
    from_an_end = np.minimum(mass.cumsum(axis=-1), mass[..., ::-1].cumsum(axis=-1)[..., ::-1])
    kept = np.minimum(np.maximum(from_an_end - balance.trim, 0), mass)
    power = balance.outcome_power if stages == 4 else 1
    return (
        _rescaled(kept[..., : wins.shape[-1]], _trim(win, loss, balance.trim), power),
        _rescaled(kept[..., wins.shape[-1] :], _trim(loss, win, balance.trim), power),
    )


def _rescaled(mass: Floats, total: Floats, power: float = 1) -> Floats:
    """``mass ** power``, scaled to add up to ``total``. A row of zeros stays so."""
    largest = mass.max(axis=-1, keepdims=True, initial=_LEAST_FLOAT)
    with np.errstate(over="ignore"):  # numpy 1.26 reports one for a tiny divisor, even of 0
        shape = mass / largest
    if power != 1:
        shape **= power
    return np.asarray(shape * (total / np.maximum(shape.sum(axis=-1, keepdims=True), 1)))


def with_balance(win: float, loss: float, balance: Balance | None) -> tuple[float, float]:
    """A battle's chances of a win and of a defeat, from those under true dice."""
    if balance is None:
        return (win, 1 - win) if win < loss else (1 - loss, loss)
    sides = _stretch(*_cut_off(win, loss, balance.win_cutoff), balance.win_power)
    return float(_trim(*sides, balance.trim)), float(_trim(sides[1], sides[0], balance.trim))


def magnifies_defeats(balance: Balance) -> bool:
    """Whether it needs chances of defeat so small that 1 - win would round them away."""
    return balance.win_power < 1


def balance_chances(wins: Floats, losses: Floats | None, balance: Balance) -> None:
    """Balance a line of true win chances in place. By default the losses are all the rest."""
    for start in range(0, wins.size, 2**14):  # in pieces, to keep the temporaries small
        piece = slice(start, start + 2**14)
        loss = np.maximum(1 - wins[piece], 0) if losses is None else losses[piece]
        wins[piece] = balanced_chance(wins[piece], loss, balance)


# Both sides' chances are carried, since 1 - win loses a tiny chance of defeat.
def balanced_chance(win: Any, loss: Any, balance: Balance) -> Floats:
    sides = _cut_off(win, loss, balance.win_cutoff)
    return _trim(*_stretch(*sides, balance.win_power), balance.trim)


def _cut_off(win: Any, loss: Any, cutoff: float) -> _Sides:
    decided = np.minimum(win, loss) <= cutoff
    return np.where(decided, win > loss, win), np.where(decided, loss > win, loss)


def _stretch(win: Floats, loss: Floats, power: float) -> _Sides:
    larger = np.maximum(win, loss)  # dividing by it keeps a high power from giving 0/0
    win = (win / larger) ** power
    loss = (loss / larger) ** power
    return win / (win + loss), loss / (win + loss)


def _trim(win: Floats, loss: Floats, trim: float) -> Floats:
    win = np.maximum(win - trim, 0)
    loss = np.maximum(loss - trim, 0)
    return np.asarray(win / (win + loss))
