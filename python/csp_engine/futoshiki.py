"""Solve and generate futoshiki. A puzzle is text, such as a game ID of Simon Tatham's Unequal.

>>> from csp_engine import futoshiki
>>> futoshiki.solve("2:0R,0,0,0").solution
[[2, 1], [1, 2]]
"""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import Literal

from ._api import Status, ask

__all__ = ["Answer", "Generated", "Status", "generate", "solve"]


@dataclass(frozen=True)
class Answer:
    """What `solve` found."""

    status: Status
    #: The solution row by row, or one of them.
    solution: list[list[int]] | None
    #: Why there is no solution, or where two differ.
    reason: str | None


@dataclass(frozen=True)
class Generated:
    """A new puzzle with one solution."""

    #: Its game ID.
    puzzle: str
    solution: list[list[int]]
    difficulty: Literal["easy", "medium", "hard"]
    seed: int


def solve(puzzle: str, *, first: bool = False, time_limit: float | None = None) -> Answer:
    """Solves `puzzle`, and proves the solution unique unless the `first` will do."""
    answer = ask("futoshiki.solve", time_limit, game=puzzle, options={"first": first})
    return Answer(Status[answer["status"].upper()], answer["solution"], answer.get("reason"))


def generate(
    size: int = 5,
    *,
    difficulty: Literal["easy", "medium", "hard"] | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
) -> Generated:
    """A new puzzle with `size` rows. The same `seed` gives the same one as `csp futoshiki generate`."""
    seed = secrets.randbits(53) if seed is None else seed
    [made] = ask("futoshiki.generate", time_limit, size=size, difficulty=difficulty, seed=seed, count=1)
    return Generated(made["puzzle"], made["solution"], made["difficulty"], seed)
