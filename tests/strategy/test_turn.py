"""A whole turn on a map."""

import json
import pickle
import random
import re
from contextlib import contextmanager
from functools import cache
from itertools import product
from types import SimpleNamespace
from unittest.mock import patch

import plain
import pytest
import referee
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from plain_turn import best_legal_play
from scipy import stats

import riskmath as rm
from riskmath import Territory
from riskmath._cli import main
from riskmath.strategy import Turn, conquest, pincer, roll_or_blitz, turn
from riskmath.strategy._turn import search

BB = rm.BALANCED_BLITZ
MODES = [{}, {"balance": BB, "mixed": False}, {"balance": BB}]
EIGHT = rm.Rules(attacker_dice=8, defender_dice=8)
SEVEN = {
    "Ural": 3,
    "Siberia": 2,
    "Afghanistan": 4,
    "India": 2,
    "Siam": 1,
    "China": 5,
    "Mongolia": 2,
}
SOUTH = {"Venezuela": 2, "Peru": 3, "Brazil": 4, "Argentina": 1}
ISLANDS = {"Indonesia": 3, "New Guinea": 2, "Eastern Australia": 1}
DEAD_ENDS = {"Japan": 1, "Alaska": 1, "Yakutsk": 1}


def test_the_classic_map():
    assert (len(rm.WORLD), sum(map(len, rm.WORLD.values()))) == (42, 2 * 83)
    assert all(name in rm.WORLD[other] for name in rm.WORLD for other in rm.WORLD[name])
    assert [*map(len, rm.CONTINENTS.values())] == [9, 4, 7, 6, 12, 4]
    # The territories on each continent's frontier, as every strategy guide counts them.
    frontiers = [
        sum(not {*rm.WORLD[name]} <= {*names} for name in names) for names in rm.CONTINENTS.values()
    ]
    assert frontiers == [3, 2, 4, 3, 5, 1]
    assert sorted(n for n in rm.WORLD if len(rm.WORLD[n]) == 2) == [
        *("Argentina", "Eastern Australia", "Japan", "Madagascar")
    ]


def continent(name, defenders):
    return dict.fromkeys(rm.CONTINENTS[name], defenders)


SCATTERED = {"Kamchatka": 2, "Japan": 1, "Greenland": 2, "Iceland": 1, "North Africa": 2}
SCATTERED |= {"Congo": 1, "Afghanistan": 2, "India": 1}
ON_THE_WAY = {"Ural": 2, "Afghanistan": 3, "China": 1, "Middle East": 1, "India": 3}


# From a program that shares no code with the library.
@pytest.mark.parametrize(
    ("stacks", "targets", "options", "chance"),
    [
        ({"Ukraine": 8}, {"Ural": 3, "Scandinavia": 3}, {}, 0.5901718868),
        (
            {"East Africa": 6, "North Africa": 6},
            dict.fromkeys(["South Africa", "Egypt", "Congo"], 4),
            {},
            0.3739008642,
        ),
        ({"Siam": 15}, continent("Australia", 3), {}, 0.6812004449),
        ({"Central America": 4, "North Africa": 5}, SOUTH, {"reinforcements": 6}, 0.7744963495),
        (
            dict.fromkeys(["Ukraine", "Egypt", "India", "Southern Europe"], 5),
            {"Middle East": 16},
            {},
            0.7014899672,
        ),
        (
            {"Alaska": 3, "Ontario": 4, "Brazil": 5, "Ukraine": 6, "Siam": 4},
            SCATTERED,
            {"reinforcements": 12},
            0.8295754871,
        ),
        ({"Ukraine": 9}, {"Siam": 2}, {"through": ON_THE_WAY}, 0.8050092065),
        (
            {"Siam": 20},
            continent("Australia", 1) | {"New Guinea": 4, "Western Australia": 3},
            {"leave": {"Indonesia": 8}},
            0.7670801646,
        ),
        ({"Brazil": 18}, continent("Africa", 2), {}, 0.7473281456),  # 96,950 positions
    ],
)
def test_known_turns(stacks, targets, options, chance):
    plan = turn(stacks, targets, **options)
    assert (plan.win_probability, plan.optimal) == (pytest.approx(chance, abs=1e-10), True)
    assert "at least" not in repr(plan)


@st.composite
def boards(draw):
    """On a random map, whose borders may be one-way."""
    stacks = {f"s{i}": draw(st.integers(0, 5)) for i in range(draw(st.integers(1, 4)))}
    enemies = {f"t{i}": draw(st.integers(1, 3)) for i in range(draw(st.integers(1, 4)))}
    borders = {
        name: {x for x in enemies if x != name and draw(st.booleans())} for name in stacks | enemies
    }
    for i, name in enumerate(enemies):  # so that each can be reached
        borders[draw(st.sampled_from([*stacks, *enemies][: len(stacks) + i]))].add(name)
    dice = {name: draw(st.sampled_from([(3, 2), (3, 2), (3, 3), (2, 2)])) for name in enemies}
    crossed = [name for name in [*enemies][:-1] if draw(st.integers(0, 3)) == 3]
    targets = {name: d for name, d in enemies.items() if name not in crossed}
    leave = {x: draw(st.integers(2, 3)) for x in stacks | targets if draw(st.integers(0, 7)) == 7}
    mode = draw(st.sampled_from(MODES))
    games = {x: plain.Game(*map(plain.Side, dice[x]), balanced=bool(mode)) for x in dice}
    spare = draw(st.integers(0, 2))
    return SimpleNamespace(
        stacks=stacks,
        enemies=enemies,
        targets=targets,
        crossed=crossed,
        leave=leave,
        borders=borders,
        dice=dice,
        games=games,
        mode=mode,
        spare=spare,
    )


def plan_of(board):
    def territories(names):
        return {
            name: Territory(board.enemies[name], rules=rm.Rules(attacker_dice=r, defender_dice=s))
            for name in names
            for r, s in [board.dice[name]]
        }

    return turn(
        board.stacks,
        territories(board.targets),
        through=territories(board.crossed),
        leave=board.leave,
        borders=board.borders,
        reinforcements=board.spare,
        **board.mode,
    )


def best(board, plan=None):
    """For the board, or for what is left of it in a plan."""
    options = {"games": board.games, "rolls": board.mode.get("mixed", True), "leave": board.leave}
    if plan is None:
        through = {name: board.enemies[name] for name in board.crossed}
        options |= {"through": through, "reinforcements": board.spare}
        return best_legal_play(board.stacks, board.targets, board.borders, **options)
    targets, through = (
        {x: t.defenders for x, t in y.items()} for y in (plan.targets, plan.through)
    )
    return best_legal_play(plan.stacks, targets, board.borders, through=through, **options)


def results(board, plan, attack=None):
    source, target = attack or plan.attack
    a = plan.stacks[source] + 1 - board.leave.get(source, 1)
    d, game = (plan.targets | plan.through)[target].defenders, board.games[target]
    if plan.dice or attack:
        return plain.after_a_roll(a, d, game, 3 if attack else plan.dice)
    return [(*end, p) for end, p in plain.endings(a, d, game).items() if p > 1e-15]


def mean_after(board, plan):
    return sum(p * plan.after(x, y).win_probability for x, y, p in results(board, plan))


@settings(max_examples=50)
@given(boards(), st.randoms(use_true_random=False))
def test_it_is_best_legal_play_at_every_step(board, rng):
    def after(plan, x, y):
        assert mean_after(board, plan) == pytest.approx(plan.win_probability, abs=1e-11)
        return plan.after(x, y)

    plan = plan_of(board)
    assert (plan.win_probability, plan.optimal) == (pytest.approx(best(board), abs=1e-12), True)
    assert ("chance is 0%" in repr(plan)) == (plan.win_probability == 0)
    assert not plan.attack or {*board.targets} <= {target for _, target in plan.route}
    game = board.stacks, board.enemies, board.targets, board.borders, board.spare
    referee.follow(plan, *game, rng, after, board.games)


@settings(max_examples=30)
@given(boards(), st.randoms(use_true_random=False))
def test_a_player_may_depart_from_the_plan(board, rng):
    plan = plan_of(board)
    for _ in range(3):
        able = [x for x, n in plan.stacks.items() if n >= board.leave.get(x, 1)]
        attacks = [
            (x, y) for x in able for y in plan.targets | plan.through if y in board.borders[x]
        ]
        if not attacks or not plan.targets:
            break
        attack = rng.choice(attacks)
        x, y, _ = rng.choice(results(board, plan, attack))
        dice = min(x, board.dice[attack[1]][0])
        moved = None if y else rng.choice([None, dice, x])
        plan = plan.after(x, y, None if y else dice, moved, attack=attack)
        assert moved in (None, plan.moved_in)
        assert plan.win_probability == pytest.approx(best(board, plan), abs=1e-12)


@contextmanager
def columns_alone(steps=1e9):
    """As on a board that is too large, and without planning afresh."""
    with (
        patch.object(search.Effort, "of", return_value=search.Effort(0, steps, megabytes=600)),
        patch.object(search, "_better", lambda old, new: old or new),
    ):
        yield


@settings(max_examples=50)
@given(boards(), st.sampled_from([1e8, 1e9]), st.randoms(use_true_random=False))
def test_a_plan_of_columns_is_legal_and_its_chance_exact(board, steps, rng):
    def after(plan, x, y):
        following = [(p, plan._answer.play, u, v) for u, v, p in results(board, plan)]
        dice = plan.dice or board.dice[plan.attack[1]][0]
        plays = [(p, play.after(u, v, range(min(dice, u), u + 1))) for p, play, u, v in following]
        mean = sum(p * play.chance for p, play in plays if play)
        assert mean == pytest.approx(plan.win_probability, abs=1e-11)
        return plan.after(x, y)

    assume(best(board) > 0)  # what is plainly hopeless is never too large
    with columns_alone(steps):
        plan = plan_of(board)
        assert plan.win_probability <= best(board) + 1e-12
        assert plan.win_probability > 0 or board.mode.get("mixed") is False
        game = board.stacks, board.enemies, board.targets, board.borders, board.spare
        referee.follow(plan, *game, rng, after, board.games)


def test_following_its_advice_with_real_dice_wins_as_promised():
    stacks, rng, after = (
        {"Central America": 4, "North Africa": 5},
        random.Random(3),
        cache(Turn.after),
    )
    plan = turn(stacks, SOUTH, reinforcements=4)
    games = [
        referee.follow(plan, stacks, SOUTH, SOUTH, rm.WORLD, 4, rng, after) for _ in range(400)
    ]
    assert stats.binomtest(sum(games), 400, plan.win_probability).pvalue > 0.001


def test_a_large_board_keeps_its_promise_and_becomes_optimal():
    stacks, targets = {"Ukraine": 20, "Egypt": 12, "Alaska": 10, "Peru": 4}, continent("Asia", 2)
    plans = [turn(stacks, targets, reinforcements=3, quick=True)]
    assert re.search(r"All fall at least \d\d.\d\d% of the time.\nThe board is too", repr(plans[0]))

    def after(plan, x, y):
        plans.append(plan.after(x, y, quick=True))
        return plans[-1]

    assert referee.follow(plans[0], stacks, targets, targets, rm.WORLD, 3, random.Random(1), after)
    assert (plans[0].optimal, plans[-4].optimal) == (False, True)
    first = plans[0]
    ends = plain.after_a_roll(first.attackers, first.defenders, plain.CLASSIC, first.dice)
    mean = sum(p * first.after(x, y, quick=True).win_probability for x, y, p in ends)
    assert mean >= first.win_probability - 1e-12


def test_the_whole_world_is_not_refused():
    plan = turn({"Siam": 150}, {name: 2 for name in rm.WORLD if name != "Siam"}, quick=True)
    assert 0.9 < plan.win_probability < rm.campaign(150, [2] * 41).win_probability


def test_a_turn_that_goes_badly_is_planned_afresh():
    plan = turn({"Iceland": 3, "Great Britain": 2}, {"Ukraine": 1, "Scandinavia": 2})
    for attack, left in ("Iceland", (2, 1)), ("Iceland", (1, 1)):
        plan = plan.after(*left, attack=(attack, "Scandinavia"))
    expected = best_legal_play(plan.stacks, {"Ukraine": 1, "Scandinavia": 1}, rm.WORLD)
    assert plan.win_probability == pytest.approx(expected) != 0


@pytest.mark.parametrize(
    ("attackers", "targets", "chance"),
    [
        (3, [1, 1], 0.4155414095),
        (6, [1, 1, 1], 0.5555340589),
        (12, [1] * 5, 0.6818252583),
        (8, [3, 3], 0.5901718868),
        (3, [500] * 4, 0),
    ],
)
def test_a_conquest_is_a_turn(attackers, targets, chance):
    plan = conquest(attackers, targets)
    assert (plan.win_probability, plan.optimal) == (pytest.approx(chance, abs=1e-10), True)


def test_twenty_alike_neighbours():
    assert conquest(60, [1] * 20).optimal
    assert conquest(100, [3] * 20).win_probability > 0.8283


def test_a_chance_too_small_for_a_float_is_not_printed_as_zero():
    assert "<0.01%" in repr(conquest(2, [500, 200]))


def test_the_cases_that_the_library_already_solves():
    def chance(stacks, targets, **options):
        return pytest.approx(turn(stacks, targets, **options).win_probability, abs=1e-12)

    capital = {"Ural": Territory(6, rules=rm.CAPITAL)}
    assert rm.win_probability(9, 6, rules=rm.CAPITAL) == chance({"Ukraine": 9}, capital)
    mix = roll_or_blitz(9, 6, rules=rm.CAPITAL, fewer_dice=True)
    assert mix.win_probability == chance({"Ukraine": 9}, capital, **MODES[2])
    for mode in MODES[:2]:
        path = rm.campaign(8, [3, 2, 1], balance=mode.get("balance"))
        assert path.win_probability == chance({"Siam": 8}, ISLANDS, **mode)
    tree = conquest(12, [Territory(2, [3]), 1])
    assert tree.win_probability == chance({"Siam": 12}, {"China": 2, "Ural": 3, "Indonesia": 1})
    stacks = {"Ukraine": 6, "India": 14}
    for mode in MODES:
        assert pincer([6, 14], 20, **mode).win_probability == chance(stacks, {"Afg": 20}, **mode)


def test_the_advice_in_words():
    text = repr(turn({"Siam": 8, "Peru": 0}, ISLANDS, reinforcements=2))
    assert "Siam 8 attackers (9 on the territory), no attackers on Peru; 2 to place" in text
    assert "Place 2 on Siam.\nAttack Indonesia from Siam with 3 dice, until it falls." in text
    stacks = {"Siam": 0, "Peru": 0, "Alaska": 0}
    apart = turn(stacks, dict.fromkeys(["India", "Brazil", "Alberta"], 1), reinforcements=6)
    assert "Place 2 on Siam, 2 on Peru and 2 on Alaska." in repr(apart)
    assert "0%: no blitzes can" in repr(turn({"Kamchatka": 6}, DEAD_ENDS, **MODES[1]))
    assert repr(turn({"Siam": 3}, {"India": 1}).after(3, 0)).count("Every target is taken") == 1
    house = turn({1: 5}, {2: 1, 3: 1}, borders={1: [2], 2: [1, 3]})
    assert ("One-way borders: 2 to 3" in repr(house), house.route) == (True, ((1, 2), (2, 3)))


@pytest.mark.parametrize("quick", [False, True])
def test_the_advice_holds_for_as_long_as_it_says(quick):
    plan = (
        turn({"Ukraine": 18}, dict.fromkeys(SEVEN, 2) | {"Ural": 6, "Afghanistan": 5}, quick=quick)
        if quick
        else turn({"Kamchatka": 9}, {"Japan": 5, "Alaska": 5})
    )
    floors = plan._floors()
    states = product(
        range(floors[0] + 1, plan.attackers + 1), range(floors[1] + 1, plan.defenders + 1)
    )
    for a, d in states:
        play = plan._answer.play.after(a, d, range(0))
        if play and play.chance:
            assert play.move[:2] == plan._answer.play.move[:2]
            assert play.move.dice == min(plan.dice, a)
    assert repr(pickle.loads(pickle.dumps(plan)).after(7, 0, quick=True)) == repr(
        plan.after(7, 0, quick=True)
    )


def test_the_dice_decide_how_many_must_move_in():
    fork = turn({"Kamchatka": 9}, {"Japan": 1, "Alaska": 5}).after(9, 0, 3, attack=("kam", "Japan"))
    assert fork.moved_in == 3
    assert turn({"Siam": 9}, ISLANDS).after(9, 0, moved_in=4).stacks == {"Siam": 5, "Indonesia": 3}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((text, "Western United States") for text in ("Western US", "w. u.s.", "WEST USA")),
        *((text, "Northwest Territory") for text in ("NW Territory", "north-west territories")),
        ("Yakutia", "Yakutsk"),
        (" kam ", "Kamchatka"),
        ("middleeast", "Middle East"),
        ("Ural", "Ural"),
        ("Québec", "Quebec"),
        ("n africa", "North Africa"),
        ("India", "India"),
        ("EasternUs", "Eastern United States"),
    ],
)
def test_names_as_players_type_them(typed, name):
    assert turn({rm.WORLD[name][0]: 3}, {typed: 1}).attack[1] == name


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: turn({"Siam": 3}, {"Chna": 1}), "did you mean China"),
        (lambda: turn({"Siam": 3}, {"Australia": 1}), "Australia is a continent"),
        (lambda: turn({"Siam": 3}, {"Ind": 1}), "could be India or Indonesia"),
        (lambda: turn({"Siam": 3}, {"India": 1, "Peru": 1}), "no stack can reach Peru:"),
        (lambda: turn({"Siam": 3}, {"siam": 1}), "Siam is both"),
        (lambda: turn({"Siam": 3}, {"India": 1, "india": 2}), "India is given twice in targets"),
        (lambda: turn({"Siam": 3}, {"India": 0}), "the defenders in India"),
        (lambda: turn({"Siam": -3}, {"India": 1}), "the attackers in Siam"),
        (lambda: turn({"Siam": 3}, ["India"]), "targets must map"),
        (lambda: turn({"Siam": 3}, {"India": Territory(1, [1])}), "borders say"),
        (lambda: turn({"a": 3}, {"b": 1}, borders={"a": "b"}), "borders must map"),
        (lambda: turn({"Siam": 3}, {"India": 1}, mixed=True), "needs a balance"),
        (lambda: turn({"Siam": 3}, {"India": 1}, reinforcements=998), "at most 1,000"),
        (lambda: turn({"Siam": 3}, {"Asia": 1}), "Asia is a continent"),
        (lambda: turn({"Siam": 3}, {"India": 1}, through={"India": 1}), "both a target and"),
        (lambda: turn({"Siam": 3}, {"India": 1}, leave={"China": 2}), "cannot be left on China"),
        (lambda: turn({"Siam": 500}, {"India": Territory(500, rules=EIGHT)}), "8,000,000"),
        (lambda: turn({"Siam": 9}, {"India": 2}).after(9, 0, moved_in=2), "as dice were rolled"),
        (lambda: turn({"Siam": 9}, ISLANDS).after(9, 0, attack=("Siam", "New G")), "not border"),
        (lambda: conquest(9, [Territory(1, [1] * 40)] * 2), "at most 42"),
        (lambda: turn({"Siam": 3}, {"India": 1}).after(4, 0), "attackers_left"),
        (lambda: turn({"Siam": 3}, {"India": 1}).after(3, 1), "does not end"),
        (lambda: turn({"Siam": 3}, {"India": 1}).after(3, 0).after(1, 0), "nothing to attack"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize(
    "line",
    [
        "Siam 15 --take Australia 3",
        "15 siam --take 3 oceania",
        "Siam (15) --take Indonesia-3 AND Australia - 3.",
        "siam=16 --on-territory --targets indonesia:3, new guinea 3 and w aus 3 --take e aus 3",
        "Siam 12 --place 3 --take Indonesia 3 Australia 3",
    ],
)
def test_the_command_as_people_type_it(capsys, line):
    main(["turn", *line.split(), "--json"])
    fields = json.loads(capsys.readouterr().out)
    assert fields["win_probability"] == pytest.approx(0.6812004449, abs=1e-10)
    assert fields["attack"] == fields["route"][0] == ["Siam", "Indonesia"]


def test_an_attack_that_only_wears_a_target_down_says_so():
    plan = turn({"India": 2, "China": 6}, {"Siam": 9, "Indonesia": 1})
    assert {*plan.route} == {("India", "Siam"), ("China", "Siam"), ("Siam", "Indonesia")}
    assert repr(plan).count("Siam (to wear it down)") == len(plan.route) - 2


def test_a_notebook_keeps_the_lines_of_the_advice_apart():
    shown = rm.strategy.turn({"Siam": 5}, {"India": 2})._repr_markdown_()
    assert "  \nTargets: India 2  \nDice: true  \nAll fall" in shown


def test_a_blitzer_may_also_roll():
    targets = dict.fromkeys(["Ural", "Scandinavia", "Middle East"], 1)
    assert turn({"Ukraine": 6}, targets, balance=BB).win_probability > 0.62085
    chances = [
        turn({"New Guinea": 8, "Western Australia": n}, {"Indonesia": 5, "Siam": 4}, balance=BB)
        for n in (3, 4, 5)
    ]
    assert chances == sorted(chances, key=lambda plan: plan.win_probability)


def test_a_name_on_ones_own_map_is_not_completed():
    with pytest.raises(ValueError, match="Land 2'"):
        turn({"Land 1": 5}, {"Land 2": 3}, borders={"Land 1": ["Land 20"]})
