"""What several test modules share."""

import os
import re
from functools import cache
from pathlib import Path

import icepool
import pytest
from hypothesis import strategies as st

import riskmath as rm

ROOT = Path(__file__).parents[1]
HTML = ROOT / "_build" / "html"
PAGES = re.findall(r"(?:file|root): book/(\S+)", (ROOT / "_toc.yml").read_text(encoding="utf-8"))
CHAPTERS = [name for name in PAGES if (ROOT / f"book/{name}.ipynb").exists()]


def rule_sets(dice=4, sides=8):
    return st.builds(
        rm.Rules,
        attacker_dice=st.integers(1, dice),
        defender_dice=st.integers(1, dice),
        attacker_sides=st.integers(2, sides),
        defender_sides=st.integers(2, sides),
        ties=st.sampled_from(["defender", "attacker"]),
    )


@cache
def icepool_kills(r, s, rules):
    """The kills of one roll, by an independent library."""
    # Not sort_pair: with extra="drop", icepool 2.1.3 has one die beat two in 125 rolls of 216.
    attack = icepool.d(rules.attacker_sides).pool(r).expand()
    defence = icepool.d(rules.defender_sides).pool(s).expand()
    edge = rules.ties == "attacker"

    def kills(x, y):
        return sum(a + edge > d for a, d in zip(x[::-1], y[::-1], strict=False))

    return icepool.map(kills, attack, defence, star=False)


def require(present, reason):
    """Skip without a prerequisite, except in CI, where everything must run."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require_book():
    require(HTML.exists(), "the book is not built: run `make book`")


def largest_gap(first, second):
    """The largest difference between two distributions."""
    return max(abs(first.get(key, 0) - second.get(key, 0)) for key in {*first, *second})


def assert_recorded(name, lines, fixed=False):
    """`RECORD=1 make check` updates the record. One that is ``fixed`` may only gain lines."""
    path = ROOT / "tests" / "published" / name
    recorded, lines = set(path.read_text(encoding="utf-8").splitlines()), set(lines)
    assert not fixed or sorted(recorded - lines) == [], "readers' links to these must still land"
    if os.environ.get("RECORD"):
        path.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
    else:
        assert lines == recorded, "if this is meant, run again with RECORD=1"
