"""The puzzle modules give what the command does, and refuse bad input."""

import dataclasses
import json
import pickle
import shutil
import subprocess
import sys
import sysconfig
from xml.etree import ElementTree

import numpy as np
import pytest

import csp_engine as csp
from csp_engine import futoshiki, sudoku
from csp_engine.colouring import colour
from csp_engine.sudoku import Board, Status

PUZZLE = ".7.2.4..8.6...13.2....5.97....9..235.........734..2....56.7....4.36...9.9..8.3.5."
SOLUTION = "379264518865791342241358976618947235592136487734582169156479823483625791927813654"
CLASH = "77" + PUZZLE[2:]
CSP = shutil.which("csp", path=sysconfig.get_path("scripts"))


def command(*args):
    return subprocess.run([CSP, *args], capture_output=True, text=True, check=True, timeout=60).stdout


def test_the_command_is_installed(tmp_path):
    assert command("--version") == f"csp {csp.__version__}\n"
    assert command("sudoku", "solve", PUZZLE) == SOLUTION + "\n"
    assert subprocess.run([CSP, "sudoku", "solve", CLASH], capture_output=True).returncode == 1
    command("minizinc", "install", "--dir", tmp_path)
    [configuration] = tmp_path.rglob("*.msc")
    assert json.loads(configuration.read_text())["executable"][0] == CSP


def test_a_puzzle_is_text_an_array_or_a_board(tmp_path):
    board = Board.of(PUZZLE)
    grid = np.array(board)
    for puzzle in (board, grid, grid.ravel().tolist(), str(board), sudoku.convert(board, "zst")):
        answer = sudoku.solve(puzzle)
        assert (answer.status, answer.solution.line) == (Status.UNIQUE, SOLUTION)
    (tmp_path / "two.txt").write_text(f"{PUZZLE}\n{SOLUTION}\n")
    assert [it.line for it in sudoku.read(tmp_path / "two.txt")] == [PUZZLE, SOLUTION]
    for side in (4, 6, 8, 12, 16):
        assert Board.of(np.zeros((side, side), int)) == Board.of("." * side**2)


@pytest.mark.parametrize(
    "board", [Board((0,) * 16, (2, 2), "diagonal"), Board((0,) * 36, (3, 2), "diagonal")]
)
def test_a_board_keeps_its_rules_as_text(board):
    assert Board.of(board.line) == Board.of(str(board)) == board


def test_an_answer_says_what_is_known():
    assert sudoku.solve(CLASH).status == Status.UNSOLVABLE and "7" in sudoku.solve(CLASH).reason
    assert sudoku.solve(PUZZLE, first=True).status == Status.SOLVED
    several = sudoku.solve("." * 16, max_solutions=5)
    assert several.status == Status.MULTIPLE and len(set(several.solutions)) == 5
    assert (sudoku.count("." * 16), sudoku.count("." * 81, limit=7)) == (288, 7)
    assert sudoku.count(Board.of("." * 16, variant="diagonal")) == 48
    with pytest.raises(csp.LimitReached):
        sudoku.count("." * 81, time_limit=0.01)


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_a_batch_keeps_its_shape_and_order(shape, dtype):
    kinds = np.array([Board.of(it) for it in (PUZZLE, CLASH, "." * 81)], dtype).reshape(3, *shape)
    picks = np.random.default_rng(0).choice(3, 30_000, p=[0.98, 0.01, 0.01])
    solutions, statuses = sudoku.solve_batch(np.asfortranarray(kinds[picks]), threads=1 + len(shape) % 2)
    assert solutions.shape == (len(picks), *shape) and solutions.dtype == np.uint8
    assert (statuses == np.array([Status.UNIQUE, Status.UNSOLVABLE, Status.MULTIPLE])[picks]).all()
    assert (solutions[picks == 0].reshape(-1, 81) == list(map(int, SOLUTION))).all()
    assert not solutions[picks == 1].any() and solutions[picks == 2].all()
    assert sudoku.solve_batch(kinds[:0]).solutions.shape == (0, *shape)
    puzzles = kinds[picks]
    puzzles[29_000].flat[5] = 10
    with pytest.raises(csp.PuzzleError, match=r"puzzles\[29000\]"):
        sudoku.solve_batch(puzzles, threads=1)


def test_a_batch_of_boards_keeps_their_rules():
    classic, diagonal = Board.of(PUZZLE), Board.of(PUZZLE, variant="diagonal")
    played = dataclasses.replace(classic, entries=(1,) + (0,) * 80)
    assert list(sudoku.solve_batch([classic, played]).statuses) == [Status.UNIQUE] * 2
    assert list(sudoku.solve_batch([diagonal]).statuses) == [Status.UNSOLVABLE]
    tall = sudoku.solve(Board((0,) * 36, (3, 2))).solution
    assert list(sudoku.solve_batch([Board(tall.cells, (3, 2))]).statuses) == [Status.UNIQUE]
    with pytest.raises(csp.PuzzleError, match=r"puzzles\[1\] has other rules"):
        sudoku.solve_batch([classic, diagonal])


def test_a_batch_takes_any_integers_and_strides():
    grid, solution = np.array(Board.of(PUZZLE)), np.array(Board.of(SOLUTION))
    for dtype in (np.uint8, np.int8, ">u2", ">i8"):
        flipped = np.broadcast_to(grid.astype(dtype), (5, 9, 9))[::-2, ::-1]
        assert (sudoku.solve_batch(flipped).solutions == solution[::-1]).all()
    for dtype in (float, bool, object):
        with pytest.raises(TypeError):
            sudoku.solve_batch(grid[None].astype(dtype))


def test_steps_lead_to_the_solution():
    explanation = sudoku.explain(PUZZLE)
    grids, candidates = explanation.grids(), explanation.candidates()
    assert explanation.status == "solved" and sudoku.hint(PUZZLE).step == explanation.steps[0]
    assert Board.of(grids[0]).line == PUZZLE and Board.of(grids[-1]).line == SOLUTION
    truth = np.eye(9, dtype=bool)[grids[-1] - 1]
    assert ((candidates & truth).any(axis=3) == (grids == 0)).all()
    assert (np.diff(candidates.sum(axis=(1, 2, 3))) < 0).all()
    assert sudoku.hint(SOLUTION).status == "solved"
    assert sudoku.explain(PUZZLE, max_steps=2).status == "stopped"


def test_ratings_and_new_puzzles_are_the_commands():
    board = sudoku.generate(difficulty="hard", seed=3)
    assert command("sudoku", "generate", "--difficulty", "hard", "--seed", "3").strip() == board.line
    rating, record = sudoku.rate(board), json.loads(command("sudoku", "rate", "--format", "json", board.line))
    assert rating.difficulty == "hard" and dataclasses.asdict(rating).items() <= record.items()
    assert any(step.eliminations for step in sudoku.explain(board).steps)
    assert 5 <= sudoku.rate(sudoku.generate(minutes="5-8", seed=1), scale="minutes").minutes <= 8
    assert sudoku.explain(board, ladder="se").se == sudoku.rate(board, scale="se").se


def test_results_draw_themselves_and_can_be_pickled():
    for result in (
        Board.of(PUZZLE),
        sudoku.solve(PUZZLE),
        sudoku.hint(PUZZLE),
        sudoku.explain(PUZZLE).steps[9],
    ):
        again = pickle.loads(pickle.dumps(result))
        assert again == result and ElementTree.fromstring(again._repr_svg_()).tag.endswith("svg")
    assert sudoku.print([PUZZLE] * 3, per_page=2, title="Tea", paper="a5").startswith(b"%PDF")
    page = sudoku.print(PUZZLE, format="svg", title="<b>Tea & cake", answers=False)
    assert "<b>Tea & cake" in "".join(ElementTree.fromstring(page).itertext())


@pytest.mark.parametrize(
    ("kind", "misuse"),
    [
        ("invalid", lambda: sudoku.solve("123")),
        ("invalid", lambda: sudoku.solve(f"{PUZZLE}\n{PUZZLE}")),
        ("invalid", lambda: sudoku.solve(np.zeros((3, 27), int))),
        ("invalid", lambda: sudoku.solve(np.full(81, -1))),
        ("invalid", lambda: sudoku.solve(Board((1, 2, 3)))),
        ("invalid", lambda: sudoku.solve_batch(np.zeros((2, 49), int))),
        ("invalid", lambda: sudoku.solve_batch(np.full((2, 81), 257))),
        ("invalid", lambda: sudoku.generate(difficulty="fiendish")),
        ("invalid", lambda: futoshiki.solve("3:0")),
        ("unsolvable", lambda: sudoku.rate(CLASH)),
        ("multiple", lambda: sudoku.print("." * 81)),
        ("mistake", lambda: sudoku.hint(dataclasses.replace(Board.of(PUZZLE), entries=(1,) + (0,) * 80))),
        ("lossy", lambda: sudoku.convert(sudoku.solve(PUZZLE).solution, "line")),
    ],
)
def test_a_refusal_has_its_kind(kind, misuse):
    with pytest.raises(csp.PuzzleError) as caught:
        misuse()
    assert caught.value.kind == kind


def test_a_puzzle_module_needs_no_import_of_its_own():
    program = "import sys, csp_engine; assert 'numpy' not in sys.modules; csp_engine.sudoku.solve"
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_futoshiki():
    made = futoshiki.generate(5, difficulty="medium", seed=1)
    assert futoshiki.solve(made.puzzle) == futoshiki.Answer(Status.UNIQUE, made.solution, None)


def test_colouring():
    ring = [((n,), ((n + 1) % 5,)) for n in range(5)]
    answer = colour(ring)
    assert (answer.status, answer.colours, answer.lower_bound) == ("optimal", 3, 3)
    assert all(answer.assignment[a] != answer.assignment[b] for a, b in ring)
    assert colour(ring, colours=2).status == "impossible"
    assert colour({1: ["1"], 2: []}).assignment.keys() == {1, "1", 2}


def test_an_analysis_answers_by_the_number_of_solutions():
    open_ = sudoku.analyse("..3434....4343..")
    assert open_.candidates[0] == {1, 2} and open_.additions == ()
    assert sudoku.Candidate(0, 2, 3) in sudoku.analyse("1.....2..3......").additions
    assert sudoku.analyse("12....2..3.....4").redundant == ("r1c2=2",)
    assert sudoku.analyse("1..1..2.........").conflict == ("r1c1=1", "r1c4=1")
