//! The template path: transform a proper puzzle, and keep the result if it is still in its band.

use csp_puzzles::sudoku::Grid;
use csp_strategies::Difficulty;

/// A puzzle with one solution, and what a person needs to finish it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    puzzle: Grid,
    solution: Grid,
    difficulty: Difficulty,
}

impl Template {
    pub(super) fn new(puzzle: Grid, solution: Grid, difficulty: Difficulty) -> Self {
        Self { puzzle, solution, difficulty }
    }

    /// The clues.
    pub fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    /// The only solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// What a person needs to finish it, which no transform changes.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }
}
