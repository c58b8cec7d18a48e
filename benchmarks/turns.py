"""Whole turns that can be solved, beside the plain recursion of the tests."""

import sys
from collections.abc import Iterator
from functools import cache, partial
from importlib import import_module

from fresh import ROOT
from timing import Row, row, seconds

import riskmath as rm
from riskmath import strategy

HEADER = ["task", "riskmath", "peer", "its time", "ratio"]


def rows() -> Iterator[Row]:
    sys.path.append(str(ROOT / "tests" / "independent"))
    plain = import_module("plain_turn").best_legal_play
    for task, stacks, continent, defenders in (
        ("15 against Australia, 3 on each", {"Siam": 15}, "Australia", 3),
        ("18 against Africa, 2 on each", {"Brazil": 18}, "Africa", 2),
    ):
        targets = dict.fromkeys(rm.CONTINENTS[continent], defenders)
        ours = partial(strategy.turn, stacks, targets)
        theirs = cache(partial(plain, stacks, targets, rm.WORLD))
        time = seconds(theirs, 1)
        assert abs(ours().win_probability - theirs()) < 1e-12
        yield row(task, seconds(ours), "plain recursion", time)
