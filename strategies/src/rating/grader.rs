//! A quick verdict on many puzzles that have the same rules.

use std::fmt;

use csp::Deadline;
use csp_puzzles::sudoku::{DigitSet, Layout, Position};

use super::Difficulty;
use crate::any_board::AnyNetwork;

/// Finishes variant puzzles by deduction, as a generator needs. It never searches, so a puzzle
/// that has a solution, and that it finishes, has no other.
pub struct Grader(AnyNetwork);

impl Grader {
    /// The grader of the puzzles that have `layout`.
    pub fn new(layout: &Layout) -> Self {
        Self(AnyNetwork::new(layout))
    }

    /// The least [difficulty](Difficulty) of a variant, up to `hardest`, whose techniques finish
    /// `position`. Otherwise, or if time runs out, the digits that they leave in each cell.
    ///
    /// Here the techniques of a hard puzzle are those of a medium one, and short contradictions
    /// that start in a cell with two candidates. The position must have this grader's layout.
    pub fn grade(
        &self,
        position: &Position,
        hardest: Difficulty,
        deadline: &Deadline,
    ) -> Result<Difficulty, Vec<DigitSet>> {
        self.0.grade(position, hardest, deadline)
    }
}

impl fmt::Debug for Grader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grader").finish_non_exhaustive()
    }
}
