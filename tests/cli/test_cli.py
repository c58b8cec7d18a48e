import csv
import json
import os
import re
import shlex
import subprocess
import sys
from argparse import ArgumentTypeError
from fractions import Fraction
from pathlib import Path

import plain
import pytest
from plain import Game, Side
from support import ROOT
from typed_cases import CHANCES, COUNTS, FORKS, PATHS

import riskmath as rm
from riskmath import civ3
from riskmath._cli import main
from riskmath._text import typed as _typed
from riskmath.plot import percent

BB = rm.BALANCED_BLITZ


@pytest.fixture
def run(capsys):
    def command(line):
        assert main(shlex.split(line)) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in line else printed

    return command


def test_the_documented_commands_run(run):
    text = (ROOT / "book/command-line.md").read_text(encoding="utf-8") + (
        ROOT / "README.md"
    ).read_text(encoding="utf-8")
    lines = re.findall(r"^(?:\$ )?riskmath ([^>#\n]+)", text, re.MULTILINE)
    assert len(lines) >= 8
    for line in lines:
        printed, fields = run(line), run(f"{line} --json")
        if "win_probability" in fields:
            chance = float(Fraction(fields["win_probability"]))
            assert percent(chance, 1 if "civ3" in line else 2) in printed
        elif "win_table" in fields:
            assert printed.endswith(f",{fields['win_table'][-1][-1]}\n")
        else:
            assert f"takes {next(iter(fields.values()))} " in printed


def test_the_readmes_assault_is_the_commands(run):
    names = {}
    code = re.search(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"))[
        1
    ]
    *setup, last = (line for line in code.splitlines() if ".save(" not in line)
    exec("\n".join(setup), names)
    line = "civ3 -a 3 veteran cavalry -b veteran infantry --site city --fortified --artillery 2"
    chance = run(f"{line} --json")["win_probability"]
    assert eval(last, names) == chance
    assert last.endswith(f"# {str(chance)[:5]}...")


def test_battle(run):
    result = rm.battle(10, 5, rules=rm.CAPITAL, balance=BB)
    assert run("battle 10 5 --capital --balanced") == f"{result}\n"
    fields = run("battle 11 5 --on-territory --capital --balanced --json")
    assert (fields["attackers"], fields["win_probability"]) == (10, result.win_probability)
    assert fields["outcomes"]["4,0"] == result.outcomes[4, 0]
    assert run("battle 2 2 --exact --json")["win_probability"] == "235/648"
    assert run("battle 12 5 --on-territory --stop-at 8") == run("battle 11 5 --stop-at 7")


def test_modifiers_stack(run):
    rules = run("battle 5 5 --capital --wall --zombies --attacking-zombies --json")["rules"]
    assert rm.Rules(**rules) == rm.Rules(attacker_dice=2, defender_dice=4, ties="attacker")


@pytest.mark.parametrize("chance", ["80%", "0.8", ".8", "80", "'80 %'", "80 %", "0,8"])
def test_chances_as_people_type_them(run, chance):
    assert "49 attackers (50 on the territory)" in run(f"needed 50 {chance} --balanced")


@pytest.mark.parametrize("path", ["3,2,4", "3 2 4", "3, 2, 4", "'3, 2 4'", "3-2-4", "3 + 2 + 4"])
def test_paths_as_people_type_them(run, path):
    result = rm.campaign(10, [3, 2, 4], rules=[rm.CLASSIC, rm.CLASSIC, rm.CAPITAL])
    assert run(f"campaign 10 {path} --capital --json")["win_probability"] == result.win_probability
    assert run(f"needed {path} 90% --capital --json")[
        "attackers_needed"
    ] == result.attackers_needed(0.9)


@pytest.mark.parametrize(
    ("reader", "cases"),
    [
        (_typed.count, COUNTS),
        (lambda text: _typed.counts(text)[:2], PATHS),
        (lambda text: _typed.counts(text).may_fork, FORKS),
        (_typed.chance, CHANCES),
    ],
)
def test_the_table_of_cases(reader, cases):
    def read(text):
        try:
            return reader(text)
        except ArgumentTypeError:
            return None

    assert {text: read(text) for text in cases} == cases


@pytest.mark.parametrize(
    ("line", "spellings"),
    [
        ("needed 1,200 80%", ["1200", "1+200"]),
        ("campaign 1,500 1,200", ["1200", "1+200"]),
        ("campaign 9 250 250", ["250250", "250+250"]),
        ("campaign 2 500 3 2", ["2500", "500+3+2"]),
        ("pincer 5 5 1 200", ["1200", "5+5+1"]),
        ("campaign 20 '4, 3-2, 2'", ["4+3+2+2", "conquest '4, 3-2, 2'"]),
        ("conquest 12 '3 2 1'", ["3-2-1", "3, 2, 1"]),
        ("conquest 200 1,200", ["1200", "1, 200"]),
        ("needed 5 1 --balanced", ["100%", "1%"]),
        ("battle 9 5 --stop-at 1 --stop-at 2", ["twice"]),
        ("civ3 -a 1 1 -a 6 5 -b 11 3", ["twice"]),
    ],
)
def test_what_has_two_readings_is_refused_with_a_spelling_for_each(capsys, line, spellings):
    with pytest.raises(SystemExit) as stop:
        main(shlex.split(line))
    printed = capsys.readouterr()
    assert (stop.value.code, printed.out) == (2, "")
    assert [spelling for spelling in spellings if spelling not in printed.err] == []


@pytest.mark.parametrize(
    ("line", "same_as", "note"),
    [
        ("campaign 1 000 3 2", "campaign 1000 3 2", ""),
        ("battle 010 005", "battle 10 5", ""),
        ("needed 5 80% --leave 3", "needed 5 80%", "--leave 3 changes nothing"),
        (
            "civ3 -a tank -b warrior --artillery elite cannon",
            "civ3 -a tank -b warrior --artillery cannon",
            "change nothing for cannon",
        ),
        ("needed 1,000 80%", "needed 1000 80%", ""),
        ("needed 1 050 80%", "needed 1050 80%", ""),
        ("battle 1 000 900", "battle 1000 900", ""),
        ("needed 5 1.5", "needed 5 1.5%", ""),
        ("simulate 2 2 --seed 1 --battles 1e3", "simulate 2 2 --seed 1 --battles 1000", ""),
    ],
)
def test_other_spellings_and_words_that_change_nothing(capsys, line, same_as, note):
    printed = []
    for words in line, same_as:
        main(words.split())
        printed.append(capsys.readouterr())
    assert printed[0].out == printed[1].out
    assert note in printed[0].err
    assert (bool(printed[0].err), printed[1].err) == (bool(note), "")


def test_a_path_follows_leave_and_balanced(run):
    # Two must stay on the first territory, so only a win with 3 attackers left goes on, with one.
    assert run("campaign 3 1,1 --leave 2 --json")["win_probability"] == pytest.approx(
        855 / 1296 * 15 / 36
    )
    balanced = rm.campaign(9, [3, 3], balance=BB, leave=2)
    fields = run("campaign 9 3,3 --leave 2 --balanced --json")
    assert fields["win_probability"] == balanced.win_probability
    needed = run("needed 3,3 99% --leave 2 --balanced --json")["attackers_needed"]
    assert needed == balanced.attackers_needed(0.99) < rm.campaign(0, [3, 3]).attackers_needed(0.99)


def test_what_a_win_leaves(run):
    # 2 v 1 is won with both armies in 125 rolls of 216, or else with one in 15 of 36.
    both, one = 125 / 216, 91 / 216 * 15 / 36
    assert f"a win leaves {(2 * both + one) / (both + one):.1f} on average" in run("campaign 2 1")


def test_a_risk_command_does_not_load_civilization():
    command = [sys.executable, "-X", "importtime", "-m", "riskmath", "battle", "3", "2"]
    loaded = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert "riskmath._cli" in loaded
    assert "civ3" not in loaded


def test_civ3_fights_every_defender(run):
    stack = run("civ3 -a 6 4 -b 18.5 4 -b 18.5 3 --json")["a_against_b"]
    assert [unit["hp"] for unit in stack["defenders"]] == [4, 3]
    assert "2 defenders" in run("civ3 -a 6 4 -b 18.5 4 -b 18.5 3")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "riskmath", "table", "3", "3"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "cannot write the output" in result.stderr


def test_pieces_and_die_sizes(run):
    def rules(flags):
        return rm.Rules(**run(f"battle 10 10 {flags} --json")["rules"])

    two_knights = rm.Rules(attacker_modifier=rm.Modifier(bonus=(2,)))
    for flags in (
        "knight,knight",
        "'2 knights'",
        "Knight --attacker-has knight",
        "'knight + knight'",
        "2 KNIGHTS",
        "knight x2",
        "knight and GoT knight",
        "knight + knight",
    ):
        assert rules(f"--attacker-has {flags}") == two_knights
    both = rm.Rules(attacker_modifier=rm.Modifier(sides=(8, 8), bonus=(1,)))
    assert rules("--attacker-has knight 2 siege engines") == both
    assert run("battle --attacker-has=siege engine 10 5") == run(
        "battle 10 5 --attacker-h siege-engine"
    )
    assert not rules("--defender-has bunker,ammo-shortage").defender_modifier
    assert rules("--attacker-sides d8 --defender-sides 10") == rm.Rules(
        attacker_sides=8, defender_sides=10
    )
    path = run("campaign 29 20,10,5 --defender-has fortification --json")
    assert path["win_probability"] == pytest.approx(0.1914619602, abs=1e-10)


@pytest.mark.parametrize(
    ("flags", "chance", "edition"),
    [
        ("--attacker-has knight, siege engine --defender-has fortification", 0.5663349540, "Game"),
        ("--defender-has fortification", 0.0945130325, "Legacy"),
        ("--defender-has GoT fortification", plain.win(10, 10, Game(defence=Side(2, 8))), "Game"),
    ],
)
def test_a_piece_is_read_within_its_edition(run, flags, chance, edition):
    assert run(f"battle 10 10 {flags} --json")["win_probability"] == pytest.approx(
        chance, abs=1e-10
    )
    assert f"The defender has 1 × fortification ({edition}" in run(f"battle 10 10 {flags}")


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        ("--defender-has bunker,stronghold", "Legacy (bunker) and Lord of the Rings (stronghold)"),
        ("--attacker-has knight --defender-has legacy fortification", "(knight) and Legacy"),
        ("--attacker-sides 10 --attacker-has commander", "a d8 in place of a d10"),
        ("--attacker-has knight, extra die --defender-has fortification", ""),
    ],
)
def test_pieces_that_do_not_fit_together_get_a_note(capsys, flags, note):
    main(f"battle 10 10 {flags}".split())
    printed = capsys.readouterr().err
    assert (note in printed, bool(printed)) == (True, bool(note))


def test_a_conquest_names_its_targets(run):
    printed = run("conquest 9 3(2*,1) --capital")
    assert "Targets: A 3, AA 2 (3d6 against 3d6" in printed
    assert "All fall 68.18% of" in run("conquest 12 1,1,1,1,1")


def test_an_old_console_does_not_fail_and_a_log_gets_no_bars():
    code = "from riskmath import _cli, _base; _base.progress.QUIET_SECONDS = 0; _cli.main()"
    line = [sys.executable, "-c", code, *["civ3", "-a", "2", "knights", "-b", "spearman"]]
    ran = subprocess.run(line, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert (ran.stdout.splitlines()[0], ran.stderr) == (b"Attackers: 2 ? regular knight", b"")


def test_a_closed_output_gets_one_line(monkeypatch, capsys):
    with monkeypatch.context() as closed:
        closed.setattr(sys, "stdout", None)
        with pytest.raises(SystemExit, match="1"):
            main(["battle", "3", "2"])
    assert capsys.readouterr().err == "riskmath: error: cannot write the output: it is closed\n"


def test_the_boards_commands(run):
    assert "30 defenders" in run("defend 21 80% --on-territory")
    assert run("defend 40 100% --capital --balanced --no-mixed --json")["defenders_needed"] == 33
    assert run("defend 40 95% --capital --balanced --json")["defenders_needed"] == 39
    assert run("place 20 16 4 --balanced --no-mixed --json")["defenders"] == [8, 1, 1, 6]
    assert run("pincer 6 14 20 --balanced --no-mixed --json")["action"] == 0
    assert run("pincer 6,6 10 --on-territory") == f"{rm.strategy.pincer([5, 5], 10)}\n"
    for targets in "3(2-1-1,4-2)", "'3 > (2 > 1 > 1; 4 > 2)'", "3[2[1[1]],4[2]]":
        plan = run(f"conquest 20 {targets} --json")
        assert plan["win_probability"] == pytest.approx(0.6961428460, abs=1e-10)
    capital = rm.strategy.conquest(9, [rm.Territory(3, rules=rm.CAPITAL), 2])
    assert f"{capital}\n" in run("conquest 9 3*,2 --capital")


def test_simulate(run):
    assert (
        run("simulate 5 5 --seed 4 --battles 1,000")
        == f"{rm.simulate(5, 5, battles=1000, rng=4)}\n"
    )
    assert run("simulate 5 5 --battles 1 --json")["standard_errors"] == [None, None]


def test_table_is_csv(run):
    rows = list(csv.reader(run("table 4 3").splitlines()))
    assert len(rows) == 13
    assert rows[0] == ["attackers", "on_territory", "defenders", "win_probability"]
    assert list(map(float, rows[-1])) == [4, 5, 3, rm.win_table(4, 3)[4, 3]]


def test_civ3_takes_comcals_flags(run):
    printed = run("civ3 -a 6.0 5 -b 11.0 3 -e 4")
    assert printed == run("civ3 -a 6.0 5 -b 11.0 3 -r 0.66")
    assert all(figure in printed for figure in ("16.5%", "44.9%", "27.9%", "27.2%"))
    fields = run("civ3 -a 6 5 -b 18.15 4 -e 4 --json")
    assert [
        len(fields[stack]["win_probabilities"]) for stack in ("a_against_b", "b_against_a")
    ] == [6, 2]


def test_comcals_rules_are_kept_for_its_flags(run):
    line = "civ3 -a 6 5 -b 11 3 -e 4"
    assert run(f"{line} --retry") != run(line)
    assert "A (which must be killed)\nattackers  all killed" in run(line)


def test_civ3_reads_a_wound_and_says_what_it_leaves_out(run, capsys):
    wounded = run("civ3 -a '2/4 hp veteran cavalry' -b infantry")
    assert re.search(r"(?s)1 × veteran cavalry \(2 hp\).* 9.6%", wounded)
    line = "civ3 -a veteran tank -b 2 fortified riflemen --site town"
    assert "60.4%" in run(line)
    main(["civ3", "-a", "archer", "-b", "horseman", "--json"])
    assert "somewhere to go" in capsys.readouterr().err


def test_civ3_with_names_follows_the_game(run):
    site = {"terrain": "hills", "site": "walled town", "river": True, "civil_defense": True}
    stack = [civ3.attacker("knight", "elite", hp=3)] + [civ3.attacker("tank", "veteran")] * 2
    garrison = [civ3.defender("pikeman", fortified=True, **site), civ3.defender("archer", **site)]
    game = {"bombard": [civ3.attacker("cannon")] * 2, "promotion": True, "retreat_clears": True}
    line = (
        "civ3 -a elite knight 3hp, 2 veteran tanks -b fortified pikeman -b archer --river "
        "--terrain hills --site walled town --civil-defence --artillery 2 cannon"
    )
    for flag, fight in ("", civ3.assault), ("--best-order", civ3.best_order):
        result = fight(stack, garrison, **game)
        assert run(f"{line} {flag}").endswith(f"{result}\n")
        assert run(f"{line} {flag} --json")["win_probability"] == result.win_probability
    assert "81.5%" in run("civ3 -a veteran archer -b veteran horseman")
    city = "civ3 -a 3 veteran cavalry -b veteran infantry --site city --fortified --confidence 90%"
    assert "takes 8 attackers: add 5 × veteran cavalry" in run(city)
    mixed = [civ3.attacker("warrior"), civ3.attacker("knight", hp=1), civ3.attacker("archer")]
    guard = civ3.defender("rifleman")
    wins = civ3.assault(mixed + [civ3.attacker("knight")] * 9, guard, promotion=True)
    units = next(n for n, p in enumerate(wins.win_probabilities, 1) if p >= 0.9)
    advice = run("civ3 -a warrior, knight 1hp, archer -b rifleman --confidence 90%")
    assert advice.endswith(f"takes {units} attackers: add {units - 3} × regular knight.\n")
    fields = run(f"{city} --artillery 2 --no-promotion --json")
    assert (round(fields["win_probability"], 10), fields["units_needed"]) == (0.7441322442, 5)


@pytest.mark.parametrize(
    "units",
    [
        "2 veteran swordsmen 1 knight 2hp",
        "'2 × veteran swordsman, 1 × regular knight (2 hp)'",
        "2x Veteran Swordsman + knight hp=2",
        "'vet swordsmen x2 and knight 2 hit points'",
        "swordsman veteran x 2 -a knight 2 hp",
        "2 veteran swordsmen 4 hp 1 knight 2 hp",
        "2 veteran swordsmen, 2/3 hp knight",
        "'2 veteran swordsmen (4/4) 1 knight 2 of 3 hit points'",
        "4 hp 2 veteran swordsmen, knight hp 2",
    ],
)
def test_units_as_people_type_them(run, units):
    clean = run("civ3 -a '2 veteran swordsman, knight 2hp' -b spearman")
    assert clean.startswith("Attackers: 2 × veteran swordsman, 1 × regular knight (2 hp)\n")
    assert run(f"civ3 --attackers {units} --defenders spearman") == clean


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "command"),
        ("battle ten 5", "attackers"),
        ("battle 10 -5", "defenders"),
        ("battle 99999999999 5", "10,000,000"),
        ("battle 0 5 --on-territory", "at least 1"),
        ("battle 10 5 --balanced --stop-at 3", "fewer attackers"),
        ("needed 50 120%", "80%"),
        ("needed 50 100%", "certain"),
        ("campaign 10 3,x", "defenders"),
        ("campaign 10 ,", "defenders"),
        ("campaign 10 3,2 --confidence 100%", "certain"),
        ("simulate 5 5 --balanced", "--balanced"),
        ("battle 5 5 --attacker-has bunker", "only the defender"),
        ("battle 5 5 --attacker-has nite", "knight"),
        ("battle 5 5 --attacker-has leader,leader", "at most 1 of leader"),
        ("battle 5 5 --attacker-has +1", "a leader, hero or knight adds 1"),
        ("battle 5 5 --attacker-has knight+1", "by name, not as '+1'"),
        ("battle 5 5 --attacker-has knights,2", "cannot read '2'"),
        ("battle 5 5 --attacker-has 2 knights x2", "cannot read"),
        ("battle 2 500 3", "write 2500"),
        ("campaign 9 3(2,1)", "a fork"),
        ("conquest 9 1,050", "not 1050"),
        ("needed 5 80% --leave 2,3", "one territory"),
        ("civ3 -a 2/4 hp cavalry -b infantry", "has 3 hit points in all, not 4"),
        ("civ3 -a 50% cavalry -b infantry", "cannot read"),
        ("civ3 -a 2/ cavalry -b infantry", "cannot read"),
        ("battle 5 5 --attacker-sides 1", "attacker_sides"),
        ("conquest 9 3(2", "targets"),
        ("conquest 9 3--2", "targets"),
        ("conquest 9 3,2 --capital", "star"),
        ("turn Siam --take India 2", "give each name its armies"),
        ("turn Siam 5 --take India 2 China", "give each name its armies"),
        ("turn Siam 5 --take India 2.5", "cannot read"),
        ("turn Siam 5 --take India -2", "cannot read"),
        ("turn Siam 5 --take India 2 3", "cannot read"),
        ("turn Siam 5 --take India 0", "the defenders in India"),
        ("turn Siam 5 --take India 2, india 3", "India is given twice"),
        ("turn Siam 5 --take India 2 --capital", "star"),
        ("place 9 3 5", "armies"),
        ("place 9 300 5000000000", "territories"),
        ("pincer 5 10", "from 2 to 4"),
        ("defend 9 100%", "lucky attacker"),
        ("table 9000 9000", "25,000,000"),
        ("civ3 -a 6 2.5 -b 1 1", "hp"),
        ("civ3 -a nan 2 -b 1 1", "strength"),
        ("civ3 -a 6 5 -b 1 1 -e 4 -r 0.5", "not allowed"),
        ("civ3 -a 6 -b 1 1", "a strength and hit points"),
        ("civ3 -a 6 5 -b infantry", "all the units by name"),
        ("civ3 -a 6 5 -b 10 4 --terrain hills", "--terrain needs named units"),
        ("civ3 -a cavalry -b infantry -e 4", "units by numbers"),
        ("civ3 -a cavlary -b infantry", "did you mean cavalry"),
        ("civ3 -a cavalry(-1hp) -b infantry", "hit points left"),
        ("civ3 -a cavalry -b 2 inf", "did you mean infantry"),
        ("civ3 -a 6 5 -b 18,15 4", "'18,15'"),
        ("civ3 -a cavalry -b infantry --fort", "ambiguous"),
        ("civ3 -a cavalry -b infantry --artillery cannon, 4", "cannot read '4'"),
        ("civ3 -a cavalry 3 -b infantry", "cannot read 'cavalry 3'"),
        ("civ3 -a 99999999999 cavalry -b infantry", "at most 100"),
        ("civ3 -a fortified cavalry -b infantry", "only a defender"),
        ("civ3 -a 2 catapults -b infantry", "--artillery"),
        ("civ3 -a cavalry -b infantry --confidence 100%", "certain"),
    ],
)
def test_bad_input_gets_one_line_and_status_two(capsys, line, cause):
    with pytest.raises(SystemExit) as stop:
        main(line.split())
    printed = capsys.readouterr()
    assert (stop.value.code, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert cause in printed.err
