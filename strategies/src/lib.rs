//! Solves sudoku as a person would, and says why at each step.
//!
//! ```
//! use csp_puzzles::sudoku::{Position, ReadOptions};
//! use csp_strategies::Explainer;
//!
//! let puzzle = ReadOptions::new().read(&b"1....4....2.3..4"[..]).next().unwrap()?.puzzle?;
//! for step in Explainer::new().steps(&Position::new(&puzzle.grid))? {
//!     let step = step?;
//!     println!("{}: {}", step.strategy().title(), step.sentence());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Strategy`] reads a position and reports [`Deduction`]s. An [`Explainer`] tries a
//! [`Ladder`] of them from the easiest, and starts again after each step. Strategies know only
//! houses, peers and the conditions of clues, so they serve every size and every variant.

mod any_board;
mod board;
mod change;
mod deduction;
mod error;
mod explainer;
mod findings;
pub mod json;
mod ladder;
mod nudge;
mod rating;
mod reason;
mod se_scale;
mod search;
mod strategy;
mod table;
mod words;

pub use deduction::Deduction;
pub use error::Error;
pub use explainer::{Detail, Explainer, Steps, WhenStuck};
pub use findings::{Findings, Flow};
pub use ladder::{Ladder, ParseLadderError};
pub use rating::{Difficulty, Grader, Minutes, ParseMinutesError, Rater, Rating, Score, SeRating};
pub use reason::{Link, Pattern, Reason, Remark, Role, Strength};
pub use se_scale::{ParseSeError, Se};
pub use strategy::Strategy;
pub use words::Words;

#[cfg(doctest)]
#[doc = include_str!("../../docs/strategies.md")]
struct Manual;
