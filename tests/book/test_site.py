"""The built site as files: its links, its numbers and its downloads."""

import gzip
import json
import os
import re
import subprocess
import sys
from base64 import b64decode
from functools import cache
from urllib.parse import unquote, urlparse

import nbformat
import pytest
from bs4 import BeautifulSoup
from support import CHAPTERS, HTML, PAGES, ROOT, assert_recorded, require_book

import riskmath as rm


@pytest.fixture(autouse=True)
def _built():
    require_book()


@cache
def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def chapter(name):
    return soup(HTML / "book" / f"{name}.html")


@pytest.mark.parametrize("name", [*PAGES, "../index", "../search", "../offline"])
def test_every_internal_link_and_anchor_resolves(name):
    page = (HTML / "book" / f"{name}.html").resolve()
    links = [urlparse(tag.get("href") or tag["src"]) for tag in soup(page).select("[href], [src]")]
    assert links
    for link in (link for link in links if not link.scheme):
        target = (page.parent / unquote(link.path)).resolve() if link.path else page
        assert target.is_file(), link.geturl()
        assert not link.fragment or soup(target).find(id=link.fragment), link.geturl()


def anchors():
    for page in (HTML / "book").glob("*.html"):
        text = page.read_text(encoding="utf-8")
        yield page.name
        for anchor in re.findall(r' id="((?:thm|obs|equation)-[^"]+)"', text):
            former = f'<span id="{anchor}"></span>' in text
            assert former or f'class="headerlink" href="#{anchor}"' in text, f"{anchor}: no link"
            yield f"{page.name}#{anchor}"
        if page.stem.endswith("calculator"):
            form = text[text.index("rm-explorer rm-form") :].partition("</form>")[0]
            yield from (f"{page.name}?{name}" for name in re.findall(r' name="(\w+)"', form))
            former = " ".join(re.findall(r'data-former-names="([^"]+)"', form)).split()
            yield from (f"{page.name}?{name}" for name in former)
    reader = (ROOT / "web" / "turn" / "fields.py").read_text(encoding="utf-8")
    fields = re.findall(r"\w+", re.search(r"\nFIELDS = (.*)", reader)[1])
    yield from (f"turn.html?{name}" for name in fields)


def test_published_links_keep_working():
    assert_recorded("anchors.txt", anchors(), fixed=True)


def test_the_index_links_to_every_result_and_prints_its_address():
    results = {
        (control["data-cite"], f"{name}.html{control['href']}")
        for name in CHAPTERS
        for control in chapter(name).select("[data-cite]")
    }
    entries = [entry.select("a") for entry in chapter("results").select(".rm-index li")]
    assert len(results) > 30
    assert {(name.text, name["href"]) for name, _ in entries} == results
    assert all(address.text == address["href"] == name["href"] for name, address in entries)


@pytest.mark.parametrize("name", CHAPTERS)
def test_results_share_a_counter_and_figures_have_captions(name):
    page = chapter(name)
    counted = page.select(".admonition-title .caption-number, .eqno")
    counts = [int(re.search(r"\.(\d+)", number.text)[1]) for number in counted]
    assert counts == list(range(1, len(counts) + 1))
    results = page.select("[id^=thm-].proof, [id^=obs-].proof, .rm-formula-title")
    assert len(page.select("[data-cite]")) == len(results)
    for explorer in page.select(".rm-explorer"):
        assert re.match(r"\s*Figure [\d.]+ +\S", explorer.find_parent("figure").figcaption.text)


def test_the_contents_set_the_three_questions_apart_and_keep_one_count():
    groups = chapter("index").select(".bd-sidebar-primary .caption + ul")
    numbers = [re.findall(r"(\d+)\. ", group.text) for group in groups]
    assert [" ".join(each) for each in numbers if each] == ["1 2 3 4 5 6", "7 8 9 10 11 12"]


def test_the_closed_form_has_its_own_citation():
    control = chapter("closed-form").select_one(".rm-formula-title [data-cite]")
    assert (control["data-cite"], control["href"]) == ("Equation (3.1)", "#equation-eq-closed-form")


@pytest.mark.parametrize("name", CHAPTERS)
def test_no_sentence_begins_with_a_bare_number(name):
    """A link to an equation loses its words, so they cannot be a sentence's subject."""
    for paragraph in chapter(name).select("article p"):
        assert not re.findall(r"(?:^|\.\s+)\(\d+\.\d+\) .{20}", paragraph.text)


def prose(path):
    cells = nbformat.read(path, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_download_has_outputs_plain_text_and_the_sites_numbers(name):
    page = chapter(name)
    path = HTML / "book" / page.select_one(".dropdown-item[href$='.ipynb']")["href"]
    notebook, text = nbformat.read(path, 4), prose(path)
    nbformat.validate(notebook)
    assert "%pip install" in notebook.cells[0].source
    assert not re.findall(r":::|\{(?:eq|prf:\w+|numref|cite)\}|\$\$ \(|\{\{\w+\}\}|\.bib", text)
    outputs = [output.get("data", {}) for c in notebook.cells for output in c.get("outputs", [])]
    assert outputs
    assert sum("image/png" in data for data in outputs) == len(page.select(".rm-explorer"))
    assert not any("text/html" in data for data in outputs)
    for number in page.select(".caption-number"):
        assert f"**{number.text.strip()}" in text
    for number in page.select(".eqno"):
        assert rf"\tag{{{number.text.strip('()')}}}" in text


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_notebooks_links_work_where_it_stands(name):
    alone, in_lab = HTML / "_sources" / "book", HTML.parent / "notebooks"
    for folder in alone, in_lab:
        path = folder / f"{name}.ipynb"
        for link in map(urlparse, re.findall(r"\]\(([^)\s]+)\)", prose(path))):
            if link.scheme:
                continue
            assert folder == in_lab or not link.path, "a download has no neighbours"
            text = prose(folder / link.path if link.path else path)
            headings = [h.lower().replace(" ", "-") for h in re.findall(r"(?m)^#+ (.*)", text)]
            assert link.fragment.lower() in ["", *headings, *re.findall(r'id="(.+?)"', text)]


def build_two_pages(folder, **settings):
    """A small book with the real configuration. Its links to other chapters only warn."""
    (folder / "toc.yml").write_text(
        "format: jb-book\nroot: book/cite\noptions: {numbered: true}\n"
        "chapters: [{file: book/roll}, {file: book/bibliography}]",
        encoding="utf-8",
    )
    environment = {key: value for key, value in os.environ.items() if "RISKMATH" not in key}
    command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()", "build"]
    options = [ROOT, "--toc", folder / "toc.yml", "--path-output", folder]
    subprocess.run([*command, *options], env=environment | settings, cwd=ROOT, check=True)
    site = folder / "_build" / "html"
    notebook = nbformat.read(site / "_sources" / "book" / "roll.ipynb", 4)
    return soup(site / "book" / "roll.html"), soup(site / "book" / "cite.html").text, notebook


def test_the_settings_feed_the_citation_the_install_cell_and_the_buttons(tmp_path):
    site, repository = "https://example.org/dice", "https://example.org/git/dice"
    page, cite, notebook = build_two_pages(
        tmp_path, RISKMATH_SITE=f"{site}/", RISKMATH_REPOSITORY=repository
    )
    wheel = f"riskmath-{rm.__version__}-py3-none-any.whl"
    assert f"url    = {{{site}}}" in cite
    assert notebook.cells[0].source.endswith(f"%pip install --quiet {site}/{wheel}")
    assert (tmp_path / "_build" / "html" / wheel).exists()
    assert f"[Figure 1.1]({site}/book/roll.html#fig-one-die-each)" in str(notebook.cells)
    assert page.select_one(".btn-repository")["href"] == repository
    control = page.select_one("[data-cite]")
    assert control["data-permalink"] == f"{site}/book/roll.html{control['href']}"
    assert page.select_one("[property='og:image']")["content"] == f"{site}/_static/card.png"


def test_without_settings_no_address_is_invented(tmp_path):
    page, cite, notebook = build_two_pages(tmp_path)
    assert "@misc{riskmath" in cite
    assert "url " not in cite
    assert "http" not in notebook.cells[0].source + str(page.select("meta, .bd-header-article"))
    for part, attribute in ("[property='og:image']", "content"), ("link[rel=icon]", "href"):
        assert (tmp_path / "_build" / "html" / "book" / page.select_one(part)[attribute]).exists()


@pytest.mark.parametrize("name", CHAPTERS)
def test_no_position_of_a_slider_rounds_to_a_certainty_or_says_nan(name):
    for figure in chapter(name).select("[data-frames]"):
        frames = json.loads(gzip.decompress(b64decode(figure["data-frames"])))["frames"]
        readouts = " ".join(frame["readout"] for frame in frames)
        assert re.findall(r"\b(?:nan|inf)\b|(?<![\d<])(?:100|0)\.0+%", readouts) == []
