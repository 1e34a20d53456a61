"""Colour a graph so that neighbours differ, with the fewest colours.

>>> from csp_engine.colouring import colour
>>> answer = colour({"WA": ["NT", "SA"], "NT": ["SA"], "T": []})
>>> answer.status, answer.colours
('optimal', 3)
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Generic, Literal, TypeVar

from ._api import ask

__all__ = ["Colouring", "colour"]

V = TypeVar("V", bound=Hashable)


@dataclass(frozen=True)
class Colouring(Generic[V]):
    """What is known of a graph's colours."""

    status: Literal["optimal", "coloured", "impossible", "unknown"]
    #: How many colours were used, if a colouring was found.
    colours: int | None
    #: No colouring has fewer.
    lower_bound: int
    #: Each vertex's colour, from 1.
    assignment: dict[V, int] | None


def colour(
    graph: Mapping[V, Iterable[V]] | Iterable[tuple[V, V]],
    *,
    colours: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    time_limit: float | None = None,
) -> Colouring[V]:
    """Colours `graph` with the fewest colours, or with at most `colours`.

    The graph is a list of edges, or a mapping from vertices to their neighbours, such as `G.adj` in
    NetworkX. At the `time_limit`, in seconds, it gives the best colouring so far.
    """
    number: dict[V, str] = defaultdict(map(str, count()).__next__)
    lists = graph.items() if isinstance(graph, Mapping) else ((a, [b]) for a, b in graph)
    numbered = [(number[vertex], [number[other] for other in others]) for vertex, others in lists]
    answer = ask(
        "colour", time_limit, graph=numbered, colours=colours, threads=threads, engine={"seed": seed}
    )
    found = answer["assignment"]
    assignment = None if found is None else {vertex: found[name] for vertex, name in number.items()}
    return Colouring(answer["status"], answer["colours"], answer["lower_bound"], assignment)
