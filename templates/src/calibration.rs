//! The backtrack count and the number of clues that a generated board must have.

use std::ops::RangeInclusive;

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Backtracks, Grid, Shape};
use csp_strategies::Difficulty;

use crate::{Board, Symmetry, Transform};

/// How many transforms a board may try. Below 9x9, few leave a hard one in its backtrack range.
fn tries(shape: Shape) -> usize {
    if shape.side() < 9 { 256 } else { 8 }
}

/// The backtrack counts that a board generated at `difficulty` may have.
pub fn backtrack_range(difficulty: Difficulty) -> RangeInclusive<u64> {
    match difficulty {
        Difficulty::Easy => 0..=0,
        Difficulty::Medium => 1..=49,
        Difficulty::Hard => 101..=Backtracks::CAP,
    }
}

/// Whether the backtrack count of `puzzle`, as it stands, is in the range of `difficulty`. The
/// count goes no further than it takes to tell.
pub(crate) fn has_backtracks_of(puzzle: &Grid, difficulty: Difficulty) -> bool {
    let (least, most) = backtrack_range(difficulty).into_inner();
    if difficulty == Difficulty::Hard {
        return Backtracks::of(puzzle, least - 1).is_capped();
    }
    matches!(Backtracks::of(puzzle, most), Backtracks::Exactly(count) if count >= least)
}

/// `board`, which is of `difficulty`, or else a transform of it that is in the backtrack range. A
/// transform changes the order of the search, but not what a person needs.
pub(crate) fn calibrated(
    board: Board,
    difficulty: Difficulty,
    symmetry: Symmetry,
    random: &mut Random,
) -> Option<Board> {
    if has_backtracks_of(&board.puzzle, difficulty) {
        return Some(board);
    }
    (0..tries(board.puzzle.shape())).find_map(|_| {
        let transform = Transform::random_keeping(board.puzzle.layout(), symmetry, random);
        let puzzle =
            Some(transform.apply(&board.puzzle)).filter(|it| has_backtracks_of(it, difficulty))?;
        Some(Board::new(puzzle, transform.apply(&board.solution), board.source()).rated(difficulty))
    })
}

/// The most clues that a generated board has: from 9x9 up, 65% of the cells.
pub(crate) fn max_clues(shape: Shape) -> usize {
    if shape.side() < 9 { shape.cell_count() - 1 } else { shape.cell_count() * 65 / 100 }
}
