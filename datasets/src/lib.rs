//! Turns sudoku data sets into training data: arrays by rating, and step sequences.
//!
//! ```
//! use csp_datasets::{Input, Level, Prepare, Trace};
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! let table = "question,answer,rating\n123.341221434321,1234341221434321,0\n";
//! let prepared = Prepare::new().run(vec![Input::stream("table", table.as_bytes())], folder, |_| {})?;
//! assert_eq!(prepared.levels["0"], 1);
//!
//! let level = Level::open(folder, "0")?;
//! let traced = Trace::new().run(vec![Input::level(level)], &folder.join("0.parquet"), |_| {})?;
//! assert_eq!(traced.solved, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything streams, on the threads of the current rayon pool, and gives the same bytes on any
//! number of them. A file has its final name only once it is whole.

mod digest;
mod draft;
mod error;
mod event;
pub mod fetch;
mod folder;
mod input;
mod level;
mod npy;
mod pipeline;
mod prepare;
mod receipt;
mod rows;
mod shard;
mod trace;

pub use error::Error;
pub use event::{BadRow, Event, Fault, Faults};
pub use input::Input;
pub use level::Level;
pub use prepare::{Prepare, Prepared};
pub use shard::{Shard, ShardError};
pub use trace::{Subsample, Trace, Traced, Uses};
