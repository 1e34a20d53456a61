"""Importing this module makes the engine a solver for CPMpy, under the name "csp".

>>> import cpmpy as cp
>>> import csp_engine.cpmpy
>>> x = cp.intvar(1, 3, shape=3)
>>> cp.Model(cp.AllDifferent(x), x[0] > x[1], x[1] > x[2]).solve(solver="csp")
True
>>> x.value().tolist()
[3, 2, 1]

Keywords of `solve` and `solveAll` are the engine's `Options`. The engine takes nested expressions, so
nothing is flattened, and CPMpy decomposes only the global constraints that are not in `_GLOBALS`.
"""

import operator
import time

import numpy as np
from cpmpy.exceptions import NotSupportedError
from cpmpy.expressions.core import BoolVal, Expression
from cpmpy.expressions.globalconstraints import DirectConstraint
from cpmpy.expressions.utils import get_bounds, is_any_list
from cpmpy.expressions.variables import NegBoolView, _NumVarImpl
from cpmpy.solvers.solver_interface import ExitStatus, SolverInterface, SolverStatus
from cpmpy.solvers.utils import SolverLookup
from cpmpy.transformations.decompose_global import decompose_in_tree, decompose_objective
from cpmpy.transformations.get_variables import get_variables
from cpmpy.transformations.negation import push_down_negation
from cpmpy.transformations.normalize import toplevel_list
from cpmpy.transformations.safening import no_partial_functions, safen_objective

import csp_engine as csp

__all__ = ["CPM_csp"]


def _truth(item):
    """CPMpy lets an element of Booleans, or a constant 0 or 1, stand as a constraint."""
    return item if isinstance(item, csp.Constraint) else csp.all_of([item != 0])


def _expr(item):
    """A constant too as an expression, so that operators build a constraint and not a Python bool."""
    return item if isinstance(item, csp.Expr) else csp.maximum([item])


def _regular(items, transitions, start, accepting):
    # CPMpy's automata are deterministic: the last transition for a state and a value is the one.
    last = {(state, value): after for state, value, after in transitions}
    return csp.regular(items, [(*key, after) for key, after in last.items()], start, accepting)


def _cardinality(items, values, counts):
    if any(isinstance(value, csp.Expr) for value in values) or len(set(values)) < len(values):
        return csp.all_of(
            csp.count(items, value) == count for value, count in zip(values, counts, strict=True)
        )
    return csp.global_cardinality(items, dict(zip(values, counts, strict=True)))


def _xor(*parts):
    return _truth(parts[0]) ^ _truth(parts[1]) if len(parts) == 2 else csp.remainder(sum(parts), 2) == 1


def _among(item, values):
    return csp.table([item], ([value] for value in values))


#: Each function takes the arguments of the expression of its name, once they have been translated.
_OPERATORS = {
    "==": lambda a, b: _expr(a) == b,
    "!=": lambda a, b: _expr(a) != b,
    "<=": lambda a, b: _expr(a) <= b,
    ">=": lambda a, b: _expr(a) >= b,
    "<": lambda a, b: _expr(a) < b,
    ">": lambda a, b: _expr(a) > b,
    "and": lambda *parts: csp.all_of(map(_truth, parts)),
    "or": lambda *parts: csp.any_of(map(_truth, parts)),
    "not": lambda a: ~_truth(a),
    "->": lambda a, b: _truth(a).implies(_truth(b)),
    "sum": lambda *terms: sum(terms),
    "wsum": lambda weights, terms: sum(map(operator.mul, weights, terms)),
    "sub": operator.sub,
    "-": operator.neg,
}

_GLOBALS = {
    "mul": operator.mul,
    "div": csp.quotient,
    "mod": csp.remainder,
    "pow": lambda base, exponent: _expr(base) ** exponent,
    "abs": abs,
    "min": lambda *items: csp.minimum(items),
    "max": lambda *items: csp.maximum(items),
    "element": csp.lookup,
    "count": csp.count,
    "alldifferent": lambda *items: csp.all_different(items),
    "circuit": lambda *successors: csp.circuit(successors),
    "inverse": csp.inverse,
    "table": csp.table,
    "negative_table": lambda items, rows: ~csp.table(items, rows),
    "indomain": _among,
    "regular": _regular,
    "gcc": _cardinality,
    "precedence": lambda items, values: csp.value_precede_chain(values, items),
    "lex_less": csp.lex_less,
    "lex_lesseq": csp.lex_less_eq,
    "xor": _xor,
}

_SCHEDULES = {"cumulative", "cumulative_optional", "no_overlap", "no_overlap_optional"}


class CPM_csp(SolverInterface):
    """The engine behind CPMpy's interface. `native_model` is its `csp_engine.Model`."""

    supported_global_constraints = frozenset(_GLOBALS) | _SCHEDULES
    supported_reified_global_constraints = supported_global_constraints

    @staticmethod
    def supported():
        return True

    @staticmethod
    def version():
        return csp.__version__

    def __init__(self, cpm_model=None, subsolver=None):
        self._model = csp.Model()
        self._objective, self._is_least = None, True
        self._hint = None
        #: The solver for assumptions with the options that it was made with, and its last core.
        self._incremental, self._core = None, None
        super().__init__(name="csp", cpm_model=cpm_model, subsolver=subsolver)

    @property
    def native_model(self):
        return self._model

    def solver_var(self, cpm_var):
        if not isinstance(cpm_var, _NumVarImpl):
            return self._translate(cpm_var)
        if cpm_var.name not in self._varmap:
            if isinstance(cpm_var, NegBoolView):
                var = ~self.solver_var(cpm_var._bv)
            elif cpm_var.is_bool():
                var = self._model.bool(cpm_var.name)
            else:
                var = self._model.var(cpm_var.name, range(cpm_var.lb, cpm_var.ub + 1))
            self._varmap[cpm_var.name] = var
        return self._varmap[cpm_var.name]

    def transform(self, cpm_expr):
        constraints = push_down_negation(no_partial_functions(toplevel_list(cpm_expr)))
        native = self.supported_global_constraints
        return decompose_in_tree(constraints, supported=native, supported_reified=native, csemap=self._csemap)

    def add(self, cpm_expr):
        get_variables(cpm_expr, collect=self.user_vars)
        self._post(cpm_expr)
        return self

    __add__ = add

    def objective(self, expr, minimize=True):
        get_variables(expr, collect=self.user_vars)
        native = self.supported_global_constraints
        expr, guards = safen_objective(expr)
        expr, definitions = decompose_objective(
            expr, supported=native, supported_reified=native, csemap=self._csemap
        )
        self._post(guards + definitions)
        self._objective, self._is_least = self._translate(expr), minimize

    def has_objective(self):
        return self._objective is not None

    def solution_hint(self, cpm_vars, vals):
        pairs = zip(np.ravel(cpm_vars), np.ravel(vals), strict=True)
        self._hint = {self.solver_var(var): value for var, value in pairs}

    def solve(self, time_limit=None, assumptions=None, **options):
        """Solves or optimises, under `assumptions` if there are any. Returns whether it found a solution."""
        start, self._core = time.perf_counter(), None
        assumed = {self.solver_var(it): it for it in (() if assumptions is None else assumptions)}
        options = self._options(time_limit, options)
        try:
            solution = self._search(assumed, options)
            if solution is None and assumptions is not None and self._core is None:
                self._assume(assumed, {"time_limit": time_limit})
        except csp.LimitReached:
            solution, status = None, ExitStatus.UNKNOWN
        else:
            is_optimal = solution is not None and solution.is_optimal
            found = ExitStatus.OPTIMAL if is_optimal else ExitStatus.FEASIBLE
            status = ExitStatus.UNSATISFIABLE if solution is None else found
        self._take(solution)
        self._finish(status, start)
        return solution is not None

    def solveAll(self, display=None, time_limit=None, solution_limit=None, call_from_model=False, **options):
        """Calls or prints `display` at each solution, and returns how many there were."""
        if self.has_objective():
            raise NotSupportedError("csp does not list all optimal solutions")
        start, found, options = time.perf_counter(), 0, self._options(time_limit, options)
        shown = self.solver_vars(list(self.user_vars))
        if sum(isinstance(var, csp.Var) for var in self._varmap.values()) > len(shown):
            options["distinct_in"] = shown
        self._take(None)
        try:
            for solution in self._model.solutions(limit=solution_limit, **options):
                found += 1
                self._take(solution)
                self.print_display(display)
            is_whole = found != solution_limit
        except csp.LimitReached:
            is_whole = False
        if is_whole:
            self._finish(ExitStatus.OPTIMAL if found else ExitStatus.UNSATISFIABLE, start)
        else:
            self._finish(ExitStatus.FEASIBLE if found else ExitStatus.UNKNOWN, start)
        return found

    def get_core(self):
        """Some of the last solve's assumptions that cannot all hold."""
        assert self._core is not None, "get_core() needs a solve under assumptions that found no solution"
        return self._core

    def _options(self, time_limit, options):
        if time_limit is not None and time_limit <= 0:
            raise ValueError("Time limit must be positive")
        # A variable that no constraint kept still needs a value. Sorting keeps the search repeatable.
        self.solver_vars(sorted((it for it in self.user_vars if it.name not in self._varmap), key=str))
        return {"time_limit": time_limit, "hint": self._hint, **options}

    def _search(self, assumed, options):
        if self.has_objective():
            optimise = self._model.minimize if self._is_least else self._model.maximize
            return optimise(self._objective, assume=assumed, **options)
        return self._assume(assumed, options) if assumed else self._model.solve(**options)

    def _assume(self, assumed, options):
        if self._incremental is None or self._incremental[1] != options:
            self._incremental = self._model.incremental(**options), options
        solver = self._incremental[0]
        solution = solver.solve(assumed)
        self._core = None if solver.core is None else [assumed[it] for it in solver.core]
        return solution

    def _take(self, solution):
        for var in self.user_vars:
            var._value = None if solution is None else solution[var.name]
        self.objective_value_ = None if solution is None else solution.objective

    def _finish(self, status, start):
        self.cpm_status = SolverStatus(self.name)
        self.cpm_status.exitstatus = status
        self.cpm_status.solve_time = time.perf_counter() - start

    def _post(self, cpm_expr):
        self._model.add([_truth(self._translate(constraint)) for constraint in self.transform(cpm_expr)])

    def _translate(self, item):
        if isinstance(item, _NumVarImpl):
            return self.solver_var(item)
        if is_any_list(item):
            return [self._translate(part) for part in item]
        if isinstance(item, BoolVal):
            return int(item.value())
        if not isinstance(item, Expression):
            return item.item() if isinstance(item, np.generic) else item
        if isinstance(item, DirectConstraint):
            return item.callSolver(self, csp)
        if item.name in _SCHEDULES:
            return self._schedule(item)
        function = _OPERATORS.get(item.name) or _GLOBALS.get(item.name)
        if function is None:
            raise NotSupportedError(f"csp cannot take {item}")
        args = self._translate(item.args)
        if item.name == "gcc" and item.closed:
            items, values, _ = args
            return function(*args) & csp.all_of(csp.count(values, it) >= 1 for it in items)
        return function(*args)

    def _schedule(self, constraint):
        """CPMpy's tasks may have ends, take no room if they have no length, and are free if absent."""
        args = list(constraint.args)
        presences = args.pop() if constraint.name.endswith("optional") else [True] * len(args[0])
        capacity, demands = (args.pop(), args.pop()) if "cumulative" in constraint.name else (None, None)
        rules, intervals, amounts = [], [], []

        def size(item, is_present):
            value = self._translate(item)
            if get_bounds(item)[0] >= 0:
                return value
            rules.append(is_present.implies(value >= 0))
            return csp.maximum([value, 0])

        for task, (start, duration, *end) in enumerate(zip(*args, strict=True)):
            is_present = _truth(self._translate(presences[task]))
            interval = csp.Interval(self._translate(start), size(duration, is_present))
            if end:
                rules.append(is_present.implies(interval.end == self._translate(end[0])))
            if presences[task] is not True:
                interval = interval.only_if(is_present)
            if demands is not None:
                amounts.append(size(demands[task], is_present))
            elif get_bounds(duration)[0] <= 0:
                interval = interval.only_if(interval.duration > 0)
            intervals.append(interval)
        if demands is None:
            return csp.all_of([csp.no_overlap(intervals), *rules])
        capacity = self._translate(capacity)
        return csp.all_of([csp.cumulative(intervals, amounts, capacity), capacity >= 0, *rules])


_base_solvers = SolverLookup.base_solvers
SolverLookup.base_solvers = classmethod(lambda cls: [*_base_solvers(), ("csp", CPM_csp)])
