"""What the puzzle modules share: asking `csp-api`, whose requests and answers are JSON."""

from __future__ import annotations

import json
from enum import IntEnum
from typing import Any

from . import _native


class Status(IntEnum):
    """What is known of the number of a puzzle's solutions."""

    UNSOLVABLE = 0
    UNIQUE = 1
    MULTIPLE = 2
    #: There is at least one, and no second was looked for.
    SOLVED = 3
    #: The time ran out.
    UNKNOWN = 4


def ask(question: str, time_limit: float | None, /, **request: Any) -> Any:
    return json.loads(_native.ask(question, encode(request), time_limit))


def ask_for_file(question: str, time_limit: float | None, /, **request: Any) -> bytes:
    return _native.ask_for_file(question, encode(request), time_limit)


def encode(request: dict[str, Any]) -> str:
    return json.dumps(request, default=_plain, allow_nan=False)


def _plain(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise TypeError(f"expected a number or a string, not {value!r}")
    return value.tolist()
