"""The turn planner, used by thumb and by keyboard, against the plain recursions."""

import re
from collections import defaultdict
from random import Random
from urllib.parse import parse_qs, urlparse

import plain
import pytest
from plain_turn import best_legal_play
from playwright.sync_api import expect
from support import ROOT

import riskmath as rm

from .pages import PHONE, SLOW, go, shown

AUSTRALIA = {"Indonesia": 3, "New Guinea": 1, "Western Australia": 1, "Eastern Australia": 1}


def chance(stacks, targets, game=plain.CLASSIC, capital=None, **options):
    """``stacks`` counts all the armies on a territory, as the page does."""
    games = defaultdict(lambda: game, {capital: plain.CAPITAL})
    attackers = {name: armies - 1 for name, armies in stacks.items()}
    return f"{best_legal_play(attackers, targets, rm.WORLD, games, **options):.2%}"


def address(page):
    return urlparse(page.url).query


def press(page, name):
    page.get_by_role("button", name=name).click()
    return shown(page)


def tile(page, name):
    return page.locator(f"#rm-map [data-id={name}]")


def tap(page, *keys):
    for key in keys:
        page.locator(f"[data-key='{key}']").tap()


def enter(page, yours, theirs="", rolled=""):
    page.locator("[name=rolled]").select_option(rolled)
    for name, armies in ("yours", yours), ("theirs", theirs):
        page.locator(f"[name={name}]").clear()
        page.locator(f"[name={name}]").press_sequentially(armies)
    page.keyboard.press("Enter")
    return shown(page)


def test_the_example_is_answered_without_python(visit):
    page = visit("turn.html")
    lines = shown(page)
    targets = {"Venezuela": 2, "Peru": 3, "Brazil": 4, "Argentina": 1}
    plan = rm.strategy.turn({"Central America": 4, "North Africa": 5}, targets, reinforcements=6)
    assert (lines["win"], lines["before"][:6]) == ("77.45%", "Place ")
    assert page.locator(".rm-route > g").count() == len(plan.route)
    assert page.locator(".rm-borders > g").count() == sum(map(len, rm.WORLD.values())) // 2
    tile(page, "peru").press("9")
    assert "win" not in shown(page)
    assert "make serve" in page.locator("#rm-verdict").inner_text()


def test_a_whole_turn_with_one_thumb(visit, site):
    page = visit(f"{site}/turn.html", **PHONE)
    boxes = [button.bounding_box() for button in page.locator("#rm-map button").all()]
    assert len(boxes) == 42
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    page.get_by_role("button", name="Clear").tap()
    tile(page, "siam").tap()
    places = set()
    for key in 1, 0:
        tap(page, key)
        places.add(page.locator("[data-key='1']").bounding_box()["y"])
        shown(page)
        places.add(page.locator("[data-key='1']").bounding_box()["y"])
    assert len(places) == 1
    australia = page.locator("#rm-continents").get_by_text("Australia")
    australia.tap()
    tap(page, 3, "escape")  # the continent's first territory is chosen
    for _ in range(2):
        australia.tap()
    opening = shown(page)
    assert opening["win"] == chance({"Siam": 10}, AUSTRALIA)
    assert opening["move"].startswith("Attack Indonesia from Siam with 3 dice")
    for line in "win", "move":
        expect(page.locator(f"[data-show={line}]")).to_be_in_viewport(ratio=1)

    assert enter(page, "9", "2")["win"] == chance({"Siam": 9}, AUSTRALIA | {"Indonesia": 2})
    won, rest = enter(page, "8"), {*AUSTRALIA} - {"Indonesia"}
    assert won["before"] == "Move 7 into Indonesia, leaving 1 on Siam."
    assert won["win"] == chance({"Indonesia": 7}, dict.fromkeys(rest, 1))
    expect(page.locator("[data-show=move]")).to_be_in_viewport()
    assert address(page).startswith("mine=siam:1,indonesia:7&take=new-guinea:1,")

    before = address(page)
    assert enter(page, "70") == won
    assert "from 1 to 7, not '70'" in page.locator("#rm-step-error").inner_text()
    tile(page, "peru").tap()  # by mistake
    tap(page, "escape")
    assert address(page) == before
    assert enter(page, "7")["goal"] == "to take both"
    enter(page, "6")
    assert enter(page, "5")["move"] == "Every target is taken."
    page.go_back()
    assert shown(page)["goal"].startswith("to take ")
    page.reload()
    for _ in range(2):
        lines = press(page, "Undo")
    assert lines == won


def test_a_player_departs_from_the_plan(visit, site):
    targets = {"Ural": 2, "Scandinavia": 1, "Siberia": 1}
    page = visit(
        f"{site}/turn.html?mine=ukraine:5,china:2&take=ural:2,scandinavia:1,siberia:1&place=2"
    )
    opening = shown(page)
    assert opening["win"] == chance({"Ukraine": 5, "China": 2}, targets, reinforcements=2)
    assert page.locator("#rm-result").is_hidden()
    assert press(page, "I have placed them so")["win"] == opening["win"]
    assert "place" not in address(page)
    press(page, "Undo")

    tile(page, "china").press("+")
    assert shown(page)["win"] == chance({"Ukraine": 5, "China": 3}, targets, reinforcements=1)
    tile(page, "ukraine").press("+")
    assert shown(page)["win"] == chance({"Ukraine": 6, "China": 3}, targets)
    page.keyboard.press("Escape")
    page.locator("[name=attack]").select_option(label="Ukraine → Ural")
    advised = enter(page, "6", rolled="2")
    page.locator("[name=moved]").fill("1")
    assert press(page, "Change") == advised
    assert "from 2 to 5" in page.locator("#rm-step-error").inner_text()
    page.locator("[name=moved]").fill("5")
    left = {"Scandinavia": 1, "Siberia": 1}
    assert press(page, "Change")["win"] == chance({"Ukraine": 1, "Ural": 5}, left).replace(
        ".00", ""
    )
    assert press(page, "Undo") == advised


def test_a_whole_board_and_an_old_link(visit, site):
    mine = "east-africa:9,egypt:9,western-europe:9,central-america:8"
    page = visit(
        f"{site}/turn.html?mine={mine}&take=north-africa:6,brazil:5,venezuela:1,peru:1,argentina:1"
    )
    assert shown(page)["bound"] == "At least"
    lines = press(page, "Search further")
    assert (lines.get("bound", ""), lines["win"]) == ("", "85.31%")
    link, board = (
        (ROOT / "tests/published/turn-links-1.txt")
        .read_text(encoding="utf-8")
        .splitlines()[4]
        .split()
    )
    go(page, link)
    shown(page)
    assert address(page) == board


def test_by_keyboard_every_field_changes_the_answer(visit, site):
    page = visit(f"{site}/turn.html?mine=&take=")
    page.locator("#rm-continents button").last.press("Tab")
    for key in "8", "ArrowRight", "3", "ArrowDown", "2", "ArrowLeft", "4", "m":
        page.keyboard.press(key)
    stacks, targets = {"Alaska": 8, "Alberta": 4}, {"Northwest Territory": 3, "Ontario": 2}
    assert shown(page)["win"] == chance(stacks, targets)
    tile(page, "ontario").press("c")
    assert shown(page)["win"] == chance(stacks, targets, capital="Ontario")
    assert "Ontario 2 (a capital)" in shown(page)["take"]
    page.keyboard.press("c")
    page.locator("[name=place]").press_sequentially("2")
    assert shown(page)["win"] == chance(stacks, targets, reinforcements=2)
    page.locator("[name=place]").clear()
    tile(page, "alberta").press("Delete")
    tile(page, "alaska").press("7")

    alone, mixed = (chance({"Alaska": 7}, targets, plain.BALANCED, rolls=x) for x in (False, True))
    page.locator("[name=dice]").select_option(label="blitzes alone")
    lines = shown(page)
    assert (lines["win"], lines["move"]) == (alone, "Blitz Northwest Territory from Alaska.")
    page.locator("[name=dice]").select_option(label="Balanced Blitz")
    assert shown(page)["win"] == mixed != alone
    page.locator("[name=dice]").select_option("true")
    tile(page, "northwest-territory").press("e")
    tile(page, "alberta").press("1")
    through = {"Northwest Territory": 3, "Alberta": 1}
    assert shown(page)["win"] == chance({"Alaska": 7}, {"Ontario": 2}, through=through)

    # The dice of the last roll decide how many must move in.
    go(page, "mine=siam:6&take=indonesia:1,india:1")
    shown(page)
    assert enter(page, "6", rolled="1")["before"].startswith("Move 1 into")
    page.go_back()
    shown(page)
    assert enter(page, "6", rolled="3")["before"].startswith("Move 3 into")


def test_what_cannot_be_answered_is_named(visit, site):
    page = visit(f"{site}/turn.html?mine=siam:5&take=<b>peru:1")
    for query, cause in [
        ("mine=siam:5&take=<b>peru:1", "No territory is called '<b>peru'"),
        ("mine=siam:5&take=india:1,peru:1", "Peru"),
        ("mine=siam:5&take=siam:1", "gives Siam twice"),
        ("mine=siam:9999&take=india:1", "from 1 to 1000"),
        ("mine=siam:999&take=india:1&place=5", "from 0 to 1,"),
        ("mine=siam:5&take=india:1&leave=peru:3", "must be yours or a target"),
        ("mine=siam:5&take=india:1&place=-1", "to place must be"),
        ("mine=siam:5&take=india:1&dice=loaded", "not 'loaded'"),
    ]:
        go(page, query)
        assert "win" not in shown(page)
        assert cause in " ".join(page.locator("#rm-turn small").all_inner_texts())
    go(page, "mine=siam:5,peru:9&take=india:1&colour=red")
    assert "'colour' means nothing here" in shown(page)["notes"]


LARGE = (
    "mine=alaska:1,northwest-territory:1,greenland:7,central-america:6,venezuela:1,peru:1,brazil:9,"
    "argentina:1,siam:8,ukraine:11&take=iceland:2,great-britain:3,egypt:4,congo:2,india:3,ural:2,"
    "eastern-united-states:3,indonesia:2&through=north-africa:3,western-europe:2,southern-europe:4,"
    "northern-europe:3,scandinavia:1,middle-east:5,afghanistan:2,china:4,east-africa:2,quebec:1,"
    "ontario:2,western-united-states:2"
)


def armies(page, *sides):
    fields = parse_qs(address(page))
    entries = (entry for side in sides for entry in fields.get(side, [""])[0].split(",") if entry)
    return {name: int(n) for name, n in (entry.split(":") for entry in entries)}


def first_advice(page):
    """Without waiting for the fuller search."""
    expect(page.locator("[data-show=move]")).to_be_visible(timeout=SLOW)
    return page.locator("[data-show=move]").inner_text()


def test_a_whole_turn_on_a_large_board_while_it_works(visit, site):
    page = visit(f"{site}/turn.html?{LARGE}&place=12")
    first_advice(page)
    button = page.locator("#rm-placed button").first
    offered = button.inner_text()
    before = armies(page, "mine")
    shown(page)
    assert page.locator("#rm-placed button").count() == 2  # the fuller search places them otherwise
    assert "advice has changed" in page.locator("#rm-hint").inner_text()
    assert button.inner_text() == offered
    button.click()
    added = {x: n - before[x] for x, n in armies(page, "mine").items() if n > before[x]}
    assert added == {
        name.lower().replace(" ", "-"): int(n)
        for n, name in re.findall(r"(\d+) on ([^,]+)", offered)
    }

    # Another attack is chosen and typed at once, and outlasts the searches and a correction.
    attack, yours, theirs = (page.locator(f"[name={x}]") for x in ("attack", "yours", "theirs"))
    attack.select_option("greenland,quebec")
    yours.press_sequentially(str(armies(page, "mine")["greenland"] - 1))
    theirs.press_sequentially("1")
    tile(page, "china").press("5")
    page.keyboard.press("Escape")
    first_advice(page)
    assert attack.input_value() == "greenland,quebec"
    before = armies(page, "mine")
    theirs.press("Enter")
    assert armies(page, "mine") == before | {"greenland": before["greenland"] - 1}

    rng = Random(1)
    while "Attack" in first_advice(page):
        source, target = attack.input_value().split(",")
        assert f"attack {target} from {source}".replace("-", " ") in first_advice(page).lower()
        mine = armies(page, "mine")
        left = mine[source] - (mine[source] > 3 and rng.random() < 0.3)
        yours.press_sequentially(str(left))
        yours.press("Enter")
        now = armies(page, "mine")  # booked before any search
        assert now.keys() == {*mine, target}
        assert now[source] + now[target] == left
    assert shown(page)["move"] == "Every target is taken."
    assert not armies(page, "take")


def test_a_garrison(visit, site):
    page = visit(f"{site}/turn.html?mine=siam:14&take=new-guinea:3&through=indonesia:4")
    for key in "k5":
        tile(page, "siam").press(key)
    assert shown(page)["win"] == "67.04%"
    assert "leave=siam:5" in address(page)
    page.reload()
    assert (shown(page)["win"], shown(page)["leave"]) == ("67.04%", "5 on Siam")
    enter(page, "4")
    assert "from 5 to 14" in page.locator("#rm-step-error").inner_text()
    lines = enter(page, "12")
    assert lines["before"] == "Move 7 into Indonesia, leaving 5 on Siam."
    assert lines["win"] == chance({"Indonesia": 7}, {"New Guinea": 3})

    # A link that was copied before the advice came.
    go(page, "mine=siam:1,india:11&take=indonesia:6&won=siam,india,3,open")
    assert shown(page)["before"] == "Move 3 into India, leaving 9 on Siam."


def test_undo_takes_back_one_thing(visit, site):
    page = visit(f"{site}/turn.html?mine=siam:9,china:2&take=india:2,ural:1&place=2")
    opening = address(page)
    for key in "+", "Escape", "Delete":
        tile(page, "china").press(key)
    assert "place=2" in address(page)
    press(page, "Undo")
    press(page, "I have placed")
    placed = address(page)
    page.locator("[name=attack]").select_option("siam,india")
    moved = enter(page, "8")["before"]
    tile(page, "ural").press("2")
    assert shown(page)["before"].startswith(moved)
    won = address(page)

    page.locator("[name=yours]").press_sequentially("3")
    page.get_by_role("link", name="More help").click()
    assert page.locator("[name=yours]").input_value() == "3"
    page.locator("[name=dice]").select_option("mixed")
    mixed = address(page)
    press(page, "Undo")
    assert address(page) == won
    page.go_back()
    assert address(page) == mixed
    for _ in range(3):
        press(page, "Undo")
    assert address(page) == placed
    for _ in range(2):
        press(page, "Undo")
    assert address(page) == opening

    for _ in range(2):
        page.locator("#rm-continents").get_by_text("Asia").click()
    assert address(page) == opening
    tile(page, "peru").press("e")
    press(page, "Clear")
    for name in "peru", "brazil":
        tile(page, name).press("2")
    assert address(page) == "mine=peru:2&take=brazil:2"


def test_the_largest_stack_takes_its_reinforcements(visit, site):
    page = visit(f"{site}/turn.html?mine=siam:500&take=india:3&place=5")
    assert press(page, "I have placed")["mine"] == "Siam 505"


@pytest.mark.parametrize(("width", "height"), [(375, 553), (740, 340), (390, 720)])
def test_the_pad_leaves_the_map_in_use(visit, site, width, height):
    page = visit(f"{site}/turn.html", **PHONE)
    page.set_viewport_size({"width": width, "height": height})
    uncovered = """(buttons) => buttons.filter((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((button) => button.dataset.id ?? button.dataset.key)"""
    for name in "alaska", "argentina", "siam":
        tile(page, name).tap()
        free = page.locator("#rm-map button").evaluate_all(uncovered)
        assert name in free
        assert len(free) >= 10
        keys = page.locator("#rm-pad button")
        assert len(keys.evaluate_all(uncovered)) == keys.count()
