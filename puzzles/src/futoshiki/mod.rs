//! Futoshiki: a Latin square with inequalities between neighbouring cells.
//!
//! ```
//! use csp_puzzles::futoshiki::{Puzzle, Solver, Status};
//!
//! let puzzle: Puzzle = "
//!     . < . < .
//!             v
//!     3   .   .
//!
//!     .   .   .".parse()?;
//! let answer = Solver::new().solve(&puzzle);
//! assert_eq!(answer.status(), Status::Unique);
//! assert_eq!(answer.solutions()[0].to_string(), "1 2 3 3 1 2 2 3 1");
//! # Ok::<(), csp_puzzles::futoshiki::ReadError>(())
//! ```

mod contradiction;
mod generate;
mod grade;
mod puzzle;
mod read;
mod solver;
mod square;
#[cfg(test)]
mod tests;
mod write;

pub use contradiction::Contradiction;
pub use generate::{Generated, Generator, SideError};
pub use grade::Difficulty;
pub use puzzle::{Cell, Inequality, Puzzle, PuzzleError};
pub use read::{ReadError, Reader, Record};
pub use solver::{Answer, Solver};
pub use square::Square;
pub use write::Drawing;

pub use crate::sudoku::{Emphasis, Status};
