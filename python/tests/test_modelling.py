"""Operators and global constraints against their plain definitions, and the ways to solve."""

import enum
import functools
import itertools
import operator
import time

import numpy as np
import pytest

import csp_engine as csp
from csp_engine import Interval


def agree(domains, build, holds):
    """The constraint, its negation and its value in a solution all follow `holds`."""
    model = csp.Model()
    variables = [model.var(number, domain) for number, domain in enumerate(domains)]
    constraint = build(*variables)
    everything = set(itertools.product(*domains))
    expected = {values for values in everything if holds(*values)}
    assert 0 < len(expected) < len(everything)
    for assumed, wanted in [(constraint, expected), (~constraint, everything - expected)]:
        found = [tuple(solution[variables]) for solution in model.solutions(assume=[assumed])]
        assert len(found) == len(wanted) and set(found) == wanted
    for solution in model.solutions(limit=20):
        assert solution[constraint] is (tuple(solution[variables]) in expected)


@pytest.mark.parametrize(
    "rule",
    [
        lambda x, y: x + 2 * y - 1 == 3 - x,
        lambda x, y: -x * y >= abs(y - 1),
        lambda x, y: x // y == -2,
        lambda x, y: x % y == 1,
        lambda x, y: x % y == -1,
        lambda x, y: 7 // y + 7 % y < x,
        lambda x, y: abs(x) // 2 > abs(y) % 2,
        lambda x, y: x**2 + 2 ** abs(y) != 8,
        lambda x, y: sum([x, y, x]) <= 0,
        lambda x, y: (+x - abs(y)) % 3 + ((x < y) + 2) // 2 == 2,
        lambda x, y: functools.reduce(lambda it, n: y - (it + n * x), range(50), x) > 7,
        lambda x, y: (x > 0) + (y > 0) == 1,
        lambda x, y: (x > 0) & (y > 0) | (x == y),
        lambda x, y: (x > 0) ^ (y > 0),
        lambda x, y: (x > 0) == (y > 1),
        lambda x, y: np.int64(2) <= np.int8(3) * x - y,
    ],
)
def test_operators_mean_what_they_do_in_python(rule):
    agree([range(-4, 5), [-3, -2, -1, 1, 2, 3]], rule, rule)


def is_tour(successors, nodes):
    at, seen = min(nodes, default=0), set()
    while nodes and at not in seen:
        seen.add(at)
        at = successors[at]
    return seen == set(nodes) and at == min(nodes, default=0)


def apart(a, length_a, b, length_b):
    return a + length_a <= b or b + length_b <= a


def loads(bins):
    return [sum(size for size, it in zip([1, 2, 3, 4], bins, strict=True) if it == bin) for bin in range(4)]


GLOBALS = {
    "all_different": (lambda *x: csp.all_different(x), lambda *x: len(set(x)) == 4),
    "all_of": (lambda *x: csp.all_of(it > 0 for it in x), lambda *x: all(x)),
    "any_of": (lambda *x: csp.any_of(it > 0 for it in x), lambda *x: any(x)),
    "minimum": (lambda *x: csp.minimum(x) + 1 == csp.maximum(x), lambda *x: min(x) + 1 == max(x)),
    "count": (lambda a, *x: csp.count(x, a) == 2, lambda a, *x: x.count(a) == 2),
    "element": (lambda a, *x: csp.element([*x, 2], a) == 2, lambda a, *x: [*x, 2][a] == 2),
    "quotient": (lambda a, *_: csp.quotient(-a, 2) == csp.remainder(-a, 2), lambda a, *_: a in (0, 3)),
    "global_cardinality": (
        lambda a, *x: csp.global_cardinality(x, {0: 1, 3: a}),
        lambda a, *x: (x.count(0), x.count(3)) == (1, a),
    ),
    "compressed_table": (
        lambda a, b, *_: csp.compressed_table([a, b], [({0, 1}, [3]), ([2], range(2))]),
        lambda a, b, *_: (a, b) in [(0, 3), (1, 3), (2, 0), (2, 1)],
    ),
    "table": (
        lambda a, b, c, _: csp.table([a, b + c], [(0, 1), (2, 6)]),
        lambda a, b, c, _: (a, b + c) in [(0, 1), (2, 6)],
    ),
    "regular": (
        lambda *x: csp.regular(
            x, [("low", 0, "low"), ("low", 1, "high"), ("high", 2, "high")], "low", ["high"]
        ),
        lambda *x: x in [(0,) * n + (1,) + (2,) * (3 - n) for n in range(4)],
    ),
    "inverse": (lambda a, b, c, d: csp.inverse([a, b], [c, d]), lambda *x: x in [(0, 1, 0, 1), (1, 0, 1, 0)]),
    "circuit": (lambda *x: csp.circuit(x), lambda *x: is_tour(x, range(4))),
    "subcircuit": (lambda *x: csp.subcircuit(x), lambda *x: is_tour(x, [i for i in range(4) if x[i] != i])),
    "routes": (lambda a, *x: csp.routes([a], x), lambda *x: is_tour(x, range(4))),
    "lex_less": (lambda *x: csp.lex_less(x[:2], x[2:]), lambda *x: x[:2] < x[2:]),
    "lex_less_eq": (lambda *x: csp.lex_less_eq(x[:2], x[2:]), lambda *x: x[:2] <= x[2:]),
    "value_precede_chain": (
        lambda *x: csp.value_precede_chain([2, 1], x),
        lambda *x: 1 not in x or 2 in x[: x.index(1)],
    ),
    "bin_packing": (lambda *x: csp.bin_packing(x, [1, 2, 3, 4], [4] * 4), lambda *x: max(loads(x)) <= 4),
    "bin_loads": (
        lambda *x: csp.bin_loads(x, [1, 2, 3, 4], [5, 0, 5, 0]),
        lambda *x: loads(x) == [5, 0, 5, 0],
    ),
    "no_overlap": (
        lambda a, b, c, d: csp.no_overlap([Interval(a, 2), Interval(b, c + 1).only_if(d > 0)]),
        lambda a, b, c, d: d == 0 or apart(a, 2, b, c + 1),
    ),
    "no_overlap_2d": (
        lambda a, b, c, d: csp.no_overlap_2d(
            [(Interval(a, 2), Interval(b, 3)), (Interval(c, 1), Interval(d, 2))]
        ),
        lambda a, b, c, d: apart(a, 2, c, 1) or apart(b, 3, d, 2),
    ),
    "cumulative": (
        lambda a, b, c, d: csp.cumulative([Interval(a, 2), Interval(b, 1)], [1, c], d),
        lambda a, b, c, d: (max(1, c) if apart(a, 2, b, 1) else 1 + c) <= d,
    ),
    "before": (
        lambda a, b, c, _: Interval(a, 2).before(Interval(b, 1).only_if(c > 1)),
        lambda a, b, c, _: c <= 1 or a + 2 <= b,
    ),
    "predicate": (lambda *x: csp.predicate(operator.lt, x[2:]), lambda *x: x[2] < x[3]),
}


@pytest.mark.parametrize("name", GLOBALS)
def test_a_global_constraint_is_its_definition(name):
    agree([range(4)] * 4, *GLOBALS[name])


class Size(enum.IntEnum):
    LARGE = 7


@pytest.mark.parametrize(
    ("build", "holds"),
    [
        (lambda a, b, _: a == b, lambda a, b, _: a == b),
        (lambda a, b, _: operator.eq(a, None) | (b != (1, 2)), lambda a, b, _: a is None or b != (1, 2)),
        (lambda a, b, _: csp.all_different([a, b, "x"]), lambda a, b, _: len({a, b, "x"}) == 3),
        (lambda a, b, _: csp.count([a, b], 0) == 1, lambda a, b, _: a == 0),
        (lambda a, b, c: csp.element([a, "x"], c) == b, lambda a, b, c: [a, "x"][c] == b),
        (lambda *x: csp.table(x, [(0, "x", True)]), lambda *x: x == (0, "x", True)),
        (lambda a, b, _: csp.global_cardinality([a, b], {"x": 2}), lambda a, b, _: a == b == "x"),
        (
            lambda a, b, c: csp.predicate(lambda c, b, a: c is True and b is Size.LARGE and not a, [c, b, a]),
            lambda a, b, c: c and b == 7 and not a,
        ),
    ],
)
def test_any_hashable_is_a_value(build, holds):
    agree([["x", (1, 2), None, 0, 2.5], [Size.LARGE, (1, 2), "x"], [False, True]], build, holds)


def test_a_solution_maps_names_and_works_out_expressions():
    model = csp.Model()
    day, n, rain = model.var(("day", 1), ["Sat", "Sun"]), model.var("n", range(9, 0, -3)), model.bool("rain")
    model.add(day != "Sat", [n > 6, [rain]])
    solution = model.solve()
    assert solution == {("day", 1): "Sun", "n": 9, "rain": True}
    assert solution[[[n, "n"], 2 * n + rain, n < 3]] == [[9, 9], 19, False]
    assert solution[n, day] == (9, "Sun") and solution[{"next": n + 1}] == {"next": 10}
    assert solution[np.array([[n], [-n]])].tolist() == [[9], [-9]]
    assert solution.to_dict() == dict(solution) and solution.to_dict()["rain"] is True
    assert solution[csp.element(["dry", day], rain)] == "Sun"
    assert solution[[Interval(n, 2), Interval(1, n).only_if(~rain)]] == [range(9, 11), None]
    with pytest.raises(KeyError):
        solution[model.bool("later")]
    with pytest.raises(csp.ModelError, match="no value"):
        solution[csp.lookup([1, 2], n)]
    assert len(solution) == 3 and csp.Model().solve()


def test_sums_that_share_a_start_stay_apart():
    model = csp.Model()
    x, y, z = (model.var(name, [value]) for name, value in zip("xyz", [1, 10, 100], strict=True))
    start = x + y
    assert model.solve()[[start + z, start + x, start + start, start, z + start]] == [111, 12, 22, 11, 111]


def test_long_chains_grow_from_either_end():
    model = csp.Model()
    flags = model.vars(range(20_000), np.array([True, False]))
    model.add(functools.reduce(operator.and_, flags), functools.reduce(lambda a, b: b | a, flags))
    assert model.solve()[[sum(flags), functools.reduce(lambda a, b: b + a, flags)]] == [20_000] * 2
    assert str(sum(flags)) == " + ".join(map(str, range(20_000)))


def test_a_wide_range_may_run_downward():
    model = csp.Model()
    assert model.maximize(model.var("x", range(10**15, 0, -1))).objective == 10**15


@pytest.mark.parametrize(
    "text",
    [
        "x - (y - 1) - -x",
        "-(x * y) * -2",
        "(-x) ** 2 + (-2) ** (x ** y)",
        "(x < y) == (y > 0) & ~((x > 0) | (y > 1))",
    ],
)
def test_an_expression_prints_as_it_was_written(text):
    assert str(eval(text, dict(zip("xy", csp.Model().vars("xy", range(3)), strict=True)))) == text


def test_a_model_prints_as_python():
    model = csp.Model()
    x, day = model.var("x", range(3)), model.var("day", ["Sat", "Sun"])
    model.add((day == "Sun").implies(2 * (x + 1) - x <= 3), name="quiet")
    model.add(csp.all_different([x, -x]))
    assert str(model).splitlines() == [
        "x in range(0, 3)",
        "day in ('Sat', 'Sun')",
        "quiet: ~(day == 'Sun') | (2 * (x + 1) - x <= 3)",
        "all_different([x, -x])",
    ]


def queens(size):
    model = csp.Model()
    rows = model.vars(range(size), range(size))
    for slope in (-1, 0, 1):
        model.add(csp.all_different(row + slope * column for column, row in enumerate(rows)))
    return model, rows


@pytest.mark.parametrize(
    "options",
    [{}, {"method": "learning"}, {"threads": 2}, {"pruning": "forward-checking", "ordering": "mrv"}],
)
def test_every_search_finds_the_92_queens(options):
    model, rows = queens(8)
    assert model.count(**options) == len({tuple(it[rows]) for it in model.solutions(**options)}) == 92
    assert model.count(limit=5, **options) == len(list(model.solutions(limit=5, **options))) == 5
    assert model.count(distinct_in=rows[:1], **options) == 8


def test_the_options_reach_the_engine():
    model, rows = queens(8)
    textbook = {"method": "backtracking", "ordering": "none"}
    weak, strong = (model.solve(pruning=it, **textbook) for it in ("none", "full"))
    assert weak[rows] == strong[rows] == [0, 4, 7, 5, 2, 6, 1, 3]
    assert weak.stats.nodes > strong.stats.nodes
    assert len(set(model.solve(method="min-conflicts")[rows])) == 8
    assert model.solve(seed=None, threads=None) == model.solve()
    last = list(model.solutions())[-1]
    assert model.solve(hint=last) == last and model.solve(hint={rows[0]: 5})[0] == 5


def test_a_limit_is_never_taken_for_an_answer():
    model, rows = queens(30)
    for ask in (model.solve, model.count, model.why_not, lambda **it: model.minimize(rows[0], **it)):
        with pytest.raises(csp.LimitReached, match="node limit"):
            ask(node_limit=1)
    with pytest.raises(csp.LimitReached, match="time limit"):
        list(model.solutions(time_limit=0.05))
    with pytest.raises(csp.LimitReached):
        list(model.solutions(limit=2, method="min-conflicts"))


def test_solutions_are_lazy():
    model, tried = csp.Model(), []
    model.add(csp.predicate(lambda n: tried.append(n) or True, [model.var("n", range(10**15))]))
    solutions = model.solutions()
    assert next(solutions) == {"n": 0}
    calls = len(tried)
    time.sleep(0.1)
    assert len(tried) == calls and next(solutions) != {"n": 0}


def test_optimising_reports_solutions_bounds_and_progress():
    model = csp.Model()
    tables, chairs = model.vars(["tables", "chairs"], range(101))
    model.add(7 * tables + 3 * chairs <= 40)
    profit, seen, log = 12 * tables + 5 * chairs, [], []
    best = model.maximize(profit, on_solution=seen.append, on_progress=log.append)
    assert (best.objective, best[profit], best.bound, best.gap, best.is_optimal) == (68, 68, 68, 0, True)
    assert [it.objective for it in seen] == sorted({it[profit] for it in seen}) and seen[-1] == best
    assert all(it.bound >= 68 for it in log) and "best 68" in str(log[-1])
    assert model.maximize(profit, gap_limit=0.5).gap <= 0.5
    assert model.minimize(profit, assume=[chairs > 2]).objective == 15
    assert model.minimize(profit, assume=tables > 5) is None


def test_why_not_names_a_conflict():
    model = csp.Model()
    start = model.var("start", range(24))
    model.add(start >= 10, name="Ann comes at ten")
    model.add(start != 13, name="not over lunch")
    assert model.why_not() is None
    assert model.why_not(assume=[start < 9]) == ["Ann comes at ten"]
    model.add(start < 9, name="Bo leaves at nine")
    assert model.solve() is None and model.why_not() == ["Ann comes at ten", "Bo leaves at nine"]


def test_an_incremental_solver_gives_cores_and_follows_its_model():
    model = csp.Model()
    start = model.var("start", range(9, 18))
    solver = model.incremental()
    early, not_ten, late = start < 12, start != 10, start > 14
    assert solver.solve([early, not_ten, late]) is None
    assert list(map(str, solver.core)) == ["start < 12", "start > 14"]
    model.add(start != 9)
    assert solver.solve([not_ten, early]) == {"start": 11} and solver.core is None
    assert solver.minimize(start, [late]).objective == 15
    model.add(model.var("end", range(17)) == start + 1)
    best = solver.maximize(2 * start)
    assert best == {"start": 15, "end": 16} and best.is_optimal
