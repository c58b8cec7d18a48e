"""Reads the turn planner's address, and says what is wrong with it."""

from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import suppress
from reprlib import repr as quoted
from urllib.parse import parse_qs

import riskmath as rm
from riskmath._text import typed

from .board import Board, Win, slug

FIELDS = "mine", "take", "through", "capital", "leave", "place", "added", "dice", "won", "left"
DICE = "true", "balanced", "mixed"
MOST_ARMIES = 500
MOST_OF_MINE = 1000  # with those to place
NAMES = {slug(name): name for name in rm.WORLD}


def number(text: str, what: str, low: int, high: int) -> int:
    with suppress(ArgumentTypeError):
        if low <= (value := typed.count(text)) <= high:
            return value
    wanted = f"a whole number from {low} to {high}" if low < high else low
    given = f", not {quoted(text)}" if text.strip() else ""
    raise ValueError(f"{what} must be {wanted}{given}.")


class Form:
    """``board`` is what could be read; ``errors`` says why the rest could not."""

    def __init__(self, query: str) -> None:
        self._given = parse_qs(query, keep_blank_values=True)
        self._seen: set[str] = set()
        self.errors: dict[str, str] = {}
        self.unused = [name for name in self._given if name not in FIELDS]
        mine = dict(self._armies("mine", MOST_OF_MINE))
        take = dict(self._armies("take", MOST_ARMIES))
        through = dict(self._armies("through", MOST_ARMIES))
        place = self._place(min(MOST_OF_MINE - max(mine.values(), default=0), MOST_ARMIES))
        self.board = Board(
            mine=mine,
            take=take,
            through=through,
            capitals=frozenset(self._capitals(take | through)),
            leave=dict(self._leave(mine | take)),
            place=place,
            dice=self._dice(),
            won=None if place else self._won(mine),
        )
        self.results = self._list("left")  # in a link of version 1

    def _fail(self, where: str, message: object) -> None:
        self.errors[where] = f"{self.errors.get(where, '')} {message}".strip()

    def _text(self, field: str) -> str:
        first, *others = self._given.get(field, [""])
        if others:
            self._fail("map", f"The address gives '{field}' more than once.")
        return first

    def _list(self, field: str) -> list[str]:
        return [entry for entry in self._text(field).split(",") if entry]

    def _armies(self, field: str, most: int) -> Iterator[tuple[str, int]]:
        for entry in self._list(field):
            given, _, armies = entry.partition(":")
            if not (name := NAMES.get(given)):
                hint = "An address names them as in middle-east:8."
                self._fail("map", f"No territory is called {quoted(given)}. {hint}")
            elif name in self._seen:
                self._fail("map", f"The address gives {name} twice.")
            else:
                self._seen.add(name)
                try:
                    yield name, number(armies, f"The armies on {name}", 1, most)
                except ValueError as error:
                    self._fail("map", error)

    def _capitals(self, enemies: dict[str, int]) -> Iterator[str]:
        for given in self._list("capital"):
            name = NAMES.get(given, given)
            if name in enemies:
                yield name
            else:
                self._fail("map", f"The capital {quoted(name)} must be the enemy's.")

    def _leave(self, held: dict[str, int]) -> Iterator[tuple[str, int]]:
        for entry in self._list("leave"):
            given, _, armies = entry.partition(":")
            name = NAMES.get(given, given)
            try:
                if name not in held:
                    raise ValueError(f"To keep armies, {quoted(name)} must be yours or a target.")
                kept = number(armies, f"The armies to keep on {name}", 0, MOST_ARMIES)
            except ValueError as error:
                self._fail("map", error)
                continue
            if kept > 1:
                yield name, kept

    def _place(self, most: int) -> int:
        try:
            return number(self._text("place").strip() or "0", "The armies to place", 0, most)
        except ValueError as error:
            self._fail("place", error)
            return 0

    def _won(self, mine: dict[str, int]) -> Win | None:
        """It is no part of the board, so one that makes no sense is left out."""
        match self._list("won"):
            case [source, target, "1" | "2" | "3" as fewest, *is_open]:
                won = Win(NAMES.get(source, ""), NAMES.get(target, ""), int(fewest), bool(is_open))
                if won.source in mine and won.target in mine.keys() & rm.WORLD[won.source]:
                    return won
        return None

    def _dice(self) -> str:
        if (dice := self._text("dice") or "true") in DICE:
            return dice
        self._fail("dice", f"The dice must be true, balanced or mixed, not {quoted(dice)}.")
        return "true"
