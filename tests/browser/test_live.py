"""Cells that are edited and run in the page. Python is slow to load, so a test does much."""

import json
import re
import string

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect
from support import HTML

import riskmath as rm
from riskmath import civ3, strategy

from .cells import code_of, edit, finished, holding, marked, press, retype, run, runnable, write
from .layout import unfold
from .pages import SLOW


def saved(page):
    return {k: v for k, v in page.evaluate("({...localStorage})").items() if "riskmath " in k}


def test_typing_errors_text_and_sliders(visit, site):
    page = visit(f"{site}/published.html", width=390)  # a short page takes keys fastest
    cell = edit(runnable(page).nth(1))
    assert cell.locator(".cm-content [class^=tok-]").count() > 0

    keys = f"{string.digits}{string.ascii_letters}{string.punctuation} é×"
    write(cell, keys)
    assert code_of(cell) == keys
    write(cell, "rm.battle(7, int(12/4))")
    page.keyboard.press("Shift+Enter")
    table = cell.locator(".rm-live-output table")
    expect(table).to_contain_text(f"{rm.win_probability(7, 3):.2%}", timeout=SLOW)
    assert cell.locator(".rm-built-output").is_hidden()

    error = run(cell, "def f(a):\n    return rm.battle(a, 1)\nf(-1)").inner_text().splitlines()
    assert error[:2] == ["line 3: f(-1)", "line 2: return rm.battle(a, 1)"]
    assert [line[:30] for line in error[2:]] == ["ValueError: attackers must be "]
    assert run(cell, "x = (").inner_text().startswith("line 1: x = (\nSyntaxError")
    assert "download the chapter" in run(cell, "import scipy").inner_text()
    assert "NameError" in run(cell, "nothing").inner_text()
    assert "cannot ask for input" in run(cell, "input()").inner_text()
    check = "for a in 1, 2, 3: assert a < "
    assert run(cell, f"{check}4").inner_text() == "The check passed: all 3 assertions held."
    assert run(cell, f"{check}2").inner_text().endswith("a < 2\nThe check failed.\n  a = 2")

    text = "<img src=x> $a$ **b**"
    assert run(cell, f"print({text!r})").inner_text() == text
    assert "<img" in run(cell, f"rm.plot.Table([{text!r}], [[1]])").inner_text()
    assert page.locator("article img").count() == 0
    assert len(run(cell, "for i in range(10**5): print(i)").inner_text()) < 60_000

    output = run(
        cell,
        "from riskmath.widgets import Explorer, Slider\n"
        "Explorer(lambda a: rm.plot.endings(rm.battle(a, 900)), a=Slider('a', range(-1, 999), 5))",
    )
    output.get_by_role("slider").press("Home")
    expect(output.locator(".rm-readout")).to_contain_text("ValueError: attackers", timeout=SLOW)
    assert output.locator(".rm-canvas canvas").first.is_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    output.get_by_role("slider").fill("801")
    readout = rm.plot.endings(rm.battle(800, 900)).readout
    expect(output.locator(".rm-readout")).to_have_text(readout, timeout=SLOW)
    assert output.locator(".rm-canvas canvas").first.is_visible()


def test_waiting_stopping_and_deep_recursion(visit, site):
    page = visit(f"{site}/decisions.html", offline=True)  # the browser logs the crash
    first, second = edit(holding(page, "def W(")), edit(holding(page, "def P("))
    retype(first, "= 10, 10", "= 300, 3")
    best = strategy.roll_or_blitz(300, 3).win_probability
    assert run(first).inner_text() == rm.plot.percent(best, 2)
    retype(first, "= 300, 3", "= 3000, 3")
    assert "the recursion went too deep" in run(first).inner_text()

    chart = "rm.plot.endings(rm.battle(a, 3))"
    sliders = run(first, f"rm.widgets.Explorer(lambda a: {chart}, a=Slider('a', [1, 2]))")
    write(second, "while True: pass")
    press(second, "Run")
    press(first, "Run")
    expect(second.locator(".rm-tools")).to_contain_text("Running…")
    expect(first.locator(".rm-tools")).to_contain_text("Waiting for another cell…")
    press(second, "Stop")
    second.get_by_text("Stopped.").wait_for()
    sliders.get_by_role("slider").press("End")
    expect(sliders.locator(".rm-readout")).to_contain_text("2 attackers", timeout=SLOW)

    # This fills the browser's stack before Python's, which ends Python.
    assert run(second, "6 * 7").inner_text() == "42"
    endless = "import sys; sys.setrecursionlimit(10**6)\nf = lambda n: sum(map(f, [n]))\nf(0)"
    assert run(second, endless).inner_text().startswith("The recursion went deeper than")
    assert second.locator(".rm-built-output").is_hidden()


def test_what_an_edit_outdates_is_marked_until_it_is_updated_or_reset(visit, site):
    page = visit(f"{site}/board.html")
    first, second = holding(page, "def E("), holding(page, "best_defence(attack, N")
    later = "def C(", "def front("
    dependants = [first, second, *(holding(page, text) for text in later)]
    numbers = [int(re.search(r"cell-(\d+)", c.get_attribute("class"))[1]) for c in dependants]
    built, original = second.inner_text(), first.locator(".cell_input pre").text_content().strip()
    run(edit(first))
    assert marked(page) == []

    retype(first, "= 10, 10, 3", "= 7, 9, 3")
    mine = code_of(first)
    every_later = marked(page)  # nobody knows yet what the edit does
    assert set(numbers) < set(every_later)
    press(second, "Update")
    chance = strategy.best_defence(7, 9, 3).win_probability
    assert f"{chance:.2%}" in finished(second).inner_text()
    assert f"{chance:.1%}" in finished(first).inner_text()
    assert set(numbers[2:]) <= set(marked(page)) < set(every_later[2:])
    assert not holding(page, "def U(").locator(".rm-mark").is_visible()
    press(dependants[2], "Update all")
    expect(page.locator(".rm-mark:visible")).to_have_count(0, timeout=SLOW)
    finished(dependants[-1]).get_by_role("slider").press("End")
    run(first)  # a reader's code may be random
    assert set(numbers[1:]) <= set(marked(page))

    press(first, "Reset")
    expect(first.get_by_role("button", name="Edit and run")).to_be_focused()
    assert first.locator(".cell_input pre").inner_text().strip() == original
    assert (marked(page), saved(page), second.inner_text()) == ([], {}, built)
    press(edit(first), "Undo reset")
    assert code_of(first) == mine
    assert set(numbers) <= set(marked(page))

    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.reload()
    first.get_by_role("textbox").wait_for()
    assert (code_of(first), marked(page)) == (mine, every_later)
    assert not [url for url in fetched if re.search("pyodide|worker|whl", url)]
    press(first, "Reset")
    assert (marked(page), saved(page)) == ([], {})


def test_figures_and_the_edits_of_an_earlier_release(visit, site):
    page = visit(f"{site}/battle.html")
    step = runnable(page).nth(1).locator(".cell_input pre").text_content().strip()
    markup = "<img src=x> é\n\n\t'</script>"
    edits = {
        step: "own = 5\nprint('not shown')",
        f"{step}\n# as it once was": "def f():\n    return 1/4\n\nf()",
        "# gone": f'print(own + 1)\n"""{markup}"""',
    }
    # The keys of release 1.1.0, to the letter.
    keys = {f"riskmath /html/book/battle.html {text}": code for text, code in edits.items()}
    keys["riskmath /html/book/roll.html # gone"] = "another page's"
    page.evaluate("(keys) => Object.assign(localStorage, keys) && null", keys)
    page.reload()
    cell, notices = runnable(page).nth(1), page.locator(".rm-leftover")
    cell.get_by_role("textbox").wait_for()
    assert code_of(cell) == edits[step]
    shown = [part.text_content() for part in notices.locator(".cell pre:visible").all()]
    assert shown == [edits["# gone"], edits[f"{step}\n# as it once was"]]
    assert page.locator("article img").count() == 0
    gone, rewritten = (edit(box) for box in notices.locator(".cell").all())
    assert run(gone).inner_text().startswith("6\n")
    assert run(rewritten).inner_text() == "0.25"
    assert "NameError" in run(rewritten, "own").inner_text()  # it stands where its cell did
    before = saved(page)
    press(notices.first, "Discard")
    assert gone.is_hidden()
    assert set(before) - set(saved(page)) == {"riskmath /html/book/battle.html # gone"}
    press(notices.first, "Undo discard")
    assert saved(page) == before
    write(cell, "own = 1 / 0")
    assert "line 1 of an earlier cell: own = 1 / 0" in run(gone).inner_text()
    press(cell, "Reset")

    figure = edit(holding(page, "def table("))
    assert figure.locator("figure").count() == 1
    retype(figure, "rm.win_table(size, size", "rm.win_table(size, 7")
    page.keyboard.press("Control+End")
    page.keyboard.press("Shift+Home")
    page.keyboard.type("A = 77; table")
    assert len(marked(page)) == 1
    readout = rm.plot.win_table(rm.win_table(30, 7)).readout
    assert readout != figure.locator(".rm-readout").inner_text()
    press(figure, "Update")
    assert finished(figure).locator(".rm-readout").inner_text() == readout
    unfold(page)
    assert run(edit(runnable(page).last), "A").inner_text() == "3"


@pytest.mark.parametrize("lost", ["notebook.js", "pyodide.asm.wasm", "numpy.zip"])
def test_nothing_loads_before_the_click_and_a_failed_download_is_retried(visit, site, lost):
    page = visit(f"{site}/index.html", offline=True)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    assert not [url for url in loaded if "/live/" in url]
    cell = page.locator(".cell:has(figure)")
    page.context.route(f"**/{lost}*", lambda route: route.abort(), times=1)
    press(cell, "Edit this figure")
    cell.get_by_text("could not be downloaded").wait_for(timeout=SLOW)
    if lost == "notebook.js":
        edit(cell).get_by_text(re.compile(r"Loading Python: [\d.]+ of [\d.]+ MB")).wait_for()
    if lost == "pyodide.asm.wasm":  # then a page in its place, and then the wrong type
        page.context.route(f"**/{lost}*", lambda route: route.fulfill(body="<html>"), times=1)
        press(cell, "Run")
        cell.get_by_text("could not be started").wait_for(timeout=SLOW)
        wrong = {"path": HTML / "_static/live" / lost, "content_type": "text/plain"}
        page.context.route(f"**/{lost}*", lambda route: route.fulfill(**wrong))
    assert run(cell, "6 * 7").inner_text() == "42"


def test_from_a_file_the_button_explains(visit):
    cell = visit("index.html").locator(".cell:has(figure)")
    press(cell, "Edit this figure")
    assert "make serve" in cell.get_by_role("status").inner_text()


def test_the_download_carries_the_edits(visit, site):
    page = visit(f"{site}/battle.html")
    write(edit(holding(page, "def P(")), "print(6 * 7)")
    figure = page.locator(".cell:has(#fig-table)")
    edit(figure).get_by_role("textbox").press("Control+End")
    page.keyboard.type(" # mine")
    page.evaluate("localStorage.setItem('riskmath /html/book/battle.html # gone', 'own = 5')")
    page.reload()
    page.locator(".dropdown-download-buttons > button").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="This chapter, with your 3 edits").click()

    assert download.value.suggested_filename == "battle.ipynb"
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    assert "carries your 3 edits" in notebook.cells[0].source
    book = nbformat.read(HTML / "_sources/book/battle.ipynb", 4).cells
    mine, theirs = ([c for c in cells if c.cell_type == "code"] for cells in (notebook.cells, book))
    (place,) = (i for i, cell in enumerate(theirs) if cell.source != mine[i].source)
    assert ("def P(" in theirs[place].source, mine[place].source) == (
        True,
        "# Your edit\nprint(6 * 7)",
    )
    assert not any(cell.outputs for cell in mine[place:])
    assert [cell.source[-7:] for cell in mine[len(theirs) :]] == [" # mine", "own = 5"]


def test_a_rule_of_ones_own_reaches_the_table_the_formula_the_matrix_and_the_chart(visit, site):
    page = visit(f"{site}/editions.html")
    rule, formula, matrix, chart = (
        holding(page, text) for text in ("def house_rule", "latex(rules=own", '"Q"', "def own_rule")
    )
    edit(rule)
    retype(rule, "return costly_ties", "return free_ties")
    assert "127/2592" in run(rule).inner_text()  # two ties
    press(formula, "Update all")
    expect(page.locator(".rm-mark:visible")).to_have_count(0, timeout=SLOW)
    assert r"\frac{127}{2592}" in finished(formula).locator("[data-tex]").get_attribute("data-tex")
    assert "127" in finished(matrix).inner_html()
    readout = "Equal armies win 88.8%. Break-even ratio: 0.469."
    expect(chart.locator(".rm-live-output .rm-readout")).to_have_text(readout)
    finished(chart).get_by_role("slider").press("End")
    expect(chart.locator(".rm-live-output .rm-readout")).not_to_have_text(readout, timeout=SLOW)

    retype(rule, "free_ties(attack, defence)", "attack[1] < defence[0], 1")
    error = run(rule).inner_text()
    assert "line 3: return attack[1]" in error
    assert "house_rule(attack=(6,), defence=(6,)) failed" in error


# Large numbers, since the page's numpy has integers of only 32 bits.
CALLS = """[
    rm.win_probability([9_000_000, 70_000, 600], [10_000_000, 81_000, 700]).tolist(),
    rm.battle(853_414, 1_000_000).win_probability,
    rm.attackers_needed(3_000_000, 0.9),
    rm.campaign(900, [300, 400, 200], balance=rm.BALANCED_BLITZ).win_probability,
    [x.tolist() for x in rm.sample_battles([3_000_000, 50], [4_000_000, 60], rng=1)],
    float(rm.roll(5, 5, rules=rm.Rules(attacker_modifier=rm.Modifier(reroll_ones=2)))[0, 5]),
    strategy.pincer([30, 25, 20], 60).win_probability,
    strategy.best_defence(30, 30, 5, balance=rm.BALANCED_BLITZ).win_probability,
    *(
        strategy.turn(stacks, dict.fromkeys(rm.CONTINENTS[name], 1), quick=True).win_probability
        for stacks, name in [({"Brazil": 8}, "Africa"), ({"Ukraine": 20, "Alaska": 9}, "Asia")]
    ),
    civ3.assault([civ3.attacker("tank")] * 9, [civ3.defender("infantry")] * 6).expected_losses[-1],
]"""


def test_python_in_the_page_gives_what_python_gives(visit, site):
    cell = edit(runnable(visit(f"{site}/published.html")).last)
    code = f"import riskmath as rm\nfrom riskmath import civ3, strategy\nprint({CALLS})"
    cell.get_by_role("textbox").press("Control+a")
    cell.page.keyboard.insert_text(code)
    in_the_page = json.loads(run(cell).inner_text())
    here = eval(CALLS, {"rm": rm, "civ3": civ3, "strategy": strategy})
    for found, expected in zip(in_the_page, here, strict=True):
        assert np.array(found) == pytest.approx(np.array(expected), rel=1e-9)


def test_a_change_in_place_reaches_later_cells_and_stop_parts_no_numbers(visit, site):
    page = visit(f"{site}/markov.html")
    agrees, solves = holding(page, "rules=rules).win_prob"), holding(page, "def back_substitute")
    write(edit(agrees), "for row in Q: row *= 0.5")
    expect(solves).to_contain_text("May be out of date")
    press(solves, "Update")
    assert finished(solves).inner_text().startswith("(3, 2) 0.491310")

    shown = run(agrees, "from math import *\nfrom random import random\nx = random()\nx")
    before = shown.inner_text()
    assert run(edit(solves), "x * pow(sqrt(4), 0)").inner_text() == shown.inner_text()
    write(solves, "while True: pass")
    press(solves, "Run")
    press(solves, "Stop")
    assert run(solves, "x").inner_text() == shown.inner_text() != before


def test_two_tabs_share_an_edit(visit, site):
    first = visit(f"{site}/published.html")
    second = first.context.new_page()
    second.goto(first.url)
    here, there = edit(runnable(first).nth(1)), edit(runnable(second).nth(1))
    write(here, "kept = 1")
    expect(there.get_by_role("textbox")).to_have_text("kept = 1")
    there.get_by_role("textbox").press("Control+End")
    second.keyboard.type("23")
    expect(here.get_by_role("textbox")).to_have_text("kept = 123")
    assert [*saved(first).values()] == ["kept = 123"]

    write(edit(runnable(first).last), "other = 2")  # whose editor the second has not opened
    expect(runnable(second).last.get_by_role("textbox")).to_have_text("other = 2")
    press(there, "Reset")
    expect(here.get_by_role("textbox")).not_to_contain_text("kept")
    here.get_by_role("textbox").press("Control+z")
    assert sorted(saved(first).values()) == ["kept = 123", "other = 2"]
