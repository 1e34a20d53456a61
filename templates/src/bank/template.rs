//! A template: a stored puzzle that the generator transforms.

use csp_puzzles::sudoku::Grid;
use csp_strategies::{Difficulty, Se};

/// A puzzle with one solution, and what a person needs to finish it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    puzzle: Grid,
    solution: Grid,
    difficulty: Difficulty,
    se: Option<Se>,
}

impl Template {
    pub(crate) fn new(puzzle: Grid, solution: Grid, difficulty: Difficulty) -> Self {
        Self { puzzle, solution, difficulty, se: None }
    }

    pub(crate) fn with_se(self, se: Option<Se>) -> Self {
        Self { se, ..self }
    }

    /// The rating that it is listed with. That only guides the choice, as a transform can change
    /// it.
    pub(crate) fn se(&self) -> Option<Se> {
        self.se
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
