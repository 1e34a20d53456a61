"""Variables, and the trees that operators build from them. `src/read.rs` reads these trees."""

from __future__ import annotations

import itertools
import operator
import os
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any, Generic, NoReturn, SupportsIndex, TypeAlias, TypeVar, Union

from .errors import ModelError

T = TypeVar("T", covariant=True)
E = TypeVar("E", bound="Expr[Any]")

#: An integer or an integer expression. A constraint counts as 1 where it holds, and 0 elsewhere.
Integer: TypeAlias = Union["Expr[int]", SupportsIndex]
#: A constraint, or a constant that stands for one.
Truth: TypeAlias = Union["Constraint", bool]
#: One of those, or any number of them, however nested.
Truths: TypeAlias = Union["Constraint", bool, Iterable["Truths"]]
#: What a tree holds, once it has been checked.
Operand: TypeAlias = Union["Expr[Any]", int]


class Expr(Generic[T]):
    """A value that depends on variables.

    Integer expressions have `+`, `-`, `*`, `//`, `%`, `**`, `abs` and `sum`, and comparing two gives
    a `Constraint`. `//` and `%` round as Python's do. Where a divisor is 0, neither a comparison nor
    its negation holds. An expression whose values are labels has only `==` and `!=`.
    """

    __slots__ = ("_args", "_op")

    #: The values that it can have, unless they are integers.
    _labels: Collection[Hashable] | None = None

    # NumPy's numbers then leave an operation to the methods here.
    __array_ufunc__ = None

    def __init__(self, op: str, args: tuple[Any, ...]) -> None:
        self._op = op
        self._args = args

    def __add__(self, other: Integer) -> Expr[int]:
        return _chain(Expr, "+", integer(self), integer(other))

    def __radd__(self, other: Integer) -> Expr[int]:
        # `sum` starts from 0, which is not worth showing.
        if type(other) is int and other == 0:
            return Expr("+", ([integer(self)], 1))
        return _chain(Expr, "+", integer(other), integer(self))

    def __sub__(self, other: Integer) -> Expr[int]:
        return _chain(Expr, "+", integer(self), -integer(other))

    def __rsub__(self, other: Integer) -> Expr[int]:
        return _chain(Expr, "+", integer(other), -self)

    def __neg__(self) -> Expr[int]:
        return Expr("*", (-1, integer(self)))

    def __mul__(self, other: Integer) -> Expr[int]:
        return Expr("*", (integer(self), integer(other)))

    def __rmul__(self, other: Integer) -> Expr[int]:
        return Expr("*", (integer(other), integer(self)))

    def __floordiv__(self, other: Integer) -> Expr[int]:
        return _floor_quotient(integer(self), integer(other))

    def __rfloordiv__(self, other: Integer) -> Expr[int]:
        return _floor_quotient(integer(other), integer(self))

    def __truediv__(self, other: object) -> NoReturn:
        raise TypeError("the engine has only integers: write // or multiply both sides")

    __rtruediv__ = __truediv__

    def __mod__(self, other: Integer) -> Expr[int]:
        return _floor_remainder(integer(self), integer(other))

    def __rmod__(self, other: Integer) -> Expr[int]:
        return _floor_remainder(integer(other), integer(self))

    def __pow__(self, other: Integer) -> Expr[int]:
        return Expr("**", (integer(self), integer(other)))

    def __rpow__(self, other: Integer) -> Expr[int]:
        return Expr("**", (integer(other), integer(self)))

    def __abs__(self) -> Expr[int]:
        return Expr("abs", (integer(self),))

    def __eq__(self, other: object) -> Constraint:  # type: ignore[override]
        return Constraint("==", _pair(self, other))

    def __ne__(self, other: object) -> Constraint:  # type: ignore[override]
        return Constraint("!=", _pair(self, other))

    def __le__(self, other: Integer) -> Constraint:
        return Constraint("<=", (integer(self), integer(other)))

    def __ge__(self, other: Integer) -> Constraint:
        return Constraint(">=", (integer(self), integer(other)))

    def __lt__(self, other: Integer) -> Constraint:
        return Constraint("<", (integer(self), integer(other)))

    def __gt__(self, other: Integer) -> Constraint:
        return Constraint(">", (integer(self), integer(other)))

    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"`{_brief(self)}` is neither true nor false until the model is solved. Write & | ~ for "
            "and, or and not; (a < b) & (b < c) for a < b < c; and any_of, all_of, minimum and "
            "maximum for any, all, min and max"
        )

    def __repr__(self) -> str:
        return _show(self)


class Constraint(Expr[bool]):
    """A statement about variables, which takes effect when it is added to a model.

    Any constraint can be joined to another with `&`, `|`, `^` or `==`, and negated with `~`.
    """

    __slots__ = ()

    def __and__(self, other: Truth) -> Constraint:
        return _chain(Constraint, "&", self, truth(other))

    def __or__(self, other: Truth) -> Constraint:
        return _chain(Constraint, "|", self, truth(other))

    def __xor__(self, other: Truth) -> Constraint:
        return self != truth(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> Constraint:
        return Constraint("~", (self,))

    def implies(self, other: Truth) -> Constraint:
        """The constraint that if this holds, so does `other`."""
        return ~self | other


class Var(Expr[T]):
    """A choice among `values`, which `Model.var` declares."""

    name: Hashable
    values: Sequence[T]

    def __init__(self, name: Hashable, values: Sequence[T], index: int) -> None:
        super().__init__("var", ())
        self.name, self.values = name, values
        self._labels = None
        # A copy has the same id, so it stands for the variable in any copy of the model.
        self._id = next(_ids)
        self._index = index
        #: The value that each of the engine's integers stands for, unless that is itself.
        self._by_code: Any = None

    def _decode(self, code: int) -> Any:
        return code if self._by_code is None else self._by_code[code]


class BoolVar(Var[bool], Constraint):
    """A variable that is true or false, which `Model.bool` declares. It is also a constraint."""

    def __init__(self, name: Hashable, index: int) -> None:
        super().__init__(name, (False, True), index)
        self._by_code = self.values


class Labelled(Expr[T]):
    """A label, or a choice among labels."""

    def __init__(self, op: str, args: tuple[Any, ...], labels: Collection[Hashable]) -> None:
        super().__init__(op, args)
        self._labels = labels


def _restart_ids() -> None:
    global _ids
    _ids = itertools.count(int.from_bytes(os.urandom(7), "big"))


_ids: Iterator[int]
_restart_ids()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_restart_ids)


def quotient(a: Integer, b: Integer) -> Expr[int]:
    """`a / b` rounded toward zero, as in C. `a // b` rounds down."""
    return Expr("quotient", (integer(a), integer(b)))


def remainder(a: Integer, b: Integer) -> Expr[int]:
    """What `quotient` leaves, which has the sign of `a`. `a % b` has the sign of `b`."""
    return Expr("remainder", (integer(a), integer(b)))


def _floor_quotient(a: Operand, b: Operand) -> Expr[int]:
    return quotient(a if _is_natural(a) and _is_natural(b) else a - _floor_remainder(a, b), b)


def _floor_remainder(a: Operand, b: Operand) -> Expr[int]:
    rest = remainder(a, b)
    return rest if _is_natural(a) and _is_natural(b) else remainder(rest + b, b)


def _is_natural(item: Operand) -> bool:
    """Whether it plainly cannot be negative, so that both ways of rounding agree."""
    if isinstance(item, int):
        return item >= 0
    if isinstance(item, Var):
        return bool(min(item.values[0], item.values[-1]) >= 0)
    if item._op in ("+", "*", "**", "quotient", "remainder"):
        return all(map(_is_natural, _operands(item)))
    return isinstance(item, Constraint) or item._op in ("abs", "count")


def integer(item: Any) -> Operand:
    """`item`, if it is an integer or an integer expression."""
    if type(item) is int:
        return item
    if not isinstance(item, Expr):
        return constant(item)
    if item._labels is not None:
        raise TypeError(f"`{_brief(item)}` is a label, which has no arithmetic or order")
    return item


def constant(item: Any) -> int:
    """`item` as a plain integer."""
    if not is_integer(item):
        raise TypeError(f"expected an integer, not {_brief(item)}")
    return int(item) if _is_bool(item) else operator.index(item)


def is_integer(item: Any) -> bool:
    return hasattr(item, "__index__") or _is_bool(item)


def _is_bool(item: Any) -> bool:
    """Whether it is Python's or NumPy's."""
    return type(item).__name__ in ("bool", "bool_")


def truth(item: Any) -> Constraint:
    """`item`, if it is a constraint. `True` and `False` become constraints."""
    if isinstance(item, Constraint):
        return item
    if not _is_bool(item):
        raise TypeError(f"expected a constraint, not {_brief(item)}")
    return Constraint("&" if item else "|", ([], 0))


def truths(items: Any) -> Iterator[Constraint]:
    """The constraints in `items`, which is one of them or an iterable of any depth."""
    if isinstance(items, (Expr, str)) or not isinstance(items, Iterable):
        yield truth(items)
    else:
        for item in items:
            yield from truths(item)


def alike(items: Sequence[Any]) -> list[Operand]:
    """`items`, which are to be compared: either all as integers, or all as labels."""
    variables = [item for item in items if isinstance(item, Expr)]
    if all(item._labels is None for item in variables) and (variables or all(map(is_integer, items))):
        return [integer(item) for item in items]
    for item in variables:
        if item._labels is None:
            raise TypeError(f"`{_brief(item)}` is an integer, which cannot be compared with labels")
    return [item if isinstance(item, Expr) else label(item) for item in items]


def label(value: Hashable) -> Expr[Any]:
    return Labelled("label", (value,), {value})


def value_for(items: Sequence[Operand], value: Any) -> Operand:
    """`value`, to compare with `items`. A label that none of them can be is most likely mistyped."""
    first = items[0]
    if not labels_of(first):
        return integer(value)
    if not isinstance(value, Expr) and not any(value in labels_of(item) for item in items):
        known = _brief(list(labels_of(first)))
        raise ModelError(f"`{_brief(first)}` is one of {known}, and can never be {value!r}")
    return alike([first, value])[1]


def labels_of(item: Operand) -> Collection[Hashable]:
    return () if isinstance(item, int) else item._labels or ()


def _pair(left: Expr[Any], right: Any) -> tuple[Operand, Operand]:
    return left, integer(right) if left._labels is None else value_for([left], right)


def _chain(kind: type[E], op: str, left: Operand, right: Operand) -> E:
    """`left op right`, flat.

    A chain is the first so many items of a list. A longer chain adds to the same list unless another
    already has, so `sum` takes linear time.
    """
    more = _operands(right) if type(right) is kind and right._op == op else (right,)
    if type(left) is not kind or left._op != op:
        return kind(op, ([left, *more], 1 + len(more)))
    items, size = left._args
    if len(items) == size:
        items += more
        # Another thread may have added to it meanwhile.
        if len(items) == size + len(more):
            return kind(op, (items, size + len(more)))
    return kind(op, ([*items[:size], *more], size + len(more)))


def _operands(expr: Expr[Any]) -> Sequence[Any]:
    if expr._op in ("+", "&", "|"):
        items: list[Operand] = expr._args[0]
        return items[: expr._args[1]]
    return expr._args


def variables_of(item: Any) -> Iterator[Var[Any]]:
    """Each variable in a tree, as often as it occurs."""
    pending = [item]
    while pending:
        item = pending.pop()
        if isinstance(item, Var):
            yield item
        elif isinstance(item, Expr):
            pending += _operands(item)
        elif isinstance(item, (list, tuple)):
            pending += item


#: How tightly each operator binds, as in Python.
_BINDING = dict.fromkeys(["==", "!=", "<=", ">=", "<", ">"], 1) | {"|": 2, "&": 3, "+": 4, "*": 5, "**": 7}


def _show(item: Any, within: int = 0) -> str:
    if isinstance(item, Var):
        return str(item.name)
    if not isinstance(item, Expr):
        return f"({item})" if within == _BINDING["**"] and item < 0 else repr(item)
    op, operands = item._op, _operands(item)
    if op == "label":
        return repr(operands[0])
    if op == "~":
        return "~" + _show(operands[0], 6)
    if op not in _BINDING:
        return f"{op}({', '.join(map(repr, operands))})"
    if not operands:
        return str(op == "&")
    if op == "*" and type(operands[0]) is int and operands[0] == -1:
        text = "-" + _show(operands[1], _BINDING["+"])
    else:
        parts = [_show(operand, _BINDING[op]) for operand in operands]
        text = f" {op} ".join(parts).replace(" + -", " - ")
    return f"({text})" if _BINDING[op] <= within else text


def _brief(item: Any) -> str:
    text = repr(item)
    return text if len(text) <= 100 else text[:97] + "..."
