"""A game, and how it is read, written and drawn."""

from __future__ import annotations

import json
import math
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias, Union, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .. import _native
from .._api import ask_for_file, encode
from ..errors import PuzzleError

Variant: TypeAlias = Literal["classic", "diagonal"]
Puzzle: TypeAlias = Union["Board", str, ArrayLike]


@dataclass(frozen=True, repr=False)
class Board:
    """A puzzle, and perhaps the play so far. Each tuple has the cells in reading order.

    It prints as a grid, draws itself in a notebook, and converts with `numpy.array`.
    """

    #: Each cell's clue, or 0.
    givens: tuple[int, ...]
    #: The height and width of a box, unless the grid has none.
    box: tuple[int, int] | None = (3, 3)
    variant: Variant | Literal["custom"] = "classic"
    #: Each cell's entry, right or wrong, or 0.
    entries: tuple[int, ...] | None = None
    #: Each cell's candidates.
    candidates: tuple[tuple[int, ...], ...] | None = None
    #: Whether to take the candidates as they are, even if an empty cell has none.
    complete: bool = False
    #: In place of candidates, each cell's pencil marks, which strike nothing.
    notes: tuple[tuple[int, ...], ...] | None = None
    #: Whether the givens are still being typed.
    draft: bool = False
    #: The `side`, `regions` and `clues` of a custom variant, as in the JSON of `convert`.
    rules: Mapping[str, Any] | None = field(default=None, hash=False)
    #: The setter's words, and the drawings that no rule accounts for. None of these binds a solver.
    title: str | None = field(default=None, compare=False)
    author: str | None = field(default=None, compare=False)
    ruleset: str | None = field(default=None, compare=False)
    cosmetics: Mapping[str, Any] | None = field(default=None, compare=False)

    @classmethod
    def of(cls, puzzle: Puzzle, *, variant: Variant | None = None) -> Board:
        """The board of a text or an array, which may be flat or square."""
        if isinstance(puzzle, Board):
            if variant and puzzle.rules is not None:
                raise PuzzleError("this puzzle has rules of its own: give no variant")
            return replace(puzzle, variant=variant) if variant else puzzle
        if isinstance(puzzle, (str, bytes, os.PathLike)):
            board, *others = _read(puzzle, variant, most=2)
            if others:
                raise PuzzleError("there is more than one puzzle in that: use `read`")
            return board
        cells = np.asarray(puzzle)
        return cls(tuple(integers(cells).ravel().tolist()), usual_box(cells.shape), variant or "classic")

    @property
    def side(self) -> int:
        """The number of rows, of columns and of digits."""
        return self.box[0] * self.box[1] if self.box else math.isqrt(len(self.givens))

    @property
    def cells(self) -> tuple[int, ...]:
        """Each cell's clue or entry, or 0."""
        return tuple(map(max, self.givens, self.entries or self.givens))

    @property
    def line(self) -> str:
        """The clues and entries on one line, with `.` for an empty cell, and then any unusual rules.

        A line cannot hold custom rules, so until the grid is full, it ends in a word that is not read back.
        """
        words = [self._as_text("line")]
        if self.rules is not None:
            return " ".join(words + ["variant=custom"] * (0 in self.cells))
        if self.variant != "classic":
            words.append(f"variant={self.variant}")
        if self.box and tuple(self.box) != usual_box((self.side, self.side)):
            words.append(f"box={self.box[0]}x{self.box[1]}")
        return " ".join(words)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.cells, dtype or np.uint8).reshape(self.side, self.side)

    def __str__(self) -> str:
        return self._as_text("grid")

    def __repr__(self) -> str:
        try:
            return f"<Board {self.line}>"
        except PuzzleError as error:
            return f"<Board that is invalid: {error}>"

    def _repr_svg_(self) -> str:
        return ask_for_file("board", None, **game(self)).decode()

    def _as_text(self, format: str) -> str:
        board = Board(self.cells, self.box, self.variant, rules=self.rules)
        return convert(board, format, lossy=True).rstrip()


def game(puzzle: Puzzle) -> dict[str, Any]:
    """`puzzle` as it goes in a request."""
    board = Board.of(puzzle)
    # A board that is given rules need not be told that they are custom.
    is_implied = board.rules is not None and board.variant == "classic"
    return vars(board) | {"variant": "custom"} if is_implied else vars(board)


def from_record(record: dict[str, Any]) -> Board:
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    return Board(**{key: frozen(value) for key, value in ({"box": None} | record).items()})


def integers(cells: NDArray[Any]) -> NDArray[Any]:
    if cells.dtype.kind not in "iu":
        raise TypeError(f"a puzzle is a Board, a text or an array of integers, not of {cells.dtype}")
    return cells


def usual_box(shape: tuple[int, ...]) -> tuple[int, int]:
    """The box of a grid that is an array of this `shape`."""
    side = math.isqrt(math.prod(shape))
    box = _native.usual_box(side)
    if box is None or shape not in ((side, side), (side * side,)):
        raise PuzzleError(f"an array of shape {shape} is no grid: expected one such as (81,) or (9, 9)")
    return box


def read(source: str | bytes | os.PathLike[str], *, variant: Variant | None = None) -> list[Board]:
    """The games in a text, in bytes or in the file at a `Path`. The format is detected."""
    return _read(source, variant, most=None)


def _read(source: str | bytes | os.PathLike[str], variant: Variant | None, most: int | None) -> list[Board]:
    if isinstance(source, str):
        source = source.encode()
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    records = json.loads(_native.read(data, encode({"variant": variant}), most))["records"]
    for record in records:
        if "error" in record:
            raise PuzzleError(f"line {record['line']}: {record['error']}")
        if "cosmetics" in record["game"] and "note" in record:
            warnings.warn(f"line {record['line']}: {record['note']}", stacklevel=3)
    return [from_record(record["game"]) for record in records]


@overload
def convert(puzzle: Puzzle, format: Literal["bin", "zst"], *, lossy: bool = False) -> bytes: ...  # type: ignore[overload-overlap]
@overload
def convert(puzzle: Puzzle, format: str, *, lossy: bool = False) -> str: ...
def convert(puzzle: Puzzle, format: str, *, lossy: bool = False) -> str | bytes:
    """`puzzle` in a format of `csp sudoku convert`, such as "line", "grid", "json", "fpuzzles" or "link".

    A format that cannot hold the whole game is refused, unless it may be `lossy`.
    """
    data = ask_for_file("convert", None, game=game(puzzle), options={"format": format, "lossy": lossy})
    return data if format.lower() in ("bin", "zst") else data.decode()


def print(
    puzzles: Board | str | Iterable[Puzzle],
    *,
    format: Literal["pdf", "svg", "png"] = "pdf",
    title: str | None = None,
    title_page: bool = False,
    rules: bool = False,
    first_number: int | None = None,
    label: str | None = None,
    paper: str | None = None,
    margin: str | None = None,
    gutter: str | None = None,
    per_page: Literal[1, 2, 4, 6] | None = None,
    candidates: bool = False,
    answers: bool = True,
    improper: bool = False,
    time_limit: float | None = None,
) -> bytes:
    """A book of `puzzles`, as the bytes of a file. The options are those of `csp sudoku print`."""
    if isinstance(puzzles, (Board, str)):
        puzzles = read(puzzles) if isinstance(puzzles, str) else [puzzles]
    design = {
        "format": format,
        "title": title,
        "title_page": title_page,
        "rules": rules,
        "first_number": first_number,
        "label": label,
        "paper": paper,
        "margin": margin,
        "gutter": gutter,
        "per_page": per_page and str(per_page),
        "candidates": candidates,
        "answers": answers,
        "improper": improper,
    }
    return ask_for_file("print", time_limit, games=list(map(game, puzzles)), design=design)
