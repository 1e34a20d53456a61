//! Whether a grid of pencil marks is a puzzle, a sukaku, or a game of an ordinary puzzle.
//!
//! Both write a lone candidate like a clue. In a game, right or wrong, those digits include the
//! clues of a puzzle, and so have one solution at most. If they have several, the marks are clues.

use super::Puzzle;
use crate::sudoku::rules::{Clue, kinds};
use crate::sudoku::{Game, Layout, Solver, Variant};

/// The most nodes spent on a grid smaller than 9x9, which needs far fewer.
const NODES: u64 = 20_000;

/// Makes a sukaku of `puzzle`, if it is one.
#[inline]
pub(super) fn settle(puzzle: &mut Puzzle) {
    if puzzle.extras.as_ref().is_some_and(|extras| extras.lone_marks.is_some()) {
        settle_marks(puzzle);
    }
}

#[cold]
fn settle_marks(puzzle: &mut Puzzle) {
    let mut marks = Vec::new();
    puzzle.edit(|extras| marks = extras.lone_marks.take().unwrap_or_default());
    let (grid, shape) = (&puzzle.grid, puzzle.grid.shape());
    let solver = match shape.side() == 9 && grid.layout().variant() != Variant::Custom {
        true => Solver::new(),
        false => Solver::new().engine(csp::Options::new().node_limit(NODES)),
    };
    if solver.solve(grid).count() < 2 {
        return;
    }
    let mut rules = grid.layout().rules().clone();
    for cell in shape.cells().filter(|&cell| grid.get(cell).is_none()) {
        // They stay as written, or a clue would seem to say what a given does.
        let digits = marks[cell.index()];
        if digits != shape.digits() {
            let clue = Clue::new(&kinds::PENCIL_MARKS, [cell]).with_digits(digits);
            rules.add(clue).expect("a small grid has room for the marks of each cell");
        }
    }
    let mut sukaku = puzzle.clone().under(&Layout::new(rules));
    sukaku.set_game(Game::new(&sukaku.grid));
    *puzzle = sukaku;
}
