//! Each thing that a user can ask of a puzzle, once.
//!
//! A question is a module with a `Request`, a `Response` and a function of the same name, which
//! takes the request and a [`Deadline`]. The command and the server only translate to and from these.
//!
//! ```
//! use csp_api::{Deadline, hint};
//! use serde_json::json;
//!
//! let givens = [1, 2, 3, 0, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];
//! let request = serde_json::from_value(json!({"game": {"box": [2, 2], "givens": givens}}))?;
//! let response = serde_json::to_value(hint::hint(request, &Deadline::NEVER)?)?;
//! assert_eq!(response["deductions"][0]["value"], 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`batch`] answers a stream of puzzles in order on many threads, and [`text`] writes answers for
//! people. Nothing here opens a file or looks at a terminal.

/// Gives `$type` the schema of `$record`, which is what it is written as.
macro_rules! schema_of {
    ($type:ty, $record:ty) => {
        #[cfg(feature = "openapi")]
        impl utoipa::PartialSchema for $type {
            fn schema() -> crate::names::Schema {
                <$record as utoipa::PartialSchema>::schema()
            }
        }

        #[cfg(feature = "openapi")]
        impl utoipa::ToSchema for $type {
            fn schemas(schemas: &mut Vec<(String, crate::names::Schema)>) {
                <$record as utoipa::ToSchema>::schemas(schemas);
            }
        }
    };
}

pub mod analyse;
pub mod batch;
pub mod book;
pub mod canonical;
pub mod check;
pub mod colour;
pub mod convert;
pub mod count;
pub mod deduction;
pub mod drill;
pub mod engine;
mod error;
pub mod explain;
pub mod futoshiki;
pub mod game;
pub mod generate;
pub mod hint;
pub mod ladder;
pub mod layout;
pub mod names;
pub mod play;
pub mod print;
pub mod progress;
pub mod rate;
pub mod read;
pub mod solve;
pub mod solve_text;
pub mod strategies;
pub mod text;
pub mod transform;
pub mod variants;
pub mod watch;
pub mod why;
pub mod words;

pub use csp::Deadline;
pub use error::{Error, Exit, Kind};
