//! The JSON of f-puzzles, which SudokuPad opens too, and the links of both.
//!
//! [`ReadOptions`](super::ReadOptions) reads them, and [`Writer`](super::Writer) writes them. Both
//! go by the [key](super::rules::Kind::key) and the [form](super::rules::Kind::form) of each kind.
//!
//! ```
//! use csp_puzzles::sudoku::rules::{Clue, Rules, kinds};
//! use csp_puzzles::sudoku::{Description, Game, Grid, Layout, ReadOptions, Shape, fpuzzles};
//!
//! let mut rules = Rules::new(Shape::with_side(4)?);
//! rules.add(Clue::new(&kinds::ANTI_KNIGHT, []))?;
//! let grid = Grid::empty(&Layout::new(rules));
//!
//! let json = fpuzzles::json(&Game::new(&grid), None, &Description::default());
//! assert!(json.contains(r#""antiknight":true"#));
//! assert_eq!(ReadOptions::new().read(json.as_bytes()).next().unwrap()?.puzzle?.grid, grid);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clues;
pub(super) mod cosmetics;
pub(super) mod link;
pub(super) mod lz;
mod place;
mod read;
mod twins;
mod value;
mod write;

pub(super) use read::read;
pub(super) use write::holds;
pub use write::json;

/// The most bytes that a puzzle's JSON may have, also once it is out of a link.
pub(super) const MAX_JSON: usize = 2 << 20;
