"""Oversized input is refused before the work begins, in a process that may take only 2 GB."""

import subprocess
import sys

import numpy as np
import pytest

from riskmath._base import cache

PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
import numpy as np
import riskmath as rm
from functools import reduce
EIGHT = rm.Rules(attacker_dice=8, defender_dice=8)
HUGE = rm.Rules(attacker_dice=8, defender_dice=8, attacker_sides=100, defender_sides=99)
for call in sys.argv[1:]:
    try:
        eval(call)
        print("accepted:", call)
    except ValueError as error:
        print("refused" if any(map(str.isdigit, str(error))) else f"no limit is named: {error}")
"""
OVERSIZED = [
    "rm.win_probability([range(3_000_000)] * 100, 3)",
    "rm.win_probability(range(10**20), 3)",
    "rm.win_probability(reduce(lambda x, _: [x], range(33), 1), 3)",
    "rm.sample_battles([range(3_000_000)] * 100, 3)",
    "rm.blitz.transform([range(3_000_000)] * 100)",
    "rm.win_probability(np.arange(1, 81)[:, None], np.arange(1, 81), exact=True, rules=HUGE)",
    "rm.strategy.pincer([1000, 1000], 1000)",
    "rm.strategy.pincer([200, 200], 200, rules=EIGHT)",
    "rm.strategy.best_defence(250, 250, 42, balance=rm.BALANCED_BLITZ)",
]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_oversized_calls_are_refused():
    command = [sys.executable, "-c", PROGRAM, *OVERSIZED]
    ran = subprocess.run(
        command, capture_output=True, encoding="utf-8", env={"OMP_NUM_THREADS": "1"}
    )
    assert (ran.stdout.splitlines(), ran.stderr) == (["refused"] * len(OVERSIZED), "")


def test_the_store_is_bounded_in_bytes(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 1_000_000)
    monkeypatch.setattr(cache, "STORE", cache._Store())
    made = []

    @cache.kept
    def table(n):
        made.append(n)
        return np.zeros(n)

    for n in 50_000, 50_001, 50_000, 50_002, 50_000, 50_001, 200_000, 200_000:
        table(n)
    assert made == [50_000, 50_001, 50_002, 50_001, 200_000, 200_000]
    assert 800_000 < cache.STORE.size <= 1_000_000
