"""How to search, and for how long."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any, Literal, TypedDict

from .declarations import Declarations
from .errors import LimitReached, ModelError
from .expr import Var, constant, label


class Options(TypedDict, total=False):
    """The keywords that every way to solve a `Model` takes.

    method: "auto" is backtracking, joined by "learning" where that pays. "min-conflicts" is local
        search, which finds one solution at most and proves nothing.
    pruning: How much to deduce after each choice. The default is "full".
    ordering: Which variable to choose next: in order, by fewest values, or by default "dom-wdeg".
    seed: On one thread, one seed always gives the same search.
    threads: The default is 1, and 0 is one for each core.
    time_limit: In seconds.
    node_limit: The most values to try.
    hint: Values to try first, by variable or name, such as an earlier solution. It changes no answer.
    distinct_in: Solutions that agree on these variables count as one.
    """

    method: Literal["auto", "backtracking", "learning", "min-conflicts"]
    pruning: Literal["none", "forward-checking", "ac-fc", "ac3", "full"]
    ordering: Literal["none", "mrv", "dom-wdeg"]
    seed: int
    threads: int
    time_limit: float | None
    node_limit: int | None
    hint: Mapping[Any, Any] | None
    distinct_in: Iterable[Var[Any]] | None


_TYPES: dict[str, type] = {
    **dict.fromkeys(["method", "pruning", "ordering"], str),
    **dict.fromkeys(["seed", "threads", "node_limit", "limit"], Integral),
    **dict.fromkeys(["time_limit", "gap_limit"], Real),
    "hint": Mapping,
    "distinct_in": Iterable,
}
_MOST: dict[type, float] = {Integral: 2**64 - 1, Real: math.inf}
_DEFAULTS: dict[str, Any] = dict.fromkeys(_TYPES) | {"seed": 0, "threads": 1}


def settings(
    declarations: Declarations,
    options: Options,
    solution_limit: int | None = None,
    gap_limit: float | None = None,
) -> dict[str, Any]:
    """`options` as `src/search.rs` reads them."""
    for key in options:
        if key not in Options.__annotations__:
            raise TypeError(f"there is no option {key!r}: expected {', '.join(Options.__annotations__)}")
    result = _DEFAULTS.copy()
    given: dict[str, Any] = {**options, "limit": solution_limit, "gap_limit": gap_limit}
    for key, value in given.items():
        if value is None:
            continue
        if not isinstance(value, _TYPES[key]):
            raise TypeError(f"{key} cannot be {value!r}")
        if _TYPES[key] in _MOST and not 0 <= given[key] <= _MOST[_TYPES[key]]:
            raise ValueError(f"{key} cannot be {value}")
        result[key] = value

    def own(key: Hashable) -> Var[Any]:
        var = declarations.find(key)
        if var is None:
            raise ModelError(f"the model has no variable `{key}`")
        return var

    hints = [(own(key), value) for key, value in (options.get("hint") or {}).items()]
    result["hint"] = [(var, label(value) if var._labels else constant(value)) for var, value in hints]
    if result["distinct_in"] is not None:
        result["distinct_in"] = list(map(own, result["distinct_in"]))
    return result


def unless_limited(limit: str | None, solutions: int = 0) -> None:
    """Raises `LimitReached` if a search ended at a `limit`, having found so many `solutions`."""
    if limit is not None:
        found = f", after {solutions} solution{'s' * (solutions != 1)}" if solutions else ""
        raise LimitReached(f"the {limit} was reached before the answer was known{found}")
