"""The closed form, as the published page prints it and copies it."""

import shutil
import subprocess
from itertools import product

import pytest
from bs4 import BeautifulSoup
from latex_reader import block_value
from support import HTML, require, require_book

import riskmath as rm


@pytest.fixture(scope="module")
def block():
    require_book()
    page = BeautifulSoup(
        (HTML / "book/closed-form.html").read_text(encoding="utf-8"), "html.parser"
    )
    return page.find(id="equation-eq-closed-form")["data-tex"]


def test_it_has_the_right_values(block):
    for a, d in product(range(3, 10), range(2, 9)):
        assert block_value(block, a, d) == rm.win_probability(a, d, exact=True)
    assert block_value(block.replace("543035", "543053"), 4, 3) != block_value(block, 4, 3)


def test_it_compiles_with_amsmath_alone(block, tmp_path):
    require(shutil.which("xelatex"), "this needs XeLaTeX")
    own = rm.Rules(rolls={(3, 2): {(2, 0): 0.9, (0, 2): 0.1}})
    formulas = [block, *(rm.closed_form.latex(rules=rules) for rules in (rm.CAPITAL, own))]
    body = "".join(f"\\[\n{formula}\n\\]\n" for formula in formulas)
    (tmp_path / "alone.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}\end{{document}}",
        encoding="utf-8",
    )
    run = subprocess.run(["xelatex", "-halt-on-error", "alone"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout
