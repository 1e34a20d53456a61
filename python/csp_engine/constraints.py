"""Global constraints, and functions of many variables. Positions and nodes count from 0.

Each takes any iterables, and each constraint can be negated, joined or summed like a comparison.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import count as naturals
from typing import Any, SupportsIndex, TypeVar, overload

from .errors import ModelError
from .expr import (
    Constraint,
    Expr,
    Integer,
    Operand,
    Truth,
    Var,
    alike,
    constant,
    integer,
    labelled,
    labels_of,
    truth,
    value_for,
)
from .interval import Interval
from .postfix import call

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)


def all_of(constraints: Iterable[Truth]) -> Constraint:
    """The constraint that every one of `constraints` holds."""
    return Constraint(call("all_of", _each(truth, constraints)))


def any_of(constraints: Iterable[Truth]) -> Constraint:
    """The constraint that at least one of `constraints` holds."""
    return Constraint(call("any_of", _each(truth, constraints)))


def minimum(items: Iterable[Integer]) -> Expr[int]:
    """The least of `items`, of which there must be at least one."""
    return Expr(call("minimum", _integers(items)))


def maximum(items: Iterable[Integer]) -> Expr[int]:
    """The greatest of `items`, of which there must be at least one."""
    return Expr(call("maximum", _integers(items)))


def count(items: Iterable[object], value: object) -> Expr[int]:
    """How many of `items` equal `value`, which may itself be a variable."""
    operands = _alike(items)
    return Expr(call("count", operands, value_for(operands, value) if operands else 0))


@overload
def element(items: Iterable[Expr[T]], index: Integer) -> Expr[T]: ...
@overload
def element(items: Iterable[Expr[T] | T], index: Integer) -> Expr[T]: ...
def element(items: Iterable[Any], index: Integer) -> Expr[Any]:
    """`items[index]`, where `index` is a variable. It must not be able to miss the list."""
    return _select("element", items, index)


def lookup(items: Iterable[object], index: Integer) -> Expr[Any]:
    """As `element`, for an index that can miss the list. There it is undefined, like a division by 0."""
    return _select("lookup", items, index)


def all_different(items: Iterable[object]) -> Constraint:
    """The constraint that no two of `items` have the same value."""
    return Constraint(call("all_different", _alike(items)))


def global_cardinality(items: Iterable[object], counts: Mapping[H, Integer]) -> Constraint:
    """The constraint that each key of `counts` occurs so many times among `items`. Others are free."""
    if not isinstance(counts, Mapping):
        raise TypeError("global_cardinality takes a mapping from values to their counts")
    operands = _alike(items)
    values = [_constant_for(operands, value) for value in counts]
    return Constraint(call("global_cardinality", operands, values, _integers(counts.values())))


def table(items: Iterable[object], rows: Iterable[Iterable[Hashable]]) -> Constraint:
    """The constraint that `items` have the values of one of `rows`. Negate it to forbid the rows."""
    columns = [alike([item]) for item in _list(items)]

    def checked(row: Iterable[Hashable]) -> list[Operand]:
        values = list(row)
        if len(values) != len(columns):
            raise ModelError(f"the row {values} does not have one value for each of {len(columns)} items")
        return list(map(_constant_for, columns, values))

    return Constraint(call("table", [item for [item] in columns], _each(checked, rows)))


def compressed_table(items: Iterable[object], rows: Iterable[Iterable[Iterable[Hashable]]]) -> Constraint:
    """The constraint that, for one of `rows`, each item has one of the values that the row lists for it."""
    columns = [alike([item]) for item in _list(items)]

    def checked(row: Iterable[Iterable[Hashable]]) -> list[list[Operand]]:
        sets = _each(_list, row)
        if len(sets) != len(columns):
            raise ModelError(f"the row {sets} does not have one set for each of {len(columns)} items")
        return [[_constant_for(own, it) for it in values] for own, values in zip(columns, sets, strict=True)]

    return Constraint(call("compressed_table", [item for [item] in columns], _each(checked, rows)))


def regular(
    items: Iterable[object],
    transitions: Iterable[tuple[Hashable, Hashable, Hashable]],
    start: Hashable,
    accepting: Iterable[Hashable],
) -> Constraint:
    """The constraint that an automaton accepts the values of `items`, read in order.

    A transition is `(state, value, next_state)`, and any hashable will do for a state. A state may have
    several transitions for one value, or none.
    """
    operands = _alike(items)
    number: dict[Hashable, int] = defaultdict(naturals().__next__)
    steps = [(number[a], _constant_for(operands, value), number[b]) for a, value, b in transitions]
    return Constraint(call("regular", operands, steps, number[start], [number[state] for state in accepting]))


def inverse(f: Iterable[Integer], g: Iterable[Integer]) -> Constraint:
    """The constraint that `f[i] == j` exactly where `g[j] == i`."""
    return Constraint(call("inverse", _integers(f), _integers(g)))


def circuit(successors: Iterable[Integer]) -> Constraint:
    """The constraint that going from each node to its successor makes one tour of them all."""
    return Constraint(call("circuit", _integers(successors)))


def subcircuit(successors: Iterable[Integer]) -> Constraint:
    """The constraint that the nodes which are not their own successors make one tour, if there are any."""
    return Constraint(call("subcircuit", _integers(successors)))


def routes(firsts: Iterable[Integer], successors: Iterable[Integer]) -> Constraint:
    """The constraint that vehicles, which leave a depot and come back to it, visit each stop once.

    The depot is node 0, and the stops are numbered from 1. `firsts` has the node that each vehicle goes
    to first, which is 0 if it stays. `successors` has the node that comes after each stop.
    """
    return Constraint(call("routes", _integers(firsts), _integers(successors)))


def lex_less(a: Iterable[Integer], b: Iterable[Integer]) -> Constraint:
    """The constraint that `a` comes before `b`, as lists do in Python."""
    return Constraint(call("lex_less", _integers(a), _integers(b)))


def lex_less_eq(a: Iterable[Integer], b: Iterable[Integer]) -> Constraint:
    """The constraint that `a` is the same as `b`, or comes before it."""
    return Constraint(call("lex_less_eq", _integers(a), _integers(b)))


def value_precede_chain(values: Iterable[Hashable], items: Iterable[object]) -> Constraint:
    """The constraint that each of `values` occurs among `items` only after the one before it has.

    Where values are interchangeable, as colours are, this keeps one of each set of like solutions.
    """
    operands = _alike(items)
    return Constraint(call("value_precede_chain", [_constant_for(operands, it) for it in values], operands))


def bin_packing(
    bins: Iterable[Integer], sizes: Iterable[SupportsIndex], capacities: Iterable[Integer]
) -> Constraint:
    """The constraint that no bin holds more than its capacity, where item `i` goes into `bins[i]`."""
    return Constraint(call("bin_packing", _integers(bins), _each(constant, sizes), _integers(capacities)))


def bin_loads(
    bins: Iterable[Integer], sizes: Iterable[SupportsIndex], loads: Iterable[Integer]
) -> Constraint:
    """As `bin_packing`, where the items in each bin add up to exactly its load."""
    return Constraint(call("bin_loads", _integers(bins), _each(constant, sizes), _integers(loads)))


def no_overlap(intervals: Iterable[Interval]) -> Constraint:
    """The constraint that of any two `intervals`, one ends by the time that the other starts.

    No duration may be negative, and an interval of no length may not stand inside another.
    """
    return Constraint(call("no_overlap", _each(_interval, intervals)))


def no_overlap_2d(rectangles: Iterable[tuple[Interval, Interval]]) -> Constraint:
    """The constraint that no two `rectangles` overlap. Each is an interval across and an interval up."""
    sides = [(_interval(across), _interval(up)) for across, up in rectangles]
    return Constraint(call("no_overlap_2d", [across for across, _ in sides], [up for _, up in sides]))


def cumulative(intervals: Iterable[Interval], demands: Iterable[Integer], capacity: Integer) -> Constraint:
    """The constraint that the `intervals` under way at any time demand no more than `capacity` in all."""
    return Constraint(call("cumulative", _each(_interval, intervals), _integers(demands), integer(capacity)))


def predicate(function: Callable[..., object], variables: Iterable[Var[Any]]) -> Constraint:
    """The constraint that `function`, given a value for each of `variables`, returns something true.

    It must always give the same answer for the same values. The search calls it from another thread,
    also with values that other constraints rule out, and an exception there ends the search and is
    raised again. It is far slower than the same rule written with operators.
    """
    scope = _list(variables)
    if not callable(function) or not all(isinstance(var, Var) for var in scope):
        raise TypeError("predicate takes a function and a list of variables")
    is_plain = all(var._by_code is None for var in scope)
    return Constraint(call("predicate", function if is_plain else _OnLabels(function, scope), scope))


class _OnLabels:
    """A function of labels, as a function of their codes. Unlike a closure, it can be pickled."""

    def __init__(self, function: Callable[..., object], scope: Sequence[Var[Any]]) -> None:
        self.function, self.scope = function, scope

    def __call__(self, *codes: int) -> object:
        return self.function(*map(Var._decode, self.scope, codes))

    def __repr__(self) -> str:
        return repr(self.function)


def _list(items: Iterable[T]) -> list[T]:
    if type(items) is not list and isinstance(items, Mapping):
        raise TypeError("expected a list, not a mapping: pass its values()")
    return list(items)


def _each(check: Callable[[Any], T], items: Iterable[Any]) -> list[T]:
    return list(map(check, _list(items)))


def _integers(items: Iterable[Integer]) -> list[Operand]:
    return _each(integer, items)


def _alike(items: Iterable[object]) -> list[Operand]:
    return alike(_list(items))


def _constant_for(items: Sequence[Operand], value: Any) -> Operand:
    if isinstance(value, Expr):
        raise TypeError(f"expected a constant, not `{value}`")
    return value_for(items, value) if items else alike([value])[0]


def _interval(item: Any) -> Interval:
    if not isinstance(item, Interval):
        raise TypeError(f"expected an Interval, not {item!r}")
    presence = None if item.presence is None else truth(item.presence)
    return Interval(integer(item.start), integer(item.duration), presence)


def _select(op: str, items: Iterable[object], index: Integer) -> Expr[Any]:
    operands = _alike(items)
    labels = {label: None for item in operands for label in labels_of(item)}
    tokens = call(op, operands, integer(index))
    return labelled(tokens, labels) if labels else Expr(tokens)
