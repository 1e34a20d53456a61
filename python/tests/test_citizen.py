"""Mistakes, exceptions, signals, threads and pickling."""

import copy
import functools
import gc
import multiprocessing
import operator
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref

import numpy as np
import pytest

import csp_engine as csp
from csp_engine import sudoku


@pytest.mark.parametrize(
    ("error", "message", "misuse"),
    [
        (TypeError, "neither true nor false", lambda m, x, day: bool(x == 1)),
        (TypeError, "neither true nor false", lambda m, x, day: 0 < x < 2),
        (TypeError, "neither true nor false", lambda m, x, day: max(x, 1)),
        (TypeError, "expected a constraint", lambda m, x, day: m.add(x > 0, x + 1)),
        (TypeError, "expected a constraint", lambda m, x, day: m.add("x > 0")),
        (TypeError, "expected an integer", lambda m, x, day: x * 0.5),
        (TypeError, "expected an integer", lambda m, x, day: x == "Sat"),
        (TypeError, "write //", lambda m, x, day: x / 2),
        (TypeError, "seed cannot be", lambda m, x, day: m.solve(seed=0.5)),
        (TypeError, "no arithmetic", lambda m, x, day: day + 1),
        (TypeError, "cannot be compared", lambda m, x, day: day == x),
        (TypeError, "mapping", lambda m, x, day: csp.all_different({"x": x})),
        (TypeError, "unhashable", lambda m, x, day: m.var("y", [[1]])),
        (TypeError, "list of variables", lambda m, x, day: csp.predicate(bool, [x + 1])),
        (TypeError, "no option 'timeout'", lambda m, x, day: m.solve(timeout=1)),
        (ValueError, "expected auto", lambda m, x, day: m.solve(method="magic")),
        (ValueError, "cannot be -1", lambda m, x, day: m.solve(time_limit=-1)),
        (ValueError, "cannot be -1", lambda m, x, day: m.count(limit=-1)),
        (ValueError, "seed cannot be", lambda m, x, day: m.solve(seed=2**64)),
        (TypeError, "method cannot be", lambda m, x, day: m.solve(method=3)),
        (TypeError, "hint cannot be", lambda m, x, day: m.solve(hint=[1])),
        (TypeError, "expected an integer", lambda m, x, day: np.array([1, 2]) * x),
        (TypeError, "takes a mapping", lambda m, x, day: csp.global_cardinality([x], [1])),
        (TypeError, "a window is a range", lambda m, x, day: m.interval("i", (0, 9), 5)),
        (csp.ModelError, "backward", lambda m, x, day: m.interval("i", range(9, 0, -1), 5)),
        (csp.ModelError, "backward", lambda m, x, day: m.interval("i", range(9), -5)),
        (csp.ModelError, "overflow", lambda m, x, day: m.add(x < 2**64)),
        (csp.ModelError, "already", lambda m, x, day: m.vars("yx", range(2))),
        (csp.ModelError, "already", lambda m, x, day: m.vars("yy", range(2))),
        (UnicodeError, None, lambda m, x, day: m.vars(["y", "\ud800"], range(2))),
        (csp.ModelError, "can never be 'Snu'", lambda m, x, day: day == "Snu"),
        (csp.ModelError, "already", lambda m, x, day: m.bool("x")),
        (csp.ModelError, "no values", lambda m, x, day: m.var("y", [])),
        (csp.ModelError, "beyond", lambda m, x, day: m.var("y", range(2**70))),
        (csp.ModelError, "another model", lambda m, x, day: m.add(csp.Model().var("x", [1]) == x)),
        (csp.ModelError, "no variable `y`", lambda m, x, day: m.solve(hint={"y": 1})),
        (csp.ModelError, "index can be 2", lambda m, x, day: m.add(x > 0, csp.element([1, 2], x) == 1)),
        (csp.ModelError, "overflow", lambda m, x, day: m.minimize(x * 10**18)),
        (csp.ModelError, "one value for each", lambda m, x, day: csp.table([x], [(1, 2)])),
        (csp.ModelError, "cannot optimise", lambda m, x, day: m.minimize(x, method="min-conflicts")),
        (csp.ModelError, "nested", lambda m, x, day: m.add(nested(abs, x, 100_000) > 0)),
    ],
)
def test_a_mistake_is_raised_and_leaves_the_model_as_it_was(error, message, misuse):
    model = csp.Model()
    with pytest.raises(error, match=message):
        misuse(model, model.var("x", range(3)), model.var("day", ["Sat", "Sun"]))
    assert model.count() == 6


def test_any_number_of_threads_may_be_allowed():
    assert csp.Model().solve(threads=10**15) == {}


def nested(function, value, depth):
    return functools.reduce(lambda inner, _: function(inner), range(depth), value)


@pytest.mark.parametrize(
    "ask",
    [
        csp.Model.solve,
        lambda model: model.count(threads=2),
        lambda model: model.why_not(),
        lambda model: model.minimize(0, threads=2),
        lambda model: model.incremental().solve(),
    ],
)
def test_a_functions_exception_comes_back_as_itself(ask):
    raised = [LookupError("mine")]

    def rule(x):
        if raised:
            raise raised[0]
        return x > 0

    model = csp.Model()
    model.add(csp.predicate(rule, [model.var("x", range(3))]))
    with pytest.raises(LookupError) as caught:
        ask(model)
    assert caught.value is raised.pop() and caught.traceback[-1].name == "rule"
    assert model.count() == 2


def test_a_callbacks_exception_ends_an_optimisation():
    model = csp.Model()
    with pytest.raises(ZeroDivisionError):
        model.maximize(model.var("x", range(9)), on_solution=lambda _: 1 / 0)


def endless():
    model = csp.Model()
    model.vars(range(20), range(100))
    return model


def pigeons():
    model = csp.Model()
    birds = model.vars(range(30), range(29))
    model.add(csp.predicate(operator.ne, [a, b]) for i, a in enumerate(birds) for b in birds[:i])
    return model


@pytest.mark.skipif(sys.platform == "win32", reason="it has no interval timer")
@pytest.mark.parametrize(
    "search",
    [
        lambda: endless().count(threads=2),
        lambda: pigeons().solve(),
        lambda: pigeons().incremental().solve(),
        lambda: sudoku.count(np.zeros(81, int)),
        lambda: sudoku.solve_batch(np.zeros((1000, 25, 25), int)),
    ],
)
def test_ctrl_c_stops_a_search(search):
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        start = time.perf_counter()
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        with pytest.raises(KeyboardInterrupt):
            search()
        # It takes 20 ms at most, but a busy machine may be late to wake the caller.
        assert time.perf_counter() - start < 1
    finally:
        signal.signal(signal.SIGALRM, earlier)
    deadline = time.perf_counter() + 10
    while is_busy():
        assert time.perf_counter() < deadline


def is_busy():
    start = time.process_time()
    time.sleep(0.1)
    return time.process_time() - start > 0.005


def test_a_search_releases_the_gil():
    def search():
        with pytest.raises(csp.LimitReached):
            endless().count(time_limit=0.5)

    thread, turns = threading.Thread(target=search), 0
    thread.start()
    while thread.is_alive():
        time.sleep(0.005)
        turns += 1
    assert turns > 10


def test_the_interpreter_exits_in_the_middle_of_an_enumeration():
    program = """
import csp_engine as csp
model = csp.Model()
model.add(csp.predicate(lambda n: n < 600, [model.var("n", range(10**12))]))
solutions = model.solutions()
print(len([next(solutions) for _ in range(600)]))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "600\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells how much memory is left")
@pytest.mark.parametrize(
    "growth",
    [
        "model.var('wide', range(0, 10**8, 2))",
        "model.add(functools.reduce(lambda it, _: it + it, range(99), x[0]) > 0)",
        "model.add(csp.all_of([csp.table(x, [[0] * 1000] * 100)] * 10**4))",
        "total = sum(x); [model.add(total <= n) for n in range(10**6)]",
    ],
)
def test_a_model_too_large_for_memory_raises(growth):
    program = f"""
import functools, resource, csp_engine as csp
model = csp.Model()
x = model.vars(range(1000), range(10**4))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 50_000_000, resource.getrlimit(resource.RLIMIT_AS)[1]))
try:
    {growth}
except MemoryError:
    print("raised")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "raised\n", "")


def test_a_model_that_its_own_function_and_labels_refer_to_is_freed():
    class Rota:
        def __init__(self):
            self.model = csp.Model()
            self.model.add(csp.predicate(self.is_me, [self.model.var("who", [self, None])]))

        def is_me(self, who):
            return who is self

    rota = Rota()
    gc.collect()
    assert rota.model.count() == 1
    rota = weakref.ref(rota)
    gc.collect()
    assert rota() is None


def test_the_garbage_collector_has_one_object_to_walk_for_each_constraint():
    model = csp.Model()
    x, y, z = model.vars("xyz", range(100))
    before = len(gc.get_objects())
    model.add(x + 2 * y <= z + n for n in range(1000))
    assert len(gc.get_objects()) - before < 1100


def test_models_and_results_can_be_pickled():
    model = csp.Model()
    flags = model.vars(range(20_000), [False, True])
    a, b = model.vars("ab", ["red", "green"])
    model.add(sum(flags) == 0, csp.predicate(operator.gt, [a, b]), name="rules")
    again = pickle.loads(pickle.dumps(model))
    solution = pickle.loads(pickle.dumps(again.solve(), protocol=0))
    assert solution[pickle.loads(pickle.dumps(sum(flags) + 1))] == 1
    assert again.count() == 1 and solution == model.solve() and solution[[a, b == "green"]] == ["red", True]
    again.add(a == b)
    assert again.why_not() == ["rules"]
    error = pickle.loads(pickle.dumps(csp.PuzzleError("no solution", "unsolvable")))
    assert (str(error), error.kind) == ("no solution", "unsolvable")


def test_a_copy_goes_its_own_way():
    model = csp.Model()
    x = model.var("x", range(3))
    other = copy.copy(model)
    other.add(x > 0)
    mine, _ = model.bool("y"), other.bool("y")
    assert (model.count(), other.count()) == (6, 4)
    with pytest.raises(csp.ModelError, match="another model"):
        other.add(mine)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_other_processes_can_work_after_this_one_has(method):
    model = csp.Model()
    x = model.var("x", range(3))
    model.add(x > 1)
    generate = functools.partial(sudoku.generate, source="fresh", seed=1)
    here = generate()
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(model.solve).get(60)[x] == 2
        assert pool.apply_async(generate).get(60) == here
