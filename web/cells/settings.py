"""What a cell can change outside its names: modules, print options and random generators."""

import decimal
import random
import sys
from types import ModuleType
from typing import Any

import numpy as np

_MODULES = (
    *("math", "numpy", "random", "riskmath", "riskmath.blitz", "riskmath.civ3"),
    *("riskmath.closed_form", "riskmath.markov", "riskmath.plot", "riskmath.strategy"),
)
_PRINT_OPTIONS = np.get_printoptions()
_ERRORS = np.geterr()
_originals: dict[ModuleType, dict[str, Any]] = {}


def remember() -> None:
    """Before each cell, since an earlier one may have loaded more modules."""
    for name in _MODULES:
        if name in sys.modules:
            _originals.setdefault(sys.modules[name], _members(sys.modules[name]))


def restore() -> None:
    """As in a new kernel."""
    for module, members in _originals.items():
        for name in _members(module).keys() - members.keys():
            delattr(module, name)
        vars(module).update(members)
    np.set_printoptions(**_PRINT_OPTIONS)
    np.seterr(**_ERRORS)
    decimal.setcontext(decimal.Context())
    random.seed()
    if "numpy.random" in sys.modules:
        np.random.seed()  # noqa: NPY002  (readers use it)


def state() -> object:
    """Equal at two times if no setting has changed in between."""
    members = [[*map(id, _members(module).values())] for module in _originals]
    context = decimal.getcontext()
    return members, np.get_printoptions(), np.geterr(), context.prec, context.rounding


def random_state() -> object:
    """Equal at two times if no shared generator has been used in between."""
    if "numpy.random" not in sys.modules:
        return random.getstate()
    _, words, *rest = np.random.get_state()  # noqa: NPY002
    return random.getstate(), np.asarray(words).tobytes(), rest


def _members(module: ModuleType) -> dict[str, Any]:
    """Without submodules, which appear as they are first used."""
    return {name: part for name, part in vars(module).items() if not isinstance(part, ModuleType)}
