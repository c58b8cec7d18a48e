"""What the figures of several chapters have in common."""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

import riskmath as rm
from riskmath.plot import Arrows, Axis, Labels
from riskmath.widgets import Choice, Slider

Color = Literal["attacker", "defender", "green", "purple", "gold", "grey", "ink"]
Point = tuple[float, float]
State = tuple[int, int]  # attackers, defenders

MODES = {
    "classic": rm.CLASSIC,
    "capital": rm.CAPITAL,
    "capital and wall": rm.Rules(defender_dice=4),
    "zombies defend": rm.ZOMBIES,
    "zombies attack": rm.Rules(attacker_dice=2),
}
RULES = Choice("rules", MODES)
MAIN_RULES = Choice(
    "rules",
    {"classic": rm.CLASSIC, "capital": rm.CAPITAL, "zombies defend": rm.ZOMBIES},
)
DICE = Choice("dice", {"true": None, "Balanced Blitz": rm.BALANCED_BLITZ})

ATTACKERS = Axis("attackers (the territory holds one more)")
WIN_CHANCE = Axis("win chance", percent=True, limits=(0, 1.02))

KILL_CHANCES = [float(rm.roll(3, 2)[2 - kills, kills]) for kills in range(3)]


def attackers_slider(values: Iterable[int], default: int) -> Slider:
    """A slider that shows both ways of counting the attackers."""
    return Slider(
        "attackers", values, default, show=lambda a: f"{a} ({a + 1} on territory)"
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def attacking(attackers: int) -> str:
    return f"{counted(attackers, 'attacker')} ({attackers + 1:,} on the territory)"


def matchup(attackers: int, defenders: int) -> str:
    return f"{attacking(attackers)} against {counted(defenders, 'defender')}"


def kill_rows(rolls: int) -> list[np.ndarray]:
    """Row n holds the chances of 0, 1, ... kills in n classic full rolls."""
    rows: list[np.ndarray] = [np.ones(1)]
    for _ in range(rolls):
        rows.append(np.convolve(rows[-1], KILL_CHANCES))
    return rows


def frontier(enough: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The fewest attackers that are enough, and the defenders; both count from 1."""
    columns = np.flatnonzero(enough.any(axis=0))
    return enough.argmax(axis=0)[columns] + 1, columns + 1


def short_of_one(chances: ArrayLike) -> np.ndarray:
    """A chance that reaches 1.0 only by rounding must not read as certainty."""
    return np.asarray(chances).clip(max=1 - 1e-9)


def whole_axis(
    label: str, numbers: Iterable[int], limits: Point | None = None
) -> Axis:
    """An axis with a tick at each of ``numbers``."""
    return Axis(label, limits=limits, ticks={n: str(n) for n in numbers})


def no_axis(start: float, end: float) -> Axis:
    """The room that a diagram takes. With no label and no ticks, it is not drawn."""
    return Axis("", limits=(start, end), ticks={})


def labels(texts: dict[Point, str], label: str = "", color: Color = "ink") -> Labels:
    """A text at each point."""
    x, y = zip(*texts, strict=True)
    return Labels(x, y, label, color, text=list(texts.values()))


def arrows(
    moves: Sequence[tuple[Point, Point]],
    label: str = "",
    color: Color = "grey",
    gaps: tuple[float, float] = (0.2, 0.2),
) -> Arrows:
    """An arrow for each move, with ``gaps`` for text at its tail and its head."""
    start, end = np.array(moves, dtype=float).transpose(1, 2, 0)
    along = (end - start) / np.abs(end - start).max(axis=0)
    (x, y), (to_x, to_y) = start + gaps[0] * along, end - gaps[1] * along
    return Arrows(x, y, label, color, to_x=to_x, to_y=to_y)


def place(a: int, d: int) -> Point:
    """Where a state stands in a diagram, so that every roll leads downwards."""
    return a - d, a + d


def state_labels(states: Sequence[State], going_on: str) -> list[Labels]:
    """Each state in its place, coloured by who has won."""

    def group(members: list[State], label: str, color: Color) -> Labels:
        return labels({place(*state): str(state) for state in members}, label, color)

    return [
        group([(a, d) for a, d in states if a and d], going_on, "ink"),
        group([(a, d) for a, d in states if not a], "defender holds", "defender"),
        group([(a, d) for a, d in states if not d], "attacker wins", "attacker"),
    ]
