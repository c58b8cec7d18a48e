"""Luck in the Risk calculator, and bringing an answer into view."""

import re
from collections import Counter

import plain
import pytest
from playwright.sync_api import expect

from .pages import PHONE, go, shown


def standing(attackers, path, fallen, game=plain.CLASSIC):
    """The chance of each (lost, killed) once that many have fallen, or the attack has ended."""
    found = Counter()

    def walk(a, path, lost, killed, chance):
        if lost + killed >= fallen or a == 0 or not path:
            found[lost, killed] += chance
            return
        for x, y, p in plain.after_a_roll(a, path[0], game):
            onward = (x, [y, *path[1:]]) if y else (x - 1, path[1:])
            walk(*onward, lost + a - x, killed + path[0] - y, chance * p)

    walk(attackers, path, 0, 0, 1)
    return found


def percents(page):
    return [float(text) for text in re.findall(r"([\d.]+)%", shown(page)["luck"])]


@pytest.mark.parametrize(
    ("attackers", "path", "query", "game"),
    [
        (7, [5], "", plain.CLASSIC),
        (6, [2, 3], "", plain.CLASSIC),
        (6, [5], "capital=1", plain.CAPITAL),
    ],
)
def test_every_battle_that_can_be_broken_off(visit, attackers, path, query, game):
    page, seen = visit("calculator.html"), set()
    for lost, killed in ((x, y) for x in range(attackers - 1) for y in range(sum(path))):
        ends = standing(attackers, path, lost + killed, game)
        position = f"armies={attackers + 1}&defenders={','.join(map(str, path))}&{query}"
        go(page, f"{position}&lost={lost}&killed={killed}")
        seen.add((lost, killed) in ends)
        if (lost, killed) not in ends:
            assert "full dice cannot" in shown(page)["luck"]
            continue
        leads = [(y - x - killed + lost, p) for (x, y), p in ends.items()]
        expected = [100 * sum(p for lead, p in leads if sign * lead >= 0) for sign in (-1, 1)]
        assert percents(page) == pytest.approx(expected, abs=0.1)
        assert "broken off" in shown(page)["luck"]
    assert seen == {True, False}


def test_finished_battles_from_either_side_and_from_older_links(visit):
    page, ends = visit("calculator.html"), plain.endings(10, 5)
    worse, better = (
        100 * sum(p for (a, d), p in ends.items() if s * (a - d + 2) >= 0) for s in (-1, 1)
    )
    for query, expected in [
        ("lost=10&killed=3", [worse, better]),
        ("lost=3&killed=10&defending=1", [better, worse]),
        ("winner=defender&left=2", [worse, better]),
        ("winner=defender&left=2&defending=1", [better, worse]),
    ]:
        go(page, f"defenders=5&{query}")
        assert percents(page) == pytest.approx(expected, abs=0.05)
    for query, luck in [
        ("left=10", "lost 0 and killed 10. 100% of endings are this bad"),
        ("left=10&winner=defender", "and 100% this good"),
        ("left=10&dice=blitzes", "cannot end so by blitzes alone"),
        (
            "defenders=20&dice=balanced&lost=8&killed=20",
            "of endings with the best mix",
        ),
        ("dice=balanced&lost=10&killed=4", "9.6% of endings with the best mix"),
        ("dice=balanced&lost=10&killed=4", "By single rolls alone: 11.2%"),
        ("armies=12&defenders=1,2,4&left=3", "lost 6 and killed 7. "),
        ("armies=12&keep=3&defenders=1,2,4&left=5&winner=defender", "lost 8 and killed 2. "),
        ("armies=3&defenders=1,1,4&lost=0&killed=3", "cannot end"),
        ("armies=3&defenders=1,1,4&lost=0&killed=2", "100% of endings are this bad"),
        ("lost=10&killed=10", "cannot end"),
        ("lost=7", "both numbers"),
        ("lost=7&killed=3&dice=balanced", "10 armies have fallen in single rolls"),
        ("armies=2001&defenders=2000&lost=1500&killed=0", "<0.1% of battles"),
    ]:
        go(page, query)
        assert luck in shown(page)["luck"], query
    go(page, "lost=11&killed=3")
    assert "stays at home cannot fall" in page.locator("#rm-lost-error").inner_text()


def test_on_a_phone_the_line_that_was_asked_for_comes_into_view(visit):
    page = visit("calculator.html", **PHONE)
    page.set_viewport_size({"width": 390, "height": 660})
    page.get_by_text("How lucky was I?").tap()
    for label, text in ("I lost", "7"), ("and killed", "3"):
        page.get_by_label(label).tap()
        page.keyboard.type(text)
    assert shown(page)["luck"].startswith("you lost 7 and killed 3")
    for part in page.locator("[data-show=luck]"), page.get_by_label("and killed"):
        expect(part).to_be_in_viewport(ratio=1)
    for address in "calculator.html", "civ3-calculator.html":
        page.goto(f"{page.url.rpartition('/')[0]}/{address}")
        shown(page)
        page.get_by_label("Chance wanted").tap()
        page.keyboard.press("Enter")
        expect(page.locator("[data-show=needed]")).to_be_in_viewport(ratio=1)
