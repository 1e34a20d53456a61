"""The adapter against CPMpy's own definitions of its expressions."""

import itertools

import cpmpy as cp
import pytest
from cpmpy.expressions.utils import argval
from cpmpy.solvers.solver_interface import ExitStatus
from cpmpy.tools import mus
from cpmpy.transformations.get_variables import get_variables

import csp_engine.cpmpy  # noqa: F401

x, y, z = (cp.intvar(-1, 2, name=name) for name in "xyz")
p, q = (cp.boolvar(name=name) for name in "pq")


@pytest.mark.parametrize(
    "constraint",
    [
        (x // y == z) | (x % y == 1),
        cp.cpm_array([x, 1])[y] == z,
        x**2 + abs(y) * z > cp.max([x, p]),
        cp.AllDifferent(x, y, z).implies(p),
        cp.AllDifferentExcept0(x, y, z),
        cp.NValue([x, y, z]) == 2,
        cp.Circuit(x, y, z),
        cp.Inverse([x, y], [z, p]),
        cp.Xor([p, q, x > 0]),
        cp.InDomain(x + y, [0, 3]),
        cp.NegativeTable([x, y], [[0, 1], [2, 2]]),
        cp.Regular([x, y, z], [("a", 0, "a"), ("a", 1, "b"), ("b", 2, "b")], "a", ["b"]),
        cp.GlobalCardinalityCount([x, y], [0, 1], [z, 1], closed=True),
        cp.Precedence([x, y, z], [2, 0]),
        cp.LexLess([x, y], [z, 1]),
        cp.NoOverlap([0, x], [2, y]),
        cp.NoOverlapOptional([0, x], [2, y], [2, z], is_present=[q, p]),
        cp.Cumulative([0, x], [2, y], demand=[1, z], capacity=2),
        cp.CumulativeOptional([0, x], [2, 1], demand=[1, z], capacity=y, is_present=[q, p]),
    ],
    ids=str,
)
def test_the_solutions_are_those_of_the_definition(constraint):
    variables, holding, failing = get_variables(constraint), [], []
    for values in itertools.product(*(range(var.lb, var.ub + 1) for var in variables)):
        for var, value in zip(variables, values, strict=True):
            var._value = value
        (holding if argval(constraint) else failing).append(values)

    def solutions(posted):
        found = []
        cp.Model(posted).solveAll(solver="csp", display=lambda: found.append(tuple(map(argval, variables))))
        return sorted(found)

    assert (solutions(constraint), solutions(~constraint)) == (holding, failing)


def test_optimising():
    model = cp.Model(x + y <= 2, maximize=3 * x + y)
    assert model.solve(solver="csp") and model.objective_value() == 6
    assert (x.value(), y.value(), model.status().exitstatus) == (2, 0, ExitStatus.OPTIMAL)


def test_assumptions_and_cores():
    solver = cp.SolverLookup.get("csp", cp.Model(p.implies(x > 0), q | (x < 0)))
    assert not solver.solve(assumptions=[p, ~q]) and x.value() is None
    assert set(map(str, solver.get_core())) == {"p", "~q"}
    assert solver.solve(assumptions=[~q]) and x.value() == -1
    assert set(map(str, mus([x > 0, y > 0, x < 1], solver="csp"))) == {"x > 0", "x < 1"}


def test_a_limit_gives_unknown():
    model = cp.Model(cp.AllDifferent(cp.intvar(1, 30, shape=30)))
    assert not model.solve(solver="csp", node_limit=1) and model.status().exitstatus == ExitStatus.UNKNOWN
