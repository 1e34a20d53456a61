//! Generates sudoku whose difficulty is true.
//!
//! ```
//! use csp_strategies::Difficulty;
//! use csp_templates::{Request, Symmetry};
//!
//! let request = Request::new().difficulty(Difficulty::Hard).symmetry(Symmetry::Rotational);
//! for board in request.seed(7).generate(3)? {
//!     let board = board?;
//!     assert!(board.solution().solves(board.puzzle()));
//!     assert!(board.backtracks().get() > 100);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Request`] gives a stream of [`Board`]s. Each has exactly one solution, no two are
//! equivalent, and the seed fixes them at any thread count. A board that is asked to have a
//! difficulty needs that of a person, and has a backtrack count in its [range](backtrack_range). One that is
//! asked for a [`SeRange`] has such a Sudoku Explainer rating as it stands, and likewise for a
//! [`MinutesRange`].
//!
//! Boards come from the templates of a [`Bank`], under a random [`Transform`], or are dug afresh
//! from a random solution. [`canonical`] and [`Seen`] tell whether puzzles are equivalent.
//! Variants, such as killers, are asked for by their [`Genre`].

mod bank;
mod board;
mod boards;
mod calibration;
mod canonical;
mod enumeration;
mod fresh;
mod grade;
mod impossible;
mod minutes;
mod needs;
mod neighbourhood;
mod new_bank;
mod pool;
mod range;
mod request;
mod seen;
mod source;
mod symmetry;
mod transform;
mod variants;

#[cfg(feature = "external-banks")]
pub use bank::Part;
pub use bank::{Bank, BankError, EntryError, Template};
pub use board::Board;
pub use boards::{Boards, Stopped};
pub use calibration::backtrack_range;
pub use canonical::{Canonical, canonical};
pub use impossible::Impossible;
pub use minutes::{MinutesRange, ParseMinutesRangeError};
pub use range::{ParseSeRangeError, SeRange};
pub use request::Request;
pub use seen::Seen;
pub use source::Source;
pub use symmetry::Symmetry;
pub use transform::{Move, Transform, TransformError};
pub use variants::Genre;
