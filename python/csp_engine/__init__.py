"""A constraint solver: say what must hold, and it finds the values.

>>> import csp_engine as csp
>>> model = csp.Model()
>>> ann, bo, cy = model.vars(["Ann", "Bo", "Cy"], ["Mon", "Tue", "Fri"])
>>> model.add(csp.all_different([ann, bo, cy]), ann != "Mon", bo == "Fri")
>>> model.solve()
Solution({'Ann': 'Tue', 'Bo': 'Fri', 'Cy': 'Mon'})

Start at `Model`. Puzzles are in the modules `sudoku`, `futoshiki` and `colouring`, and importing
`csp_engine.cpmpy` makes this a solver for CPMpy.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

from ._native import MAX_VALUE
from ._native import VERSION as __version__
from .constraints import (
    all_different,
    all_of,
    any_of,
    bin_loads,
    bin_packing,
    circuit,
    compressed_table,
    count,
    cumulative,
    element,
    global_cardinality,
    inverse,
    lex_less,
    lex_less_eq,
    lookup,
    maximum,
    minimum,
    no_overlap,
    no_overlap_2d,
    predicate,
    regular,
    routes,
    subcircuit,
    table,
    value_precede_chain,
)
from .errors import Error, LimitReached, ModelError, PuzzleError
from .expr import BoolVar, Constraint, Expr, Var, quotient, remainder
from .incremental import Incremental
from .interval import Interval
from .model import Model
from .options import Options
from .solution import Progress, Solution, Stats

__all__ = [
    "MAX_VALUE",
    "BoolVar",
    "Constraint",
    "Error",
    "Expr",
    "Incremental",
    "Interval",
    "LimitReached",
    "Model",
    "ModelError",
    "Options",
    "Progress",
    "PuzzleError",
    "Solution",
    "Stats",
    "Var",
    "__version__",
    "all_different",
    "all_of",
    "any_of",
    "bin_loads",
    "bin_packing",
    "circuit",
    "compressed_table",
    "count",
    "cumulative",
    "element",
    "global_cardinality",
    "inverse",
    "lex_less",
    "lex_less_eq",
    "lookup",
    "maximum",
    "minimum",
    "no_overlap",
    "no_overlap_2d",
    "predicate",
    "quotient",
    "regular",
    "remainder",
    "routes",
    "subcircuit",
    "table",
    "value_precede_chain",
]

if TYPE_CHECKING:
    from . import colouring as colouring
    from . import futoshiki as futoshiki
    from . import sudoku as sudoku
else:

    def __getattr__(name: str) -> ModuleType:
        """Imports a puzzle module at its first use, so that nothing else waits for NumPy."""
        if name not in ("colouring", "futoshiki", "sudoku"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return importlib.import_module(f".{name}", __name__)
