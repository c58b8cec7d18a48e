"""Starred sections are folded, and every way of reaching into one opens it."""

import re

import pytest
from playwright.sync_api import expect
from support import HTML


def assert_has_landed(page, anchor):
    page.wait_for_function("window.MathJax?.startup?.promise.then(() => true) ?? true")
    target = page.locator(f"[id='{anchor}']")
    expect(target).to_be_in_viewport()
    assert 0 <= target.bounding_box()["y"] < 250


def test_a_first_reading_ends_at_the_exercises(visit):
    page = visit("closed-form.html")
    section = page.locator("section:has(> .rm-fold)").first
    assert page.locator("#exercises ~ section").count() == page.locator(".rm-fold").count() == 6
    assert "Gegenbauer polynomial" in section.inner_text()
    expect(page.locator("#thm-gegenbauer")).to_be_hidden()
    section.locator(".rm-fold > summary").press("Enter")
    expect(page.locator("#thm-gegenbauer")).to_be_visible()


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize(
    "address", ["closed-form.html#thm-linear-cost", "large.html#equation-eq-cauchy"]
)
def test_a_citation_opens_its_fold(visit, address, width):
    assert_has_landed(visit(address, width=width), address.partition("#")[2])


def test_a_link_in_the_chapter_opens_its_fold_and_back_returns(visit):
    page = visit("decisions.html")
    link = page.locator("article a[href='#thm-classic-costs']").first
    link.click()
    assert_has_landed(page, "thm-classic-costs")
    page.go_back()
    expect(link).to_be_in_viewport()


def test_a_search_hit_opens_its_fold_and_back_keeps_the_query(visit):
    page = visit(f"{HTML.as_uri()}/search.html?q=dice")
    field = page.locator("article input[name=q]")
    field.clear()
    field.press_sequentially("Edgeworth")
    expect(page.locator("#rm-found")).to_have_text("Found in 1 place.")
    page.locator("#rm-results a").click()
    expect(page.get_by_text("Edgeworth")).to_be_visible()
    page.go_back()
    expect(field).to_have_value("Edgeworth")


def test_a_search_hit_in_the_reference_names_its_function(visit):
    page = visit(f"{HTML.as_uri()}/search.html?q=reinforcements")
    page.locator("#rm-results a", has_text=re.compile(r"strategy\.turn$")).first.click()
    expect(page.locator("dl:has(> [id='riskmath.strategy.turn']) mark").first).to_be_in_viewport()


def test_an_observation_that_was_proved_keeps_its_link(visit):
    page = visit("editions.html#obs-pieces-most-dice")
    expect(page.locator("#thm-pieces-most-dice")).to_be_in_viewport()
