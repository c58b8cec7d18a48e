"""Boards that are too large to solve: the plan is legal and good, whatever the player does."""

import random
from functools import cache
from unittest.mock import patch

import plain
import pytest
import referee
from scipy import stats

import riskmath as rm
from riskmath._cli import main
from riskmath.strategy import Turn, turn
from riskmath.strategy._turn import search
from riskmath.strategy._turn.columns.equation import Equation

BB = rm.BALANCED_BLITZ
MODES = [{}, {"balance": BB, "mixed": False}, {"balance": BB}]


def each(defenders, *continents, but=()):
    return {x: defenders for name in continents for x in rm.CONTINENTS[name] if x not in but}


def whole_board(rng):
    """All 42 territories, with a continent or two to take."""
    armies = {name: rng.choice([1, 1, 2, 2, 3, 5]) for name in rm.WORLD}
    mine = rng.sample([*rm.WORLD], rng.randint(4, 14))
    stacks = {name: armies[name] - 1 for name in mine} | dict.fromkeys(mine[:2], 22)
    targets = {x: armies[x] for x in each(0, *rng.sample([*rm.CONTINENTS], 2), but=stacks)}
    through = {name: n for name, n in armies.items() if name not in stacks | targets}
    return stacks, targets, through


def test_a_stack_is_divided_at_a_fork():
    stacks = {"Central America": 55, "Brazil": 3, "Kamchatka": 1}
    targets = each(2, "North America", but=stacks) | each(6, "South America", but=stacks)
    plan = turn(stacks, targets, quick=True).after(54, 0, attack=("Central America", "Venezuela"))
    assert plan.win_probability > 0.9525
    assert 20 <= plan.moved_in <= 26


def test_a_win_that_could_cut_off_a_continent():
    plan = turn({"Siam": 50}, each(2, "Asia", "Australia", but=["Siam"]), quick=True)
    plan = plan.after(49, 0, attack=("Siam", "India"), quick=True)
    assert plan.win_probability > 0.8
    assert plan.stacks["Siam"] >= 8  # only they can reach Australia


def test_a_move_that_was_never_solved_is_not_left_out():
    targets = {"India": 1, "Middle East": 7, "Indonesia": 6}
    plan = turn({"Siam": 12}, targets, **MODES[1]).after(12, 0)
    assert (round(plan.win_probability, 4), plan.moved_in, plan.optimal) == (0.6999, 3, True)


def test_one_unbroken_path_is_found_in_any_order_of_the_names():
    targets = each(3, *rm.CONTINENTS, but=["Ukraine"])
    plans = [
        turn({"Ukraine": 140}, dict(order(targets.items())), quick=True)
        for order in (list, reversed)
    ]
    assert plans[0].win_probability > rm.campaign(140, [3] * 41).win_probability - 1e-9 > 0.619
    assert (plans[0].win_probability, plans[0].route) == (plans[1].win_probability, plans[1].route)


def test_more_enemies_to_cross_cost_nothing():
    stacks = {"China": 5, "India": 5}
    targets = {"Ural": 1, "Siberia": 1, "Middle East": 2}
    through = each(1, "Europe", "Africa") | each(2, "Asia", but=stacks | targets)
    few, many = (
        turn(stacks, targets, through=crossed, leave={"China": 3}).win_probability
        for crossed in ({"Ukraine": 1}, through)
    )
    assert many > few - 0.005 > 0.68


def test_single_rolls_beside_blitzes_cost_nothing():
    stacks, targets, through = whole_board(random.Random(2))
    blitzes, both = (turn(stacks, targets, through=through, quick=True, **x) for x in MODES[1:])
    assert both.win_probability > blitzes.win_probability - 0.02 > 0


def test_stacks_that_help_each_other_keep_their_promise():
    stacks = {"Ukraine": 13, "Ural": 11, "Western Europe": 11, "Western United States": 12}
    targets = {"Alaska": 1, "Alberta": 1, "Eastern United States": 5, "Great Britain": 2}
    targets |= {"Northern Europe": 3, "Northwest Territory": 3, "Ontario": 1}
    through = {"Greenland": 5, "Iceland": 3, "Scandinavia": 3, "Siberia": 3, "Quebec": 1}
    through |= {"Mongolia": 1, "Kamchatka": 5}
    plan = turn(stacks, targets, through=through, quick=True)
    assert plan.win_probability > 0.6  # each stack by itself has under 50%

    rng = random.Random(1)
    after = cache(lambda plan, a, d: plan.after(a, d, quick=True))
    game = stacks, targets | through, targets, rm.WORLD, 0, rng, after
    with (
        patch.object(search.Effort, "of", return_value=search.Effort(0, 0, megabytes=600)),
        patch.object(search, "_better", lambda old, new: old or new),
    ):
        wins = sum(referee.follow(plan, *game) for _ in range(60))
    assert stats.binomtest(wins, 60, plan.win_probability).pvalue > 0.001


@pytest.mark.parametrize("seed", range(6))
def test_random_legal_departures(seed):
    rng = random.Random(seed)
    stacks, targets, through = whole_board(rng)
    mode = MODES[seed % 3]
    plan = turn(stacks, targets, through=through, quick=True, megabytes=20, **mode)
    for _ in range(5):
        enemies = plan.targets | plan.through
        attacks = [(x, y) for x in plan.stacks for y in rm.WORLD[x] if y in enemies]
        source, target = rng.choice([each for each in attacks if plan.stacks[each[0]]])
        a = rng.randint(max(plan.stacks[source] - 2, 1), plan.stacks[source])
        d = rng.choice([0, 0, enemies[target].defenders - 1])
        moved = None if d else rng.choice([None, None, a, min(a, 3)])
        total = sum(plan.stacks.values()) - plan.stacks[source] + a
        plan = plan.after(a, d, 3, moved, attack=(source, target), quick=True)
        assert sum(plan.stacks.values()) == total - (d == 0)

    # From there on, the advice is legal to the end.
    enemies = {name: enemy.defenders for name, enemy in (plan.targets | plan.through).items()}
    games = dict.fromkeys(enemies, plain.BALANCED if mode else plain.CLASSIC)
    game = plan.stacks, enemies, plan.targets, rm.WORLD, 0, rng
    with patch.object(search.Effort, "of", return_value=search.Effort(1e7, 1e7, megabytes=20)):
        referee.follow(plan, *game, Turn.after, games)


def test_running_out_of_memory_keeps_the_plan_so_far():
    solve = Equation.solve

    def only_at_first(equation):
        if len(equation.values) > 2:
            raise MemoryError
        return solve(equation)

    with patch.object(Equation, "solve", only_at_first):
        plan = turn({"Ukraine": 20, "Egypt": 12}, each(2, "Asia"), quick=True)
    assert 0.3 < plan.win_probability < 1
    assert "better play may exist" in repr(plan)


def test_a_continent_stands_for_its_territories_everywhere(capsys):
    main(["turn", "South America 4", "--take", "Africa 1", "--leave", "Africa 2, Brazil 3"])
    text = capsys.readouterr().out
    assert "Peru 4 attackers" in text
    assert "2 on Congo" in text
    assert "3 on Brazil" in text
