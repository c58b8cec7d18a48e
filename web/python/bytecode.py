"""Compiles what a page imports before its first answer, which a browser would take seconds over."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_FIRST = "python.bridge", "cells.runner", "civ3.answers", "turn.answers"
_OFTEN = "riskmath.widgets", "riskmath.markov", "riskmath.blitz", "riskmath.closed_form"
_NEVER_STALE = (1).to_bytes(4, "little") + bytes(8)  # the header of an unchecked file
_ON_PYTHONS_PATH = "/home/pyodide"


def write(site: str, folder: str) -> None:
    """For each module, a file with its path in ``site`` or in the standard library."""
    for name in *(f"web.{name}" for name in _FIRST), *_OFTEN:
        import_module(name)
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if not (spec and str(spec.origin).endswith(".py") and spec.loader):
            continue
        path = spec.origin.removeprefix(f"{site}/").rpartition(".zip/")[2]
        origin = spec.origin.replace(site, _ON_PYTHONS_PATH)
        code = compile(spec.loader.get_data(spec.origin), origin, "exec", dont_inherit=True)
        file = Path(folder, f"{path}c")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(MAGIC_NUMBER + _NEVER_STALE + marshal.dumps(code))
