"""What the search lists first, and where its links land."""

import json
import re

import pytest
from playwright.sync_api import expect
from support import HTML


def search(visit, query, **options):
    page = visit(f"{HTML.as_uri()}/search.html", **options)
    page.locator("#rm-results[data-ready]").wait_for(state="attached")
    return again(page, query)


def again(page, query):
    page.evaluate("document.querySelector('#rm-results').replaceChildren()")
    page.locator("article input[name=q]").fill(query)
    page.locator("#rm-results a").first.wait_for()
    return page


def links(page):
    return [link.get_attribute("href") for link in page.locator("#rm-results a").all()]


def test_it_finds_numbers_and_shows_no_tex(visit):
    page = search(visit, "dice")
    for query, found in [
        ("0.1", "blitz"),
        ("0.8", "blitz"),
        ("Gegenbauer", "closed-form"),
        ("nilpot", "markov"),
        ("bibtex", "cite"),
        ("permalink", "cite"),
    ]:
        assert any(f"/{found}.html#" in link for link in links(again(page, query))[:3])
        results = page.locator("#rm-results")
        assert query.lower() in results.locator("mark").first.text_content().lower()
        expect(results).not_to_contain_text("\\", use_inner_text=True)


def test_a_name_lists_its_owner_first(visit):
    page = search(visit, "dice")
    for query, first in {
        "win_probability": "api.html#riskmath.win_probability/",
        "rm.sample_battles": "api.html#riskmath.sample_battles/",
        "riskmath.battle()": "api.html#riskmath.battle/",
        "rm.Battle": "api.html#riskmath.Battle/",
        "best_defence": "api.html#riskmath.strategy.best_defence/",
        "rm.civ3.assault": "api.html#riskmath.civ3.assault/",
        "Balanced Blitz": "blitz.html#what-0-1-and-0-8-do/",
        "markov chain": "markov.html#the-markov-chain/",
        "Monte Carlo": "monte-carlo.html#monte-carlo/",
        "turn planner": "turn.html#",
        "markov chains": "markov.html#the-markov-chain/",
        "fundamental matrix": "markov.html#the-transition-matrix/",
        "fundamental matrices": "markov.html#the-transition-matrix/",
        "back_substitute": "markov.html#the-recursion-is-back-substitution/",
        "any rules": "roll.html#other-rules/",
    }.items():
        assert links(again(page, query))[0].startswith(f"book/{first}")


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("anagrams", "anagrams"),
        ("Chebyshev", "Chebyshev"),  # in a starred section
        ("two bombers best fighters", "Two"),  # in a solution
        ("Madagascar", "Madagascar"),  # in a cell
        ("halo", "Halo"),  # in a table
        ("is_cleared_by", "is"),  # in a folded check, in a starred section
        ("anagram", "anagrams"),
        ("Chebyshev inequalities", "Chebyshev"),
    ],
)
def test_a_hit_lands_on_its_words(visit, query, word):
    page = search(visit, query, width=390)
    page.locator("#rm-results a").first.click()
    page.wait_for_function("!document.querySelector('.rm-explorer:not([data-ready])')")
    page.wait_for_function("window.MathJax?.startup?.promise.then(() => true)")
    mark = page.locator("mark.rm-found").first
    expect(mark).to_have_text(word)
    expect(mark).to_be_in_viewport(ratio=1)


def test_every_page_counts_its_passages_as_the_index_does(visit):
    script = (HTML / "_static" / "passages.js").read_text(encoding="utf-8")
    passages = json.loads(script.removeprefix("const PASSAGES = ").removesuffix(";"))
    last_on_each_page = {passage["address"].partition("#")[0]: passage for passage in passages}
    page = visit("cite.html", offline=True)
    page.route("**/mathjax/**", lambda route: route.fulfill(body=""))  # slow, and idle here
    for address, passage in last_on_each_page.items():
        text = re.sub(
            r"\\\(.*?\\\)", "", passage.get("text") or passage.get("code") or passage["heading"]
        )
        word = re.search(r"\b[a-z]+\b", text.lower())[0]
        page.goto(f"{HTML.as_uri()}/{address}#/{passage['number']}/{word}")
        assert page.locator("mark.rm-found").first.text_content().lower() == word, address
