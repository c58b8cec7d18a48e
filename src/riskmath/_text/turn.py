"""A turn's position and its advice, in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from .._base.format import Table, Tabular, counted, percent
from .._battle.balance import Balance, balance_in_words, has_sure
from .._battle.territory import Territory
from .._dice.rules import CLASSIC, Rules

TOO_LARGE = "The board is too large to search all legal play, so better play may exist."


@dataclass(frozen=True, repr=False, eq=False)
class Advice(Tabular):
    """All that the words need of a plan. `strategy.Turn` explains the public fields."""

    stacks: dict[Any, int]
    targets: dict[Any, Territory]
    through: dict[Any, Territory]
    leave: dict[Any, int]
    balance: Balance | None
    mixed: bool
    placement: dict[Any, int]
    win_probability: float
    optimal: bool
    attack: tuple[Any, Any] | None
    attackers: int | None
    defenders: int | None
    dice: int | None
    moved_in: int | None
    _is_opening: bool
    _one_way: tuple[tuple[Any, Any], ...]

    @property
    def route(self) -> tuple[tuple[Any, Any], ...]:
        raise NotImplementedError

    def _floors(self) -> tuple[int, int]:
        """The advice is the same while the attackers and the defenders are more than these."""
        raise NotImplementedError

    def _table(self) -> Table:
        return advice(self)


def advice(plan: Advice) -> Table:
    """The position as it was read, the chance, and what to do."""
    lines = [*position(plan), ending(plan) or f"All fall {chance(plan)} of the time."]
    if not plan.attack:
        return Table(["plan"], [["none"]], title="\n".join(lines))
    if is_a_bound(plan):
        lines.append(TOO_LARGE)
    lines += filter(None, [placing(plan), next_move(plan)])
    rows = [(i, *attack) for i, attack in enumerate(marked_route(plan.route), 1)]
    return Table(["likeliest route", "from", "to"], rows, title="\n".join(lines))


def ending(plan: Advice) -> str:
    """Why there is nothing to attack, or ""."""
    if plan.attack:
        return ""
    if plan.win_probability:
        return "Every target is taken."
    short = [name for name, n in plan.stacks.items() if n + 1 < plan.leave.get(name, 1)]
    if short:
        return f"The chance is 0%: too few armies are left on {listed(short)}."
    if plan.optimal:
        way = "no blitzes" if plan.balance and not plan.mixed else "no legal play"
        return f"The chance is 0%: {way} can take {'them all' if len(plan.targets) > 1 else 'it'}."
    return "No plan with any chance was found, but the board is too large to rule one out."


def is_a_bound(plan: Advice) -> bool:
    """Whether better play may exist."""
    return not plan.optimal and plan.win_probability < 1


def chance(plan: Advice, digits: int = 2) -> str:
    """With "at least" if better play may exist."""
    figure = chance_alone(plan, digits)
    return f"at least {figure}" if is_a_bound(plan) and figure[0].isdecimal() else figure


def chance_alone(plan: Advice, digits: int = 2) -> str:
    """0% and 100% only where they are true."""
    p = plan.win_probability
    if p == 0:
        return percent(p, digits, uncertain=not plan.optimal)
    is_certain = p == 1 and (not plan.targets or has_sure(plan.balance))
    return percent(p, digits, uncertain=not is_certain)


def marked_route(route: tuple[tuple[Any, Any], ...]) -> list[tuple[Any, Any]]:
    """The attacks, with a word on each whose target is only taken by a later one."""
    last = {target: step for step, (_, target) in enumerate(route)}
    return [
        (source, target if step == last[target] else f"{target} (to wear it down)")
        for step, (source, target) in enumerate(route)
    ]


def position(plan: Advice) -> list[str]:
    """A line for each part of the question."""
    placed = plan.placement if plan._is_opening else {}
    stacks = []
    others = []
    for name, armies in plan.stacks.items():
        before = armies - placed.get(name, 0)
        if before:
            stacks.append(f"{name} {counted(before, 'attacker')} ({before + 1} on the territory)")
        elif placed:
            others.append(str(name))
    if others:
        stacks.append(f"no attackers on {listed(others)}")
    spare = f"; {sum(placed.values())} to place" if any(placed.values()) else ""

    every = [enemy.rules for enemy in (plan.targets | plan.through).values()]
    usual = max(every, key=lambda rules: (every.count(rules), rules == CLASSIC), default=CLASSIC)
    dice = balance_in_words(plan.balance, plan.mixed) if plan.balance else "true"
    parts = {
        "Stacks": (", ".join(stacks) or "none") + spare,
        "Targets": _enemies(plan.targets, usual) or "none",
        "May be crossed": _enemies(plan.through, usual),
        "To leave": listed(f"{n} on {name}" for name, n in plan.leave.items()),
        "Dice": dice if usual == CLASSIC else f"{dice}; {usual}",
        "One-way borders": ", ".join(f"{x} to {y}" for x, y in plan._one_way),
    }
    return [f"{part}: {text}" for part, text in parts.items() if text]


def placing(plan: Advice) -> str:
    """Where the reinforcements go, or "" if there are none or they are placed."""
    places = listed(f"{armies} on {name}" for name, armies in plan.placement.items() if armies)
    return f"Place {places}." if places and plan._is_opening else ""


def next_move(plan: Advice, as_seen: bool = False) -> str:
    """``as_seen`` counts all the armies on the territory, and not only the attackers."""
    if not (plan.attack and plan.attackers and plan.defenders):
        return ""
    source, target = plan.attack
    if plan.dice is None:
        kept = plan.leave.get(source, 1)
        return f"Blitz {target} from {source}{f', keeping {kept} at home' if kept > 1 else ''}."
    attack = f"Attack {target} from {source} with {plan.dice} {'die' if plan.dice == 1 else 'dice'}"
    attackers, defenders = plan._floors()
    if plan.attackers - attackers == 1 or (defenders and plan.defenders - defenders == 1):
        return f"{attack}, once."
    limits = [f"it is down to {defenders}" if defenders else "it falls"]
    home = plan.leave.get(source, 1) if as_seen else 0
    if attackers or home > 1:
        limits.append(f"you are down to {attackers + home}")
    return f"{attack}, until {' or '.join(limits)}."


def listed(items: Iterable[object]) -> str:
    """``a``, ``a and b``, ``a, b and c``."""
    texts = list(map(str, items))
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def _enemies(enemies: Mapping[Any, Territory], usual: Rules) -> str:
    return ", ".join(
        f"{name} {enemy.defenders}" + ("" if enemy.rules == usual else f" ({enemy.rules})")
        for name, enemy in enemies.items()
    )
