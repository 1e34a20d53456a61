"""A stretch of time or space, which may be optional."""

from __future__ import annotations

from typing import NamedTuple

from ._native import binary
from .expr import Constraint, Expr, Integer, Truth, truth


class Interval(NamedTuple):
    """A task, or one side of a rectangle: from `start` until just before `start + duration`.

    It requires nothing by itself. `no_overlap`, `cumulative` and `no_overlap_2d` keep intervals apart.
    """

    start: Integer
    duration: Integer
    #: The condition on which it is there, or `None` if it always is.
    presence: Constraint | None = None

    @property
    def end(self) -> Expr[int]:
        """Its start plus its duration."""
        return Expr(binary(self.start, "+", self.duration))

    def only_if(self, condition: Truth) -> Interval:
        """The same interval, which is absent unless `condition` holds. An absent one takes no room."""
        presence = truth(condition) if self.presence is None else self.presence & condition
        return self._replace(presence=presence)

    def before(self, other: Interval) -> Constraint:
        """The constraint that it ends by the time that `other` starts, or that one of them is absent."""
        in_order = self.end <= other.start
        for presence in (self.presence, other.presence):
            if presence is not None:
                in_order |= ~presence
        return in_order
