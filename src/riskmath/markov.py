"""A battle as an absorbing Markov chain."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from ._base import checks
from ._base.format import LabelledMatrix, Table, Tabular, matchup, percent
from ._base.types import Floats, Probability, State
from ._dice.certainty import is_open
from ._dice.moves import both_can_fall
from ._dice.roll import every_roll
from ._dice.rules import CLASSIC, Rules, unless_classic

__all__ = ["Chain", "chain"]


_EXACT_BY_DEFAULT = 144
_MAX_EXACT_STATES = 400
_MAX_STATES = 4_000_000
_MAX_DENSE_BYTES = 250_000_000
_ROWS_AT_ONCE = 250_000  # SciPy's solver makes several copies of its matrix


@dataclass(frozen=True, repr=False)
class Chain(Tabular):
    """The result of :func:`chain`.

    An exact chain's matrices are numpy arrays of Fractions. Otherwise ``Q`` and ``R`` are SciPy
    sparse arrays, and ``N`` and ``B`` are dense floats, computed on first use. All are read-only.
    For numpy, :meth:`dense` gives any of them as floats.
    """

    attackers: int
    defenders: int
    rules: Rules
    exact: bool

    @cached_property
    def transient(self) -> tuple[State, ...]:
        """The states in which the battle goes on, by falling total. They label the rows."""
        a, d = self._armies
        return tuple(zip(a.tolist(), d.tolist(), strict=True))

    @cached_property
    def absorbing(self) -> tuple[State, ...]:
        """The endings, the attacker's best first. They label the columns of ``R`` and ``B``.

        ``(0, 0)`` is among them if the rules let both sides fall.
        """
        wins = [(a, 0) for a in range(self.attackers, 0, -1)]
        return (*wins, *((0, d) for d in range(self._fewest_holders, self.defenders + 1)))

    @cached_property
    def Q(self) -> Any:
        """The chance of one roll leading from each transient state to each, itself included."""
        return _read_only(self._moves[:, : self._size])

    @cached_property
    def R(self) -> Any:
        """The chance of one roll leading from each transient state to each ending."""
        return _read_only(self._moves[:, self._size :])

    @cached_property
    def transitions(self) -> Any:
        """The whole transition matrix, over ``transient`` and then ``absorbing``."""
        ends = self._endings
        if not self.exact:
            from scipy import sparse

            stay = sparse.eye_array(ends, self._size + ends, k=self._size)
            return _read_only(sparse.vstack([self._moves, stay], format="csr"))
        stay = np.eye(ends, self._size + ends, self._size, dtype=int) + Fraction(0)
        return _read_only(np.vstack([self._moves, stay]))

    @cached_property
    def N(self) -> Any:
        """The fundamental matrix (the inverse of I − Q), of expected visits."""
        self._check_fits("N")
        if self.exact:
            return _read_only(_exact_inverse(np.identity(self._size, dtype=object) - self.Q))
        from scipy.linalg import solve_triangular

        identity = np.identity(self._size)
        system = identity - self._moves[:, : self._size].toarray()
        return _read_only(solve_triangular(system, identity, overwrite_b=True))

    @cached_property
    def B(self) -> Any:
        """The product NR, which holds the chance of each ending, from each transient state."""
        self._check_fits("B")
        if self.exact:
            return _read_only(np.stack([self._solve(column) for column in self.R.T], axis=1))
        return _read_only(np.minimum(self._solve(self._moves[:, self._size :].toarray()), 1))

    @cached_property
    def win_probability(self) -> Probability:
        """The attacker's win chance, from one solution of (I − Q)x = b."""
        wins = self._moves[:, self._size : self._size + self.attackers]
        win: Probability = self._solve(wins.sum(axis=1)).item(0)
        return win if self.exact else min(win, 1.0)

    def visits(self, state: State | None = None) -> Any:
        """The row of ``N`` for ``state`` (by default the start), without forming ``N``."""
        row = 0 if state is None else self._row(state)
        if self.exact:
            return self.N[row].copy()
        visits = np.zeros(self._size + self._endings)
        visits[row] = 1
        for rows in self._blocks():
            moves = self._moves[rows]
            visits[rows] = found = _substitute(moves[:, rows].T, visits[rows], lower=True)
            visits[rows.stop :] += (found @ moves)[rows.stop :]
        return visits[: self._size]

    def rolls(self) -> tuple[Probability, Probability]:
        """The mean and the variance of the number of rolls."""
        means = self._solve(np.ones(self._size, dtype=object if self.exact else float))
        mean = means.item(0)
        return mean, 2 * self._solve(means).item(0) - mean - mean**2

    def dense(self, matrix: str = "transitions") -> Floats:
        """``"Q"``, ``"R"``, ``"N"``, ``"B"`` or ``"transitions"``, as a new array of floats.

        This is the form that numpy's linear algebra takes, whatever the size of the chain.

        >>> np.linalg.inv(np.identity(2) - chain(2, 1).dense("Q")).round(3)
        array([[1.   , 0.421],
               [0.   , 1.   ]])
        """
        self._check_fits(matrix)
        entries = getattr(self, matrix)
        return np.array(entries if isinstance(entries, np.ndarray) else entries.toarray(), float)

    def labelled(self, matrix: str = "transitions") -> LabelledMatrix:
        """``"Q"``, ``"R"``, ``"N"``, ``"B"`` or ``"transitions"``, with the states as labels.

        It prints as a table, its ``latex()`` method gives it for a paper, and
        ``pandas.DataFrame`` takes it.

        >>> chain(2, 1).labelled("R")
             R   (2, 0)  (1, 0)  (0, 1)
        (2, 1)  125/216       ·       ·
        (1, 1)        ·    5/12    7/12
        """
        self._shape(matrix)
        if self._size > _MAX_EXACT_STATES:
            raise ValueError(f"a labelled matrix has at most {_MAX_EXACT_STATES} transient states")
        entries = (getattr(self, matrix) if self.exact else self.dense(matrix)).tolist()
        if matrix == "transitions":
            states = self.transient + self.absorbing
            return LabelledMatrix("Π", states, states, entries)
        columns = self.transient if matrix in "QN" else self.absorbing
        return LabelledMatrix(matrix, self.transient, columns, entries)

    @property
    def _size(self) -> int:
        return self.attackers * self.defenders

    @property
    def _endings(self) -> int:
        return self.attackers + self.defenders + 1 - self._fewest_holders

    @cached_property
    def _fewest_holders(self) -> int:
        """The fewest defenders that a defeat can leave."""
        return 0 if both_can_fall(self.attackers, self.defenders, self.rules) else 1

    @cached_property
    def _armies(self) -> tuple[Any, Any]:
        a, d = np.indices((self.attackers, self.defenders), np.int32).reshape(2, -1) + 1
        order = np.lexsort((-a, -a - d))
        return a[order], d[order]

    def _row(self, state: Any) -> int:
        a, d = self._armies
        found = (a == state[0]) & (d == state[1]) if np.shape(state) == (2,) else np.zeros(0)
        if not found.any():
            raise ValueError(
                f"state must be one of the transient states, not {checks.shown(state)}"
            )
        return int(found.argmax())

    @cached_property
    def _moves(self) -> Any:
        """Q and R side by side."""
        a, d = self._armies
        shape = self._size, self._size + self._endings
        column = np.zeros((self.attackers + 1, self.defenders + 1), dtype=np.int32)
        column[a, d] = np.arange(self._size)
        wins, defeats = np.split(np.arange(*shape), [self.attackers])
        column[:0:-1, 0] = wins
        column[0, self._fewest_holders :] = defeats
        r = np.minimum(a, self.rules.attacker_dice)
        s = np.minimum(d, self.rules.defender_dice)
        rolls = every_roll(self.rules)
        counts = np.zeros((self.rules.attacker_dice + 1, self.rules.defender_dice + 1), np.int32)
        for dice, results in rolls.items():
            counts[dice] = len(results)
        # Row i has entries starts[i] up to starts[i + 1], one for each result of its roll.
        starts = np.r_[0, np.cumsum(counts[r, s])].astype(np.int32)
        columns = np.empty(starts[-1], np.int32)
        values = np.empty(starts[-1], object if self.exact else float)
        for dice, results in rolls.items():
            at = np.flatnonzero((r == dice[0]) & (s == dice[1]))
            for n, ((lost, killed), p) in enumerate(results.items()):
                after = np.maximum(a[at] - lost, 0), np.maximum(d[at] - killed, 0)
                columns[starts[at] + n] = column[after]
                values[starts[at] + n] = p if self.exact else float(p)
        if not self.exact:
            from scipy import sparse

            moves = sparse.csr_array((values, columns, starts), shape)
            moves.sum_duplicates()  # two results may wipe out a side alike
            return moves
        matrix = np.full(shape, Fraction(0))
        np.add.at(matrix, (np.repeat(np.arange(self._size), np.diff(starts)), columns), values)
        return matrix

    def _blocks(self) -> list[slice]:
        firsts = range(0, self._size, _ROWS_AT_ONCE)
        return [slice(first, min(first + _ROWS_AT_ONCE, self._size)) for first in firsts]

    def _solve(self, b: Any) -> Any:
        """Nb."""
        if self.exact:
            used = np.flatnonzero(b)  # products of Fractions are slow, even by zero
            return self.N[:, used] @ b[used]
        x = np.zeros((self._size + self._endings, *b.shape[1:]))
        for rows in reversed(self._blocks()):
            moves = self._moves[rows]
            x[rows] = _substitute(moves[:, rows], b[rows] + moves @ x, lower=False)
        return x[: self._size]

    def _shape(self, matrix: str) -> tuple[int, int]:
        checks.instance("matrix", matrix, str)
        if matrix == "transitions":
            return self._size + self._endings, self._size + self._endings
        if matrix not in ("Q", "R", "N", "B"):
            raise ValueError(f"matrix must be 'Q', 'R', 'N', 'B' or 'transitions', not {matrix!r}")
        return self._size, self._size if matrix in "QN" else self._endings

    def _check_fits(self, matrix: str) -> None:
        rows, columns = self._shape(matrix)
        size = 8 * rows * columns
        if size > _MAX_DENSE_BYTES:
            one_row = {"N": "visits() for one row of it", "B": "visits() @ R for one row of it"}
            raise ValueError(
                f"{matrix} would be a dense {rows:,} × {columns:,} matrix of "
                f"{size / 1e6:,.0f} MB, and the limit is {_MAX_DENSE_BYTES / 1e6:.0f} MB: "
                f"use {one_row.get(matrix, 'its sparse form')}, or win_probability"
            )

    def _table(self) -> Table:
        uncertain = is_open(self.attackers, self.defenders, self.rules)
        win = self.win_probability if uncertain else round(self.win_probability)
        rows = [
            ("transient states", f"{self._size:,}"),
            ("absorbing states", f"{self._endings:,}"),
            ("entries", "fractions" if self.exact else "sparse floats"),
            ("attacker wins", percent(win, 2, uncertain=uncertain)),
        ]
        if not self._fewest_holders:
            falls = self._moves[:, [self._size + self.attackers]].sum(axis=1)
            both = self._solve(falls).item(0)
            rows.append(("both sides fall", percent(both, 2, uncertain=0 < both < 1)))
        title = matchup(self.attackers, self.defenders) + unless_classic(self.rules)
        return Table(["chain", "value"], rows, title=title)


def chain(
    attackers: int, defenders: int, *, rules: Rules = CLASSIC, exact: bool | None = None
) -> Chain:
    """The chain of a battle and of every smaller one. Its first row is the battle itself.

    It is exact up to 144 states (12 against 12) and sparse above, unless ``exact`` says otherwise.

    >>> small = chain(2, 2)
    >>> small.transient
    ((2, 2), (2, 1), (1, 2), (1, 1))
    >>> small.N[0, 3], small.win_probability
    (Fraction(35, 108), Fraction(235, 648))
    """
    a = checks.whole("attackers", attackers, 1)
    d = checks.whole("defenders", defenders, 1)
    checks.instance("rules", rules, Rules)
    exact = a * d <= _EXACT_BY_DEFAULT if exact is None else exact
    exact = checks.flag("exact", exact)
    limit = _MAX_EXACT_STATES if exact else _MAX_STATES
    if a * d > limit:
        kind, instead = ("an exact", "exact=False") if exact else ("a", "riskmath.battle")
        raise ValueError(
            f"attackers × defenders must be at most {limit:,} for {kind} chain, "
            f"not {a * d:,}: use {instead}"
        )
    return Chain(attackers=a, defenders=d, rules=rules, exact=exact)


def _substitute(block: Any, b: Any, lower: bool) -> Any:
    """The solution of (I − block)x = b, for a triangular sparse block."""
    from scipy import sparse
    from scipy.sparse.linalg import spsolve_triangular

    return spsolve_triangular(sparse.eye_array(len(b), format="csr") - block, b, lower=lower)


def _read_only(matrix: Any) -> Any:
    if isinstance(matrix, np.ndarray):
        matrix.flags.writeable = False
    else:
        matrix.sum_duplicates()  # or SciPy would later want to do so in place
        matrix.data.flags.writeable = False
    return matrix


def _exact_inverse(matrix: Any) -> Any:
    """By general elimination, which knows nothing of battles and so checks the recursion."""
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    size = len(matrix)
    entries = {
        i: {int(j): QQ(row[j].numerator, row[j].denominator) for j in np.flatnonzero(row)}
        for i, row in enumerate(matrix)
    }
    beside = DomainMatrix(entries, (size, size), QQ).hstack(DomainMatrix.eye(size, QQ))
    inverse = np.full((size, size), Fraction(0))
    for at, value in beside.rref(method="GJ")[0][:, size:].to_dok().items():
        inverse[at] = Fraction(int(value.numerator), int(value.denominator))
    return inverse
