"""What is certain and what is impossible. Floats cannot tell: they round to 1 and to 0.

With dice, one more kill never hurts the attacker. So a result is possible just if the luckiest run
of rolls for it brings it about, and with plain dice that run always does. A reader's own table may
have no luckiest run. Its endings are then searched for, and where they are too many to search,
nothing is called certain or impossible.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import lcm

from .._base.types import State, is_a_win
from .moves import both_can_fall, exact_moves
from .roll import exact_steps
from .rules import Rules, is_paired

_FEW = 32
_MOST_STATES_SEARCHED = 250_000


@lru_cache(maxsize=256)
def can_go_either_way(rules: Rules) -> bool:
    """Whether in every roll each side can hurt the other and get away without a loss."""
    if not (rules.attacker_modifier or rules.defender_modifier or rules.rolls):
        return True
    return all(
        any(not lost for lost, _, _ in row) and any(not killed for _, killed, _ in row)
        for row in exact_moves(rules).values()
    )


def has_luckiest_run(rules: Rules) -> bool:
    """Whether the most kills in every roll give the best ending, and the fewest the worst."""
    return not rules.rolls or can_go_either_way(rules)


def extreme_ending(a: int, d: int, rules: Rules, lucky: bool, stop_at: int = 0) -> State:
    """The attacker's best ending, or else its worst."""
    if not has_luckiest_run(rules):
        endings = _endings([a], d, rules, stop_at)
        return (max if lucky else min)(endings, key=lambda end: (end[1] == 0, end[0] - end[1]))
    most_a = rules.attacker_dice
    most_d = rules.defender_dice
    while a > stop_at and d:
        dice = min(a, most_a), min(d, most_d)
        results = [(lost, killed) for lost, killed, _ in exact_moves(rules)[dice]]
        if lucky:
            lost, killed = max(results, key=lambda losses: (-losses[0], losses[1]))
        else:
            lost, killed = max(results, key=lambda losses: (-losses[1], losses[0]))
        spare = (a - max(most_a, stop_at + 1), lost), (d - most_d, killed)
        rolls = max(min(armies // cost for armies, cost in spare if cost), 1)  # with the same dice
        a = max(a - rolls * lost, 0)
        d = max(d - rolls * killed, 0)
    return a, d


def _endings(forces: Iterable[int], d: int, rules: Rules, stop_at: int) -> set[State]:
    """Those of the battles of these forces. If they are too large, a rout either way."""
    states = [(a, d) for a in forces]
    most = max(a for a, _ in states)
    if most > stop_at and most * d > _MOST_STATES_SEARCHED:
        return {(most, 0), (0, d)}
    return {(x, y) for x, y in _reached(states, (0, 0), rules, stop_at) if x <= stop_at or not y}


def _reached(starts: list[State], least: State, rules: Rules, stop_at: int) -> set[State]:
    """The states that some run of rolls leads to, with no fewer armies than ``least``."""
    moves = exact_moves(rules)
    waiting = list(starts)
    seen = set(starts)
    while waiting:
        a, d = waiting.pop()
        if a <= stop_at or not d:
            continue
        dice = min(a, rules.attacker_dice), min(d, rules.defender_dice)
        for lost, killed, _ in moves[dice]:
            after = max(a - lost, 0), max(d - killed, 0)
            if after not in seen and after[0] >= least[0] and after[1] >= least[1]:
                seen.add(after)
                waiting.append(after)
    return seen


def can_end(start: State, end: State, rules: Rules, stop_at: int) -> bool:
    """Whether some run of rolls leads from ``start`` to this ending."""
    lost = start[0] - end[0]
    killed = start[1] - end[1]
    if end == (0, 0) and not both_can_fall(*start, rules):
        return start == end
    if is_paired(rules) and all(map(all, exact_steps(rules).values())):
        # Any result is possible, so long runs of full rolls can be cut out of the middle.
        period = lcm(*range(1, min(rules.attacker_dice, rules.defender_dice) + 1))
        lost, killed = (min(n, _FEW + (n - _FEW) % period) for n in (lost, killed))
    if (lost + 1) * (killed + 1) > _MOST_STATES_SEARCHED:
        return True
    return end in _reached([(end[0] + lost, end[1] + killed)], end, rules, stop_at)


def is_open(attackers: int, defenders: int, rules: Rules, stop_at: int = 0) -> bool:
    """Whether either side can win."""
    if attackers <= stop_at or defenders == 0:
        return False
    return can_go_either_way(rules) or (
        is_a_win(extreme_ending(attackers, defenders, rules, True, stop_at))
        and not is_a_win(extreme_ending(attackers, defenders, rules, False, stop_at))
    )


def takes_path(attackers: int, legs: Iterable[tuple[int, Rules, int]], lucky: bool) -> bool:
    """With the best luck or the worst. A leg is its defenders, its rules and the armies left."""
    legs = list(legs)
    if not all(has_luckiest_run(rules) for _, rules, _ in legs):
        return _takes_path_by_search(attackers, legs, lucky)
    for defenders, rules, stay in legs:
        survivors, left = extreme_ending(attackers, defenders, rules, lucky)
        if left:
            return False
        attackers = max(survivors - stay, 0)
    return True


def _takes_path_by_search(attackers: int, legs: list[tuple[int, Rules, int]], lucky: bool) -> bool:
    if attackers * sum(defenders for defenders, _, _ in legs) > _MOST_STATES_SEARCHED:
        return lucky
    forces = {attackers}
    for defenders, rules, stay in legs:
        endings = _endings(forces, defenders, rules, 0)
        forces = {max(survivors - stay, 0) for survivors, left in endings if not left}
        can_fail = any(left for _, left in endings)
        if not forces or (can_fail and not lucky):
            return False
    return True


def best_possible_chance(defenders: int, rules: Rules) -> float:
    """A bound on the win chance, however many attack: it is theirs if losses cost nothing."""
    if rules.rolls or can_go_either_way(rules):  # a table may favour those who are short of dice
        return 1
    steps = exact_steps(rules)
    chances = [1.0]
    for d in range(1, min(defenders, 100) + 1):
        _, *kills = steps[rules.attacker_dice, min(d, rules.defender_dice)]
        won = sum(float(p / sum(kills)) * chances[d - j] for j, p in enumerate(kills, 1) if p)
        chances.append(won)
    return chances[-1]
