//! Why a record cannot be read.

use std::fmt::Display;

use crate::futoshiki::{Cell, Inequality, PuzzleError};

/// A record that is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
pub struct ReadError {
    /// The line at fault, from 1.
    pub line: u64,
    kind: Fault,
}

impl ReadError {
    /// What is wrong, without the line.
    pub fn reason(&self) -> impl Display {
        &self.kind
    }
}

/// What is wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(
        "this is not in a layout that is read as futoshiki: use a game ID, the five-line format, \
         or a grid with < > ^ v between its cells"
    )]
    Layout,
    #[error("expected {expected}, but found {found:?}")]
    Unexpected { expected: &'static str, found: String },
    #[error("the number {0} is out of range")]
    TooLarge(String),
    #[error("expected one puzzle, but found {0}")]
    PuzzleCount(usize),

    #[error("this is a random seed, which holds no grid: copy the game ID from Game > Specific")]
    RandomSeed,
    #[error("this is a game of Adjacent, whose marks are not inequalities")]
    Adjacent,
    #[error("a {side}x{side} game ID has {} cells, but this has {found}", side * side)]
    CellCount { side: usize, found: usize },
    #[error("{cell} has no neighbour for its {letter}, as it is at the edge of the grid")]
    NoNeighbour { cell: Cell, letter: char },

    #[error("the side is not followed by the four lines of givens and inequalities")]
    SideAlone,
    #[error("the {} number {}, but the {} number {}", lists[0], counts[0], lists[1], counts[1])]
    Unpaired { lists: [&'static str; 2], counts: [usize; 2] },
    #[error("cell {index} is out of range: a {side}x{side} grid has cells 0 to {}", side * side - 1)]
    NoSuchCell { index: usize, side: usize },
    #[error("{} (cells {} and {})", PuzzleError::NotNeighbours(*inequality), cells[0], cells[1])]
    NotNeighbours { inequality: Inequality, cells: [usize; 2] },

    #[error("the first row has {side} cells, but this one has {found}")]
    RowLength { side: usize, found: usize },
    #[error("a grid with {side} columns needs {side} rows, but this has {found}")]
    RowCount { side: usize, found: usize },
    #[error("the {sign} at character {place} does not stand between two neighbouring cells")]
    StraySign { sign: char, place: usize },
    #[error("the frame is out of line, so the columns of these signs are in doubt")]
    Misaligned,
}

impl Fault {
    pub(super) fn at(self, line: u64) -> ReadError {
        ReadError { line, kind: self }
    }

    pub(super) fn unexpected(expected: &'static str, found: &str) -> Self {
        Self::Unexpected { expected, found: excerpt(found) }
    }
}

/// Reads digits as a number. Anything else is not what was `expected`.
pub(super) fn number(text: &str, expected: &'static str) -> Result<usize, Fault> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Fault::unexpected(expected, text));
    }
    text.parse().map_err(|_| Fault::TooLarge(excerpt(text)))
}

fn excerpt(text: &str) -> String {
    text.char_indices().nth(24).map_or(text.into(), |(end, _)| format!("{}...", &text[..end]))
}
