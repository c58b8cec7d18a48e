"""The exact mathematics of dice battles.

``attackers`` always counts the armies that may fight; the one that must stay home is extra.
"""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType

from ._base.distribution import Distribution
from ._battle.balance import BALANCED_BLITZ, Balance
from ._battle.campaign import Campaign, campaign
from ._battle.needed import attackers_needed, defenders_needed
from ._battle.result import Battle, Luck, battle, win_probability
from ._battle.table import win_table
from ._battle.territory import Territory
from ._dice.modifier import PIECES, Modifier
from ._dice.roll import break_even, roll
from ._dice.rules import CAPITAL, CLASSIC, ZOMBIES, Rules
from ._sampling import sample_battles
from ._simulation import Simulation, simulate
from ._world import CONTINENTS, WORLD

__version__ = "2.1.0"

__all__ = [
    "BALANCED_BLITZ",
    "CAPITAL",
    "CLASSIC",
    "CONTINENTS",
    "PIECES",
    "WORLD",
    "ZOMBIES",
    "Balance",
    "Battle",
    "Campaign",
    "Distribution",
    "Luck",
    "Modifier",
    "Rules",
    "Simulation",
    "Territory",
    "attackers_needed",
    "battle",
    "break_even",
    "campaign",
    "defenders_needed",
    "roll",
    "sample_battles",
    "simulate",
    "win_probability",
    "win_table",
]


def __getattr__(name: str) -> _ModuleType:
    # On first use, so that `import riskmath` loads nothing heavier than numpy.
    if name in ("blitz", "civ3", "closed_form", "markov", "plot", "strategy", "widgets"):
        return _import_module(f".{name}", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
