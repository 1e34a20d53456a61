"""Variables, and the expressions that operators build from them."""

from __future__ import annotations

import itertools
import operator
import os
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any, Generic, NoReturn, SupportsIndex, TypeAlias, TypeVar, Union

from . import _native
from ._native import binary
from .errors import ModelError
from .postfix import Tokens, call, flat, fold, show

T = TypeVar("T", covariant=True)

#: An integer or an integer expression. A constraint counts as 1 where it holds, and 0 elsewhere.
Integer: TypeAlias = Union["Expr[int]", SupportsIndex]
#: A constraint, or a constant that stands for one.
Truth: TypeAlias = Union["Constraint", bool]
#: One of those, or any number of them, however nested.
Truths: TypeAlias = Union["Constraint", bool, Iterable["Truths"]]
#: A function's argument, once it has been checked.
Operand: TypeAlias = Union["Expr[Any]", int]


class Expr(_native.Expr, Generic[T]):
    """A value that depends on variables.

    Integer expressions have `+`, `-`, `*`, `//`, `%`, `**`, `abs` and `sum`, and comparing two gives
    a `Constraint`. `//` and `%` round as Python's do. Where a divisor is 0, neither a comparison nor
    its negation holds. An expression whose values are labels has only `==` and `!=`.
    """

    __slots__ = ()

    #: The values that it can have, unless they are integers.
    _labels: Collection[Hashable] | None = None

    # NumPy's numbers then leave an operation to the methods here.
    __array_ufunc__ = None

    # The base has `+`, `-`, `*` and the comparisons.

    def __pos__(self) -> Expr[int]:
        return Expr(_tokens(integer(self)))

    def __neg__(self) -> Expr[int]:
        return Expr((_tokens(integer(self)), "neg"))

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
        return Expr(binary(self, "**", other))

    def __rpow__(self, other: Integer) -> Expr[int]:
        return Expr(binary(other, "**", self))

    def __abs__(self) -> Expr[int]:
        return Expr(call("abs", integer(self)))

    __hash__ = object.__hash__

    def __bool__(self) -> NoReturn:
        raise TypeError(
            f"`{_brief(self)}` is neither true nor false until the model is solved. Write & | ~ for "
            "and, or and not; (a < b) & (b < c) for a < b < c; and any_of, all_of, minimum and "
            "maximum for any, all, min and max"
        )

    def __repr__(self) -> str:
        return show(self._tokens)

    def __reduce__(self) -> tuple[Any, ...]:
        source = self._source if isinstance(self._source, int) else tuple(flat(self._source))
        return type(self), (source, self._labels is None), getattr(self, "__dict__", None)


class Constraint(Expr[bool]):
    """A statement about variables, which takes effect when it is added to a model.

    Any constraint can be joined to another with `&`, `|`, `^` or `==`, and negated with `~`.
    """

    __slots__ = ()

    def __and__(self, other: Truth) -> Constraint:
        return Constraint(binary(self, "&", truth(other)))

    def __or__(self, other: Truth) -> Constraint:
        return Constraint(binary(self, "|", truth(other)))

    def __xor__(self, other: Truth) -> Constraint:
        return self != truth(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def __invert__(self) -> Constraint:
        return Constraint((self._tokens, "~"))

    def implies(self, other: Truth) -> Constraint:
        """The constraint that if this holds, so does `other`."""
        return ~self | other


class Var(Expr[T]):
    """A choice among `values`, which `Model.var` declares."""

    name: Hashable
    values: Sequence[T]

    #: Its id. A copy has the same one, so it stands for the variable in any copy of the model.
    _source: int
    #: How many variables were declared before it.
    _index: int
    #: The value that each of the engine's integers stands for, unless that is itself.
    _by_code: Any

    def _decode(self, code: int) -> Any:
        return code if self._by_code is None else self._by_code[code]


class BoolVar(Var[bool], Constraint):
    """A variable that is true or false, which `Model.bool` declares. It is also a constraint."""


class Labelled(Expr[T]):
    """A label, or a choice among labels."""


def labelled(tokens: Tokens, labels: Collection[Hashable]) -> Expr[Any]:
    expr: Expr[Any] = Labelled(tokens, False)
    expr._labels = labels
    return expr


def new_id() -> int:
    return next(_ids)


def _restart_ids() -> None:
    global _ids
    _ids = itertools.count(int.from_bytes(os.urandom(7), "big"))


_ids: Iterator[int]
_restart_ids()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_restart_ids)


def quotient(a: Integer, b: Integer) -> Expr[int]:
    """`a / b` rounded toward zero, as in C. `a // b` rounds down."""
    return Expr(binary(a, "quotient", b))


def remainder(a: Integer, b: Integer) -> Expr[int]:
    """What `quotient` leaves, which has the sign of `a`. `a % b` has the sign of `b`."""
    return Expr(binary(a, "remainder", b))


def _floor_quotient(a: Operand, b: Operand) -> Expr[int]:
    return quotient(a if _is_natural(a) and _is_natural(b) else a - _floor_remainder(a, b), b)


def _floor_remainder(a: Operand, b: Operand) -> Expr[int]:
    rest = remainder(a, b)
    return rest if _is_natural(a) and _is_natural(b) else remainder(rest + b, b)


def _is_natural(item: Operand) -> bool:
    """Whether it plainly cannot be negative, so that both ways of rounding agree."""

    def leaf(token: Any) -> bool:
        if isinstance(token, Var):
            return token._labels is None and min(token.values[0], token.values[-1]) >= 0
        return token >= 0 if isinstance(token, int) else token[0] in ("abs", "count")

    def apply(op: str, operands: list[bool]) -> bool:
        if op in ("+", "*", "**", "quotient", "remainder"):
            return all(operands)
        return op not in ("-", "neg")

    return fold(_tokens(item), leaf, apply)


def operands(left: Any, op: str, right: Any) -> tuple[Operand, Operand]:
    """Converts or refuses the operands of `binary`, where they are not plainly integers."""
    if op in ("==", "!=") and left._labels is not None:
        return left, value_for([left], right)
    return integer(left), integer(right)


def _tokens(item: Operand) -> Tokens:
    return (item,) if isinstance(item, int) else item._tokens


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
    return int(item) if is_bool(item) else operator.index(item)


def is_integer(item: Any) -> bool:
    # Every array has `__index__`, but only one of no dimensions is a number.
    return (hasattr(item, "__index__") and not getattr(item, "ndim", 0)) or is_bool(item)


def is_bool(item: Any) -> bool:
    """Whether it is Python's or NumPy's."""
    return type(item).__name__ in ("bool", "bool_")


def truth(item: Any) -> Constraint:
    """`item`, if it is a constraint. `True` and `False` become constraints."""
    if isinstance(item, Constraint):
        return item
    if not is_bool(item):
        raise TypeError(f"expected a constraint, not {_brief(item)}")
    return Constraint(call("all_of" if item else "any_of", []))


def truths(items: Any) -> Iterator[Constraint]:
    """The constraints in `items`, which is one of them or an iterable of any depth."""
    if isinstance(items, (Expr, str, bytes)) or not isinstance(items, Iterable):
        yield truth(items)
    else:
        for item in items:
            if isinstance(item, Constraint):
                yield item
            else:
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
    return labelled(call("label", value), {value})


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


def variables_of(item: Any) -> Iterator[Var[Any]]:
    """Each variable in `item`, as often as it occurs."""
    pending = [item]
    while pending:
        item = pending.pop()
        if isinstance(item, Var):
            yield item
        elif isinstance(item, Expr):
            pending += flat(item._tokens)
        elif isinstance(item, (list, tuple)):
            pending += item


def _brief(item: Any) -> str:
    text = repr(item)
    return text if len(text) <= 100 else text[:97] + "..."
