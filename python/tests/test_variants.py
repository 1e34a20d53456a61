"""A sudoku with custom rules keeps them."""

import json
import pickle
from pathlib import Path

import pytest

import csp_engine as csp
from csp_engine import sudoku
from csp_engine.sudoku import Board, Status

KILLER = Path(__file__).parents[2] / "tests/compat/variants/killer.fpuzzles.json"
JIGSAW = "4j:1_2b3k,b_d_ca_____aa"
LATIN = json.dumps({"size": 3, "grid": [[{}] * 3] * 3})


def test_a_variant_is_read_and_solved():
    [board] = sudoku.read(KILLER)
    answer = sudoku.solve(board)
    assert (answer.status, answer.solution.line) == (Status.UNIQUE, "1234341221434321")
    assert (board.variant, board.title, answer.solution.rules) == ("custom", "Small change", board.rules)
    assert sudoku.count(board) == 1 < sudoku.count(Board(board.givens, board.box))


@pytest.mark.parametrize("puzzle", [KILLER, JIGSAW, LATIN])
def test_a_board_keeps_its_rules(puzzle):
    board = Board.of(puzzle)
    copies = [Board.of(sudoku.convert(board, it)) for it in ("fpuzzles", "sudokupad", "json", "link")]
    assert {*copies, pickle.loads(pickle.dumps(board))} == {board}
    assert copies[0].title == board.title
    assert sudoku.solve_batch([board, board]).statuses.tolist() == [sudoku.solve(board).status] * 2
    for lose in (
        lambda: sudoku.convert(board, "line"),
        lambda: Board.of(board.line),
        lambda: Board.of(str(board)),
        lambda: Board.of(board, variant="classic"),
        lambda: Board.of(puzzle, variant="classic"),
    ):
        with pytest.raises(csp.PuzzleError):
            lose()


def test_a_grid_may_have_no_boxes():
    board = Board.of(LATIN)
    assert (board.box, board.side, sudoku.count(board)) == (None, 3, 12)
    assert sudoku.count(Board((0,) * 16, None, rules={"side": 4})) == 576


def test_drawings_are_a_warning_and_are_not_dropped():
    drawn = json.loads(KILLER.read_text()) | {"circle": [{"cells": ["R1C1"]}]}
    with pytest.warns(UserWarning, match="1 circle"):
        board = Board.of(json.dumps(drawn))
    assert json.loads(sudoku.convert(board, "fpuzzles"))["circle"] == drawn["circle"]
    with pytest.raises(csp.PuzzleError, match="drawings"):
        sudoku.convert(board, "link")
