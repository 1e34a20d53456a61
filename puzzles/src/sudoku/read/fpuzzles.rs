//! The puzzles of f-puzzles objects.

use super::{Puzzle, ReadOptions};
use crate::sudoku::fpuzzles;

/// The puzzle of an f-puzzles object, or why there is none.
pub(super) fn puzzle(json: &str, options: ReadOptions) -> Result<Puzzle, String> {
    let (game, solution, description) = fpuzzles::read(json)?;
    let layout = options.admit(game.layout())?;
    let mut puzzle = Puzzle::of_game(game.under(&layout));
    let solution = solution.map(|solution| solution.under(&layout));
    puzzle.edit(|extras| (extras.solution, extras.description) = (solution, description));
    Ok(puzzle)
}
