"""The library against its last release, on the same inputs."""

from collections.abc import Iterator

from fresh import RELEASE, measure, released_source
from timing import Row, text

HEADER = ["call", "now", RELEASE, "ratio"]
_LOSSES = "[rm.battle(a, d{}).attacker_losses.mean() for a in range(1, 101) for d in range(1, 101)]"
_LOOP = "[rm.win_probability(a, d{}) for a in range(1, 101) for d in range(1, 101)]"
_CALLS = {  # and how many runs to take the best of
    _LOSSES.format(""): 2,
    _LOSSES.format(", balance=BB"): 2,
    _LOOP.format(""): 2,
    _LOOP.format(", rules=rm.CAPITAL, balance=BB"): 2,
    "[rm.attackers_needed(d, p / 10) for d in range(1, 101) for p in range(1, 10)]": 2,
    "rm.campaign(2000, [200] * 10)": 2,
    "rm.campaign(2000, [200] * 10, balance=BB)": 2,
    "rm.campaign(500, [25] * 20)": 5,
    "rm.campaign(500, [25] * 20, balance=BB)": 5,
    "rm.campaign(10, [3, 2, 1])": 300,
    "rm.campaign(10, [3, 2, 1], balance=BB)": 300,
    "rm.campaign(10, [3, 2, 1]).attackers_needed(0.9)": 200,
    "rm.campaign(71, [22, 8, 2, 2, 2, 7, 1, 1, 3, 1, 2, 3, 5, 1])": 50,
    "rm.battle(10, 10)": 500,
    "rm.battle(10, 10, balance=BB)": 500,
    "rm.battle(853, 1000)": 50,
    "rm.battle(853_414, 10**6)": 10,
    "rm.battle(200, 200, exact=True)": 10,
    "rm.attackers_needed(1000, 0.8)": 20,
    "rm.win_table(30, 30)": 200,
    "rm.win_table(1000, 1000)": 20,
    "closed_form.win_probability(30, 30)": 200,
    "closed_form.win_probability(1000, 1000)": 10,
    "markov.chain(300, 300).win_probability": 10,
    "rm.simulate(10, 10, battles=10**6)": 5,
    "strategy.roll_or_blitz(300, 300)": 10,
    "strategy.best_dice(300, 300, defender_sees_roll=True)": 5,
    "civ3.assault([Unit(6, 5, 0.66)] * 6, Unit(18.15, 4), promotion=False)": 200,
}


def rows() -> Iterator[Row]:
    with released_source() as source:
        for call, runs in _CALLS.items():
            (now, _), (then, _) = measure(call, runs), measure(call, runs, source)
            yield f"`{call}`", text(now), text(then), f"{then / now:.1f}"
