"""Seeded boards of all 42 territories, most too large to solve, now and in the last release."""

import json
import time
from collections.abc import Iterator
from random import Random
from statistics import mean, median
from typing import Any

from fresh import RELEASE, released_source, run
from timing import Row, text

import riskmath as rm
from riskmath import strategy

HEADER = ["boards", "quick", "full", RELEASE, "least gain", "median time", "slowest", "its median"]
_BOARDS = 8  # of each kind
_SCRIPT = "import json, sys, whole_boards as w; print(json.dumps(w.planned(sys.argv[1])))"

Board = dict[str, Any]


def _board(armies: dict[str, int], mine: list[str], continents: list[str], spare: int) -> Board:
    enemies = {name: n for name, n in armies.items() if name not in mine}
    wanted = {name for continent in continents for name in rm.CONTINENTS[continent]}
    return {
        "stacks": {name: armies[name] - 1 for name in mine},
        "targets": {name: n for name, n in enemies.items() if name in wanted},
        "through": {name: n for name, n in enemies.items() if name not in wanted},
        "reinforcements": spare,
    }


def mid_game(random: Random) -> Board:
    """A third of the world is yours, with three stacks, and you want two continents."""
    armies = {name: random.choice([1, 1, 2, 2, 3, 4]) for name in rm.WORLD}
    mine = random.sample([*rm.WORLD], 14)
    armies |= {name: random.randint(7, 14) for name in mine[:3]}
    return _board(armies, mine, random.sample([*rm.CONTINENTS], 2), random.randint(5, 15))


def late(random: Random) -> Board:
    """Both sides have large stacks, and you want four continents with 25 to 60 to place."""
    armies = {name: random.choice([1, 1, 2, 3]) for name in rm.WORLD}
    names = random.sample([*rm.WORLD], 13)
    armies |= {name: random.randint(10, 25) for name in names[:2] + names[-3:]}
    return _board(armies, names[:10], random.sample([*rm.CONTINENTS], 4), random.randint(25, 60))


def sweep(random: Random) -> Board:
    """One stack wants five continents."""
    armies = {name: random.randint(1, 4) for name in rm.WORLD}
    home = random.choice([*rm.WORLD])
    continents = random.sample([*rm.CONTINENTS], 5)
    targets = _board(armies, [home], continents, 0)["targets"]
    armies[home] = round(0.9 * sum(targets.values())) + len(targets)
    return _board(armies, [home], continents, 0)


_KINDS = {"mid-game": mid_game, "late": late, "sweep": sweep}


def planned(kind: str, quick: bool = False) -> tuple[list[float], list[float]]:
    """The chance that is found for each board, and the seconds that it took."""
    chances = []
    times = []
    for seed in range(_BOARDS):
        start = time.process_time()
        chances.append(strategy.turn(**_KINDS[kind](Random(seed)), quick=quick).win_probability)
        times.append(time.process_time() - start)
    return chances, times


def rows() -> Iterator[Row]:
    with released_source() as source:
        for kind in _KINDS:
            quick, _ = planned(kind, quick=True)
            full, times = planned(kind)
            then, its_times = json.loads(run(_SCRIPT, [kind], source))
            least = min(new - old for new, old in zip(full, then, strict=True))
            means = (f"{mean(each):.1%}" for each in (quick, full, then))
            seconds = map(text, (median(times), max(times), median(its_times)))
            yield kind, *means, f"{100 * least:+.1f}", *seconds
