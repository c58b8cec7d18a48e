"""A cell in the page gives what plain execution of the cells in order gives, after any edits."""

import ast
import io
import math
import random
from contextlib import redirect_stdout
from unittest import mock

import nbformat
import numpy as np
import pytest
from page_python import replies, run, text
from support import ROOT

import riskmath as rm

BOOK = [
    "import math\nimport random\nfrom functools import cache\nimport numpy as np",
    "Pi = np.arange(9.0).reshape(3, 3)\nn = 2\nrows = [[1], [2]]",
    "Q = Pi[:2, :2]\nfirst = rows[0]",
    "def scaled(x):\n    return x * n\nprint(scaled(Q))",
    "@cache\ndef listed(k):\n    return [k, n]\nprint(listed(1))",
    "rng = np.random.default_rng(1)\nsteps = (k for k in range(99))",
    "class Box:\n    size = 1\nbox = Box()",
    "spare = np.ones(2)\nscaled(spare)\nassert listed(1)",
    "n = 3\nprint(round(math.pi, 3), np.ones(1) / 3)",
    "print(Pi.sum(), first)",
    "print(rng.random(), next(steps))",
    "print(spare, box.size)",
    "print(listed(1), scaled(1), pow(2, 2), sum(first))",
    "print(Q.sum(), rows, rng.random(), next(steps))",
]
# Each comes after the cell whose number it gives, or later.
CHANGES = [
    (2, "for row in Q: row *= 0.5"),
    (2, "np.fill_diagonal(Q, 0.1)"),
    (2, "def halve(x):\n    x /= 2\nhalve(Q)"),
    (1, "view = Pi.T[1:]\nview += 1"),
    (1, "np.add(Pi, 1, out=Pi)"),
    (1, "[row.append(7) for row in rows]"),
    (1, "rows[0] += [5]"),
    (1, "Pi = Pi + 1"),
    (1, "n += 4"),
    (1, "exec('n = 9')"),
    (1, "globals()['n'] = globals()['Pi'].size"),
    (1, "del n\nn = 5"),
    (0, "from math import *"),
    (0, "sum = len"),
    (0, "math.pi = 3"),
    (0, "np.set_printoptions(precision=2)"),
    (0, "unused = 1"),
    (0, "pass"),
    (0, "random.seed(4)\nrandom.random()\nrows = [[random.random()]]"),
    (3, "def scaled(x):\n    x *= 2\n    return x"),
    (3, "def scaled(x):\n    global n\n    n += 1\n    return x"),
    (3, "def scaled(x, calls=[]):\n    calls.append(1)\n    return len(calls)"),
    (3, "def scaled(x):\n    Pi[0] += 1\n    return x"),
    (4, "listed(1).append(8)"),
    (5, "rng.random()"),
    (5, "next(steps)"),
    (6, "Box.size += 1"),
    (6, "setattr(box, 'size', 4)"),
    (2, "try:\n    print(Q[0])\nexcept BaseException:\n    print('caught')"),
]
IN_THE_MARKOV_CHAIN = [
    (6, "for row in Q: row *= 0.5"),
    (6, "np.fill_diagonal(Q, 0.1)"),
    (6, "Pi[0] *= 0.5"),
    (6, "def halve(x):\n    x /= 2\nhalve(R)"),
    (3, "A, D = 2, 3"),
    (0, "from math import *"),
    (0, "np.set_printoptions(precision=1)"),
    (0, "rm.CLASSIC = rm.CAPITAL"),
]


def chapter(name):
    cells = nbformat.read(ROOT / "book" / f"{name}.ipynb", 4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    return ["" if "figure(" in source else source for source in code]


def plainly(cells):
    """What each cell shows, or None if it fails."""
    names, shown = {"__name__": "__main__"}, []
    with np.printoptions(), mock.patch.dict(vars(math)), mock.patch.dict(vars(rm)):
        for source in cells:
            body = ast.parse(source).body
            last = (
                body.pop().value if body and isinstance(body[-1], ast.Expr) else ast.Constant(None)
            )
            try:
                with redirect_stdout(io.StringIO()) as printed:
                    exec(ast.unparse(body), names)
                    value = eval(ast.unparse(last), names)
            except (AssertionError, ValueError, IndexError):
                shown.append(None)
                continue
            form = getattr(value, "_repr_markdown_", lambda value=value: f"{value!r}\n")
            shown.append(printed.getvalue() + ("" if value is None else form()))
    return shown


def readers_steps(book, changes, seed, count):
    """The edits as they stand, and the cell that is run, as a reader edits, resets and runs."""
    choose, edits = random.Random(seed), {}
    for _ in range(count):
        position = choose.randrange(len(book))
        if choose.random() < 0.4:
            earliest, change = choose.choice(changes)
            position = choose.randrange(earliest, len(book))
            edits[position] = f"{book[position]}\n{change}"
        if len(edits) > 2 or (edits and choose.random() < 0.15):
            del edits[choose.choice(sorted(edits))]
        yield dict(edits), position


def assert_as_in_order(book, steps):
    built = plainly(book)
    answers = replies(*(run(book, *step) for step in steps))
    for (edits, position), reply in zip(steps, answers, strict=True):
        expected = plainly([edits.get(at, code) for at, code in enumerate(book)])
        assert str(position) in reply["outputs"]
        for at, outputs in reply["outputs"].items():
            if any("error" in item for item in outputs):
                assert None in expected[: int(at) + 1], (edits, at)
            else:
                assert text(outputs) == expected[int(at)], (edits, at)
        for at in reply["untouched"]:
            assert expected[at] == built[at], (edits, at)


@pytest.mark.parametrize("seed", range(6))
def test_seeded_edits_of_many_kinds(seed):
    assert_as_in_order(BOOK, [*readers_steps(BOOK, CHANGES, seed, 300)])


def test_seeded_edits_of_the_markov_chain():
    book = chapter("markov")
    book = book[: next(at for at, code in enumerate(book) if "@explorer" in code)]
    assert_as_in_order(book, [*readers_steps(book, IN_THE_MARKOV_CHAIN, 1, 25)])


def test_the_markov_chain_with_its_rows_halved_and_then_reset():
    book = chapter("markov")
    agrees, solves = (
        next(at for at, code in enumerate(book) if words in code)
        for words in ("rules=rules).win_probability", "def back_substitute")
    )
    halved = run(book, {agrees: "for row in Q: row *= 0.5"}, solves)
    answers = replies(halved, halved, run(book, {}, solves))
    first_lines = [text(reply["outputs"][str(solves)]).splitlines()[0] for reply in answers]
    assert first_lines == ["(3, 2) 0.491310", "(3, 2) 0.491310", "(3, 2) 0.655954"]


def test_only_what_is_needed_runs_and_an_edit_reaches_only_its_users(tmp_path):
    log = tmp_path / "log"
    book = ["x = 1", f"y = 2\nopen({str(log)!r}, 'w').close()", "print(x)", "print(y)"]
    call = run(book, {0: "x = 5"}, 2)
    log.unlink()  # the survey has run it
    (reply,) = replies(call)
    assert (text(reply["outputs"]["2"]), reply["untouched"]) == ("5\n", [1, 3])
    assert not log.exists()


def test_a_random_cell_keeps_its_number_or_shows_the_new_one():
    book = ["z = 0", "x = 1", "print(x)"]
    edits = {1: "import random\nx = random.random()\nprint(x)"}
    wants_more = edits | {2: "z\nprint(x)"}
    calls = run(book, edits, 1), run(book, edits, 2), run(book, edits, 2), run(book, wants_more, 2)
    shown, later, again, anew = (reply["outputs"] for reply in replies(*calls))
    assert later == again == {"2": shown["1"]}
    assert anew["2"] == anew["1"] != shown["1"]


def test_a_failed_edit_stops_later_cells_but_the_books_cell_only_withholds_its_names():
    book = ["x = y = 1", "y = 1 / x", "print(x)", "print(y)"]
    calls = [run(book, {0: "x = y = 0"}, 2), run(book, {0: "x = y = 0"}, 3)]
    went_on, withheld, halted = replies(*calls, run(book, {1: "y = ("}, 2))
    assert text(went_on["outputs"]["2"]) == "0\n"
    assert "line 1 of an earlier cell: y = 1 / x" in text(withheld["outputs"]["3"])
    assert "line 1 of an earlier cell: y = (" in text(halted["outputs"]["2"])
    assert (went_on["isHalted"], halted["isHalted"]) == (False, True)


def test_a_slider_that_needs_a_skipped_cell_has_its_own_run_again():
    book = ["import riskmath as rm", "many = 9", "pass"]
    view = "lambda a: rm.plot.endings(rm.battle(many if a else 1, 1))"
    edits = {2: f"rm.widgets.Explorer({view}, a=rm.widgets.Slider('a', [0, 1]))"}
    move = "frame", 2, 0, [1]
    unrun, _, lacking, _, moved = replies(
        move, run(book, edits, 2), move, run(book, edits, 2), move
    )
    assert (unrun, lacking) == (None, None)
    assert moved["readout"].startswith("9 attackers")
