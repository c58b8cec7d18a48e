"""The Civilization III calculator, against the library's public functions."""

import re
from urllib.parse import parse_qs, urlencode, urlparse

import pytest
from playwright.sync_api import expect
from typed_cases import CHANCES, COUNTS

from riskmath import civ3
from riskmath.civ3 import attacker, defender

from .pages import SLOW, go, shown

PAGE = "civ3-calculator.html"
HILL = {"terrain": "hills", "site": "town", "fortified": True}
STACK = [attacker("horseman", "veteran")] * 2 + [attacker("swordsman", "veteran")] * 2
EXAMPLE = [defender("spearman", **HILL)] * 2, {"bombard": [attacker("catapult")] * 2}
CURVE = """Bokeh.index.roots.flatMap((view) => view.model.renderers ?? [])
    .filter((drawn) => drawn.visible).map((drawn) => [...drawn.data_source.data.y])[0]"""


def assert_shows(page, stack, garrison, options):
    texts, result = shown(page), civ3.assault(stack, garrison, **options)
    assert texts["win"] == f"{result.win_probability:.1%}"
    assert texts["losses"].startswith(f"{result.attacker_losses.mean():.1f} of your {len(stack)}")
    assert page.evaluate(CURVE) == pytest.approx([0, *result.win_probabilities], abs=1e-4)
    return texts


def test_the_example_needs_no_python_and_is_never_shown_for_other_inputs(visit):
    page = visit(PAGE)
    garrison, options = EXAMPLE
    texts = assert_shows(page, STACK, garrison, options)
    assert f"{civ3.best_order(STACK, garrison, **options).win_probability:.1%}" in texts["order"]
    page.get_by_label("fortified").uncheck()
    assert shown(page) == {}
    assert "make serve" in page.locator("#rm-headline").inner_text()
    page.get_by_label("fortified").check()
    assert shown(page) == texts


def test_by_keyboard_on_a_phone_and_through_the_address(visit, site):
    page = visit(f"{site}/{PAGE}", width=360)
    garrison, options = EXAMPLE
    page.get_by_role("button", name="Add attackers").press("Enter")
    page.keyboard.type("knight")
    for keys in "Tab", "ArrowDown", "Tab", "ArrowDown":  # an elite that has lost a hit point
        page.keyboard.press(keys)
    stack = [*STACK, attacker("knight", "elite", hp=4)]
    assert_shows(page, stack, garrison, options)
    expect(page.locator("[data-show=win]")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_role("button", name="Remove, artillery row 1").press("Enter")
    expect(page.get_by_role("button", name="Add artillery")).to_be_focused()
    assert_shows(page, stack, garrison, {})
    page.get_by_role("button", name="Use this order").press("Enter")
    best = civ3.best_order(stack, garrison).attackers
    texts = assert_shows(page, best, garrison, {})
    assert texts["order"] == "the one above"

    assert "artillery" not in parse_qs(urlparse(page.url).query)
    page.reload()
    assert shown(page) == texts


def test_rows_show_the_hit_points_left_and_can_be_reordered(visit, site):
    units = (
        "attackers=1_regular_archer_0&attackers=2_veteran_knight_3&defenders=1_regular_pikeman_0"
    )
    page = visit(f"{site}/{PAGE}?{units}", width=360)
    wounds = page.get_by_label("Hit points left, attackers").locator(":checked")
    page.get_by_role("button", name="Add attackers").click()
    assert wounds.all_inner_texts() == ["3 of 3 hp", "1 of 4 hp", "4 of 4 hp"]
    page.get_by_label("Experience, attackers row 2").select_option("elite")
    page.get_by_role("button", name="Move up, attackers row 3").press("Enter")
    for _ in range(2):  # the second finds it at the top already
        page.keyboard.press("Enter")
    assert wounds.all_inner_texts() == ["4 of 4 hp", "3 of 3 hp", "1 of 5 hp"]
    stack = [attacker("knight", "veteran"), attacker("archer")]
    assert_shows(page, stack + [attacker("knight", "elite", hp=1)] * 2, [defender("pikeman")], {})


def test_a_double_tap_removes_one_row_and_back_restores_it(visit):
    rows = "".join(f"attackers=1_regular_{unit}_0&" for unit in ("knight", "cavalry", "tank"))
    page = visit(f"civ3-calculator.html?{rows}defenders=1_regular_pikeman_0")
    listed = page.locator("[name=attackers] li")
    page.get_by_role("button", name="Remove, attackers row 1").dblclick()
    expect(listed).to_have_count(2)
    page.go_back()
    expect(listed).to_have_count(3)


def test_shared_links(visit, site):
    city = "attackers=3_veteran_cavalry_0&defenders=1_veteran_infantry_0&site=city&fortified=1"
    page = visit(f"{site}/{PAGE}?{city}")
    assert shown(page)["needed"] == "8 attackers: add 5 × veteran cavalry"
    go(page, f"{city}&artillery=2_artillery&no_promotion=1&confidence=0,5")
    assert [shown(page)[part] for part in ("win", "needed")] == ["74.4%", "the first 2 attackers"]
    go(page, "attackers=1_veteran_archer_0&defenders=1_veteran_horseman_0&river=no")
    assert shown(page)["win"] == "81.5%"
    go(page, "attackers=1_veteran_tank_0&defenders=2_regular_rifleman_0&site=town&fortified=1")
    assert shown(page)["win"] == "60.4%"
    units = "attackers=7_elite_cavalry_1&defenders=2_conscript_musketeer_0&site=city"
    go(page, f"{units}&defenders=1_veteran_rifleman_2&defenders=1_regular_cannon_0")
    garrison = [defender("musketeer", "conscript", site="city")] * 2
    garrison += [defender("rifleman", "veteran", hp=2, site="city"), defender("cannon")]
    assert_shows(page, [attacker("cavalry", "elite", hp=4)] * 7, garrison, {})


def test_bad_input_gets_a_message_beside_its_field(visit, site):
    page = visit(f"{site}/{PAGE}")
    good = "attackers=1_regular_archer_0&defenders=1_regular_spearman_0"
    for query, field, message in [
        ("attackers=two_regular_archer_0", "Number, attackers row 2", "whole number"),
        ("artillery=101_catapult", "Number, artillery row 1", "0 to 100"),
        ("defenders=1_conscript_archer_2", "Hit points left, defenders row 2", "has 2 hit points"),
        ("defenders=1_regular_<img src=x>_0", "Unit, defenders row 2", "'<img src=x>'"),
        ("attackers=1_regular_cavlary_0", "Unit, attackers row 2", "did you mean cavalry"),
        ("defenders=20_regular_archer_0", "Defenders", "1 to 20 defenders in all"),
        ("civil_defense=1", "Civil Defense", "needs a town"),
        ("terrain=moon", "Terrain", "must be one of"),
    ]:
        go(page, f"{good}&{query}")
        assert shown(page) == {}
        expect(page.locator("#rm-headline")).to_contain_text("see the message")
        (wrong,) = page.locator("[aria-invalid=true]").all()
        expect(wrong).to_have_accessible_name(re.compile(f"^{field}"))
        expect(page.locator(f"#{wrong.get_attribute('aria-describedby')}")).to_contain_text(message)
        expect(page.locator("form small:not(:empty)")).to_be_visible()
    assert page.locator("article img").count() == 0
    go(page, f"{good}&confidence=100")
    assert {"win", "order"} <= shown(page).keys()
    assert "needed" not in shown(page)
    assert "99.99" in page.locator("#rm-confidence-error").inner_text()
    go(page, f"{good}&attackers=30_regular_knight_0&attackers=30_regular_warrior_0")
    assert "100,000 orders" in shown(page)["order"]
    assert page.locator("[aria-invalid=true]").count() == 0


def test_the_page_reads_the_same_table_of_cases_as_the_command():
    from web.civ3.fields import Form

    def read(count, chance):
        rows = {"attackers": f"{count}_regular_archer_0", "defenders": "1_regular_archer_0"}
        place = {"terrain": "hills", "site": "open", "confidence": chance}
        return Form(urlencode(rows | place)).question()

    for text, number in (COUNTS | {"1e1": 10, " 12 ": 12}).items():
        question = read(text, "")
        assert (question and len(question.stack)) == (number if 0 < (number or 0) <= 100 else None)
    for text, chance in CHANCES.items():
        question = read(1, text)
        assert (question and question.wanted) == (chance if 0.01 <= (chance or 0) < 1 else None)


def test_a_failed_download_says_so_and_can_be_tried_again(visit, site):
    page = visit(f"{site}/{PAGE}", offline=True)
    page.context.route("**/*.wasm*", lambda route: route.abort())
    page.reload()
    expect(page.locator("#rm-headline")).to_contain_text("could not be downloaded", timeout=SLOW)
    assert_shows(page, STACK, *EXAMPLE)
    page.context.unroute("**/*.wasm*")
    page.get_by_label("Number, attackers row 2").fill("3")
    assert_shows(page, [*STACK, STACK[-1]], *EXAMPLE)
