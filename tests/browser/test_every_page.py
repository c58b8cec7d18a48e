"""What must hold on every page. Loading is the slow part, so each loads once for each device."""

import ast
import random
import re
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from support import PAGES, ROOT

from riskmath import widgets

from .layout import BROKEN_DISPLAYS, OVERFLOWS, resize, unfold
from .pages import PHONE, touch

PAPER = round((210 - 2 * 18) / 25.4 * 96)  # A4 inside its margins
# Last cell first, so that each must fetch what it needs from earlier ones.
RUN_EVERY_CELL = """async (cells) => {
    // What a reader sees of an output: its text, its formulas as LaTeX, and a chart by its readout.
    const seen = (outputs) => [...outputs].map((output) => {
        const copy = output.cloneNode(true);
        const extras = "button, figcaption, .rm-tip, .rm-mark, .rm-passed";
        copy.querySelectorAll(extras).forEach((part) => part.remove());
        copy.querySelectorAll(".math").forEach((math) => math.replaceWith(math.dataset.tex));
        return copy.textContent.replace(/\\s/g, "");
    }).join("");
    const until = async (isSo) => {
        for (const start = Date.now(); !isSo(); await new Promise((go) => setTimeout(go, 10))) {
            if (Date.now() - start > 120000) throw new Error(`never so: ${isSo}`);
        }
    };
    const results = [];
    for (const cell of cells.reverse()) {
        const built = seen(cell.querySelectorAll(".cell_output"));
        cell.querySelector(".rm-edit").click();
        await until(() => cell.querySelector(".rm-tools"));
        const code = LIVE.cells[cell.className.match(/rm-cell-(\\d+)/)[1]].code;
        cell.querySelector(".rm-tools button").click();
        await until(() => cell.ariaBusy === "false");
        const output = cell.querySelector(".rm-live-output");
        const faults = [...output.querySelectorAll(".rm-error, mjx-merror")];
        results.push({
            code,
            built,
            passed: Boolean(output.querySelector(".rm-passed")),
            live: seen([output]),
            faults: faults.map((fault) => fault.textContent),
            drawn: [...output.querySelectorAll(".rm-canvas")].every((chart) =>
                chart.querySelector(".bk-Figure")?.shadowRoot.querySelector(".bk-Canvas")),
        });
    }
    return results;
}"""


@pytest.mark.parametrize("name", [*PAGES, "../search"])
def test_on_a_phone_and_from_a_file(visit, name):
    requests = []
    page = visit(f"{name}.html", requests=requests, **PHONE)
    files = [Path(url2pathname(urlparse(url).path)) for url in {*requests} if url[:5] == "file:"]
    assert 0 < sum(file.stat().st_size for file in files) < 6_000_000
    assert_is_typeset(page)
    unfold(page)
    for chart in page.locator(".rm-explorer:has(.rm-canvas:visible)").all():
        tip = touch(chart, 0.55, 0.45)
        assert re.search(r"\d", tip)
        assert not re.search("undefined|NaN|null", tip)

    assert [part["text"] for part in page.evaluate(OVERFLOWS) if not part["allowed"]] == []
    if name in ("published", "civ3"):  # their tables are shown whole
        assert page.locator("table").count() > 0
        assert page.locator(".rm-scrolls:has(table)").count() == 0
    resize(page, 360)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", PAGES)
def test_on_a_laptop_and_on_paper(visit, site, name):
    page = visit(f"{site}/{name}.html", width=1024)
    unfold(page)
    assert_explorers_follow_the_library(page, name)
    assert_nothing_is_clipped(page, 1024)
    assert_fits_on_paper(page)
    resize(page, 1280)
    assert_nothing_is_clipped(page, 1280)
    assert_every_cell_gives_what_was_built(page)


def assert_nothing_is_clipped(page, width):
    assert page.evaluate(OVERFLOWS) == []
    assert page.evaluate(BROKEN_DISPLAYS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def assert_fits_on_paper(page):
    page.emulate_media(media="print")
    page.set_viewport_size({"width": PAPER, "height": 800})
    assert page.evaluate(OVERFLOWS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PAPER
    page.emulate_media(media="screen")


def assert_is_typeset(page):
    assert page.locator("mjx-merror").count() == 0
    assert page.locator(".math:not(:has(mjx-container))").count() == 0
    assert page.locator("article img:not([alt])").count() == 0
    prose = page.evaluate("""() => {
        const copy = document.body.cloneNode(true);
        const literal = "pre, code, script, style, .math, .sig";
        copy.querySelectorAll(literal).forEach((node) => node.remove());
        return copy.textContent;
    }""")
    assert not re.findall(r".{0,30}(?:\$|:::|\{prf:|\*\*).{0,30}", prose)


def assert_explorers_follow_the_library(page, name):
    def drawing(explorer):
        # Bokeh's promise is never kept if one paint takes the place of another.
        page.evaluate("""Promise.race([
            Promise.all(Bokeh.index.roots.map((view) => view.ready)),
            new Promise((go) => setTimeout(() => requestAnimationFrame(go), 1000)),
        ])""")
        return explorer.locator(".rm-canvas canvas").first.evaluate(
            "(canvas) => canvas.toDataURL()"
        )

    def move(field, control, index):
        (field.fill if isinstance(control, widgets.Slider) else field.select_option)(str(index))

    choose, (source,) = random.Random(1).randrange, (ROOT / "book").glob(f"{name}.*")
    explorers = page.locator(".rm-explorer[data-name]:not([data-name^=__main__])").all()
    assert len(explorers) == source.read_text(encoding="utf-8").count('"figure(')
    for explorer in explorers:
        figure = widgets.figure(explorer.get_attribute("data-name"))
        first, values = drawing(explorer), {}
        fields = explorer.locator("input, select").all()
        for field, (argument, control) in zip(fields, figure.controls.items(), strict=True):
            index = (control.start + choose(1, len(control.values))) % len(control.values)
            move(field, control, index)
            values[argument] = control.values[index]
            assert explorer.locator(".rm-readout").inner_text() == figure.chart(**values).readout
        assert not fields or drawing(explorer) != first
        for field, control in zip(fields, figure.controls.values(), strict=True):
            move(field, control, control.start)


def assert_every_cell_gives_what_was_built(page):
    cells, excused = (
        page.locator(".cell:has([data-cell], [data-figure])"),
        page.locator(".rm-offer:not([data-cell], [data-figure])"),
    )
    assert cells.count() + excused.count() == page.locator(".cell_input").count()
    assert excused.count() <= 3
    assert page.locator(".cell:has(figure):not(:has(.rm-offer))").count() == 0
    for cell in cells.evaluate_all(RUN_EVERY_CELL):
        assert (cell["faults"], cell["live"], cell["drawn"]) == ([], cell["built"], True)
        run = [part for part in ast.parse(cell["code"]).body if type(part) is not ast.FunctionDef]
        checks = [node for part in run for node in ast.walk(part) if type(node) is ast.Assert]
        assert cell["passed"] or not checks
    assert page.locator(".rm-mark:visible").count() == 0
