"""What each attacker's turn does to the chances of the defenders' states."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..._base.progress import tracked
from ..._base.types import Bools, Floats, Ints
from .._units import Unit, share
from .bombard import bombarded
from .chain import Chain, Ways
from .siege import Siege
from .sparse import Entries, Sparse
from .states import Fate, States, Status

_STATES_AT_ONCE = 30_000


class Step(NamedTuple):
    """One attacker's turn, as two matrices [to, from]."""

    survives: Sparse
    dies: Sparse


class Standing(NamedTuple):
    """The chances after one attacker's turn."""

    cleared: float
    held: float
    died: float  # that attacker


class _Attacking(NamedTuple):
    """The ways in which an attacker comes to be ready for a fight."""

    origin: Ints  # [way]: the state in which its turn began
    state: Ints  # [way]
    chances: dict[Status, Floats]  # [way], for each status of its own


class Garrison:
    """The Markov chain of the defenders. ``start`` has its chances after the bombardment."""

    def __init__(self, siege: Siege) -> None:
        self._options = siege.options
        self._states = States(siege.as_fought(), siege.options)
        self.cases = self._states.cases
        rows, self.start = bombarded(self._states, siege.bombard)
        self._chain = Chain(self._states, rows)
        self._fates: dict[Status, dict[Fate, Floats]] = {}
        self._worked_out: dict[Status, set[int]] = defaultdict(set)

    def count(self) -> int:
        """The states found so far."""
        return len(self._chain.rows)

    def is_clear(self) -> Bools:
        """[state]."""
        return np.asarray(~self._states.fights[self._chain.rows[:, 0]])

    def fights(self, attackers: tuple[Unit, ...]) -> Iterator[Standing]:
        """The attackers go in turn, for as long as the caller asks."""
        chances = self.start
        for attacker in tracked(attackers, "fighting"):
            after = np.zeros(0)
            died = 0.0
            for states in batches(chances):
                for dies, entries in self._turn(attacker, states, chances[states]):
                    after = np.append(after, np.zeros(self.count() - len(after)))
                    after += np.bincount(entries.rows, entries.values, self.count())
                    if dies:
                        died += float(entries.values.sum())
            chances = after
            clear = self.is_clear()
            yield Standing(
                cleared=min(float(chances[clear].sum()), 1.0),
                held=float(chances[~clear].sum()),
                died=died,
            )

    def scout(self, attackers: tuple[Unit, ...]) -> None:
        """List states that they are sure to reach, so that too many are refused early.

        This goes on from each state once, and the fights do so again with every attacker.
        """
        new = self.start > 0
        seen = new
        for attacker in tracked(attackers, "counting states"):
            once = replace(attacker, attacks=1)
            reached = [
                entries.rows[entries.values > 0]
                for states in batches(new.astype(float))
                for _, entries in self._turn(once, states, np.ones(len(states)))
            ]
            seen = np.pad(seen, (0, self.count() - len(seen)))
            new = (np.bincount(np.concatenate(reached), minlength=len(seen)) > 0) & ~seen
            seen |= new
            if not new.any():
                return

    def step(self, attacker: Unit, states: Ints) -> Step:
        """Its turn, from any of these states."""
        found = list(self._turn(attacker, states, np.ones(len(states))))
        return Step(
            survives=Sparse.of([entries for dies, entries in found if not dies], self.count()),
            dies=Sparse.of([entries for dies, entries in found if dies], self.count()),
        )

    def _turn(
        self, attacker: Unit, states: Ints, chances: Floats
    ) -> Iterator[tuple[bool, Entries]]:
        """A fight, and more for as long as it may: whether it dies, and the chances [to, from]."""
        ready = [_Attacking(states, states, {Status(attacker): chances})]
        while ready:
            attacking = ready.pop()
            for draws_fire in False, True:
                own = [s for s in attacking.chances if self._draws_fire(s) == draws_fire]
                if not own:
                    continue
                ways = self._chain.ways(attacking.state, draws_fire)
                origin = attacking.origin.take(ways.origin)
                fates = self._fight({s: attacking.chances[s] for s in own}, attacking.state, ways)
                yield False, Entries(fates.pop("stops"), ways.target, origin)
                yield True, Entries(fates.pop("dies"), ways.target, origin)
                if fates:
                    kills = np.flatnonzero(sum(fates.values()))
                    going_on = {s: p[kills] for s, p in fates.items() if isinstance(s, Status)}
                    ready.append(_Attacking(origin[kills], ways.target[kills], going_on))

    def _draws_fire(self, attacker: Status) -> bool:
        return self._chain.fire.is_drawn_by(attacker.unit)

    def _fight(self, own: dict[Status, Floats], states: Ints, ways: Ways) -> dict[Fate, Floats]:
        """[way]: its chance, with each fate of the attacker."""
        fighters = np.flatnonzero(np.bincount(self._chain.rows[states, 0])).tolist()
        cell = ways.shot * self._chain.first_change[-1] + ways.change
        fates: dict[Fate, Floats] = defaultdict(lambda: np.zeros(len(cell)))
        for attacker, chances in own.items():
            arrives = chances.take(ways.origin)
            for fate, table in self._tables(attacker, fighters).items():
                fates[fate] += arrives * table.take(cell)
        return fates

    def _tables(self, attacker: Status, fighters: list[int]) -> dict[Fate, Floats]:
        """[shot, change]: the chance of each fate, filled in for these defenders at least."""
        shape = len(self._chain.fire.shots), self._chain.first_change[-1]
        if attacker not in self._fates:
            self._fates[attacker] = {"stops": np.zeros(shape), "dies": np.zeros(shape)}
        tables = self._fates[attacker]
        for fighter in set(fighters) - self._worked_out[attacker]:
            self._worked_out[attacker].add(fighter)
            status = self._states.statuses[fighter]
            first = self._chain.first_change[fighter]
            changes = {future: i for i, future in enumerate(self._states.futures[fighter], first)}
            for after_shot, by_shot in self._after_shots(attacker):
                for (future, fate), p in after_shot.attacking(status, self._options).items():
                    tables.setdefault(fate, np.zeros(shape))[:, changes[future]] += p * by_shot
        return tables

    def _after_shots(self, attacker: Status) -> list[tuple[Status, Floats]]:
        """The attacker as it enters the duel, and the chance of that after each shot."""
        shots = self._chain.fire.shots
        unit = attacker.unit
        if not self._draws_fire(attacker):
            return [(attacker, np.ones(len(shots)))]
        hits = np.array([share(shot, unit.defence or unit.strength) for shot in shots], float)
        return [(attacker, 1 - hits), (attacker.with_hp(unit.hp - 1), hits)]


def batches(chances: Floats) -> list[Ints]:
    """The states that are possible, few enough at a time that their ways take little memory."""
    possible = np.flatnonzero(chances)
    return np.split(possible, range(_STATES_AT_ONCE, len(possible), _STATES_AT_ONCE))
