//! Puzzles on the [`csp`] engine: their types, readers and solvers.

pub mod colouring;
pub mod futoshiki;
mod random;
pub mod sudoku;
mod text;

pub use random::Random;
