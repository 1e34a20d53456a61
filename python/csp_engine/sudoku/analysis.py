"""What a setter asks of a puzzle."""

from __future__ import annotations

from dataclasses import dataclass

from .._api import Status, ask
from .board import Puzzle, game
from .steps import Candidate


@dataclass(frozen=True)
class Analysis:
    """What `analyse` found. Givens and clues are named as in "r1c2=5" and "killer cage of 10 at r1c1"."""

    status: Status
    #: For each cell in reading order, the digits that it has in some solution.
    candidates: tuple[frozenset[int], ...]
    #: With several solutions, the givens of which any one would leave just one.
    additions: tuple[Candidate, ...]
    #: With one, the givens and clues without any one of which it is still the only one.
    redundant: tuple[str, ...]
    #: With none, givens and clues that cannot all hold, although they can without any one of them.
    conflict: tuple[str, ...]


def analyse(puzzle: Puzzle, *, time_limit: float | None = None) -> Analysis:
    """The true candidates, and the givens to add, the redundant clues or the clues that conflict."""
    found = ask("analyse", time_limit, game=game(puzzle))
    return Analysis(
        Status[found["status"].upper()],
        tuple(map(frozenset, found["candidates"])),
        tuple(Candidate._make([*it["position"], it["value"]]) for it in found.get("additions", ())),
        tuple(it["name"] for it in found.get("redundant", ())),
        tuple(it["name"] for it in found.get("conflict", ())),
    )
