"""A model's variables, and the integers that stand for their labels in the engine."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from enum import Enum
from typing import Any

from . import _native
from .errors import ModelError
from .expr import BoolVar, Var, constant, is_integer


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

    def declare(self, name: Hashable, values: Iterable[Hashable], engine: _native.Model) -> Var[Any]:
        if name in self.by_name:
            raise ModelError(f"there is already a variable `{name}`")
        var = self._variable(name, values, len(self.by_name))
        tell(engine, var)
        self.by_name[name] = var
        if var._by_code is not None:
            self.coded.append(var)
        return var

    def _variable(self, name: Hashable, values: Iterable[Hashable], index: int) -> Var[Any]:
        domain: Any = values if isinstance(values, range) else tuple(dict.fromkeys(values))
        if not domain:
            raise ModelError(f"variable `{name}` has no values")
        if isinstance(domain, tuple):
            if len(domain) == 2 and all(isinstance(value, bool) for value in domain):
                return BoolVar(name, index)
            if not all(is_integer(value) and not isinstance(value, (bool, Enum)) for value in domain):
                var: Var[Any] = Var(name, domain, index)
                var._labels = dict.fromkeys(domain)
                var._by_code = {self.codes.setdefault(label, len(self.codes)): label for label in domain}
                return var
            domain = tuple(sorted(map(constant, domain)))
        if max(abs(domain[0]), abs(domain[-1])) > _native.MAX_VALUE:
            raise ModelError(f"variable `{name}` has a value beyond ±{_native.MAX_VALUE}")
        return Var(name, domain, index)

    def find(self, key: Hashable) -> Var[Any] | None:
        """The variable that has the name `key`, or that `key` is a copy of."""
        if not isinstance(key, Var):
            return self.by_name.get(key)
        var = self.by_name.get(key.name)
        return var if var is not None and var._id == key._id else None


def tell(engine: _native.Model, var: Var[Any]) -> None:
    """Declares `var` in the engine."""
    name, values = str(var.name), var.values
    if isinstance(var, BoolVar):
        engine.declare_bool(var._id, name)
    elif isinstance(values, range) and values.step == 1:
        engine.declare_range(var._id, name, values[0], values[-1])
    else:
        engine.declare_values(var._id, name, list(var._by_code or values))
