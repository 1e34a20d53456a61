//! Why a position cannot be explained.

use std::fmt;

use csp_puzzles::sudoku::{Alphabet, Candidate, Cell, Clash, Shape};

/// Why there is no hint, next step or rating. Digits display as numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Two givens clash.
    Clash(Clash),
    /// The puzzle has no solution.
    NoSolution,
    /// The puzzle has several solutions, and two of them differ in this cell.
    SeveralSolutions(Cell),
    /// The player entered a wrong digit.
    WrongEntry(Candidate),
    /// The player eliminated the true candidate of this cell.
    WrongElimination(Cell),
    /// The strategy of this name contradicted the solution.
    Unsound(String),
    /// The scale is defined only for classic and diagonal puzzles.
    NoSuchScale,
    /// The time limit came first.
    OutOfTime,
}

impl Error {
    /// The message, with its digits written as in a grid of `shape`.
    pub fn describe(&self, alphabet: Alphabet, shape: Shape) -> String {
        match self {
            Self::Clash(clash) => format!("the clues clash: {}", clash.describe(alphabet, shape)),
            Self::NoSolution => "the puzzle has no solution".into(),
            Self::SeveralSolutions(cell) => {
                format!("the puzzle has several solutions: two differ at {cell}")
            }
            Self::WrongEntry(Candidate { cell, digit }) => {
                format!("the {} entered at {cell} is wrong", alphabet.symbol(*digit, shape))
            }
            Self::WrongElimination(cell) => {
                format!("the true digit of {cell} has been struck from its candidates")
            }
            Self::Unsound(name) => format!("the strategy `{name}` made a deduction that is false"),
            Self::NoSuchScale => {
                "that scale is for classic and diagonal puzzles; a variant has difficulty and minutes"
                    .into()
            }
            Self::OutOfTime => "the time limit was reached".into(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Alphabet::Numbers, Shape::NINE))
    }
}

impl std::error::Error for Error {}
