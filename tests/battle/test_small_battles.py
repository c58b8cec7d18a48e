"""The kept tables of small battles, against exact fractions and the plain recursion."""

import pickle

import plain
import pytest

import riskmath as rm
from riskmath._base.cache import STORE

ARMIES = [(1, 1), (2, 31), (31, 32), (4, 127), (127, 3), (127, 127), (128, 5)]


@pytest.mark.parametrize("rules", [rm.CLASSIC, rm.CAPITAL, rm.Rules(attacker_dice=5)])
@pytest.mark.parametrize(("a", "d"), ARMIES)
def test_every_chance_keeps_its_digits(a, d, rules):
    found, exact = (rm.battle(a, d, rules=rules, exact=x) for x in (False, True))
    for part in "attacker_losses", "defender_losses", "outcomes":
        expected = {key: float(p) for key, p in getattr(exact, part).items()}
        assert dict(getattr(found, part)) == pytest.approx(expected, rel=1e-11, abs=0)
        assert [*getattr(found, part)] == [*expected]


@pytest.mark.parametrize(("a", "d"), [(1, 1), (10, 10), (30, 4), (3, 40), (45, 50)])
def test_balanced(a, d):
    expected = {end: p for end, p in plain.endings(a, d, plain.BALANCED).items() if p}
    found = rm.battle(a, d, balance=rm.BALANCED_BLITZ)
    assert dict(found.outcomes) == pytest.approx(expected, abs=1e-12)
    lost = sum(p * (a - x) for (x, _), p in expected.items())
    assert found.attacker_losses.mean() == pytest.approx(lost)


def test_no_result_depends_on_what_was_asked_before():
    STORE.cache_clear()
    alone = pickle.loads(pickle.dumps(rm.battle(20, 17)))
    STORE.cache_clear()
    for a, d in (100, 17), (20, 100), (19, 17):
        rm.battle(a, d)
    assert rm.battle(20, 17) == alone
