"""A puzzle's solutions and ratings, and new puzzles."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, replace
from typing import Literal

from .._api import Status, ask
from ..options import unless_limited
from .board import Board, Puzzle, from_record, game


@dataclass(frozen=True)
class Answer:
    """What `solve` found."""

    status: Status
    #: As many as were asked for. Each has the puzzle's givens, and the rest as entries.
    solutions: tuple[Board, ...]
    #: Why there is no solution, or where two differ.
    reason: str | None

    @property
    def solution(self) -> Board | None:
        """The solution, or one of them."""
        return self.solutions[0] if self.solutions else None

    def _repr_svg_(self) -> str | None:
        return self.solutions[0]._repr_svg_() if self.status == Status.UNIQUE else None


@dataclass(frozen=True)
class Rating:
    """How hard a puzzle is. A scale that was not asked for is `None`."""

    difficulty: Literal["easy", "medium", "hard"] | None = None
    #: The Sudoku Explainer rating, whether that is a lower bound, and the strategy behind it.
    se: float | None = None
    se_capped: bool | None = None
    se_hardest: str | None = None
    #: The whole part of `se`, up to 9.
    level: int | None = None
    #: HoDoKu's sum of step scores, and the strategy with the highest.
    score: int | None = None
    hardest: str | None = None
    #: RateMySudoku's mean effort.
    effort: float | None = None
    #: Those of forward checking with MRV, and whether that is a lower bound.
    backtracks: int | None = None
    backtracks_capped: bool | None = None
    #: The time that a practised player is predicted to take.
    minutes: float | None = None


def solve(
    puzzle: Puzzle, *, first: bool = False, max_solutions: int | None = None, time_limit: float | None = None
) -> Answer:
    """Solves the givens, and proves the solution unique unless the `first` will do."""
    board = Board.of(puzzle)
    answer = ask(
        "solve", time_limit, game=game(board), options={"first": first, "max_solutions": max_solutions}
    )
    start = replace(board, candidates=None, complete=False, notes=None, draft=False)
    solutions = tuple(replace(start, entries=tuple(it)) for it in answer["solutions"])
    return Answer(Status[answer["status"].upper()], solutions, answer["reason"])


def count(puzzle: Puzzle, *, limit: int | None = None, time_limit: float | None = None) -> int:
    """The number of solutions, or `limit` if there are at least so many."""
    answer = ask("count", time_limit, game=game(puzzle), options={"limit": limit})
    if answer["status"] == "unknown" and answer["count"] != limit:
        unless_limited("time limit", answer["count"])
    return int(answer["count"])


def rate(
    puzzle: Puzzle,
    *,
    scale: Literal["minutes", "effort", "score", "se"] | None = None,
    up_to: float | None = None,
    exact: bool = False,
    time_limit: float | None = None,
) -> Rating:
    """Rates a puzzle that has one solution, on one `scale` or on all.

    The hardest SE ratings take minutes, so among all scales they are lower bounds unless they must be
    `exact`. `up_to` settles for a lower bound from that rating on.
    """
    ceiling = None if up_to is None else str(up_to)
    return Rating(**ask("rate", time_limit, game=game(puzzle), scale=scale, up_to=ceiling, exact=exact))


def generate(
    *,
    box: int | None = None,
    side: int | None = None,
    variant: str = "classic",
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    level: int | None = None,
    se: float | str | None = None,
    minutes: float | str | None = None,
    needs: str | None = None,
    symmetry: str = "none",
    minimal: bool = False,
    clues: int | None = None,
    source: Literal["template", "fresh"] | None = None,
    daily: datetime.date | str | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
) -> Board:
    """A new puzzle with one solution. It is 9x9, unless its boxes have the side `box`, or it has `side` rows.

    The options are those of `csp sudoku generate`, and the same `seed` gives the same puzzle as there.
    `variant` is a name such as "killer", or two such as "killer+jigsaw".
    `se` is a rating or a range such as "7.0-7.4", `minutes` is a time or a range such as "5-8",
    and `needs` names strategies.
    """
    made = ask(
        "generate",
        time_limit,
        size=box,
        side=side,
        variant=variant,
        difficulty=difficulty,
        level=level,
        se=None if se is None else str(se),
        minutes=None if minutes is None else str(minutes),
        needs=needs,
        symmetry=symmetry,
        minimal=minimal,
        clues=clues,
        source=source,
        daily=None if daily is None else str(daily),
        seed=seed,
    )
    return from_record(made["game"])
