//! Why a job stopped.

use std::io;
use std::path::{Path, PathBuf};

use crate::Shard;

/// Why a job stopped. What it was to write is then as it was before.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input cannot be read.
    #[error("{name}: {cause}")]
    Read {
        /// What the input is called.
        name: String,
        /// Why not.
        cause: io::Error,
    },
    /// An output cannot be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or the folder.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// The inputs hold no record at all.
    #[error("the input has no puzzle")]
    Empty,
    /// The ending of this path names no format for traces.
    #[error("{} must end in .jsonl, .jsonl.zst or .parquet", .0.display())]
    UnknownEnding(PathBuf),
    /// A random sample was asked of this input, which can be read only once.
    #[error("a random sample reads its input twice, so {0} must be saved as a file first")]
    CannotReread(String),
    /// The folder has buckets that the job would change or delete, and was not told to
    /// [replace](crate::Prepare::replace).
    #[error("{} already has other buckets", .0.display())]
    Occupied(PathBuf),
    /// The output belongs to another shard.
    #[error(
        "{} holds shard {shard}; give each shard an output of its own, and delete them all before you divide the job anew",
        path.display()
    )]
    OtherShard {
        /// The output.
        path: PathBuf,
        /// The shard that it holds.
        shard: Shard,
    },
    /// This input has ratings and the first has none, or the other way round.
    #[error(
        "only one of {0} and the first input has ratings; bucket by level, or prepare them apart"
    )]
    MixedRatings(String),
    /// This row has a rating, though the first rows of its input have none.
    #[error(
        "{0}: this row has a rating, but the first ones have none; bucket by level, or prepare them apart"
    )]
    LateRating(String),
    /// A puzzle has other rules than those before it, and arrays hold puzzles of one kind.
    #[error("{place}: this puzzle is {found}, but those before it are {usual}; prepare them apart")]
    MixedRules {
        /// Its input and line.
        place: String,
        /// Its rules, in words.
        found: String,
        /// Those of the others.
        usual: String,
    },
    /// There are more distinct ratings than this.
    #[error("there are more than {0} distinct ratings; round them, or bucket by level")]
    TooManyRatings(usize),
    /// The folder has no such bucket.
    #[error("{} has no bucket `{bucket}`; {}", folder.display(), listed(present))]
    NoBucket {
        /// The prepared folder.
        folder: PathBuf,
        /// The bucket that was asked for.
        bucket: String,
        /// The buckets that it has.
        present: Vec<String>,
    },
}

fn listed(buckets: &[String]) -> String {
    match buckets {
        [] => "it has no lvl-L-inputs.npy at all".into(),
        [first, .., last] if buckets.len() > 12 => {
            format!("it has {} from {first} to {last}", buckets.len())
        }
        _ => format!("it has {}", buckets.join(", ")),
    }
}

impl Error {
    pub(crate) fn reading(name: impl ToString) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { name: name.to_string(), cause }
    }

    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Write { path: path.into(), cause }
    }
}
