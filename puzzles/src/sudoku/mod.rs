//! Sudoku of any box size, classic or diagonal.

mod digit;
mod grid;
mod layout;
mod shape;

pub use digit::{Digit, DigitSet, Digits};
pub use grid::{Clash, Grid, GridError};
pub use layout::{House, Layout, Variant};
pub use shape::{Cell, Shape, ShapeError};
