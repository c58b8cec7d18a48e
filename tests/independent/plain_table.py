"""A battle under any roll table, in fractions. Nothing here comes from the library.

A table maps (attack dice, defence dice) to the chance of each (attackers lost, defenders lost).
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import factorial, prod


def from_raw_dice(rule, most=(3, 2), faces=(6, 6)):
    table = {}
    for r, s in product(range(1, most[0] + 1), range(1, most[1] + 1)):
        throws = [*product(*[range(1, faces[0] + 1)] * r, *[range(1, faces[1] + 1)] * s)]
        found = Counter(rule(sorted(x[:r])[::-1], sorted(x[r:])[::-1]) for x in throws)
        table[r, s] = {losses: Fraction(n, len(throws)) for losses, n in found.items()}
    return table


class Game:
    def __init__(self, table):
        self.table, self.most = table, max(table)
        self.endings, self.rolls = cache(self._endings), cache(self._rolls)

    def next_states(self, a, d):
        """The chance of staying, and each other state with its chance."""
        row = self.table[min(a, self.most[0]), min(d, self.most[1])]
        moves = [((max(a - i, 0), max(d - j, 0)), p) for (i, j), p in row.items() if i or j]
        return row.get((0, 0), 0), moves

    def _endings(self, a, d, stop_at=0):
        if a <= stop_at or d == 0:
            return {(a, d): Fraction(1)}
        stay, moves = self.next_states(a, d)
        found = Counter()
        for state, p in moves:
            for end, q in self.endings(*state, stop_at).items():
                found[end] += p * q / (1 - stay)
        return dict(+found)

    def _rolls(self, a, d):
        if a == 0 or d == 0:
            return 0
        stay, moves = self.next_states(a, d)
        return (1 + sum(p * self.rolls(*state) for state, p in moves)) / Fraction(1 - stay)

    def win(self, a, d, stop_at=0):
        if d == 0:
            return 1
        return sum(p for (x, y), p in self.endings(a, d, stop_at).items() if x and not y)


def visits(row, lost, killed):
    """The mean visits after these losses by rolls of one row, as a multinomial sum."""
    stay = row.get((0, 0), Fraction(0))
    moves = [(i, j, p / (1 - stay)) for (i, j), p in row.items() if i or j]

    def counts(rest, x, y):
        if not rest:
            yield from [[]] * (x == y == 0)
            return
        (i, j, _), n = rest[0], 0
        while n * i <= x and n * j <= y:
            yield from ([n, *more] for more in counts(rest[1:], x - n * i, y - n * j))
            n += 1

    total = 0
    for ns in counts(moves, lost, killed):
        orders = factorial(sum(ns)) // prod(map(factorial, ns))
        total += orders * prod(p**n for (_, _, p), n in zip(moves, ns, strict=True))
    return total / (1 - stay)
