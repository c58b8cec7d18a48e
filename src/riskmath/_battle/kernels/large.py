"""The endings of a large battle, from the few exits of the full-dice region that matter.

A battle leaves the region onto an *edge*, where one side is short of dice, and runs along it to
an ending or to the *corner*, where both sides are short.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

import numpy as np

from ..._base.types import Floats, Ints, State
from ..._dice.moves import float_moves
from ..._dice.rules import Rules
from .forward import play_out
from .lines import Chances, Side, add_repeats, log_stay
from .visits import likely_rolls, visits


class Line(NamedTuple):
    """Chances of states in which the short side has ``own`` armies, and the other ``others``."""

    own: int
    others: Ints
    chances: Floats

    def states(self, attacks: bool) -> Iterator[tuple[State, float]]:
        own = repeat(self.own)
        others = self.others.tolist()
        states = zip(own, others, strict=False) if attacks else zip(others, own, strict=False)
        return zip(states, self.chances.tolist(), strict=True)


class LargeEndings:
    """The endings of a battle, leaving out routes whose chance is below ``floor``.

    They stay in arrays until asked for, because very uneven dice give millions.
    """

    def __init__(
        self, attackers: int, defenders: int, rules: Rules, stop_at: int, floor: float
    ) -> None:
        attack = _Army(Side(rules, attacks=True), attackers, stop_at)
        defence = _Army(Side(rules, attacks=False), defenders, 0)
        corner: dict[State, float] = defaultdict(float)
        if attackers < attack.full and defenders < defence.full:
            corner[attackers, defenders] = 1.0
        self._wins = _run_down(defence, attack, floor, corner)
        self._defeats = _run_down(attack, defence, floor, corner)
        self._from_corner = play_out(corner, float_moves(rules), rules, stop_at)

    def chances(self) -> tuple[float, float]:
        """Of a win and of a defeat."""

        def of(lines: list[Line], won: bool) -> Iterator[float]:
            yield from (p for (_, d), p in self._from_corner.items() if (d == 0) == won)
            for line in lines:
                yield from line.chances.data

        return math.fsum(of(self._wins, True)), math.fsum(of(self._defeats, False))

    def by_state(self) -> dict[State, float]:
        endings: dict[State, float] = {}
        for lines, attacks in (self._wins, False), (self._defeats, True):
            for line in lines:
                endings.update(line.states(attacks))
        endings.update(self._from_corner)
        return endings


class _Army:
    def __init__(self, side: Side, size: int, beaten: int) -> None:
        self.side = side
        self.size = size
        self.beaten = beaten  # the battle ends at this many armies or fewer
        self.full = max(side.full, beaten + 1)  # the fewest that roll all their dice and fight on

    def losses(self, own: int) -> Chances:
        """The chances of losing 0, 1, ... armies to an opponent with full dice."""
        return self.side.losses(own, self.side.other_full)


def _run_down(short: _Army, other: _Army, floor: float, corner: dict[State, float]) -> list[Line]:
    """The endings on the edge where ``short`` is short of dice. Adds the rest to ``corner``."""
    if other.size < other.full:
        return []
    sources = _before_exits(short, other, floor)
    if not sources:
        return []
    edge = _Edge(short, other, sources, floor)
    for line in sources:
        edge.enter(line)
    return edge.run(corner)


def _before_exits(short: _Army, other: _Army, floor: float) -> list[Line]:
    """The visits to the states one roll before ``short``'s edge, by falling ``others``."""
    if short.size < short.full:
        return [Line(short.size, np.array([other.size]), np.ones(1))]
    chances = short.losses(short.full)
    if not any(chances[1:]):
        return []
    pairs = len(chances) - 1
    spare = short.size - short.full
    rolls = {}
    for lost in range(max(spare - pairs + 1, 0), spare + 1):
        first, last = likely_rolls(chances, lost, floor)
        first = max(first, -(-lost // pairs))
        last = min(last, (other.size - other.full + lost) // pairs)
        if first <= last:
            rolls[lost] = np.arange(first, last + 1)
    if not rolls:
        return []
    # One call for all the lines, since at a thousand armies numpy's overhead is most of the cost.
    lengths = [len(n) for n in rolls.values()]
    T = visits(chances, np.concatenate([*rolls.values()]), np.repeat([*rolls], lengths))
    return [
        Line(short.size - lost, other.size - (pairs * n - lost), visited)
        for (lost, n), visited in zip(rolls.items(), np.split(T, np.cumsum(lengths)), strict=False)
    ]


class _Edge:
    """The lines on which one side is short, over the part that the other side is likely to use.

    Entry ``pairs + i`` of a line is the state in which the other side has ``lowest + i`` armies.
    The entries before those catch what falls below ``lowest``.
    """

    def __init__(self, short: _Army, other: _Army, sources: list[Line], floor: float) -> None:
        self._short = short
        self._floor = floor
        self._pairs = pairs = len(short.losses(short.full)) - 1
        self._fighting = range(min(short.size, short.full - 1), short.beaten, -1)
        # On each line, a longer run of rolls that cost `short` nothing is less likely than `floor`.
        stays = [log_stay(short.losses(own)) for own in self._fighting]
        runs = [math.log(floor) / stay if stay else other.size for stay in stays]
        reach = pairs + sum(pairs * math.ceil(run + 1) for run in runs)
        self._lowest = max(other.full, min(int(line.others[-1]) for line in sources) - reach)
        self._meets_corner = self._lowest == other.full
        length = pairs + max(int(line.others[0]) for line in sources) - self._lowest + 1
        self._lines: dict[int, Floats] = defaultdict(lambda: np.zeros(length))

    def enter(self, source: Line) -> None:
        """Add the exits from ``source``, or the start if that is on the edge already."""
        short = self._short
        at = source.others - self._lowest
        if source.own < short.full:
            self._lines[source.own][at + self._pairs] = source.chances
            return
        for lost, p in enumerate(short.losses(source.own)):
            if source.own - lost < short.full:
                line = self._lines[source.own - lost]
                # The margin of `pairs` entries, less the `pairs - lost` that the other side loses.
                line[at + lost] += p * source.chances
                if short.side.attacks:  # an exit into the corner is counted on the other edge
                    line[: self._pairs] = 0

    def run(self, corner: dict[State, float]) -> list[Line]:
        """Fight until the short side is beaten or the other is short too."""
        for own in self._fighting:
            self._fight_along(own)
            self._add_to_corner(own, self._lines.pop(own), corner)
        for own, line in self._lines.items():
            self._add_to_corner(own, line, corner)
        return [
            self._likely(own, self._lowest, line[self._pairs :])
            for own, line in self._lines.items()
        ]

    def _fight_along(self, own: int) -> None:
        chances = self._short.losses(own)
        line = self._lines[own]
        pairs = len(chances) - 1
        visited = line[self._pairs :]
        add_repeats(visited, chances, self._floor)
        below = self._pairs - pairs  # where the other's losing every pair takes the lowest state
        lowest = visited[:pairs]
        line[below:][: len(lowest)] += chances[0] * lowest  # these fall into the margin
        for lost in range(1, pairs + 1):
            self._lines[own - lost][below + lost :][: len(visited)] += chances[lost] * visited

    def _add_to_corner(self, own: int, line: Floats, corner: dict[State, float]) -> None:
        if self._meets_corner:
            fallen = self._likely(own, self._lowest - self._pairs, line[: self._pairs])
            for state, p in fallen.states(self._short.side.attacks):
                corner[state] += p

    def _likely(self, own: int, first: int, chances: Floats) -> Line:
        kept = np.flatnonzero(chances > self._floor)
        return Line(own, kept + first, chances[kept])
