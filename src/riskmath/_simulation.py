"""Monte Carlo battles. Real dice are rolled, so that this checks the exact code independently."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from ._base import checks
from ._base.distribution import Distribution, Endings, armies_left
from ._base.format import Table, counted, matchup, percent
from ._base.progress import progress_bar
from ._base.types import Ints
from ._dice import hands
from ._dice.moves import float_moves
from ._dice.rules import CLASSIC, Rules, own_rolls, sides, unless_classic

MAX_SIMULATED_ARMIES = 100_000
MAX_BATTLES = 1_000_000_000
_BATTLES_AT_ONCE = 2**16


@dataclass(frozen=True, repr=False)
class Simulation(Endings):
    """The result of :func:`simulate`. Its distributions are observed frequencies.

    Attributes
    ----------
    win_probability
        The share of the battles that the attacker won.
    outcomes
        The distribution of ``(attackers left, defenders left)``.
    """

    attackers: int
    defenders: int
    rules: Rules
    battles: int
    win_probability: float
    outcomes: Distribution[tuple[int, int]]

    @property
    def loss_probability(self) -> float:
        """The share of the battles that the attacker did not win."""
        return 1 - self.win_probability

    def interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """The Wilson interval for the attacker's win chance."""
        if not 0 < checks.real("confidence", confidence) < 1:
            raise ValueError(f"confidence must be above 0 and below 1, not {confidence}")
        return wilson(self.win_probability, self.battles, confidence)

    def standard_errors(self) -> tuple[float, float]:
        """The standard errors of the attacker's and the defender's mean losses."""
        if self.battles == 1:
            return math.inf, math.inf
        attacker, defender = (s / math.sqrt(self.battles - 1) for s in self.outcomes.std())
        return attacker, defender

    def _table(self) -> Table:
        def chance(p: float) -> tuple[str, str]:
            low, high = wilson(p, self.battles, 0.95)
            return percent(p, 2), f"{percent(low, 2)} to {percent(high, 2)} (95%)"

        attacker, defender = self.standard_errors()
        both = float(self._both_fall)
        held = math.fsum(p for (_, d), p in self.outcomes.items() if d)
        rows = [
            ("attacker wins", *chance(self.win_probability)),
            ("defender wins", *chance(held if both else self.loss_probability)),
            *([("both sides fall", *chance(both))] if both else []),
            ("attackers lost", f"{self.attacker_losses.mean():,.2f}", f"s.e. {attacker:.3f}"),
            ("defenders lost", f"{self.defender_losses.mean():,.2f}", f"s.e. {defender:.3f}"),
        ]
        title = matchup(self.attackers, self.defenders) + unless_classic(self.rules)
        title += f"; {counted(self.battles, 'simulated battle')}"
        return Table(["result", "estimate", "uncertainty"], rows, title=title)


def simulate(
    attackers: int,
    defenders: int,
    *,
    rules: Rules = CLASSIC,
    battles: int = 10_000,
    rng: np.random.Generator | int | None = None,
    progress: bool = True,
) -> Simulation:
    """Fight a battle many times with random dice. Rolls of your own are drawn from their table.

    Parameters
    ----------
    battles
        How many times. Memory does not grow with it.
    rng
        A seed, a generator, or anything else that ``numpy.random.default_rng`` takes.
    progress
        Show a progress bar if the run lasts over two seconds.

    Examples
    --------
    >>> low, high = simulate(10, 10, rng=1).interval(0.999)
    >>> low < 0.5676 < high
    True
    """
    limit = MAX_SIMULATED_ARMIES, " to simulate"
    a = checks.whole("attackers", attackers, 0, *limit)
    d = checks.whole("defenders", defenders, 0, *limit)
    battles = checks.whole("battles", battles, 1, MAX_BATTLES)
    checks.instance("rules", rules, Rules)
    generator = checks.generator(rng)

    counts: Counter[int] = Counter()
    with progress_bar(battles * (a + d), "simulating", progress) as report:
        for done in range(0, battles, _BATTLES_AT_ONCE):
            size = min(_BATTLES_AT_ONCE, battles - done)
            margins = fight(np.full(size, a), np.full(size, d), rules, generator, report)
            values, times = np.unique(margins, return_counts=True)
            counts.update(dict(zip(values.tolist(), times.tolist(), strict=True)))
    outcomes = {(max(m, 0), max(-m, 0)): counts[m] / battles for m in sorted(counts, reverse=True)}
    wins = sum(times for margin, times in counts.items() if margin > 0 or not d)
    return Simulation(
        attackers=a,
        defenders=d,
        rules=rules,
        battles=battles,
        win_probability=wins / battles,
        outcomes=armies_left(outcomes),
    )


def wilson(share: float, trials: int, confidence: float) -> tuple[float, float]:
    """The Wilson score interval around an observed ``share``."""
    k = NormalDist().inv_cdf((1 - confidence) / 2) ** 2 / trials
    centre = share + k / 2
    half = math.sqrt(k * share * (1 - share) + k * k / 4)
    low = (centre - half) / (1 + k)
    high = (centre + half) / (1 + k)
    return low if share > 0 else 0.0, high if share < 1 else 1.0


def fight(
    attackers: Ints,
    defenders: Ints,
    rules: Rules,
    rng: np.random.Generator,
    report: Callable[[int], object],
) -> Ints:
    """Attackers left minus defenders left, in these battles, fought side by side."""
    a = attackers.astype(np.int32)
    d = defenders.astype(np.int32)
    attack, defence = sides(rules)
    margins = np.empty(len(a), np.int64)
    places = np.arange(len(a), dtype=np.int32)
    in_play = int(a.sum() + d.sum())
    while True:
        over = (a == 0) | (d == 0)
        if over.any():
            ended = np.flatnonzero(over)
            going = np.flatnonzero(~over)
            margins[places[ended]] = a[ended] - d[ended]
            a = a[going]
            d = d[going]
            places = places[going]
        still_in_play = int(a.sum() + d.sum())
        report(in_play - still_in_play)
        in_play = still_in_play
        if not len(a):
            return margins
        pairs = np.minimum(np.minimum(a, d), min(attack.most, defence.most))
        killed = hands.kills(attack.throw(a, rng), defence.throw(d, rng), pairs, rules.ties)
        lost = pairs - killed
        if rules.rolls:
            killed = killed.astype(np.int32)
        for dice in own_rolls(rules):  # these have no dice to roll, and are drawn from the table
            has_them = np.minimum(a, attack.most) == dice[0]
            has_them &= np.minimum(d, defence.most) == dice[1]
            losses, kills, chances = np.transpose(float_moves(rules)[dice])
            drawn = rng.choice(len(chances), has_them.sum(), p=chances)
            lost[has_them] = np.minimum(losses[drawn], a[has_them])
            killed[has_them] = np.minimum(kills[drawn], d[has_them])
        a -= lost
        d -= killed
