"""Play, solve, deal and explain Lights Out and its relatives.

>>> import unlit
>>> print(unlit.solve(unlit.parse("##./#../...")))
A1: 1 press, proven shortest

The names in `__all__` are the public interface. The modules behind them are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from unlit.engine.proofs import slips
from unlit.engine.solve import Progress, shortest_solutions, solve
from unlit.formats.reader import parse, read
from unlit.model.answers import Interrupted, Proof, Solution, Undecided, Unsolvable
from unlit.model.board import Board
from unlit.model.errors import AmbiguousBoard, BadInput, NoSuchPar, ParNotFound, ParseError
from unlit.model.modes import IllegalMove
from unlit.model.rules import Rules

if TYPE_CHECKING:
    from unlit.engine.analyze import Analysis, analyze
    from unlit.engine.closest import Closest, closest
    from unlit.engine.deal import deal
    from unlit.engine.eliminate import eliminate
    from unlit.engine.solutions import solutions
    from unlit.formats.pack import Level
    from unlit.pack import Pack
    from unlit.sweeps import count_by_nullity, sweep
else:
    _ON_DEMAND = {
        "Analysis": "engine.analyze",
        "analyze": "engine.analyze",
        "Closest": "engine.closest",
        "closest": "engine.closest",
        "count_by_nullity": "sweeps",
        "deal": "engine.deal",
        "eliminate": "engine.eliminate",
        "Level": "formats.pack",
        "Pack": "pack",
        "solutions": "engine.solutions",
        "sweep": "sweeps",
    }

    def __getattr__(name: str) -> object:
        """What `unlit solve` does not need is loaded at first use, to start sooner."""
        if name not in _ON_DEMAND:
            raise AttributeError(f"module 'unlit' has no attribute {name!r}")
        return getattr(import_module(f"unlit.{_ON_DEMAND[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__version__ = "0.1.0"
__all__ = [
    "AmbiguousBoard",
    "Analysis",
    "BadInput",
    "Board",
    "Closest",
    "IllegalMove",
    "Interrupted",
    "Level",
    "NoSuchPar",
    "Pack",
    "ParNotFound",
    "ParseError",
    "Progress",
    "Proof",
    "Rules",
    "Solution",
    "Undecided",
    "Unsolvable",
    "analyze",
    "closest",
    "count_by_nullity",
    "deal",
    "eliminate",
    "parse",
    "read",
    "shortest_solutions",
    "slips",
    "solutions",
    "solve",
    "sweep",
]
