"""Solve, count, analyse, hint, explain, rate, generate, read, convert and print sudoku of any size.

A puzzle is a `Board`, text in any format that the `csp` command reads, or an array with 0 for an empty
cell. Rows and columns count from 0, and each `time_limit` is in seconds.

>>> from csp_engine import sudoku
>>> answer = sudoku.solve("1....4....2.3..4")
>>> answer.status.name, answer.solution.line
('UNIQUE', '1342243141233214')
"""

from .._api import Status
from .analysis import Analysis, analyse
from .batch import Batch, solve_batch
from .board import Board, Puzzle, convert, read
from .board import print as print
from .questions import Answer, Rating, count, generate, rate, solve
from .steps import Candidate, Explanation, Hint, Step, explain, hint

# Without `print`, so that `import *` does not hide Python's own.
__all__ = [
    "Analysis",
    "Answer",
    "Batch",
    "Board",
    "Candidate",
    "Explanation",
    "Hint",
    "Puzzle",
    "Rating",
    "Status",
    "Step",
    "analyse",
    "convert",
    "count",
    "explain",
    "generate",
    "hint",
    "rate",
    "read",
    "solve",
    "solve_batch",
]
