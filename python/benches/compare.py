"""Times the package against python-constraint2, OR-Tools and the `csp` command.

    python compare.py path/to/python-constraint path/to/puzzles.txt

The first path is a clone of python-constraint, whose own examples are run as they are. Each figure is
the least CPU time of several runs, with building the model and reading every solution as a dict.
"""

import functools
import importlib
import itertools
import os
import random
import resource
import subprocess
import sys
import time

import numpy as np
from ortools.sat.python import cp_model

import csp_engine as csp
from csp_engine import all_different, sudoku


def everything(model):
    return [solution.to_dict() for solution in model.solutions()]


def abc():
    model = csp.Model()
    model.vars("abc", range(1, 10))
    return min(everything(model), key=lambda it: (100 * it["a"] + 10 * it["b"] + it["c"]) / sum(it.values()))


def coins():
    model = csp.Model()
    counts = {cents: model.var(cents, range(500 // cents)) for cents in (1, 5, 10, 50, 100)}
    model.add(sum(cents * count for cents, count in counts.items()) == 500, sum(counts.values()) == 100)
    return everything(model)


def einstein():
    model, house = csp.Model(), {}
    for names in (
        "red white green yellow blue",
        "brit swede dane norwegian german",
        "tea coffee milk beer water",
        "pallmall dunhill blends bluemaster prince",
        "dogs birds cats horses fish",
    ):
        house |= {name: model.var(name, range(1, 6)) for name in names.split()}
        model.add(all_different(house[name] for name in names.split()))
    same = "brit red,swede dogs,dane tea,green coffee,pallmall birds,yellow dunhill,"
    same += "bluemaster beer,german prince"
    model.add(house[a] == house[b] for a, b in map(str.split, same.split(",")))
    beside = "blends cats,horses dunhill,norwegian blue,blends water"
    model.add(abs(house[a] - house[b]) == 1 for a, b in map(str.split, beside.split(",")))
    model.add(house["green"] + 1 == house["white"], house["milk"] == 3, house["norwegian"] == 1)
    return everything(model)


def pieces(slopes):
    model = csp.Model()
    rows = model.vars(range(8), range(8))
    model.add(all_different(row + slope * column for column, row in enumerate(rows)) for slope in slopes)
    return everything(model)


def desks(plan):
    model = csp.Model()
    exams = model.vars(range(1, 21), "ABCDE")
    model.add(csp.global_cardinality(exams, dict.fromkeys("ABCDE", 4)))
    for front, back in itertools.pairwise(plan):
        for block in zip(front, front[1:], back, back[1:], strict=False):
            model.add(all_different(exams[desk - 1] for desk in block if desk))
    return model.solve().to_dict()


def nine_by_nine():
    model = csp.Model()
    clues = ".9.7..86..31..5.2.8.6........7.5...6...3.7...5...1.7........1.9.2.6...5..54..8.7."
    cells = np.array([model.var(at, range(1, 10)) for at in range(81)]).reshape(9, 9)
    boxes = cells.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    model.add(map(all_different, [*cells, *cells.T, *boxes]))
    model.add(cell == int(clue) for cell, clue in zip(cells.flat, clues, strict=True) if clue != ".")
    return everything(model)


def word_sum(*words):
    model = csp.Model()
    digit = {letter: model.var(letter, range(10)) for letter in sorted(set("".join(words)))}
    a, b, total = (sum(10**at * digit[letter] for at, letter in enumerate(word[::-1])) for word in words)
    model.add(a + b == total, all_different(digit.values()), (digit[word[0]] != 0 for word in words))
    return everything(model)


def xsum():
    model = csp.Model()
    x, *others = digits = model.vars("xabcdefgh", range(1, 10))
    model.add(all_different(digits))
    for arm in (others[:4], others[4:]):
        model.add(sum(arm) + x == 27, (a < b for a, b in itertools.pairwise(arm)))
    return everything(model)


def best_time(run, clock=time.process_time, runs=5):
    times = []
    for _ in range(runs):
        start = clock()
        result = run()
        times.append(clock() - start)
    return min(times), result


def against_python_constraint(clone):
    sys.path.insert(0, clone)

    def example(name):
        return importlib.import_module(f"examples.{name}" if "." in name else f"examples.{name}.{name}")

    plan = example("studentdesks").STUDENTDESKS
    for name, theirs, ours in [
        ("abc", lambda solve: solve()[1], abc),
        ("coins", lambda solve: list(solve()[0]), coins),
        ("einstein", None, einstein),
        ("queens", lambda solve: solve()[0], lambda: pieces([-1, 0, 1])),
        ("rooks", lambda solve: solve(8), lambda: pieces([0])),
        ("studentdesks", None, lambda: desks(plan)),
        ("sudoku", None, nine_by_nine),
        ("wordmath.seisseisdoze", None, lambda: word_sum("seis", "seis", "doze")),
        ("wordmath.sendmoremoney", None, lambda: word_sum("send", "more", "money")),
        ("wordmath.twotwofour", None, lambda: word_sum("two", "two", "four")),
        ("xsum", None, xsum),
    ]:
        solve = example(name).solve
        slow, expected = best_time(functools.partial(theirs, solve) if theirs else solve, runs=3)
        fast, found = best_time(ours)
        assert len(found) == len(expected), (name, len(found), len(expected))
        print(f"{name:24} {slow * 1e3:8.2f} ms there {fast * 1e3:8.2f} ms here {slow / fast:7.1f} times")


def against_or_tools():
    draw = random.Random(0)
    triples = [draw.sample(range(10_000), 3) for _ in range(100_000)]

    def linear(model, x):
        for a, b, c in triples:
            model.add(x[a] + 2 * x[b] <= x[c] + 50)

    def theirs():
        model = cp_model.CpModel()
        linear(model, [model.new_int_var(0, 100, f"x{number}") for number in range(10_000)])

    def ours():
        model = csp.Model()
        linear(model, [model.var(f"x{number}", range(101)) for number in range(10_000)])

    print(f"100,000 constraints: {best_time(theirs)[0]:.2f} s there, {best_time(ours)[0]:.2f} s here")


def against_the_command(path):
    def run(file):
        args = [sys.executable, "-m", "csp_engine", "sudoku", "solve", "--threads", "1", file]
        subprocess.run(args, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def children():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start_up = best_time(lambda: run(os.devnull), children)[0]
    theirs = best_time(lambda: run(path), children)[0] - start_up
    text = np.fromfile(path, np.uint8).reshape(-1, 82)[:, :81]
    puzzles = np.where(text == ord("."), 0, text - ord("0"))
    ours = best_time(lambda: sudoku.solve_batch(puzzles, threads=1))[0]
    print(f"{len(puzzles):,} puzzles: {theirs:.3f} s by the command, {ours:.3f} s by solve_batch")


if __name__ == "__main__":
    against_python_constraint(sys.argv[1])
    against_or_tools()
    against_the_command(sys.argv[2])
