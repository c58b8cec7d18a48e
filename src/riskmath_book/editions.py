"""Figures for "Other editions"."""

import numpy as np

import riskmath as rm
from riskmath.plot import Axis, Chart, Curve, Heatmap, Labels, percent
from riskmath.widgets import Choice, Slider, explorer

from ._shared import ATTACKERS, WIN_CHANCE, Color

DEFENDING = {
    f"defender's {name}": rm.Rules(defender_modifier=rm.Modifier.of(name))
    for name in rm.PIECES
}
ATTACKING = {
    f"attacker's {name}": rm.Rules(attacker_modifier=rm.Modifier.of(name))
    for name, piece in rm.PIECES.items()
    if not piece.defence_only
}


@explorer()
def one_die() -> Chart:
    faces = np.arange(1, 7)
    lead = faces[:, None] - faces
    kinds: dict[str, Color] = {
        "defender wins": "defender",
        "saved by the bunker": "gold",
        "attacker wins": "attacker",
    }
    saved = faces[1:]
    return Chart(
        Axis("attack die"),
        Axis("defence die, as thrown"),
        [
            Heatmap(faces, faces, lead.clip(0, 2), Axis("result"), categories=kinds),
            Labels(saved, saved - 1, color="black", text=["+1"] * len(saved)),
        ],
        f"The attacker wins {(lead > 1).sum()} of the 36 throws, "
        f"instead of {(lead > 0).sum()}.",
    )


@explorer(
    rules=Choice("piece", DEFENDING | ATTACKING),
    defenders=Slider("defenders", [2, 5, 10, 20], 10),
)
def worth(rules: rm.Rules, defenders: int) -> Chart:
    most = 3 * defenders + 2
    armies = np.arange(1, most + 1)
    plain = rm.win_table(most, defenders)[1:, -1]
    changed = rm.win_table(most, defenders, rules=rules)[1:, -1]
    before = rm.attackers_needed(defenders, 0.5)
    after = rm.attackers_needed(defenders, 0.5, rules=rules)
    color: Color = "attacker" if rules.attacker_modifier else "defender"
    return Chart(
        ATTACKERS,
        WIN_CHANCE,
        [
            Curve(armies, plain, "no piece", "grey", dashed=True),
            Curve(armies, changed, "with the piece", color),
        ],
        f"An even chance against {defenders} takes {after} attackers with the piece "
        f"and {before} without. "
        f"The break-even ratio is {float(rm.break_even(rules)):.3f}.",
    )


@explorer(side=Choice("held by the", ["attacker", "defender"], "defender"))
def three_pieces(side: str) -> Chart:
    pieces: list[tuple[str, rm.Modifier, Color]] = [
        ("+1", rm.Modifier(bonus=(1,)), "purple"),
        ("d8", rm.Modifier(sides=(8,)), "green"),
        ("reroll", rm.Modifier(reroll_ones=1), "gold"),
    ]
    armies, plain = np.arange(1, 21), rm.win_table(20, 20).diagonal()
    curves, at_ten = [Curve(armies, plain[1:], "no piece", "grey", dashed=True)], []
    for name, piece, color in pieces:
        if side == "attacker":
            rules = rm.Rules(attacker_modifier=piece)
        else:
            rules = rm.Rules(defender_modifier=piece)
        chances = rm.win_table(20, 20, rules=rules).diagonal()
        curves.append(Curve(armies, chances[1:], name, color))
        at_ten.append(f"{percent(chances[10])} ({name})")
    return Chart(
        Axis("armies a side"),
        WIN_CHANCE,
        curves,
        f"When the {side} has the piece, the attacker wins ten a side "
        f"{', '.join(at_ten)}.",
    )
