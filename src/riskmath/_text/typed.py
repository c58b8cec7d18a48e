"""Numbers, paths and chances, read as people type them.

The calculator's `typed.js` does the same, and one table of cases in the tests holds both.
"""

import re
from argparse import ArgumentTypeError
from decimal import Decimal
from typing import NamedTuple

from .._base.checks import shown

_GROUPED = r"\d{1,3}(?:,\d{3})+|\d{1,3}(?: \d{3})+"
_NAME = r"[^\W\d](?:[^\W\d]|[ .'-])*\*?$"
_DECIMAL = r"\d+\.?\d*|\.\d+"


class Readings(NamedTuple):
    """A text such as 1,200 may be two territories or one."""

    as_path: list[int]
    as_thousands: list[int]
    may_fork: bool  # as any text with two kinds of mark does, such as "4, 3-2, 2"


def count(text: str) -> int:
    """``1000``, ``1,000``, ``1 000``, ``1_000`` or ``1e3``."""
    plain = " ".join(text.split())
    if re.fullmatch(rf"\d+|{_GROUPED}|\d{{1,3}}(_\d{{3}})+", plain) and len(plain) < 30:
        return int(re.sub(r"\D", "", plain))
    if re.fullmatch(rf"(?:{_DECIMAL})[eE]\+?1?\d", plain) and len(plain) < 30:
        number = Decimal(plain)
        if number == int(number):
            return int(number)
    raise ArgumentTypeError(f"must be a whole number, 0 or more, not {shown(text)}")


def counts(text: str) -> Readings:
    """Whole numbers with commas, spaces or any of ``; + - / >`` between them."""
    if re.search(r"(?i)\d[\s,;>→-]*[([{|&]|[)\]}][\s,;>→-]*\d|\d[\s,]+(or|and)\s+\d", text):
        raise ArgumentTypeError(f"{shown(text)} is a fork, not a path: use riskmath conquest")
    readings = Readings([], [], False)
    for piece in _pieces(" ".join(text.split())):
        parts = [part for part in re.split("[, ]", piece) if part]
        thousands = [count(piece)] if re.fullmatch(_GROUPED, piece) else None
        # Nobody writes a territory as 000 or 050.
        if thousands and any(part.startswith("0") for part in parts[1:]):
            readings.as_path.extend(thousands)
        else:
            readings.as_path.extend(map(count, parts))
        readings.as_thousands.extend(thousands or map(count, parts))
    if not readings.as_path:
        raise ArgumentTypeError(f"must be a number or a path such as 3,2,1, not {shown(text)}")
    uses = (len(re.findall(mark, text)) for mark in ("->|[->→]", r"(?<![eE])\+", "/", ";"))
    return readings._replace(may_fork=any(0 < n < len(readings.as_thousands) - 1 for n in uses))


def path(text: str) -> list[int]:
    """:func:`counts`, unless the text can be read in two ways."""
    as_path, as_thousands, may_fork = counts(text)
    plain = "+".join(map(str, as_path))
    if as_path != as_thousands:
        raise ArgumentTypeError(
            f"{shown(text)} has two readings: write {'+'.join(map(str, as_thousands))} "
            f"if it has thousands, or {plain} for {len(as_path)} numbers"
        )
    if may_fork:
        fork = re.sub("[+/]", ",", text)
        if not re.search("[->→]", text):  # in "3, 2+1" it is the comma that would lead on
            fork = _as_a_fork(re.sub(r",\s*", "+", text) if ";" in text else text)
        raise ArgumentTypeError(
            f"{shown(text)} has two readings: write {plain} for a list, "
            f"or give riskmath conquest {shown(fork)} for a fork"
        )
    return as_path


def _as_a_fork(text: str) -> str:
    """Each group of neighbours lies behind the last territory of the group before."""
    groups = re.split(r"[,; ]+", re.sub(r"\s*([+/])\s*", r"\1", text).strip(",; "))
    return "(".join(re.sub("[+/]", ", ", group) for group in groups) + ")" * (len(groups) - 1)


def _pieces(text: str) -> list[str]:
    """Split wherever the mark cannot be a thousands separator."""
    pieces = re.split(r" ?[;,] | ,|;|(?<=\d) ?(?:->|[-+/>→]) ?(?=\d)", text)
    return [part for piece in pieces for part in (piece.split() if "," in piece else [piece])]


def chance(text: str) -> float:
    """``80%``, ``80``, ``0.8`` or ``0,8``. A bare number is a share below 1, a percentage above."""
    match = re.fullmatch(rf"({_DECIMAL})\s*(%?)", text.strip().replace(",", "."))
    if match:
        number = Decimal(match[1])
        if number == 1 and not match[2]:
            raise ArgumentTypeError(f"{shown(text)} has two readings: write 100% or 1%")
        number = number / 100 if match[2] or number > 1 else number
        if number <= 1:
            return float(number)
    raise ArgumentTypeError(f"must be a chance such as 80% or 0.8, not {shown(text)}")


class Branch(NamedTuple):
    defenders: int
    marked: bool  # with a star
    behind: list["Branch"]


def tree(text: str) -> list[Branch]:
    """``3(2-1-1, 4*-2), 5``: commas part neighbours, and a dash or brackets lead on."""
    levels: list[list[Branch]] = [[]]
    last = None
    leads_on = False
    wrong = ArgumentTypeError(f"must be targets such as '3(2-1, 4), 5', not {shown(text)}")
    if len(text) > 1000:
        raise wrong
    plain = re.sub(r"(?<=\d)[, ](?=0\d\d(?!\d))", "", text)  # nobody writes a territory as 050
    for token in re.findall(r"\d+\*?|->|\S", plain):
        if token[0].isdecimal():
            branch = Branch(int(token.rstrip("*")), token.endswith("*"), [])
            (last.behind if last and leads_on else levels[-1]).append(branch)
            last = branch
            leads_on = False
        elif last and token in ("-", ">", "->", "→") and not leads_on:
            leads_on = True
        elif last and token in "([":
            levels.append(last.behind)
            last = None
            leads_on = False
        elif not leads_on and (token in ",;" or (token in ")]" and len(levels) > 1)):
            levels = levels if token in ",;" else levels[:-1]
            last = None
        else:
            raise wrong
    if len(levels) > 1 or leads_on or not levels[0] or len(re.findall(r"\d+", text)) > 100:
        raise wrong
    _refuse_two_readings(plain)
    return levels[0]


def written(branches: list[Branch]) -> str:
    """The branches as :func:`tree` reads them."""
    return ", ".join(
        f"{defenders}{'*' if marked else ''}" + (f"({written(behind)})" if behind else "")
        for defenders, marked, behind in branches
    )


def _refuse_two_readings(text: str) -> None:
    thousands = r"(?<!\d)([1-9]\d{0,2})[, ]([1-9]\d\d)(?!\d)"
    spaces = r"(?<=[\d*])\s+(?=\d)"
    if re.search(thousands, text):
        as_one = re.sub(thousands, r"\1\2", text)
        as_two = re.sub(r"(?<=\d)[, ](?=\d)", ", ", text)
        spellings = f"{as_one!r} if it has thousands, or {as_two!r} for neighbours"
    elif re.search(spaces, text):
        as_path = re.sub(spaces, "-", text)
        as_neighbours = re.sub(spaces, ", ", text)
        spellings = f"{as_path!r} for a path, or {as_neighbours!r} for neighbours"
    else:
        return
    raise ArgumentTypeError(f"{shown(text)} has two readings: write {spellings}")


class Garrison(NamedTuple):
    name: str
    armies: int
    marked: bool  # with a star


def garrisons(text: str) -> list[Garrison]:
    """``Ukraine 17, Middle East=8*``, or with each number before its name."""
    plain = text.strip().removesuffix(".") if len(text) < 5000 else ""
    plain = re.sub(r"\(\s*(\d+\*?)\s*\)", r" \1", plain)  # Ural (3)
    plain = re.sub(r"(?<=[^\W\d])-(?=\d)|\s[-–]\s", " ", plain)  # Ural-3, but not Ural -3
    parts = re.split(r"(?<![-−.\d])(\d+(?:,\d{3})*)\s*(\*?)", plain)
    names = [name.strip(" ,;:=+\t\n") for name in parts[::3]]
    links = r"(?i)^(?:and|&) | (?:and|&)$|^(?:on|in) "
    names = [re.sub(links, "", name).strip(" ,") for name in names]
    named = names[:-1] if names[0] else names[1:]
    if len(parts) == 1 or (names[0] and names[-1]) or any(not re.match(_NAME, x) for x in named):
        raise ValueError(
            f"cannot read {shown(text)}: give each name its armies, as in 'Ural 3, China 5'"
        )
    return [
        Garrison(name.rstrip("* "), int(armies.replace(",", "")[:30]), bool(star) or "*" in name)
        for name, armies, star in zip(named, parts[1::3], parts[2::3], strict=True)
    ]
