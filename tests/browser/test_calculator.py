import random
from functools import cache, partial
from itertools import count
from urllib.parse import quote

import plain
import pytest
from playwright.sync_api import expect
from support import largest_gap
from typed_cases import CHANCES, COUNTS, FORKS, PATHS

import riskmath as rm
from riskmath import strategy
from riskmath._dice.roll import float_steps
from riskmath._text.pieces import game_rules
from riskmath.plot import percent

from .pages import go

MIXED = {"balanced": True, "mixed": True}
COMPUTE = """(question) => {
    const result = makeOdds().answer({constants: RISKMATH.balance, losses: null, ...question});
    return {...result, margins: [...result.margins]};
}"""


def cases():
    rng = random.Random(11)
    for i in range(300):
        size = 2000 if i < 8 else rng.choice([3, 10, 40])
        path = [rng.randint(1, size) for _ in range(1 if i < 150 else rng.randint(2, 5))]
        flags = "capital", "wall", "zombies", "attacking_zombies"
        rules = [game_rules(**{flag: rng.random() < 0.25 for flag in flags}) for _ in path]
        if i % 10 == 9:  # more comparisons than any mode of the game has
            dice = {"attacker_dice": rng.randint(4, 8), "defender_dice": rng.randint(4, 5)}
            rules[0] = rm.Rules(**dice)
        attackers = min(2000, max(1, round(sum(path) * rng.uniform(0.5, 2))))
        balance = rng.choice([None, rm.BALANCED_BLITZ])
        yield attackers, path, rules, balance, rng.choice([0.3, 0.8, 1 if balance else 0.99])


def steps(rules):
    attack, defence = range(1, rules.attacker_dice + 1), range(1, rules.defender_dice + 1)
    return [[list(float_steps(rules)[r, s]) for s in defence] for r in attack]


def compute(page, attackers, path, rules, **question):
    path = [{"defenders": d, "steps": steps(r)} for d, r in zip(path, rules, strict=True)]
    return page.evaluate(COMPUTE, {"attackers": attackers, "path": path} | question)


def test_the_arithmetic_agrees_with_the_library(visit):
    page, close = visit("calculator.html"), partial(pytest.approx, rel=0, abs=1e-9)
    for attackers, path, rules, balance, target in cases():
        found = compute(page, attackers, path, rules, balanced=bool(balance), wanted=target)
        result = rm.campaign(attackers, path, rules=rules, balance=balance)
        assert found["taken"] == close(result.conquest_probabilities)
        assert (found["win"] == 1) == (result.win_probability == 1) or not balance
        assert found["needed"] == result.attackers_needed(target)
        margins = result.outcomes.map(
            lambda end, path=path: end[1] - end[2] - sum(path[end[0] + 1 :])
        )
        assert largest_gap(dict(found["margins"]), margins) < 1e-9
        last = len(path) - 1
        alive = result.outcomes.map(lambda end, last=last: end[1] + min(end[0], last))
        assert found["attackerLosses"] == close(attackers - alive.mean())
        assert found["defenderLosses"] == close(sum(path) + margins.map(lambda m: min(m, 0)).mean())
        plan = strategy.roll_or_blitz(attackers, path[0], rules=rules[0])
        found = compute(page, attackers, path[:1], rules[:1], **MIXED, wanted=None)["plan"]
        assert (found["action"], found["win"]) == (plan.action, close(plan.win_probability))


def test_the_best_mix_on_a_path_agrees_with_a_plain_search(visit):
    page, rng = visit("calculator.html"), random.Random(4)
    for _ in range(25):
        attackers = rng.randint(4, 16)
        path = [rng.randint(1, 5) for _ in range(rng.randint(1, 3))]
        dice = [rng.choice([(3, 2), (3, 2), (3, 3), (2, 2)]) for _ in path]
        rules = [rm.Rules(attacker_dice=r, defender_dice=s) for r, s in dice]
        games = [plain.Game(*map(plain.Side, each), balanced=True) for each in dice]
        legs = tuple(zip(path, games, strict=True))
        ask = partial(compute, page, attackers, path, rules, **MIXED, wanted=0.8)
        assert ask()["plan"]["win"] == pytest.approx(plain.mixed_path(attackers, legs), abs=1e-10)
        # Following the advice forwards wins as often as the backward search promises.
        wins = sum(p for margin, p in ask()["margins"] if margin > 0)
        assert wins == pytest.approx(plain.mixed_path(attackers, legs), abs=1e-9)
        assert ask()["needed"] == plain.fewest(partial(plain.mixed_path, legs=legs), 0.8)
        garrisons = ((*legs[:-1], (d, games[-1])) for d in count(1))
        enough = next(x for x in garrisons if 1 - plain.mixed_path(attackers, x) >= 0.8)
        assert ask(defending=True)["needed"] == enough[-1][0]


def shown(page, name):
    page.locator("#rm-calculator[aria-busy=false]").wait_for()
    return page.locator(f"[data-show={name}]").inner_text()


def test_every_line_describes_the_play_of_the_headline(visit):
    @cache
    def mean_lost(a, d):
        if not (a and d):
            return 0
        if strategy.roll_or_blitz(a, d).action == "blitz":
            ends = [(*end, p) for end, p in plain.endings(a, d, plain.BALANCED).items()]
        else:
            ends = plain.after_a_roll(a, d, plain.CLASSIC, 3)
        return sum(p * (a - x + mean_lost(x, y)) for x, y, p in ends)

    page = visit("calculator.html?armies=11&defenders=20&dice=balanced")
    assert shown(page, "win") == "8.5%"
    assert shown(page, "losses").startswith(f"you {mean_lost(10, 20):.1f}, ")
    assert shown(page, "losses").endswith("with the best mix")
    go(page, "armies=11&defenders=6,9&dice=balanced")
    assert f", {shown(page, 'win')}, with the best mix" in shown(page, "path")


def test_a_defender_may_leave_the_defenders_empty(visit):
    page = visit("calculator.html?armies=11&defenders=&defending=1")
    assert shown(page, "needed") == f"{rm.defenders_needed(10, 0.8)} defenders"
    expect(page.locator("[data-show=win]")).to_be_hidden()
    page.get_by_role("textbox", name="Defenders").press_sequentially("10")
    assert shown(page, "win") == percent(1 - rm.win_probability(10, 10))
    expect(page.locator("#rm-answer canvas").first).to_be_visible()


def test_typing_answers_and_the_address_shares_it(visit):
    page = visit("calculator.html?dice=balanced", width=360)
    lines = [shown(page, name)[:9] for name in ("win", "plan", "blitzes")]
    assert lines == ["66.2%", "roll once", "60.9% to "]
    page.get_by_label("Armies on your territory").fill("13")
    page.get_by_role("textbox", name="Defenders").fill("3, 2 4")
    page.get_by_role("checkbox", name="capital").check()
    page.get_by_label("wall").check()
    page.get_by_label("Dice").select_option("blitzes")
    page.get_by_label("Zombies").select_option("attack")
    page.get_by_label("Chance wanted").fill("0.9")
    rules = [
        game_rules(attacking_zombies=True, capital=last, wall=last) for last in (False, False, True)
    ]
    result = rm.campaign(12, [3, 2, 4], rules=rules, balance=rm.BALANCED_BLITZ)
    for view in page, visit(page.evaluate("location.href")):
        assert shown(view, "win") == percent(result.win_probability)
        assert shown(view, "needed").startswith(f"{result.attackers_needed(0.9)} attackers")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("armies=2001&defenders=1", ">99.9%"),
        ("armies=2&defenders=2000", "<0.1%"),
        ("armies=16&defenders=10&dice=balanced", "100%"),
        ("armies=2&defenders=9&dice=blitzes", "0%"),
        ("armies=2&defenders=9&dice=balanced", "<0.1%"),
        ("armies=3&defenders=1,1,1", "0%"),
    ],
)
def test_only_certainty_is_shown_as_certain(visit, query, expected):
    assert shown(visit(f"calculator.html?{query}"), "win") == expected


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("armies", "1"),
        ("armies", "2002"),
        ("armies", "2.5"),
        ("defenders", ""),
        ("defenders", "400, 400"),
        ("defenders", '"><img src=x>'),
        ("confidence", "150%"),
    ],
)
def test_bad_input_gets_a_message_and_stays_text(visit, field, text):
    page = visit(f"calculator.html?{field}={quote(text)}")
    assert page.locator(f"[name={field}]").input_value() == text
    assert page.locator(f"#rm-{field}-error").inner_text()
    assert page.locator("#rm-answer").is_hidden() == (field != "confidence")
    assert page.locator("article img").count() == 0
    page.locator(f"[name={field}]").fill("10")
    assert shown(page, "win").endswith("%")


def test_the_pieces_of_every_edition(visit):
    page = visit("calculator.html?armies=15&defenders=3,6&capital=1", width=390)
    assert page.get_by_label("Edition").is_hidden()
    page.get_by_text("Other editions:").click()
    shared = visit("calculator.html")
    for edition in dict.fromkeys(piece.edition for piece in rm.PIECES.values()):
        page.get_by_label("Edition").select_option(label=edition)
        has = {"attacker": [], "defender": []}
        for side, names in has.items():
            for field in page.get_by_role("group", name=f"The {side} has").locator("select").all():
                name = field.get_attribute("data-piece")
                copies = min(rm.PIECES[name].most, 2, 3 - len(names))
                field.select_option(index=copies)
                names += [name] * copies
        assert has["defender"]
        rules = [game_rules(attacker=has["attacker"]), game_rules(capital=True, **has)]
        result = rm.campaign(14, [3, 6], rules=rules)
        go(shared, page.evaluate("location.search")[1:])
        for view in page, shared:
            assert shown(view, "win") == percent(result.win_probability, uncertain=True)
            assert shown(view, "needed").startswith(f"{result.attackers_needed(0.8)} attackers")
    page = visit("calculator.html?edition=star-wars&attacker-fighter=3&attacker-bomber=1")
    assert page.get_by_text("up to 3 of these pieces").is_visible()
    assert page.locator("#rm-answer").is_hidden()


@pytest.mark.parametrize("balance", [None, rm.BALANCED_BLITZ])
@pytest.mark.parametrize(("armies", "wanted"), [(2, 0.5), (21, 0.8), (41, 0.95), (600, 0.99)])
def test_defending(visit, armies, wanted, balance):
    dice = {"rules": rm.CAPITAL, "balance": balance}
    query = f"armies={armies}&defenders=12&capital=1&confidence={wanted}"
    page = visit(f"calculator.html?{query}&dice={'balanced' if balance else 'true'}")
    assert page.get_by_label("I am defending").is_hidden()
    page.get_by_text("Defending, stop until").click()
    page.get_by_label("I am defending").check()
    plan = strategy.roll_or_blitz(armies - 1, 12, rules=rm.CAPITAL)
    held = 1 - (plan.win_probability if balance else plan.rolls_only)
    assert shown(page, "win") == percent(held, uncertain=not balance or plan.blitz_at_once < 1)
    needed = rm.defenders_needed(armies - 1, wanted, **dice)
    assert shown(page, "needed").startswith(f"{needed} defender")


@pytest.mark.parametrize("game", [plain.CLASSIC, plain.BALANCED])
def test_defending_a_path(visit, game):
    dice = "blitzes" if game.balanced else "true"
    page = visit(f"calculator.html?armies=16&defenders=3,2,4&defending=1&dice={dice}")
    needed = plain.fewest(lambda d: 1 - plain.path(15, ((3, game), (2, game), (d, game))), 0.8)
    assert shown(page, "needed").startswith(f"{needed} defenders on the last territory")
    assert "you defend" in shown(page, "settings")


def test_an_error_opens_its_fold(visit):
    page = visit("calculator.html?armies=19&keep=12")
    page.get_by_text("Defending, stop until").click()
    assert page.get_by_label("Stop until").is_hidden()
    page.get_by_label("Armies on your territory").press("Control+a")
    page.keyboard.type("9")
    expect(page.locator("#rm-keep-error")).to_be_visible()
    expect(page.get_by_text("No answer yet")).to_be_visible()


def test_stop_until_and_a_capital_in_the_middle(visit):
    page = visit("calculator.html?armies=19&keep=7&defenders=3,4,2&capital=1&place=2")
    path = rm.campaign(12, [3, 4, 2], rules=[rm.CLASSIC, rm.CAPITAL, rm.CLASSIC])
    assert shown(page, "path") == ", ".join(map(percent, path.conquest_probabilities))
    needed = path.attackers_needed(0.8)
    assert shown(page, "needed") == f"{needed} attackers ({needed + 7} on the territory)"
    page.get_by_label("Capital’s place").fill("4")
    assert "from 1 to 3" in page.locator("#rm-place-error").inner_text()
    assert page.locator("#rm-answer").is_hidden()


def test_the_page_reads_the_same_table_of_cases_as_the_command(visit):
    page = visit("calculator.html")

    def read(reader, cases):
        return dict(
            zip(cases, page.evaluate(f"(all) => all.map(typed.{reader})", [*cases]), strict=True)
        )

    assert read("count", COUNTS) == COUNTS
    assert read("chance", CHANCES) == CHANCES
    paths = read("counts", PATHS)
    assert {
        text: both and (both["asPath"], both["asThousands"]) for text, both in paths.items()
    } == PATHS
    assert {text: x and x["mayFork"] for text, x in read("counts", FORKS).items()} == FORKS


def test_nothing_is_read_as_something_else(visit):
    page = visit("calculator.html?armies=21&defenders=4,+3-2,+2")
    path, fork = page.locator("#rm-choice li").all_inner_texts()
    assert (path[:37], fork[:9]) == ("a path of 4 territories: 4, 3, 2, 2 9", "or a fork")
    assert page.locator("#rm-answer").is_hidden()
    assert page.locator("#rm-choice a").get_attribute("href") == "turn.html?mine=&take="
    for text in "3(2, 4)", "3 [2-1, 4]", "3, 2 or 4", "3, (2, 1)", "3, 2 & 1", "(3, 2), 1":
        page.get_by_role("textbox", name="Defenders").fill(text)
        assert (
            page.locator("#rm-defenders-error a").get_attribute("href") == "turn.html?mine=&take="
        )
    go(page, "dice=blitz&capital=no&defender-bunker=1&edition=halo-wars&attacker-hero=1")
    assert shown(page, "settings") == "true dice; the attacker has 1 × hero (Halo Wars)"
    assert "dice=blitz, defender-bunker=1, which" in page.locator("#rm-address-error").inner_text()
    go(
        page,
        "edition=game-of-thrones&attacker-knight=1&attacker-siege-engine=1&defender-fortification=1",
    )
    assert (shown(page, "win"), page.locator("#rm-address-error").inner_text()) == ("56.6%", "")


def test_a_number_that_could_be_a_path_gets_both_answers(visit):
    page = visit("calculator.html?armies=1000&defenders=1,200")
    number, path = page.locator("#rm-choice li").all_inner_texts()
    assert number == "one territory of 1200 30.2% to win"
    assert path == "a path of 2 territories: 1, 200 >99.9% to win"
    assert page.locator("#rm-answer").is_hidden()
    page.get_by_role("button", name="one territory").click()
    assert shown(page, "win") == "30.2%"
    assert shown(page, "needed").startswith("1068 attackers")
    assert "defenders=1200&" in page.url
    assert "at most" in visit("calculator.html?defenders=1,999").locator("#rm-choice").inner_text()


def test_rounding_never_contradicts_the_armies_needed(visit):
    table = rm.win_table(300, 300)
    a, d = map(int, next(zip(*((table > 0.7995) & (table < 0.8)).nonzero(), strict=True)))
    page = visit(f"calculator.html?armies={a + 1}&defenders={d}")
    assert float(shown(page, "win").rstrip("%")) < 80
    assert shown(page, "needed").startswith(f"{a + 1} attackers")


def test_the_wanted_chance_is_shown_as_read_and_may_be_left_out(visit):
    page = visit("calculator.html?confidence=1.5")
    assert page.locator("[data-confidence]").inner_text() == "1.5%"
    page.get_by_label("Chance wanted").fill("")
    assert shown(page, "win") == "56.8%"
    assert page.locator("[data-show=win]").is_visible()
    assert page.locator("[data-show=needed]").is_hidden()


def test_a_bare_one_is_refused_when_typed_but_an_old_link_keeps_its_meaning(visit):
    page = visit("calculator.html?dice=balanced&confidence=1")
    assert shown(page, "needed").startswith("15 attackers")
    page.get_by_label("Chance wanted").fill("1")
    expect(page.locator("#rm-confidence-error")).to_have_text("Write 100% or 1%.")


def test_going_back_restores_the_form(visit):
    page = visit("calculator.html?armies=4&defenders=2")
    page.evaluate("location.hash = 'calculator'")
    page.get_by_label("Armies on your territory").fill("9")
    page.go_back()
    assert page.get_by_label("Armies on your territory").input_value() == "4"
    assert shown(page, "win") == "65.6%"


def test_a_long_path_shows_that_it_is_working_and_can_be_typed_over(visit):
    page = visit("calculator.html?dice=balanced&armies=2001")
    # The worker's answer is held back, so that this does not depend on the machine's speed.
    page.evaluate(
        "window.post = Worker.prototype.postMessage; Worker.prototype.postMessage = () => {}; 0"
    )
    page.get_by_role("textbox", name="Defenders").fill(", ".join(["25"] * 20))
    expect(page.get_by_text("Working…")).to_have_css("visibility", "visible", timeout=30_000)
    page.evaluate("() => { Worker.prototype.postMessage = window.post }")
    page.get_by_role("textbox", name="Defenders").fill("3")
    assert shown(page, "battle").endswith("against 3")
    expect(page.get_by_text("Working…")).to_have_css("visibility", "hidden")


def test_the_site_works_under_a_sub_path(visit, site):
    page = visit(f"{site}/index.html")
    page.locator("article").get_by_role("link", name="calculator").first.click()
    page.locator("#rm-calculator[data-ready]").wait_for()
    assert shown(page, "win") == "56.8%"


def test_a_chart_is_one_tab_stop_and_a_single_choice_is_named(visit):
    page = visit("calculator.html?place=2")
    assert "Only 1 fits" in page.locator("#rm-place-error").inner_text()
    page.locator("[name=place]").clear()
    # A key is sent at once, even to a chart that is not yet shown and drawn.
    page.locator(".rm-canvas > [inert]").wait_for()
    page.locator(".rm-canvas").press("Tab")
    expect(page.get_by_role("link", name="the turn planner").last).to_be_focused()
