//! Puzzles on the [`csp`] engine: their types, readers and solvers.

pub mod sudoku;
mod text;
