//! Sudoku of any box size, classic or diagonal.

mod answer;
mod digit;
mod grid;
mod kernel;
mod layout;
mod model;
mod shape;
mod solver;

pub use answer::{Answer, Status};
pub use digit::{Digit, DigitSet, Digits};
pub use grid::{Clash, Grid, GridError};
pub use layout::{House, Layout, Variant};
pub use shape::{Cell, Shape, ShapeError};
pub use solver::Solver;
