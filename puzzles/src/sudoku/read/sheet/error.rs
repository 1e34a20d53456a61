//! Why a row or a grid of a table is no puzzle.

use crate::sudoku::Cell;

const KEEP_AS_TEXT: &str = "format the column as text before the puzzles go in, or write . for \
    an empty cell";

const OR_REMOVE: &str = "correct it, or remove the column to read the puzzle alone";

/// What is wrong with part of a spreadsheet. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// The input ends after a header.
    #[error("there is a header, but no puzzle under it")]
    HeaderOnly,
    /// A row has nothing where the others have their puzzles.
    #[error("no puzzle in column {}", column + 1)]
    NoPuzzle {
        /// The puzzles' column.
        column: usize,
    },
    /// A row has two puzzles, and no header chooses.
    #[error(
        "columns {} and {} both hold a puzzle: add a header that names one of them \"puzzle\"",
        columns[0] + 1, columns[1] + 1
    )]
    TwoPuzzles {
        /// The first two such columns.
        columns: [usize; 2],
    },
    /// A spreadsheet took the puzzle for a number, and kept only its first digits.
    #[error(
        "a spreadsheet rounded this puzzle to the number {number}, so its other digits are lost: \
         go back to the original, and {KEEP_AS_TEXT}"
    )]
    Rounded {
        /// What is left.
        number: String,
    },
    /// A puzzle of digits is short, and does not start with `0`.
    #[error(
        "{found} cells, but the grid has {needed}; a spreadsheet may have dropped {} from the \
         front: put {} back, and {KEEP_AS_TEXT}",
        if needed - found == 1 { "a zero".into() } else { format!("{} zeros", needed - found) },
        if needed - found == 1 { "it" } else { "them" }
    )]
    LostZeros {
        /// How many cells there are.
        found: usize,
        /// How many the grid has.
        needed: usize,
    },
    /// The stated solution is no grid of the puzzle's size and alphabet.
    #[error("the solution in column {} is not a grid like its puzzle: {OR_REMOVE}", column + 1)]
    UnreadableSolution {
        /// The solutions' column.
        column: usize,
    },
    /// The stated solution leaves a cell empty, or changes a clue.
    #[error("the solution does not match its puzzle at {cell}: {OR_REMOVE}")]
    SolutionDiffers {
        /// The first such cell.
        cell: Cell,
    },
    /// The stated solution has a digit twice in a house.
    #[error("the solution has the same digit at {} and {}: {OR_REMOVE}", cells[0], cells[1])]
    SolutionClashes {
        /// The cells that hold it.
        cells: [Cell; 2],
    },
    /// A field opens with a quotation mark and never closes.
    #[error("a quotation mark opens a field, and none closes it")]
    OpenQuote,
    /// Rows of cells make no grid, although none is too short or too long.
    #[error(
        "the rows from here on make no {side}x{side} grid: look for a row too many or too few, and \
         put an empty row between grids"
    )]
    NoGrid {
        /// The likeliest side.
        side: usize,
    },
    /// Empty rows or columns at the edge may be inside the grid or outside it.
    #[error(
        "the empty rows or columns at the edge may or may not belong to the grid: write . or 0 \
         in its empty cells"
    )]
    UnclearEdge,
}
