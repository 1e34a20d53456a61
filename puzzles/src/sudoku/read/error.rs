//! Why a record is no puzzle. Each message gives the cause and, where there is one, the cure.

use crate::sudoku::{Alphabet, Cell, Shape, ShapeError};
use crate::text::MAX_LINE;

/// A record that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {kind}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line at fault, from 1.
    pub line: u64,
    /// The cause.
    pub kind: ReadErrorKind,
}

/// The cause of a [`ReadError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A line is past the limit of 64 KiB, or of 1 MiB for a link.
    #[error("the line is longer than the limit of {MAX_LINE} bytes")]
    LineTooLong,
    /// A line of a puzzle is in another encoding.
    #[error("this line is not UTF-8; save the file as UTF-8")]
    NotUtf8,
    /// A line holds words rather than cells.
    #[error("{start:?} is not a puzzle; if it is a title or a comment, put # before it")]
    Words {
        /// How the line starts.
        start: String,
    },
    /// Text is not puzzles with typos in them, but something else.
    #[error(
        "this is no sudoku in a known layout, so the lines around it are not read: write a whole \
         puzzle or one row on each line, and put # before any other"
    )]
    UnknownLayout,
    /// A link holds its puzzle in a form that is not read.
    #[error("this link does not hold its puzzle as 81 digits and dots: copy the grid itself")]
    UnknownLink,
    /// A share link lacks a field, or has one that does not fit.
    #[error("this share link is damaged or cut short: copy all of it, on one line")]
    DamagedLink,
    /// A share link is of a later version.
    #[error("this share link was made by a newer version of csp")]
    NewerLink,
    /// A line has share links to different games.
    #[error("this line has several share links: put each on its own line")]
    SeveralLinks,
    /// A move that Simple Sudoku saved cannot be made.
    #[error("the saved move {word} does not name a digit and a cell without a clue")]
    BadMove {
        /// The move.
        word: String,
    },
    /// A puzzle on one line has too few cells or too many.
    #[error("{found} cell{}, but a {shape} grid has {}", plural(*found), shape.cell_count())]
    WrongLength {
        /// How many cells there are.
        found: usize,
        /// The shape that was asked for, or else the likeliest.
        shape: Shape,
    },
    /// A row of a matrix has too few cells or too many.
    #[error("row {} has {found} cell{}, but needs {side}", row + 1, plural(*found))]
    WrongRowLength {
        /// The row, from 0.
        row: usize,
        /// How many cells it has.
        found: usize,
        /// How many a row of this grid has.
        side: usize,
    },
    /// A matrix ends early.
    #[error("the grid ends after {found} row{}, but needs {side}", plural(*found))]
    MissingRows {
        /// How many rows it has.
        found: usize,
        /// How many it needs.
        side: usize,
    },
    /// Part of a spreadsheet is at fault.
    #[error(transparent)]
    Sheet(#[from] super::SheetError),
    /// JSON, XML or a saved game is malformed, past a limit, or holds no grid.
    #[error("{cause}")]
    Document {
        /// What is wrong, in words.
        cause: String,
    },
    /// A stated variant or box size is unknown, or does not fit its grid.
    #[error("{cause}")]
    Rule {
        /// The statement and what is wrong with it, in words.
        cause: String,
    },
    /// A matrix goes on past its last row.
    #[error("the grid has {found} rows, but needs {side}{}", if *found > 2 * side { " for each puzzle" } else { "" })]
    SurplusRows {
        /// How many rows it has.
        found: usize,
        /// How many it needs.
        side: usize,
    },
    /// A solution or a state of play does not go with its puzzle.
    #[error(
        "this solution or state does not fit the puzzle before it: it changes a clue or breaks a rule"
    )]
    Mismatch,
    /// A game ID of Solo holds a random seed.
    #[error("this is a random seed, which holds no grid: copy the ID from Solo's Game > Specific")]
    Seed,
    /// A link of f-puzzles or SudokuPad is damaged, holds no rules, or has one that is not known.
    #[error("{cause}")]
    Link {
        /// What is wrong, in words.
        cause: String,
    },
    /// A line of 729 digits and blanks has a candidate out of its place.
    #[error(
        "729 cells, but not the candidates of a 9x9 in their places: put each puzzle on its own line, or give the box size 3x9 for a 27x27 grid"
    )]
    AmbiguousCandidates,
    /// What is said to be pencil marks is not.
    #[error(
        "these are not pencil marks: a grid needs all its rows, each with the digits of every cell"
    )]
    NotPencilMarks,
    /// No sudoku has this side.
    #[error(transparent)]
    Shape(ShapeError),
    /// A character that belongs to no alphabet makes it impossible to count the cells.
    #[error("{character:?} is neither a digit nor a mark for an empty cell")]
    StrayCharacter {
        /// The first such character.
        character: char,
    },
    /// A cell holds something outside the grid's alphabet.
    #[error(
        "{symbol:?} at {cell} is not a digit of a {shape} grid: use {}, or . for an empty cell",
        alphabet.range(*shape)
    )]
    UnknownSymbol {
        /// What the cell holds.
        symbol: String,
        /// Where it is.
        cell: Cell,
        /// The grid's shape.
        shape: Shape,
        /// The alphabet of the other cells.
        alphabet: Alphabet,
    },
    /// `0` is used like a digit, but the grid has no room for it.
    #[error(
        "0 at {cell} may be a digit or an empty cell: number the digits from 1, and mark every \
         empty cell the same way"
    )]
    AmbiguousZero {
        /// The first cell that holds it.
        cell: Cell,
    },
    /// A `+` in a library line stands before no digit.
    #[error(
        "the + {} must stand just before a digit, which it marks as entered",
        cell.map_or("after the last cell".into(), |cell| format!("at {cell}"))
    )]
    StrayPlus {
        /// The cell that follows it, if one does.
        cell: Option<Cell>,
    },
    /// A struck candidate in a library line is none of the grid's.
    #[error(
        "{word:?} is not a candidate of a {shape} grid: write its digit, row and column, as in \
         412 for 4 at r1c2"
    )]
    BadCandidate {
        /// What stands there.
        word: String,
        /// The grid's shape.
        shape: Shape,
    },
    /// Lines make sense both as the rows of one grid and as a small puzzle each.
    #[error(
        "these {} lines may be one {large} grid or a {small} grid each: give the box size, {}x{} \
         or {}x{}",
        large.side(), large.box_height(), large.box_width(), small.box_height(), small.box_width()
    )]
    AmbiguousSize {
        /// The shape of the one grid.
        large: Shape,
        /// The shape of the many.
        small: Shape,
    },
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
