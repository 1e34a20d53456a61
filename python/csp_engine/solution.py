"""What a search finds."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple, TypeVar, overload

from . import _native
from .declarations import Declarations, tell
from .expr import BoolVar, Constraint, Expr, Var, labels_of, truth, variables_of
from .interval import Interval

T = TypeVar("T")


class Stats(NamedTuple):
    """How much work a search did."""

    nodes: int
    backtracks: int
    conflicts: int
    nogoods: int
    restarts: int
    seconds: float


class Progress(NamedTuple):
    """How far an optimisation has come. It prints as a line of a log."""

    #: That of the best solution, if there is one yet.
    objective: int | None
    #: No solution has a better objective than this.
    bound: int
    gap: float | None
    #: The search that has just improved one of them.
    source: str
    stats: Stats
    line: str

    def __str__(self) -> str:
        return self.line


class Solution(Mapping[Hashable, Any]):
    """A value for each variable, as a mapping from their names.

    It also takes a variable, any expression or constraint, or a list, tuple, dict or array of these:
    `solution[x]`, `solution[x + y]`, `solution[rows]`. An `Interval` gives a `range`, or `None` if it is
    absent. Unlike a dict, it is true even if it is empty.
    """

    __slots__ = ("_declarations", "_found")

    def __init__(self, declarations: Declarations, found: _native.Found) -> None:
        self._declarations = declarations
        self._found = found

    @property
    def objective(self) -> int | None:
        """The value of what was minimised or maximised."""
        return self._found.goal[0]

    @property
    def bound(self) -> int | None:
        """The best that any solution's objective could be, as far as was proved."""
        return self._found.goal[1]

    @property
    def gap(self) -> float | None:
        """The distance from the objective to the bound, over the size of the objective."""
        return self._found.goal[2]

    @property
    def is_optimal(self) -> bool:
        """Whether it is proved that no solution has a better objective."""
        return self.objective is not None and self.objective == self.bound

    @property
    def stats(self) -> Stats:
        """The work that had been done when it was returned."""
        return Stats(*self._found.stats)

    def to_dict(self) -> dict[Hashable, Any]:
        """The same as `dict(solution)`, but faster."""
        declarations = self._declarations
        values = self._found.by_name(declarations.by_name)
        for var in declarations.coded:
            if var._index < len(values):
                values[var.name] = var._by_code[values[var.name]]
        return values

    @overload
    def __getitem__(self, key: Expr[T]) -> T: ...
    @overload
    def __getitem__(self, key: list[Any]) -> list[Any]: ...
    @overload
    def __getitem__(self, key: object) -> Any: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, Var):
            var = self._variable(key)
            return var._decode(self._found.code(var._index))
        if isinstance(key, Interval):
            start, end = self[[Expr(_native.binary(key.start, "+", 0)), key.end]]
            return range(start, end) if key.presence is None or self[truth(key.presence)] else None
        if isinstance(key, list):
            return [self[item] for item in key]
        if isinstance(key, dict):
            return {name: self[item] for name, item in key.items()}
        if isinstance(key, tuple) and next(variables_of(key), None) is not None:
            return tuple(self[item] for item in key)
        if getattr(key, "ndim", 0):
            import numpy as np

            return np.array(self[key.tolist()])
        return self._evaluate(key) if isinstance(key, Expr) else self[self._variable(key)]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(list(islice(self._declarations.by_name, len(self))))

    def __len__(self) -> int:
        return len(self._found)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        goal = "" if self.objective is None else f", objective={self.objective}, bound={self.bound}"
        return f"Solution({self.to_dict()}{goal})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._declarations, self._found)

    def _variable(self, key: Hashable) -> Var[Any]:
        var = self._declarations.find(key)
        if var is None or var._index >= len(self._found):
            raise KeyError(key)
        return var

    def _evaluate(self, expr: Expr[Any]) -> Any:
        """Has the engine work it out, in a model whose variables have only the values here."""
        codes = self._declarations.codes
        fixed = _native.Model(codes)
        for var in set(map(self._variable, variables_of(expr))):
            code = self._found.code(var._index)
            if isinstance(var, BoolVar):
                tell(fixed, var)
                fixed.add((var if code else ~var)._tokens, None)
            else:
                fixed.declare_range(var._source, str(var.name), code, code)
        value = fixed.evaluate(expr)
        if isinstance(expr, Constraint):
            return bool(value)
        return next((label for label in labels_of(expr) if codes.get(label) == value), value)
