import re

import nbformat
import pytest
from support import PAGES, ROOT

from riskmath import widgets

NOTEBOOKS = sorted((ROOT / "book").glob("*.ipynb"))


def cells(path):
    return nbformat.read(path, 4).cells


def test_every_page_is_in_the_contents():
    pages = [*NOTEBOOKS, *(ROOT / "book").glob("*.md")]
    assert sorted(PAGES) == sorted(page.stem for page in pages)


def test_every_figure_is_in_the_book():
    code = "".join(cell.source for path in NOTEBOOKS for cell in cells(path))
    assert set(re.findall(r'figure\("(.+?)"\)', code)) == set(widgets.figure_names())


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_hold_no_outputs(path):
    assert not any(cell.get("outputs") for cell in cells(path))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_statement_is_labelled_proved_and_checked(path):
    text = "\n".join(cell.source for cell in cells(path))
    for section in re.split(r"\n## ", text):
        statements = list(
            re.finditer(r"\{prf:(theorem|lemma|proposition|corollary)\}.*\n(.*)", section)
        )
        assert all(statement[2].startswith(":label: thm-") for statement in statements)
        assert section.count("{prf:proof}") == len(statements)
        assert not statements or "assert" in section[statements[-1].end() :], statements[-1][0]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_starred_sections_follow_the_exercises_and_say_what_they_hold(path):
    text = "\n\n".join(cell.source for cell in cells(path))
    first_reading, _, rest = text.partition("\n## Exercises\n")
    assert "\n## \\*" not in first_reading
    for section in rest.split("\n## ")[1:]:
        heading, summary, *_ = section.split("\n\n")
        assert heading.startswith("\\* ")
        assert re.fullmatch(r"[^.\n]{20,160}\.", summary), heading


# These hold whatever the dice, or describe the dice themselves.
WITHOUT_RULES = "thm-polynomial thm-one-singular-point thm-tame-sums thm-wilson thm-most-dice-equal"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_statement_says_which_rules_it_covers(path):
    text = "\n".join(cell.source for cell in cells(path))
    for label, statement in re.findall(r"(?s):label: ((?:thm|obs)-\S+)(.*?)\n:::", text):
        assert not re.search(r"(?i)(?<!\[)\b(any|modified)\s+rules", statement), label
        is_stated = re.search(r"classic|(rules|table)\]\(|five modes", statement)
        assert is_stated or label in WITHOUT_RULES or path.stem in ("blitz", "civ3"), label


def test_the_chapters_stay_short():
    prose = (cell for path in NOTEBOOKS for cell in cells(path) if cell.cell_type == "markdown")
    assert sum(len(cell.source.split()) for cell in prose) < 42_000
