"""A reader's own roll table: the chances of a roll, given outright instead of by dice."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from math import lcm
from numbers import Rational

from .._base import checks
from .._base.types import State

_MAX_DIGITS = 60  # of the common denominator, whose powers the exact results carry
_ROUNDING = 1e-12  # what a sum of floats may miss 1 by

MAX_LOSS = 1_000

Results = dict[State, Fraction]  # by (attackers lost, defenders lost)


class RollTable(Mapping[State, Results]):
    """For some pairs of dice counts, the chance of each result. It cannot be changed.

    A result is *paired* if it costs one army for each pair of dice compared, as in Risk.
    ``unpaired`` is the dice and the losses of one that is not, if there is any.
    """

    def __init__(self, rolls: object, most: State) -> None:
        if not isinstance(rolls, Mapping):
            raise TypeError(
                "rolls must map pairs of dice counts to their results, as in "
                f"{{(1, 1): {{(0, 1): 0.5, (1, 0): 0.5}}}}, not {checks.shown(rolls)}"
            )
        rows = {}
        for key, results in rolls.items():
            dice = _dice(key, most)
            rows[dice] = _results(dice, results)
        self._rows = dict(sorted(rows.items()))
        if lcm(*(p.denominator for row in rows.values() for p in row.values())) > 10**_MAX_DIGITS:
            raise ValueError(
                f"the chances in rolls must have a common denominator of at most {_MAX_DIGITS} "
                "digits: round them"
            )
        entries = [(dice, losses, p) for dice, row in self.items() for losses, p in row.items()]
        self._hash = hash(tuple(entries))
        unpaired = [(dice, losses) for dice, losses, _ in entries if sum(losses) != min(dice)]
        self.unpaired = unpaired[0] if unpaired else None

    def __getitem__(self, dice: State) -> Results:
        return dict(self._rows[dice])

    def __iter__(self) -> Iterator[State]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return repr(dict(self))


def _pair(name: str, value: object, meaning: str, low: int) -> State:
    if not (isinstance(value, tuple) and len(value) == 2):
        raise TypeError(f"{name} must be a pair ({meaning}), not {checks.shown(value)}")
    numbers = f"each number of {checks.shown(value)}, {name},"
    first, second = (checks.whole(numbers, n, low, MAX_LOSS) for n in value)
    return first, second


def _dice(key: object, most: State) -> State:
    dice = _pair("a key of rolls", key, "attack dice, defence dice", 1)
    if dice[0] > most[0] or dice[1] > most[1]:
        raise ValueError(
            f"rolls[{dice}] would never be used: these rules allow at most {most[0]} dice "
            f"against {most[1]}. Raise attacker_dice or defender_dice, or leave it out"
        )
    return dice


def _results(dice: State, results: object) -> Results:
    """The possible ones, the attacker's best first."""
    entry = f"rolls[{dice}]"
    if not isinstance(results, Mapping):
        raise TypeError(
            f"{entry} must map (attackers lost, defenders lost) to a chance, "
            f"not {checks.shown(results)}"
        )
    chances = {}
    for key, chance in results.items():
        losses = _pair(f"a key of {entry}", key, "attackers lost, defenders lost", 0)
        chances[losses] = _fraction(f"{entry}[{losses}]", chance)

    total = sum(chances.values(), Fraction(0))
    is_exact = all(isinstance(chance, Rational) for chance in results.values())
    if abs(1 - total) > (0 if is_exact else _ROUNDING):
        shown = total if is_exact else float(total)
        raise ValueError(f"the chances of {entry} add up to {shown}, not 1")
    best_first = sorted((i, j) for i, j in chances if chances[i, j])
    best_first.sort(key=lambda losses: losses[0] - losses[1])
    chances[max(reversed(best_first), key=chances.__getitem__)] += 1 - total
    if best_first == [(0, 0)]:
        raise ValueError(f"{entry} costs nobody anything, so a battle would never end")
    return {losses: chances[losses] for losses in best_first}


def _fraction(name: str, chance: object) -> Fraction:
    """A float is read as it was meant: 0.1 as 1/10, and 1/3 as a third."""
    rounded = checks.chance(name, chance)
    if isinstance(chance, Rational):
        return Fraction(int(chance.numerator), int(chance.denominator))
    simple = Fraction(rounded).limit_denominator(10**6)
    return simple if float(simple) == rounded else Fraction(Decimal(repr(rounded)))
