"""What the page says of a check, from the page's own Python but without a browser."""

import pytest
from page_python import replies, run

FAILING = {
    "for a in 1, 2:\n  for d in 3, 4:\n    gap = a * d\n    assert (\n      gap < 6\n    )": [
        *("line 4: assert (", "  gap < 6", ")", "The check failed."),
        *("  a = 2", "  d = 3", "  gap = 6"),
    ],
    "def f(n, unused):\n  half = n / 2\n  assert half + 1 > n, 'small'\nf(4, 'x')": [
        *("line 4: f(4, 'x')", "line 3: assert half + 1 > n, 'small'", "The check failed: small"),
        *("  n = 4", "  unused = 'x'", "  half = 2.0", "  half + 1 = 3.0"),
    ],
    "n = 0\nassert all(n * m < 6 for n in range(9) for m in (1, 2))": [
        *("line 2: assert all(n * m < 6 for n in range(9) for m in (1, 2))", "The check failed."),
        *("  n = 3", "  m = 2", "  n * m = 6"),
    ],
    "assert not any([n == 2 for n in range(3)])": [
        *("line 1: assert not any([n == 2 for n in range(3)])", "The check failed.", "  n = 2"),
    ],
    "it = iter([1, 2])\nassert next(it) == 2": ["  next(it) = 1"],  # evaluated once
    "import numpy\nt = numpy.eye(9)\nassert t[0, 1] > 0": [
        *("  t = an array of shape (9, 9)", "  t[0, 1] = 0.0"),
    ],
    "big = 10**5000\nassert not big": ["  big = <int>"],
    "try: assert 0\nexcept Exception: pass\nraise AssertionError('mine')": ["AssertionError: mine"],
}
PASSING = {
    "assert 1 < 2": 1,
    "for n in range(7): assert all(m < n for m in range(n))": 7,
    "def f():\n  assert 1\n  return 2\nassert f() == 2 or 1 / 0": 2,
    "for n in []: assert n": 0,
    "earlier": 0,  # its cell's checks are not this one's
}


@pytest.fixture(scope="module")
def shown():
    book = ["for _ in 1, 2: assert True\nearlier = None", ""]
    edits = [*FAILING, *PASSING]
    answers = replies(*(run(book, {1: code}, 1) for code in edits))
    return {code: reply["outputs"]["1"] for code, reply in zip(edits, answers, strict=True)}


def test_a_failed_check_gives_its_whole_statement_and_its_values(shown):
    for code, lines in FAILING.items():
        (output,) = shown[code]
        assert output["error"].splitlines()[-len(lines) :] == lines


def test_a_passed_check_says_so(shown):
    for code, count in PASSING.items():
        assert shown[code] == [{"passed": count}] * (count > 0)
