"""Links of version 1, recorded from release 1.2.0 with the board that each showed there."""

import pytest
from support import ROOT

from web.turn.answers import answer

LINKS = (ROOT / "tests" / "published" / "turn-links-1.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(("link", "board"), [*map(str.split, LINKS)], ids=range(len(LINKS)))
def test_it_opens_on_the_board_that_it_showed(link, board):
    assert answer("first", link)["boards"][-1] == board
