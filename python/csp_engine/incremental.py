"""Solves one growing model many times, under assumptions, and keeps what it learns."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from . import _native
from .expr import Constraint, Integer, Operand, Truths, integer, truths
from .options import Options, settings
from .solution import Solution

if TYPE_CHECKING:
    from .model import Model


class Incremental:
    """One learning search of a model, which `Model.incremental` starts.

    It follows the model as constraints are added, and starts afresh once a variable is. Limits apply
    to each call anew. Make each assumption once and keep it, so that what is learnt about it serves
    later calls.
    """

    #: After `solve` gave `None`: some of its assumptions that cannot all hold. It need not be minimal,
    #: and if it is empty, the model has no solution at all.
    core: list[Constraint] | None = None

    def __init__(self, model: Model, options: Options) -> None:
        self._model, self._settings = model, settings(model._declarations, options)
        self._lock = threading.Lock()
        self._restart()

    def solve(self, assume: Truths = ()) -> Solution | None:
        """A solution in which all of `assume` hold. If there is none, see `core`."""
        return self._ask(assume, None)

    def minimize(self, objective: Integer, assume: Truths = ()) -> Solution | None:
        """As `solve`, for the least `objective`. It gives no core."""
        return self._ask(assume, (integer(objective), True))

    def maximize(self, objective: Integer, assume: Truths = ()) -> Solution | None:
        """As `solve`, for the greatest `objective`. It gives no core."""
        return self._ask(assume, (integer(objective), False))

    def _restart(self) -> None:
        model = self._model
        self._engine = model._engine()
        self._solver = _native.Incremental(self._engine, self._settings)
        self._variables, self._constraints = len(model._declarations.by_name), len(model._constraints)
        self._numbers: dict[Constraint, int] = {}
        self._is_spoilt = False

    def _ask(self, assume: Truths, goal: tuple[Operand, bool] | None) -> Solution | None:
        model, assumptions = self._model, dict.fromkeys(truths(assume))
        with self._lock:
            has_grown = self._variables != len(model._declarations.by_name)
            if self._is_spoilt or has_grown or self._engine is not model._engine():
                self._restart()
            # An exception leaves this set.
            self._is_spoilt, self.core = True, None
            added = model._constraints[self._constraints :]
            new = [assumption for assumption in assumptions if assumption not in self._numbers]
            numbered = {self._numbers.setdefault(it, len(self._numbers)): it for it in assumptions}
            _, (reached, answer) = self._solver.solve(self._engine, added, new, list(numbered), goal)
            self._is_spoilt, self._constraints = False, self._constraints + len(added)
            if isinstance(answer, list):
                self.core = [numbered[number] for number in answer]
                return None
        return model._best(reached, answer)
