//! Draws puzzles for print: a board, a diagram of one step, or a whole book.
//!
//! ```
//! use csp::Deadline;
//! use csp_puzzles::sudoku::ReadOptions;
//! use csp_render::{Book, Entry, Paper, Sudoku};
//!
//! let puzzle = ReadOptions::new().read(&b"1....4....2.3..4"[..]).next().unwrap()?.puzzle?;
//! let board = Sudoku::new(puzzle.position());
//! assert!(board.document().svg().starts_with("<svg"));
//!
//! let book = Book::new().paper(Paper::A5).title("Tea & Sudoku");
//! let document = book.typeset(&[Entry::sudoku(board, &Deadline::NEVER)?])?;
//! assert!(document.pdf().starts_with(b"%PDF") && document.page_count() == 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything is drawn once, as lines and text, into a [`Document`]. That writes itself as SVG, PDF
//! or PNG, and the same input always gives the same bytes.

mod board;
mod book;
mod diagram;
mod document;
mod drawing;
mod font;
mod outline;
mod pdf;
pub mod picture;
mod png;
mod svg;

pub use board::Sudoku;
pub use book::{
    Book, BookError, Entry, Label, Length, NotAFont, Paper, ParseLabelError, ParseLengthError,
    PerPage, Section, Typeface, Unfit,
};
pub use document::Document;
