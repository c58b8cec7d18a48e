"""One battle, in floats, exactly and by simulation."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import peers
from timing import Row, row, seconds

import riskmath as rm
from riskmath import closed_form

HEADER = ["task", "riskmath", "peer", "its time", "ratio"]


def rows() -> Iterator[Row]:
    small = [(a, d) for a in range(1, 31) for d in range(1, 31)]
    ours, theirs = (
        seconds(lambda method=method: [method(*armies) for armies in small])
        for method in (lambda a, d: rm.battle(a, d).outcomes.items(), peers.numpy_recursion)
    )
    yield row("all endings, 900 battles up to 30 v 30", ours, "numpy recursion", theirs)
    for a, d in (853, 1_000), (8_534, 10_000):
        ours, theirs = partial(rm.battle, a, d), partial(peers.numpy_recursion, a, d)
        endings = theirs()
        assert all(abs(p - endings[end]) < 1e-12 for end, p in ours().outcomes.items())
        # In turns, so that a busy moment slows both alike.
        turns = [(seconds(ours, 3), seconds(theirs, 1)) for _ in range(10)]
        fast, slow = map(min, zip(*turns, strict=True))
        yield row(f"all endings, {a:,} v {d:,}", fast, "numpy recursion", slow)
    million = partial(rm.battle, 853_414, 1_000_000)
    tracemalloc.start()
    million()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    yield row(f"all endings, 853,414 v 1,000,000 ({peak:.0f} MB allocated)", seconds(million))

    def highest_only(attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[int, int]:
        return (0, 1) if attack[0] > defence[0] else (1, 0)

    house = partial(rm.battle, 2000, 2000, rules=rm.Rules.from_function(highest_only))
    yield row("all endings, 2,000 v 2,000, if only the highest dice count", seconds(house))

    exact = partial(closed_form.win_probability, 300, 300)
    for name, peer in (
        ("Fraction recursion", peers.fraction_recursion),
        ("icepool", peers.with_icepool),
    ):
        assert peer(20, 20) == closed_form.win_probability(20, 20)
        yield row(
            "closed form, 300 v 300", seconds(exact), name, seconds(partial(peer, 300, 300), 2)
        )

    simulated = seconds(partial(rm.simulate, 10, 10, battles=10**6))
    looped = seconds(partial(peers.python_simulation, 10, 10, 10**6), 1)
    yield row("simulate a million 10 v 10", simulated, "Python loop", looped)
