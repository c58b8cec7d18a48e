"""Times an expression in a process of its own, so that any copy of the library can be measured."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
RELEASE, _ITS_COMMIT = "2.0.0", "a5e3287"
_SCRIPT = """
import os, sys
if os.fork():  # Linux counts the launcher's memory in a program's peak, but not in its fork's
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
import resource, timing
import numpy as np
import riskmath as rm
from riskmath import civ3, closed_form, markov, plot, strategy
from riskmath.civ3 import Unit
BB = rm.BALANCED_BLITZ
UNEVEN = rm.Rules(attacker_dice=1, attacker_sides=2, defender_dice=8, defender_sides=100)
HUGE = rm.Rules(attacker_dice=8, attacker_sides=100, defender_dice=8, defender_sides=99)
time = timing.seconds(lambda: eval(sys.argv[1], globals()), int(sys.argv[2]))
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(time, peak / (1e6 if sys.platform == "darwin" else 1e3))
"""


def measure(expression: str, runs: int, source: Path = ROOT / "src") -> tuple[float, float]:
    """The best time in seconds, and the process's peak memory in MB."""
    time, peak = run(_SCRIPT, [expression, str(runs)], source).split()
    return float(time), float(peak)


def run(script: str, arguments: list[str], source: Path) -> str:
    """What it prints, with that copy of the library."""
    paths = {"PYTHONPATH": os.pathsep.join([str(source), str(ROOT / "benchmarks")])}
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.check_output(command, env=os.environ | paths, encoding="utf-8")


@contextmanager
def released_source() -> Iterator[Path]:
    """Needs the git history."""
    with TemporaryDirectory() as folder:
        archive = Path(folder) / "release.zip"
        subprocess.run(["git", "archive", "-o", archive, _ITS_COMMIT, "src"], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        yield Path(folder) / "src"
