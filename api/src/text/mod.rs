//! Answers as text: boards, steps and tables for people, and lines for scripts.

pub mod analysis;
pub mod colouring;
pub mod generated;
pub mod grids;
pub mod histogram;
mod marks;
mod page;
pub mod ratings;
pub mod search;
pub mod solutions;
pub mod steps;
pub mod strategies;

pub use page::{Page, line};

/// How results are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people to read.
    Grid,
    /// Plain lines, for scripts.
    Line,
    /// One JSON object on each line.
    Json,
}

crate::names::names! { Format:
    Format::Grid, "grid", "For people to read";
    Format::Line, "line", "Plain lines, for scripts; a sudoku's has only its cells, without its variant or boxes";
    Format::Json, "json", "One JSON object on each line";
}
