"""A model's variables, and the integers that stand for their labels in the engine."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from typing import Any

from . import _native
from .errors import ModelError
from .expr import BoolVar, Var, constant, is_bool, is_integer, new_id

_TRUTHS = (False, True)


class Declarations:
    """It only grows, so a model and its solutions share one."""

    def __init__(self) -> None:
        self.by_name: dict[Hashable, Var[Any]] = {}
        self.codes: dict[Hashable, int] = {}
        #: The variables whose values are not the engine's integers.
        self.coded: list[Var[Any]] = []

    def copy(self) -> Declarations:
        other = Declarations()
        other.by_name, other.codes, other.coded = self.by_name.copy(), self.codes.copy(), self.coded.copy()
        return other

    def make(self, names: Sequence[Hashable], values: Iterable[Hashable]) -> list[Var[Any]]:
        """A variable for each of `names`, to `keep` once the engine has accepted them all."""
        if not names:
            return []
        domain, by_code = self._domain(names[0], values)
        kind: type[Var[Any]] = BoolVar if domain is _TRUTHS else Var
        labels = None if by_code is None or kind is BoolVar else dict.fromkeys(domain)
        new: dict[Hashable, Var[Any]] = {}
        for index, name in enumerate(names, len(self.by_name)):
            if name in self.by_name or name in new:
                raise ModelError(f"there is already a variable `{name}`")
            new[name] = var = kind(new_id(), labels is None)
            var.name, var.values, var._index, var._labels, var._by_code = name, domain, index, labels, by_code
        return list(new.values())

    def keep(self, var: Var[Any]) -> None:
        self.by_name[var.name] = var
        if var._by_code is not None:
            self.coded.append(var)

    def _domain(self, name: Hashable, values: Iterable[Any]) -> tuple[Sequence[Any], dict[int, Any] | None]:
        """The distinct `values`, and unless they are integers, the one for each code."""
        domain = values if isinstance(values, range) else tuple(dict.fromkeys(values))
        if not domain:
            raise ModelError(f"variable `{name}` has no values")
        if isinstance(domain, tuple):
            if len(domain) == 2 and all(map(is_bool, domain)):
                return _TRUTHS, dict(enumerate(_TRUTHS))
            if not all(is_integer(it) and not is_bool(it) and not isinstance(it, Enum) for it in domain):
                return domain, {self.codes.setdefault(label, len(self.codes)): label for label in domain}
            domain = tuple(sorted(map(constant, domain)))
        if abs(domain[0]) > _native.MAX_VALUE or abs(domain[-1]) > _native.MAX_VALUE:
            raise ModelError(f"variable `{name}` has a value beyond ±{_native.MAX_VALUE}")
        return domain, None

    def find(self, key: Hashable) -> Var[Any] | None:
        """The variable that has the name `key`, or that `key` is a copy of."""
        if not isinstance(key, Var):
            return self.by_name.get(key)
        var = self.by_name.get(key.name)
        return var if var is not None and var._source == key._source else None


def tell(engine: _native.Model, var: Var[Any]) -> None:
    """Declares `var` in the engine."""
    name, values = str(var.name), var.values
    if isinstance(var, BoolVar):
        engine.declare_bool(var._source, name)
    elif isinstance(values, range) and values.step == 1:
        engine.declare_range(var._source, name, values[0], values[-1])
    elif isinstance(values, range) and values.step == -1:
        engine.declare_range(var._source, name, values[-1], values[0])
    else:
        engine.declare_values(var._source, name, var._by_code or values)
