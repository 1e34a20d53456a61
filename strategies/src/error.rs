//! Why a position cannot be explained.

use csp_puzzles::sudoku::{Candidate, Cell, Clash};

/// Why there is no hint, next step or rating. Digits display as numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two givens clash.
    #[error("the clues clash: {} is at both {} and {}, in {}", .0.digit, .0.cells[0], .0.cells[1], .0.house)]
    Clash(Clash),
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The puzzle has several solutions, and two of them differ in this cell.
    #[error("the puzzle has several solutions: two differ at {0}")]
    SeveralSolutions(Cell),
    /// The player entered a wrong digit.
    #[error("the {} entered at {} is wrong", .0.digit, .0.cell)]
    WrongEntry(Candidate),
    /// The player struck the true candidate of this cell.
    #[error("the true digit of {0} has been struck from its candidates")]
    WrongElimination(Cell),
    /// The strategy of this name contradicted the solution.
    #[error("the strategy `{0}` made a deduction that is false")]
    Unsound(String),
    /// The time limit came first.
    #[error("the time limit was reached")]
    OutOfTime,
}
