"""The game's units, bonuses and shots, against their sources and against values found by hand."""

import re
from dataclasses import replace
from functools import partial

import plain_civ3
import pytest

from riskmath import civ3
from riskmath._text.assault import advice
from riskmath.civ3 import Unit, assault, attacker, defender
from riskmath.civ3._assault.garrison import Garrison

# Attack.defence.moves, then bombard.range.rate of fire, in Civilization III Complete:
# public/civ3completedataonly.json in github.com/lucienmaloney/civ3civilopedia, commit 070966f.
CIVILOPEDIA = """
Ancient Cavalry 3.2.2, Ansar Warrior 4.2.3, Archer 2.1.1 1.0.1, Artillery 0.0.1 12.2.2,
Berserk 6.2.1, Bowman 2.2.1 1.0.1, Cannon 0.0.1 8.1.1, Catapult 0.0.1 4.1.1, Cavalry 6.3.3,
Chariot 1.1.2, Chasqui Scout 1.1.2, Conquistador 3.2.2, Cossack 6.3.3,
Cruise Missile 0.0.1 16.4.3, Crusader 5.3.1, Enkidu Warrior 1.2.1, Flak 1.6.1,
Gallic Swordsman 3.2.2, Guerilla 6.6.1 3.0.1, Hoplite 1.3.1, Horseman 2.1.2,
Hwach'a 0.0.1 8.1.1, Immortals 4.2.1, Impi 1.2.2, Infantry 6.10.1, Jaguar Warrior 1.1.2,
Javelin Thrower 2.2.1, Keshik 4.2.2, Knight 4.3.2, Legionary 3.3.1, Longbowman 4.1.1 2.0.1,
Marine 12.6.1, Mech Infantry 12.18.2, Medieval Infantry 4.2.1, Mobile SAM 1.6.2,
Modern Armor 24.16.3, Modern Paratrooper 6.11.1, Mounted Warrior 3.1.2, Musketeer 2.5.1 2.0.1,
Musketman 2.4.1, Numidian Mercenary 2.3.1, Panzer 16.8.3, Paratrooper 4.9.1, Pikeman 1.3.1,
Radar Artillery 0.0.2 16.2.3, Rider 4.3.3, Rifleman 4.6.1, Samurai 4.4.2, Sipahi 8.3.3,
Spearman 1.2.1, Swiss Mercenary 1.4.1, Swordsman 3.2.1, Tank 16.8.2, Three-Man Chariot 2.2.2,
TOW Infantry 12.14.1 6.0.1, Trebuchet 0.0.1 6.1.1, War Chariot 2.1.2, War Elephant 4.3.2,
Warrior 1.1.1
"""
# C7/Lua/civ3/ruleset.json in github.com/C7-Game/OpenCiv3, commit 13679fb.
LETHAL, EXTRA_HP = {"Hwach'a", "Cruise Missile"}, {"War Elephant", "Ancient Cavalry"}

CAVALRY, ARTILLERY = attacker("cavalry", "veteran"), attacker("artillery")
CITY = {"site": "city", "fortified": True}
INFANTRY = defender("infantry", "veteran", **CITY)


def test_every_unit_is_as_in_the_games_encyclopedia():
    entries = re.findall(r"([A-Z][^\d]*) ([\d. ]+)", CIVILOPEDIA)
    assert [name.lower() for name, _ in entries] == [*civ3.UNITS]
    for name, figures in entries:
        attack, defence, moves, *shots = map(int, re.findall(r"\d+", figures))
        bombard, reach, rate = shots or (0, 0, 0)
        attacking, defending = attacker(name, "elite"), defender(name, terrain="mountains")
        assert (attacking.strength, defending.strength) == (attack, 2 * defence)
        assert (civ3.UNITS[name.lower()].moves, attacking.fast) == (moves, moves > 1)
        assert (defending.bombard, attacking.rate_of_fire) == (bombard, rate if reach else 0)
        assert (attacking.lethal, attacking.hp) == (name in LETHAL, 5 + (name in EXTRA_HP))


# The game's own values: github.com/lucienmaloney/civ3civilopedia.
@pytest.mark.parametrize(
    ("place", "bonuses"),
    [
        ("terrain", dict.fromkeys(["grassland", "plains", "desert", "tundra", "flood plain"], 10)),
        ("terrain", {"marsh": 20, "forest": 25, "jungle": 25, "hills": 50}),
        ("terrain", {"volcano": 80, "mountains": 100}),
        ("terrain", dict.fromkeys(["water", "coast", "sea", "ocean"], 10)),
        ("terrain", {"Hill": 50, "mountain": 100, "flood-plains": 10}),
        ("site", {"open": 10, "fortress": 60, "barricade": 110}),  # all on grassland
        ("site", {"town": 10, "walled town": 60, "city": 60, "metropolis": 110}),
    ],
)
def test_every_defence_bonus(place, bonuses):
    assert {name: defender(100, **{place: name}).strength - 100 for name in bonuses} == bonuses


def test_the_further_bonuses():
    def bonus(**site):
        return defender(100, **site).strength - 100

    assert bonus(site="town", civil_defense=True) == 60
    assert bonus(radar=True) == 35
    assert bonus(site="metropolis", civil_defense=True, fortified=True, resisting=True) == 35
    assert defender("cavalry", site="town", resisting=True).in_city
    assert attacker("tank", radar=True).strength == 20


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Swordsmen", "swordsman"),
        (" legionaries ", "legionary"),
        ("Modern_Armour", "modern armor"),
        ("mech. infantry", "mech infantry"),
        ("hwacha", "hwach'a"),
        ("immortal", "immortals"),
        ("three man chariots", "three-man chariot"),
        ("guerrillas", "guerilla"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert attacker(typed).name == name


def test_the_reference_values_without_promotion():
    assault = partial(civ3.assault, promotion=False)
    for result, chance in [
        (assault(CAVALRY, INFANTRY), 0.0576271696),
        (assault([CAVALRY] * 3, INFANTRY), 0.4555817741),
        (assault([CAVALRY] * 3, INFANTRY, bombard=[ARTILLERY] * 2), 0.7441322442),
        (assault(CAVALRY, [defender("artillery"), INFANTRY]), 0.0342151932),
        (
            assault(CAVALRY, defender("infantry", "veteran", civil_defense=True, **CITY)),
            0.0306793217,
        ),
    ]:
        assert result.win_probability == pytest.approx(chance, abs=1e-10)
    needed = partial(civ3.units_needed, CAVALRY, INFANTRY, 0.9, promotion=False)
    assert [needed(bombard=[ARTILLERY] * n) for n in (0, 2)] == [7, 5]


def test_the_games_rules_are_the_default():
    assert civ3.units_needed(CAVALRY, INFANTRY, 0.9) == 8


@pytest.mark.parametrize(("promotion", "chance"), [(True, 0.6043742519), (False, 0.5888112829)])
def test_a_tank_attacks_twice(promotion, chance):
    garrison = [defender("rifleman", site="town", fortified=True)] * 2
    result = assault(attacker("tank", "veteran"), garrison, promotion=promotion)
    assert result.win_probability == pytest.approx(chance, abs=1e-10)
    assert f"{chance:.1%}" in str(result)


def test_modern_armor_attacks_three_times():
    garrison = [defender("rifleman", **CITY)] * 3
    found = assault([attacker("modern armor", "veteran")] * 2, garrison).win_probability
    armor = plain_civ3.Fighter(24, 4, plain_civ3.VETERAN, fast=True, attacks=3)
    expected = plain_civ3.assault([armor] * 2, [plain_civ3.Fighter(11.1, in_city=True)] * 3)
    assert found == pytest.approx(expected, abs=1e-12)


def test_a_cruise_missile_takes_no_shot_in_defence():
    alone = assault(attacker("swordsman"), defender("spearman"))
    guarded = assault(attacker("swordsman"), [defender("spearman"), defender("cruise missile")])
    assert str(guarded) == str(alone)
    assert "64.2%" in str(guarded)


def test_forty_cavalry_against_twelve_infantry():
    result = assault([CAVALRY] * 40, [defender("infantry", fortified=True)] * 12)
    # The losses come from the phases, which share no states with the mean.
    assert result.attacker_losses.mean() == pytest.approx(result.expected_losses[-1], abs=1e-10)


@pytest.mark.parametrize(
    ("gun", "guns", "unit", "units", "guard", "chance"),
    [
        ("cannon", 4, "cavalry", 3, "rifleman", 0.6794425220),
        ("catapult", 5, "swordsman", 4, "pikeman", 0.8945666499),
    ],
)
def test_walls_fall_first(gun, guns, unit, units, guard, chance):
    assault = partial(civ3.assault, promotion=False)
    stack, shot = [attacker(unit, "veteran")] * units, attacker(gun)
    walled, bare = ([defender(guard, site=s, fortified=True)] * 2 for s in ("walled town", "town"))
    stand = 8 / (8 + shot.bombard)
    mixture = stand**guns * assault(stack, walled).win_probability + sum(
        stand**n
        * (1 - stand)
        * assault(stack, bare, bombard=[shot] * (guns - n - 1)).win_probability
        for n in range(guns)
    )
    found = assault(stack, walled, bombard=[shot] * guns).win_probability
    assert (found, mixture) == pytest.approx((chance, chance), abs=1e-10)


def test_a_land_unit_at_sea_cannot_retreat_but_a_ship_can():
    units = defender("cavalry", terrain="sea"), defender(3, fast=True, terrain="sea")
    assert [civ3.duel(Unit(4), unit).retreat_probability > 0 for unit in units] == [False, True]


@pytest.mark.parametrize(
    ("stack", "garrison", "note"),
    [
        (["cossack", "knight", "tank"], ["rifleman"] * 2, "attacks again at once.*at least"),
        (["knight"], ["archer", "spearman"], "own terrain.*higher"),
        (["archer"], ["horseman"], "somewhere to go.*lower"),
        (["cavalry"], ["tank"], ""),
        (["knight"], ["archer"], ""),
    ],
)
def test_a_rule_that_is_left_out_is_named_where_it_applies(stack, garrison, note):
    printed = str(assault(map(attacker, stack), map(defender, garrison)))
    assert re.search(note or "^attackers", printed)
    assert len(re.findall("true chance|at least", printed)) == bool(note)


def test_a_name_is_its_numbers():
    numbers = [attacker(6, "veteran", fast=True, hp=2)] * 3, defender(10, "veteran", hp=3, **CITY)
    names = [attacker("cavalry", "veteran", hp=2)] * 3, replace(INFANTRY, hp=3)
    assert assault(*numbers).attacker_losses == assault(*names).attacker_losses


def test_only_a_lethal_shot_takes_the_last_hit_point():
    gun, pair = Unit(0, bombard=1, rate_of_fire=2), (Unit(1, 1), Unit(1, 1))
    assert assault(*pair, bombard=gun).win_probability == 1 / 2
    assert assault(*pair, bombard=replace(gun, lethal=True)).win_probability == 3 / 4 + 1 / 8


def test_a_gun_passes_over_a_defender_that_it_cannot_hurt():
    garrison, gun = [Unit(9, 1), Unit(1, 2)], Unit(0, bombard=1, rate_of_fire=1)
    second = (1 / 2 + 1 / 4) / 2  # against 1 hit point or 2
    result = assault([Unit(1, 1)] * 2, garrison, bombard=gun)
    assert result.win_probability == pytest.approx(second / 10)


def test_who_fires_in_defence_and_at_whom():
    archer, gun = Unit(1, 1, bombard=1), Unit(0, bombard=1)
    assert assault(Unit(1, 2), archer).win_probability == 3 / 4  # it fights, so it does not fire
    assert assault(Unit(1, 2), [Unit(1, 1), gun, gun]).win_probability == (3 / 4 + 1 / 2) / 2
    # The shot is kept for the second attacker, and none is left for the third.
    result = assault([Unit(1, 1), Unit(1, 2), Unit(1, 2)], [Unit(1, 1), gun], promotion=False)
    assert result.win_probability == 1 - 1 / 2 * 3 / 8 * 1 / 4


@pytest.mark.parametrize(
    ("garrison", "guns"), [([INFANTRY], [ARTILLERY]), ([INFANTRY, defender("cannon")], [])]
)
def test_the_losses_of_a_large_assault_count_the_shots(monkeypatch, garrison, guns):
    monkeypatch.setattr("riskmath.civ3._assault.losses._FEWEST_ENTRIES_BY_PHASES", 0)
    result = assault([CAVALRY] * 20, garrison, bombard=guns)
    assert result.attacker_losses.mean() == pytest.approx(result.expected_losses[-1])


def test_each_number_says_what_it_is():
    pair = attacker("archer", "veteran"), defender("horseman", "veteran")
    killed, cleared = assault(*pair, retreat_clears=False), assault(*pair)
    assert killed.win_probability == pytest.approx(0.4082830257, abs=1e-10)
    assert cleared.win_probability == pytest.approx(0.8149651156, abs=1e-10)
    assert re.search(r"(?s)all killed.*40.8%", str(killed))
    assert "tile cleared" not in str(killed)
    assert re.search(r"(?sm)^attackers +tile cleared.*81.5%", str(cleared))
    assert "tile cleared" in str(assault(attacker("knight"), pair[1]))  # nobody can retreat


def test_only_an_impossible_win_prints_as_zero():
    garrison = [INFANTRY, INFANTRY, defender("artillery")]
    assert re.findall(r"\S+%", str(assault([Unit(1, 1)] * 2, garrison))) == ["0%", "<0.1%"]
    for missiles, printed in (1, "0%"), (3, "<0.1%"):  # one cannot kill a veteran
        shelled = assault(Unit(0.01, 1), garrison, bombard=[attacker("cruise missile")] * missiles)
        assert re.findall(r"\S+%", str(shelled)) == [printed]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: attacker("cavlary"), "did you mean cavalry"),
        (lambda: attacker("mech"), "did you mean mech infantry"),
        (lambda: defender("zzz"), "the names are ancient cavalry"),
        (lambda: attacker("cavalry", hp=4), "from 1 to 3 for this regular cavalry"),
        (lambda: defender("spearman", civil_defense=True), "needs a town"),
        (lambda: defender("spearman", site="fortress", resisting=True), "needs a town"),
        (lambda: attacker("swords"), "did you mean swordsman or"),
        (lambda: assault(CAVALRY, attacker("infantry")), "made to attack"),
        (lambda: assault(INFANTRY, INFANTRY), "made to defend"),
        (lambda: civ3.duel(CAVALRY, CAVALRY), "made to attack"),
        (lambda: assault(ARTILLERY, INFANTRY), "artillery cannot attack"),
        (lambda: civ3.units_needed(ARTILLERY, INFANTRY, 0.5), "artillery cannot attack"),
        (lambda: civ3.duel(CAVALRY, defender("cannon")), "no duel"),
        (lambda: assault(CAVALRY, defender("cannon")), "one that fights"),
        (lambda: assault(CAVALRY, INFANTRY, bombard=attacker("archer")), "archer cannot bombard"),
        (lambda: assault(CAVALRY, INFANTRY, bombard=2), "must be a list"),
        (lambda: assault(CAVALRY, INFANTRY, bombard=[ARTILLERY] * 101), "from 0 to 100"),
        (lambda: Unit(0, bombard=-1), "bombard must be above 0"),
        (lambda: Unit(0, bombard=1, rate_of_fire=10**9), "rate_of_fire"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_too_many_states_are_refused_before_most_of_the_fights(monkeypatch):
    fought = []
    fights = Garrison.fights
    monkeypatch.setattr(Garrison, "fights", lambda *x: (fought.append(y) or y for y in fights(*x)))
    kinds = ["mech infantry"] * 5 + ["TOW infantry"] * 3 + ["infantry", "tank"] * 2
    city = [defender(kind, "veteran", site="metropolis", fortified=True) for kind in kinds]
    with pytest.raises(ValueError, match="over 2,000,000 states"):
        assault([attacker("modern armor")] * 24, city, bombard=[attacker("radar artillery")] * 12)
    assert len(fought) < 10


def test_the_advice_says_when_another_order_is_enough():
    stack, guard = (attacker("knight"), attacker("swordsman")), [defender("pikeman")]
    given, best = (f(stack, guard).win_probability for f in (assault, civ3.best_order))
    assert advice(stack, guard, (given + best) / 2).words.startswith("just this stack in its best")
    assert advice(stack, guard, best + 0.01).words.startswith("3 attackers: add")
