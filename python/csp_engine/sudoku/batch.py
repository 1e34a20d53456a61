"""Many puzzles at once, from an array."""

from __future__ import annotations

import operator
import os
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._api import encode
from ..errors import PuzzleError
from .board import Board, Variant, game, integers, usual_box

#: The bytes that are copied at a time for each thread, so that a memory-mapped file is not read whole.
_BLOCK = 1 << 21


class Batch(NamedTuple):
    """What `solve_batch` found."""

    #: In the shape of the puzzles. A puzzle with several solutions gets one, and with none, zeros.
    solutions: NDArray[np.uint8]
    #: The `Status` of each.
    statuses: NDArray[np.uint8]


def solve_batch(
    puzzles: ArrayLike,
    *,
    variant: Variant | None = None,
    first: bool = False,
    threads: int | None = None,
    time_limit: float | None = None,
) -> Batch:
    """Solves an array of the shape (N, 81) or (N, 9, 9), or the like for another size, with 0 for empty.

    It proves each solution unique, unless the `first` will do. By default it uses every core. The
    `time_limit` is for each puzzle. A list of `Board`s will do too, if they all have the same rules.
    """
    if threads is not None and operator.index(threads) < 0:
        raise ValueError(f"threads cannot be {threads}")
    rules = None
    if isinstance(puzzles, (list, tuple)) and any(isinstance(puzzle, Board) for puzzle in puzzles):
        boards = [Board.of(puzzle, variant=variant) for puzzle in puzzles]
        rules = _rules(boards)
        puzzles = [np.array(replace(rules, givens=board.givens)) for board in boards]
    grids = integers(np.asarray(puzzles))
    if grids.ndim < 2:
        raise PuzzleError(f"expected a shape such as (N, 81) or (N, 9, 9), not {grids.shape}")
    if rules is None:
        height, width = box = usual_box(grids.shape[1:])
        rules = Board((0,) * (height * width) ** 2, box, variant or "classic")
    side = rules.side
    request = encode({"game": game(rules), "options": {"first": first}})
    cores = os.cpu_count() or 1
    threads = min(threads or cores, cores)
    batch = Batch(np.empty(grids.shape, np.uint8), np.empty(len(grids), np.uint8))
    step = max(1, _BLOCK * threads // side**2)
    for start in range(0, len(grids), step):
        block = grids[start : start + step]
        if block.dtype != np.uint8 and (block.min() < 0 or block.max() > side):
            index = start + np.argwhere((block < 0) | (block > side))[0, 0]
            raise PuzzleError(f"puzzles[{index}]: a cell is not from 0 to {side}")
        cells = block.astype(np.uint8, copy=False).tobytes()
        solutions, statuses = _native.solve_batch(cells, start, request, threads, time_limit)
        batch.solutions[start : start + step] = np.frombuffer(solutions, np.uint8).reshape(block.shape)
        batch.statuses[start : start + step] = np.frombuffer(statuses, np.uint8)
    return batch


def _rules(boards: list[Board]) -> Board:
    """The empty board with the rules of `boards`, which an array of them would lose."""
    play: dict[str, Any] = dict.fromkeys(["entries", "candidates", "notes"]) | {
        "complete": False,
        "draft": False,
    }
    first, *others = (replace(board, givens=(0,) * len(board.givens), **play) for board in boards)
    for index, other in enumerate(others, 1):
        if other != first:
            raise PuzzleError(f"puzzles[{index}] has other rules than puzzles[0]")
    return first
