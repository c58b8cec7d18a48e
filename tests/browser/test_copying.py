"""What reaches the clipboard."""

import re
import time
from fractions import Fraction

import numpy as np

import riskmath as rm

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def copy_by(button):
    """The button writes to the clipboard in its own time."""
    button.page.evaluate("navigator.clipboard.writeText('before')")
    button.click()
    deadline = time.monotonic() + 30
    while (text := clipboard(button.page)) == "before":
        assert time.monotonic() < deadline, "nothing was copied"
    return text


def copy_selection(part):
    part.evaluate("(part) => getSelection().selectAllChildren(part)")
    part.page.keyboard.press("ControlOrMeta+C")
    return clipboard(part.page)


def test_a_selection_gives_its_formulas_as_latex(visit):
    page = visit("battle.html", **CLIPBOARD)
    text = copy_selection(page.locator("#thm-recursion"))
    assert "function on pairs of whole numbers with $P(a,0)=1$ for $a\\ge0$," in text
    formula = r"P(a,d)=\sum_{j=0}^{\ell}p^{(r,s)}_j\,P(a-\ell+j,\;d-j)."
    assert text.endswith(f"\\[\n{formula}\n\\]")
    assert "cite" not in text
    assert copy_selection(page.locator("#thm-recursion span.math mjx-c").nth(2)) == "$P(a,0)=1$"
    button = page.locator("#equation-eq-recursion").get_by_role("button")
    assert copy_by(button) == f"\\[\n{formula}\n\\]"
    assert page.locator("div.math:not(:has(button))").count() == 0


def test_a_matrix_copies_as_latex_and_is_right(visit):
    page = visit("markov.html", **CLIPBOARD)
    body = re.search(
        r"(?s)N = [^\n]*\n(.*)\n\\end", copy_by(page.locator(".rm-matrix button").first)
    )[1]
    rows = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", body).split(r"\\")
    N = np.array([list(map(Fraction, row.split("&"))) for row in rows])
    assert (np.identity(len(N)) == N - rm.markov.chain(3, 2).Q @ N).all()
    assert r"\begin{pmatrix}" in copy_selection(page.locator(".rm-matrix table").first)


def test_cite_gives_the_permalink_the_citation_and_the_bibtex(visit):
    page, copied = visit("closed-form.html", width=390, **CLIPBOARD), {}
    theorem = page.locator("#thm-closed-form")
    number = theorem.locator(".caption-number").inner_text().split()[1]
    theorem.get_by_role("link", name="Cite").click()
    for form in "Permalink", "LaTeX", "BibTeX":
        copied[form] = copy_by(page.locator("#rm-cite").get_by_role("button", name=f"the {form}"))
    assert re.fullmatch(r"\w+://.*/book/closed-form.html#thm-closed-form", copied["Permalink"])
    assert copied["LaTeX"] == rf"\cite[Theorem~{number}]{{riskmath}}"
    assert copied["BibTeX"].startswith("@misc{riskmath,")
    assert rm.__version__ in copied["BibTeX"]
    page.keyboard.press("Escape")
    assert page.locator("#rm-cite").is_hidden()
