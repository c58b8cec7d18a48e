from itertools import combinations_with_replacement

import riskmath as rm
from riskmath import break_even
from riskmath._text.pieces import game_rules

# Sizes of examples and ranges of checks, numbers of throws, and the name of an edition.
GIVEN = "10 36 7776 2210"

BUNKER, AMMO = game_rules(defender=["bunker"]), game_rules(defender=["ammo shortage"])
SHIPS = "bomber", "capital ship", "fighter"


def win(a, d, rules=rm.CLASSIC):
    return f"{rm.win_probability(a, d, rules=rules):.1%}"


def one_die(rules):
    return rm.roll(1, 1, rules=rules)[0, 1]


def counts(rules):
    return [int(7776 * rm.roll(3, 2, rules=rules)[2 - j, j]) for j in range(3)]


def rho(rules):
    return float(break_even(rules))


def kill_rate(r, s, rules):
    """The chance of a roll without loss, taken per kill."""
    return float(rm.roll(r, s, rules=rules)[0, min(r, s)]) ** (1 / min(r, s))


def quoted():
    knights = game_rules(capital=True, attacker=["knight"] * 3)
    assert kill_rate(1, 3, knights) > kill_rate(3, 3, knights)
    yield "Three knights against a capital"
    plain, dug_in = (rm.attackers_needed(10, 0.5, rules=r) for r in (rm.CLASSIC, BUNKER))
    assert dug_in - plain == 4
    yield "Four more attackers"
    yield f"takes {dug_in} attackers instead of {plain}"
    yield f"from {win(10, 10)} to {win(10, 10, BUNKER)}"
    wins = 36 * one_die(rm.CLASSIC)
    yield f"wins {wins} of the 36"
    yield f"leaves {36 * one_die(BUNKER)} of the 36"

    none, one, two = counts(BUNKER)
    killed, lost = one + 2 * two, one + 2 * none
    yield f"{one}+2\\cdot{two}={killed}"
    yield f"{one}+2\\cdot{none}={lost}"
    yield f"{lost}/{killed}\\approx{rho(BUNKER):.3f}"
    classic = rho(rm.CLASSIC)
    yield f"is {classic:.3f} for plain"
    yield f"{rho(BUNKER):.3f}/{classic:.3f}\\approx{rho(BUNKER) / classic:.2f}"

    bonus, d8, reroll = attack = [game_rules(attacker=[ship]) for ship in SHIPS]
    yield f"{36 * one_die(bonus)}/36\\approx{win(1, 1, bonus)}"
    yield f"({wins}+6+6)/48={48 * one_die(d8)}/48$, or a little over {int(100 * one_die(d8))}%"
    fraction = f"\\frac{{{wins}}}{{36}}"
    yield f"{fraction}+\\frac{{1}}{{6}}\\cdot{fraction}\\approx{win(1, 1, reroll)}"
    yield "attacker | " + " | ".join(f"{classic / rho(rules):.2f}" for rules in attack)
    defence = [game_rules(defender=[ship]) for ship in SHIPS]
    yield "defender | " + " | ".join(f"{rho(rules) / classic:.2f}" for rules in defence)
    yield f"{win(1, 2, d8)} of the time with a d8, and {win(1, 2, bonus)} with +1"
    streaky = rm.Rules(rolls={(3, 2): {(2, 0): 0.9, (0, 2): 0.1}})
    yield f"{win(2, 3, streaky)} of the time, and three attackers {win(3, 3, streaky)}"

    clamped = rm.Rules(attacker_modifier=rm.Modifier(bonus=(1,), clamp=True))
    yield f"from {win(10, 10, bonus)} to {win(10, 10, clamped)}"

    knights = game_rules(attacker=["knight"] * 2)
    held_back = sum(
        p * rm.win_probability(2 - i, 2 - j, rules=knights)
        for (i, j), p in rm.roll(1, 2, rules=knights).items()
    )
    yield f"two dice wins {win(2, 2, knights)}"
    yield f"with one wins {held_back:.1%}"
    hopeless = rm.win_probability(3, 16, rules=BUNKER)  # the chapter's check finds this battle
    yield f"3 against 16, where the attacker wins only {hopeless:.3%}"

    yield f"wins {36 * one_die(AMMO)} throws"
    yield f"makes it {36 * one_die(rm.Rules(defender_modifier=rm.Modifier(bonus=(-1,))))}"
    assert counts(game_rules(attacker=["leader"], defender=["leader"])) == counts(rm.CLASSIC)
    fleets = combinations_with_replacement(SHIPS, 2)
    best, *_, worst = sorted((rho(game_rules(attacker=fleet)), *fleet) for fleet in fleets)
    assert (best[1], worst[1]) == (best[2], worst[2])
    yield f"Two {best[1]}s are best, at {best[0]:.3f}"
    yield f"Two {worst[1]}s are worst, at {worst[0]:.3f}"
