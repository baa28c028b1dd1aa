"""An exact solver, rule checker and puzzle maker for Three-Two-Five (Teen Do Paanch).

The names in `__all__` are the public API. The subpackages are its insides, and may change.
"""

from threetwofive.api.positions import deal, position
from threetwofive.api.rulesets import rules
from threetwofive.api.solving import solve, solve_many
from threetwofive.engine.position import Position
from threetwofive.solvers.search.solution import Solution, TrumpTable
from threetwofive.spec.cards import Card, Trump
from threetwofive.spec.errors import (
    IllegalMoveError,
    InputError,
    ThreeTwoFiveError,
    UnsoundRulesError,
)
from threetwofive.spec.options import Rules
from threetwofive.spec.seats import Seat

__version__ = "0.1.0"

__all__ = [
    "Card",
    "IllegalMoveError",
    "InputError",
    "Position",
    "Rules",
    "Seat",
    "Solution",
    "ThreeTwoFiveError",
    "Trump",
    "TrumpTable",
    "UnsoundRulesError",
    "deal",
    "position",
    "rules",
    "solve",
    "solve_many",
]
