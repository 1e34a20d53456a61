//! Turns sudoku data sets into training data: arrays by rating, and step sequences.
//!
//! ```
//! use csp_datasets::{Bucket, Input, Prepare, Trace};
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! let table = "question,answer,rating\n123.341221434321,1234341221434321,0\n";
//! let inputs = vec![Input::stream("table", table.as_bytes())];
//! let prepared = Prepare::new().run(inputs, folder, |_| {})?;
//! assert_eq!(prepared.buckets["0"], 1);
//!
//! let bucket = Bucket::open(folder, "0")?;
//! let traced = Trace::new().run(vec![Input::bucket(bucket)], &folder.join("0.parquet"), |_| {})?;
//! assert_eq!(traced.solved, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Everything streams, on the threads of the current rayon pool, and gives the same bytes on any
//! number of them. A file has its final name only once it is whole.

mod atomic;
mod bucket;
mod digest;
mod error;
mod event;
pub mod fetch;
mod folder;
mod input;
mod marker;
mod npy;
mod part;
mod pipeline;
mod prepare;
mod rows;
mod shard;
mod trace;

pub use atomic::AtomicFile;
pub use bucket::Bucket;
pub use error::Error;
pub use event::{BadRow, Event, Fault, Faults};
pub use input::Input;
pub use prepare::{Prepare, Prepared};
pub use shard::{Shard, ShardError};
pub use trace::{Subsample, Trace, Traced, Uses};
