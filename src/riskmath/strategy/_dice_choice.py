"""How many dice each side should roll."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .._base import checks
from .._base.format import Table, Tabular, matchup, percent
from .._base.search import TIE, first_best
from .._base.types import Floats
from .._battle.kernels.backward import Level, solve
from .._dice import hands
from .._dice.hands import Dice, Hand
from .._dice.roll import float_steps
from .._dice.rules import CLASSIC, Rules, check_hands, check_paired, sides, unless_classic

_MAX_ARMIES = 1_000
_MAX_HANDS = 500
_LOG_OF_ZERO = -1e9


@dataclass(frozen=True, repr=False, eq=False)
class DiceChoice(Tabular):
    """The result of :func:`best_dice`.

    Attributes
    ----------
    win_probability
        The attacker's chance when both sides always choose best.
    attacker_dice
        The dice to roll now.
    defender_dice
        The best answer: a number, or, if the defender sees the roll, a mapping from the
        attacker's sorted dice, after any modifier, to a number.
    values
        ``win_probability`` for every smaller battle, indexed ``[attackers, defenders]``.
    """

    attackers: int
    defenders: int
    rules: Rules
    win_probability: float
    attacker_dice: int
    defender_dice: int | Mapping[Hand, int]
    values: Floats

    def _table(self) -> Table:
        rows: list[tuple[str, object]] = [("attack dice", self.attacker_dice)]
        if isinstance(self.defender_dice, int):
            rows.append(("defence dice", self.defender_dice))
        else:
            for dice, rolls in sorted(Counter(self.defender_dice.values()).items()):
                rows.append((f"sorted rolls answered with {dice}", rolls))
        rows.append(("attacker wins", percent(self.win_probability, 2, uncertain=True)))
        title = matchup(self.attackers, self.defenders) + unless_classic(self.rules)
        return Table(["best play", "value"], rows, title=title)


def best_dice(
    attackers: int, defenders: int, *, rules: Rules = CLASSIC, defender_sees_roll: bool = False
) -> DiceChoice:
    """The number of dice that maximises each side's chance of winning the battle.

    The attacker chooses first. The defender chooses before any dice are thrown or, with
    ``defender_sees_roll``, after the attacker's.

    >>> choice = best_dice(10, 10, defender_sees_roll=True)
    >>> choice.attacker_dice, choice.defender_dice[6, 5, 1], choice.defender_dice[6, 2, 1]
    (3, 1, 2)
    """
    a = checks.whole("attackers", attackers, 1, _MAX_ARMIES, " to choose dice")
    d = checks.whole("defenders", defenders, 1, _MAX_ARMIES, " to choose dice")
    check_paired(rules, "best_dice")
    defender_sees_roll = checks.flag("defender_sees_roll", defender_sees_roll)
    if defender_sees_roll and rules.rolls:
        raise ValueError(
            "defender_sees_roll needs the dice themselves, and rolls gives only their results"
        )
    game = _Game(a, d, rules, defender_sees_roll)
    values = solve(a, d, rules, lambda level: game.best(level, game.after(level)))
    np.minimum(values, 1, out=values)
    values.flags.writeable = False
    win = values.item(a, d)
    if 1e-280 < win < 0.99:
        after = np.array([values[a - lost, d - killed] for lost, killed in game.results])
    else:
        after = _underdogs_view(game, a, d, rules, attacker_leads=win > 0.5)
    dice, answers = game.choices(after)
    return DiceChoice(
        attackers=a,
        defenders=d,
        rules=rules,
        win_probability=win,
        attacker_dice=dice,
        defender_dice=answers if defender_sees_roll else answers[()],
        values=values,
    )


class _Attack(NamedTuple):
    """One number of attack dice."""

    seen: list[Hand]  # what the defender may see of them
    weights: Floats  # the chance of each
    chances: Floats  # [what is seen, defence dice - 1, result]


class _Game:
    """One roll, in which the attacker picks its dice and the defender answers."""

    def __init__(self, attackers: int, defenders: int, rules: Rules, sees_roll: bool) -> None:
        most_a = min(attackers, rules.attacker_dice)
        most_d = min(defenders, rules.defender_dice)
        self._rules = rules
        self._defence_dice = np.arange(1, most_d + 1)
        # The results of a roll, as (attackers lost, defenders killed).
        self.results = [(n - j, j) for n in range(1, min(most_a, most_d) + 1) for j in range(n + 1)]
        self._attacks = [self._attack(r, sees_roll) for r in range(1, most_a + 1)]

    def after(self, level: Level) -> Floats:
        """[result, state]. One that needs more armies than there are is ruled out in `best`."""
        return np.array([level.after(*result) for result in self.results])

    def best(self, level: Level, after: Floats) -> Floats:
        """The maximum over the attacker's dice, of the mean, of the minimum over the defender's."""
        too_many = self._defence_dice[:, None] > level.total - level.attackers
        best = np.full(len(level.attackers), -np.inf)
        for r, (_, weights, chances) in enumerate(self._attacks, 1):
            answered = weights @ np.where(too_many, np.inf, chances @ after).min(axis=1)
            np.maximum(best, answered, out=best, where=r <= level.attackers)
        return best

    def choices(self, after: Floats) -> tuple[int, dict[Hand, int]]:
        """The best dice in the whole battle, given the value after each result."""
        answers = [attack.chances @ after for attack in self._attacks]
        attacks = [a.weights @ x.min(axis=1) for a, x in zip(self._attacks, answers, strict=True)]
        r = _most_dice(np.array(attacks))
        seen = zip(self._attacks[r - 1].seen, answers[r - 1], strict=True)
        return r, {hand: _most_dice(-values) for hand, values in seen}

    def _attack(self, r: int, sees_roll: bool) -> _Attack:
        attack, defence = sides(self._rules)
        unseen: list[Hand] = [()]
        seen, weights = _hands(attack, r) if sees_roll else (unseen, np.ones(1))
        chances = np.zeros((len(seen), len(self._defence_dice), len(self.results)))
        for s in self._defence_dice.tolist():
            pairs = min(r, s)
            first = self.results.index((pairs, 0))
            by_kills = chances[:, s - 1, first : first + pairs + 1]
            if not sees_roll:
                by_kills[:] = float_steps(self._rules)[r, s]
                continue
            answers, odds = _hands(defence, s)
            kills = hands.kills_of_every_pair(seen, answers, self._rules.ties)
            for j in range(pairs + 1):
                by_kills[:, j] = (kills == j) @ odds
        return _Attack(seen, weights, chances)


def _underdogs_view(game: _Game, a: int, d: int, rules: Rules, attacker_leads: bool) -> Floats:
    """The values after each result, up to a scale, in a battle that is nearly decided.

    A win chance near 1 has no digits left to tell the choices apart, and a tiny one underflows.
    So this follows the logarithm of the underdog's chance.
    """
    sign = -1 if attacker_leads else 1

    def value(level: Level) -> Floats:
        logs = game.after(level)
        lost, killed = np.array(game.results).T[..., None]
        fewer = np.minimum(level.attackers, level.total - level.attackers)
        logs[lost + killed > fewer] = _LOG_OF_ZERO
        scale = logs.max(axis=0)
        best = sign * game.best(level, sign * np.exp(logs - scale))
        possible = (best > 0) & (scale > _LOG_OF_ZERO)
        return np.where(possible, scale + np.log(np.where(possible, best, 1)), _LOG_OF_ZERO)

    won, lost = (_LOG_OF_ZERO, 0) if attacker_leads else (0, _LOG_OF_ZERO)
    table = solve(a, d, rules, value, won=won, lost=lost)
    logs = np.array([table[a - lost, d - killed] for lost, killed in game.results])
    return np.asarray(sign * np.exp(logs - logs.max()))


def _most_dice(values: Floats) -> int:
    """The largest number of dice, counting from 1, whose value is the highest."""
    return len(values) - first_best(values[::-1], 10 * TIE)  # logarithms cost a digit


def _hands(side: Dice, dice: int) -> tuple[list[Hand], Floats]:
    """Every sorted hand, and its chance."""
    check_hands(side, dice, _MAX_HANDS, "for defender_sees_roll")
    weights = side.hands(dice)
    total = sum(weights.values())
    return [*weights], np.array([weight / total for weight in weights.values()])
