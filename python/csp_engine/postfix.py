"""An expression is a tuple of tokens in postfix order, which `src/read.rs` reads.

A tree would have several objects for each operator, and the garbage collector would spend longer
walking a large model than it takes to build. A token is one of these:

- an `int` or a `Var`;
- a `str`, which is an operator on the one or two values before it;
- a `list`, which has the name of a function and then its arguments;
- a `tuple` of more tokens, which are shared.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

from ._native import MAX_TOKENS
from .errors import ModelError

R = TypeVar("R")
Tokens: TypeAlias = tuple[Any, ...]

#: How tightly each operator binds, as in Python.
_BINDING = dict.fromkeys(["==", "!=", "<=", ">=", "<", ">"], 1)
_BINDING |= {"|": 2, "&": 3, "+": 4, "-": 4, "*": 5, "neg": 6, "~": 6, "**": 7}
_TIGHTEST = 8


def call(function: str, *args: object) -> Tokens:
    return ([function, *args],)


def flat(tokens: Tokens) -> Iterator[Any]:
    """`tokens`, with those of each tuple in its place. A long sum nests too deeply for recursion."""
    pending, size = [iter(tokens)], len(tokens)
    while pending:
        for token in pending[-1]:
            if type(token) is tuple:
                size += len(token)
                if size > MAX_TOKENS:
                    raise ModelError(f"an expression has over {MAX_TOKENS} parts")
                pending.append(iter(token))
                break
            yield token
        else:
            pending.pop()


def fold(tokens: Tokens, leaf: Callable[[Any], R], apply: Callable[[str, list[R]], R]) -> R:
    """Evaluates `tokens`, given the value of each leaf and a way to apply an operator."""
    stack: list[R] = []
    for token in flat(tokens):
        if type(token) is str:
            start = -1 if token in ("neg", "~") else -2
            stack[start:] = [apply(token, stack[start:])]
        else:
            stack.append(leaf(token))
    return stack[0]


def show(tokens: Tokens) -> str:
    """`tokens` as Python would write them."""
    return "".join(fold(tokens, _show_leaf, _show_operation)[0])


#: Pieces of text, and how tightly their last operator binds.
_Shown: TypeAlias = tuple[list[str], int]


def _show_leaf(token: Any) -> _Shown:
    if type(token) is int:
        return [str(token)], _BINDING["neg"] if token < 0 else _TIGHTEST
    if type(token) is not list:
        return [str(token.name)], _TIGHTEST
    function, *args = token
    shown = ", ".join(map(repr, args))
    return [shown if function == "label" else f"{function}({shown})"], _TIGHTEST


def _show_operation(op: str, operands: list[_Shown]) -> _Shown:
    def within(binding: int, operand: _Shown) -> list[str]:
        return operand[0] if operand[1] > binding else ["(", *operand[0], ")"]

    if op not in _BINDING:
        return [op, "(", *operands[0][0], ", ", *operands[1][0], ")"], _TIGHTEST
    binding = _BINDING[op]
    if len(operands) == 1:
        return ["-" if op == "neg" else op, *within(binding, operands[0])], binding
    groups_left = op in ("|", "&", "+", "-", "*")
    pieces = within(binding - groups_left, operands[0])
    pieces += [f" {op} ", *within(binding, operands[1])]
    return pieces, binding
