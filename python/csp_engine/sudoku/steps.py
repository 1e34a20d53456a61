"""The steps that a person would take."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._api import ask, ask_for_file
from ..errors import PuzzleError
from .board import Board, Puzzle, game


class Candidate(NamedTuple):
    """A digit in a cell."""

    row: int
    column: int
    digit: int


@dataclass(frozen=True)
class Step:
    """A digit to place, or candidates to strike, and why. It draws itself in a notebook."""

    #: A name from `csp sudoku strategies`.
    strategy: str
    placement: Candidate | None
    eliminations: tuple[Candidate, ...]
    sentence: str
    #: Its Sudoku Explainer rating, on that ladder.
    se: float | None
    #: The request for an explanation that ends with it.
    _request: dict[str, Any] = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.sentence

    def _repr_svg_(self) -> str:
        return ask_for_file("diagram", None, **self._request).decode()


@dataclass(frozen=True)
class Hint:
    """The easiest next step, if there is one."""

    status: Literal["hint", "solved", "stuck"]
    #: Where to look, without giving the step away.
    nudge: str | None = None
    step: Step | None = None

    def _repr_svg_(self) -> str | None:
        return self.step._repr_svg_() if self.step else None


@dataclass(frozen=True)
class Explanation:
    """Steps that follow each other from `start`."""

    #: Why they end. It is "stopped" at `max_steps`, and "unknown" if the time ran out.
    status: Literal["solved", "stuck", "stopped", "unknown"]
    start: Board
    steps: tuple[Step, ...]
    #: The Sudoku Explainer rating, if the whole of that ladder was used.
    se: float | None
    #: The candidates at the start, and those that leave with each step.
    _candidates: list[list[int]] = field(repr=False, compare=False)
    _struck: list[list[Any]] = field(repr=False, compare=False)

    def grids(self) -> NDArray[np.uint8]:
        """The digits before each step and after the last, in the shape (steps + 1, side, side)."""
        trace = np.repeat(np.array(self.start)[None], len(self.steps) + 1, axis=0)
        for after, step in enumerate(self.steps, 1):
            if step.placement:
                trace[after:, step.placement.row, step.placement.column] = step.placement.digit
        return trace

    def candidates(self) -> NDArray[np.bool_]:
        """The candidates likewise, at `[step, row, column, digit - 1]`. A filled cell has none."""
        side = self.start.side
        trace = np.zeros((len(self.steps) + 1, side, side, side), np.bool_)
        for cell, digits in enumerate(self._candidates):
            trace[:, cell // side, cell % side, [digit - 1 for digit in digits]] = True
        for after, struck in enumerate(self._struck, 1):
            for row, column, digit in _candidates(struck):
                trace[after:, row, column, digit - 1] = False
        return trace

    def __str__(self) -> str:
        return "\n".join(f"{number}. {step}" for number, step in enumerate(self.steps, 1))


def hint(
    puzzle: Puzzle,
    *,
    ladder: Literal["default", "se"] = "default",
    strategies: str | None = None,
    time_limit: float | None = None,
) -> Hint:
    """The easiest next step of a game. A wrong entry raises a `PuzzleError` of the kind "mistake".

    `ladder` is the order of the strategies: HoDoKu's or Sudoku Explainer's. `strategies` keeps only
    some, by names or groups with commas between them.
    """
    request = {"game": game(puzzle), "choice": {"ladder": ladder, "strategies": strategies}}
    answer = _unless_mistaken(ask("hint", time_limit, **request))
    if answer["status"] != "hint":
        return Hint(answer["status"])
    return Hint("hint", answer["nudge"]["sentence"], _step(answer["deductions"][0], request, 1))


def explain(
    puzzle: Puzzle,
    *,
    ladder: Literal["default", "se"] = "default",
    strategies: str | None = None,
    max_steps: int | None = None,
    guess: bool = True,
    time_limit: float | None = None,
) -> Explanation:
    """Every step from a game to its solution, as `hint` would give them.

    Where the strategies run out, it takes a digit from the solution, unless it may not `guess`.
    """
    board = Board.of(puzzle)
    choice = {"ladder": ladder, "strategies": strategies}
    request = {"game": game(board), "choice": choice, "no_guess": not guess}
    answer = _unless_mistaken(ask("explain", time_limit, **request, max_steps=max_steps))
    steps = tuple(_step(step["deductions"][0], request, step["step"] + 1) for step in answer["steps"])
    struck = [step["struck"] for step in answer["steps"]]
    return Explanation(answer["status"], board, steps, answer.get("se"), answer["candidates"], struck)


def _unless_mistaken(answer: Any) -> Any:
    if answer["status"] == "mistake":
        raise PuzzleError(answer["mistake"]["sentence"], "mistake")
    return answer


def _step(record: dict[str, Any], request: dict[str, Any], number: int) -> Step:
    placement = Candidate._make([*record["position"], record["value"]]) if "position" in record else None
    eliminations = _candidates(record.get("eliminations", []))
    diagram = {**request, "max_steps": number}
    return Step(record["type"], placement, eliminations, record["sentence"], record.get("se"), diagram)


def _candidates(by_cell: list[Any]) -> tuple[Candidate, ...]:
    return tuple(Candidate(row, column, digit) for (row, column), digits in by_cell for digit in digits)
