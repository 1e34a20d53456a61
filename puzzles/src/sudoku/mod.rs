//! Sudoku of any size, classic or with the [rules] of a variant.

mod alphabet;
mod analysis;
mod answer;
mod backtracks;
mod description;
mod digit;
#[cfg(feature = "formats")]
pub mod fpuzzles;
mod game;
mod grid;
mod house;
mod kernel;
mod layout;
mod model;
#[cfg(feature = "formats")]
mod notation;
mod position;
mod read;
pub mod rules;
mod shape;
mod solver;
mod typed;
mod values;
mod walls;
mod watch;
mod write;

pub use alphabet::{Alphabet, Case};
pub use analysis::{Analysis, Statement};
pub use answer::{Answer, Status};
pub use backtracks::Backtracks;
pub use description::Description;
pub use digit::{Digit, DigitSet, Digits};
pub use game::Game;
pub use grid::{Clash, Grid, GridError};
pub use house::House;
pub use layout::{Layout, Variant};
#[cfg(feature = "formats")]
pub use notation::{Loss, Notation, WriteError, Writer};
pub use position::{Candidate, Position};
pub use read::{Format, Puzzle, ReadError, ReadErrorKind, ReadOptions, Reader, Record, SheetError};
pub use shape::{Cell, Shape, ShapeError};
pub use solver::Solver;
pub use typed::{Typed, TypedError};
pub use watch::{SearchEvent, SearchState, Supposition};
pub use write::{Boxed, Emphasis, Line};
