//! Why a text is no bank.

use std::io;

use csp_puzzles::sudoku::{Cell, ReadErrorKind, Shape};
use csp_strategies::Difficulty;

use super::limits::{FIRST_LINE, MAX_BYTES, PROOF_TIME};

/// Why [`Bank::read`](super::Bank::read) failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BankError {
    /// The source failed, or is not text.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The source is past the limit of 64 MiB.
    #[error("a bank may have at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The source has no puzzle.
    #[error("it holds no puzzles")]
    Empty,
    /// One line is at fault.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Entry {
        /// The line, from 1.
        line: u64,
        /// What is wrong with it.
        cause: EntryError,
    },
}

/// What is wrong with a line of a bank.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EntryError {
    /// The first line names another version of the text form.
    #[error("this version of csp reads only banks that start with `{FIRST_LINE}`")]
    Version,
    /// A heading cannot be read.
    #[error("expected the box, variant and difficulty, as in [3x3 classic hard]")]
    Heading,
    /// A puzzle stands before the first heading.
    #[error("a heading such as [3x3 classic hard] must come before the first puzzle")]
    NoHeading,
    /// There is no grid where one belongs.
    #[error("expected a puzzle on one line, alone or followed by = and its solution")]
    NoGrid,
    /// A grid cannot be read.
    #[error(transparent)]
    Unreadable(ReadErrorKind),
    /// Two clues in one house are the same.
    #[error("the clues at {} and {} clash", .0[0], .0[1])]
    Clash([Cell; 2]),
    /// The puzzle has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// The puzzle has several solutions.
    #[error("the puzzle has several solutions")]
    SeveralSolutions,
    /// The search for a second solution ran out of time.
    #[error("{} seconds were not enough to prove the solution unique", PROOF_TIME.as_secs())]
    Unproven,
    /// The puzzle has more clues than a generated one may.
    #[error("{found} clues, but a generated {shape} puzzle has at most {most}")]
    TooManyClues {
        /// How many it has.
        found: usize,
        /// How many it may have.
        most: usize,
        /// Its shape.
        shape: Shape,
    },
    /// The grid after `=` does not solve the puzzle.
    #[error("the grid after = is not the puzzle's solution")]
    WrongSolution,
    /// The puzzle stands under the wrong heading.
    #[error("the puzzle is {found}, but its heading says {stated}")]
    WrongDifficulty {
        /// What it is.
        found: Difficulty,
        /// What the heading says.
        stated: Difficulty,
    },
}

impl EntryError {
    pub(super) fn at(self, line: u64) -> BankError {
        BankError::Entry { line, cause: self }
    }
}
