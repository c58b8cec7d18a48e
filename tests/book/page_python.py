"""The page's Python without a browser. It has a process of its own, as it stands in for IPython."""

import json
import subprocess
import sys

from support import ROOT

from web.sphinx import offers

SCRIPT = """import json, sys
calls = json.load(sys.stdin)
from web.cells import runner
print(json.dumps([getattr(runner, name)(*values) for name, *values in calls]))"""


def run(book, edits, position):
    """The call that runs one cell of these, of which some are edited."""
    built = offers.with_names([{"code": code, "isFigure": False} for code in book])
    cells = [
        cell | {"code": edits.get(at, cell["code"]), "isEdited": at in edits}
        for at, cell in enumerate(built)
    ]
    return "run", cells, position, None


def replies(*calls):
    """To these calls, made in turn of one Python."""
    command = [sys.executable, "-c", SCRIPT]
    return json.loads(subprocess.check_output(command, input=json.dumps(calls).encode(), cwd=ROOT))


def text(outputs):
    kinds = "text", "markdown", "error"
    return "".join(item.get(kind, "") for item in outputs for kind in kinds)
