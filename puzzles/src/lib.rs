//! Puzzles on the [`csp`] engine: their types, readers and solvers.
//!
//! # Features
//!
//! The first two are on by default. Without them the crate solves sudoku and futoshiki, and reads text and
//! CSV.
//!
//! - `formats`: reads JSON, OpenSudoku's XML, gzip and zstd, and adds `sudoku::Writer`. zstd needs
//!   a C compiler.
//! - `colouring`: the `colouring` module. It turns on `formats`.
//! - `openapi`: schemas for the records of a sudoku's rules.

#[cfg(feature = "colouring")]
pub mod colouring;
pub mod futoshiki;
mod random;
pub mod sudoku;
mod text;

pub use random::Random;
