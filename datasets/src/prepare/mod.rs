//! From a table of puzzles to arrays for each rating.

mod filter;
mod pairs;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use csp_puzzles::sudoku::ReadOptions;
use csp_strategies::Se;
use filter::RowFilter;
use serde::{Deserialize, Serialize};
use writer::BucketWriter;

use crate::folder::Folder;
use crate::marker::{DoneMarker, PreviousRun};
use crate::rows::Rows;
use crate::{Error, Event, Faults, Input, Shard, pipeline};

/// About how many pairs one piece of work makes.
const CHUNK: usize = 256;

/// Writes `lvl-L-inputs.npy` and `lvl-L-outputs.npy` for each rating `L`: the puzzles and their
/// solutions, as `uint8` of shape `(N, 9, 9)`, in input order. A variant or unusual boxes go in
/// `lvl-L-rules.json`. `lvl-L-index.npy` has each row's place in the input, and
/// `lvl-L-ratings.npy` its exact rating.
///
/// Each puzzle must have exactly one solution, and a stated answer must be that one. An input
/// without ratings goes [by level](Self::by_level).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Prepare {
    read: ReadOptions,
    by_level: bool,
    up_to: Option<Se>,
    minutes: bool,
    distinct: bool,
    trusts_answers: bool,
    replace: bool,
    copies: u16,
    seed: u64,
    time_limit: Option<Duration>,
    shard: Option<Shard>,
}

/// The summary of a [`Prepare`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prepared {
    /// How many pairs each bucket has, copies included.
    #[serde(rename = "levels")]
    pub buckets: BTreeMap<String, u64>,
    /// How many rows were kept.
    pub kept: u64,
    /// How many of those had their answers computed.
    pub solved: u64,
    /// How many of those had their levels computed.
    pub rated: u64,
    /// How many rows were left out as equivalent to earlier ones.
    pub equivalent: u64,
    /// How many were left out as bad.
    pub faults: Faults,
}

impl Prepare {
    /// Keeps every good row once, under its own rating.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what is known of the input beforehand, such as its variant.
    pub fn read_options(self, read: ReadOptions) -> Self {
        Self { read, ..self }
    }

    /// Buckets by the [level](csp_strategies::Se::level) from 1 to 9, whatever rating is stated.
    pub fn by_level(self) -> Self {
        Self { by_level: true, ..self }
    }

    /// Sets where a computed rating stops as a lower bound, which is at 9.0 or later. The default is
    /// [`Se::quick_ceiling`].
    pub fn up_to(self, ceiling: Se) -> Self {
        Self { up_to: Some(ceiling), ..self }
    }

    /// Also writes `lvl-L-minutes.npy`, the time that each puzzle is predicted to take a person.
    pub fn minutes(self) -> Self {
        Self { minutes: true, ..self }
    }

    /// Leaves out each puzzle that is equivalent to an earlier one, even one of another shard.
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// Whether each stated answer is proved to be the only one, as it is by default. If not, it
    /// need only solve its puzzle. A computed answer is always proved.
    pub fn require_unique(self, is_required: bool) -> Self {
        Self { trusts_answers: !is_required, ..self }
    }

    /// Deletes whatever buckets the folder has, once the new ones are whole.
    pub fn replace(self) -> Self {
        Self { replace: true, ..self }
    }

    /// Follows each pair with this many random symmetry transforms of it, in the same bucket.
    pub fn copies(self, copies: u16) -> Self {
        Self { copies, ..self }
    }

    /// Sets the seed of the copies. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Limits the time to solve a puzzle, and to rate it. One that takes longer is a bad row.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Takes only the rows of `shard`, and does nothing if the folder has them already.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Writes the buckets of `inputs` to `folder`, unless every row is bad. Other files stay.
    ///
    /// Buckets that are there already must come out the same again, unless the job is to
    /// [replace](Self::replace) them, or this same shard wrote them from the same paths.
    pub fn run(
        &self,
        inputs: Vec<Input>,
        folder: &Path,
        mut tell: impl FnMut(Event) + Send,
    ) -> Result<Prepared, Error> {
        let settings = format!("{:?}", Self { shard: None, replace: false, ..self.clone() });
        let marker = DoneMarker::new(folder.join(".shard.done"), self.shard, &settings, &inputs);
        let rows = Rows::new(inputs, self.read)?;
        let folder = Folder::claim(folder)?;
        tell(Event::Drafting(folder.drafts()));
        let failure = || Error::writing(folder.path());
        let old = folder.files().map_err(failure())?;
        let may_replace = match marker.read(folder.path())? {
            PreviousRun::Finished(prepared) => {
                tell(Event::Skipped);
                return Ok(prepared);
            }
            PreviousRun::Stale(own) => {
                self.replace || old.iter().all(|it| own.contains(&it.into()))
            }
            PreviousRun::Unknown => self.replace,
        };

        let mut buckets = BucketWriter::new(&folder, if may_replace { Vec::new() } else { old });
        let (mut filter, mut prepared) = (RowFilter::new(rows, self), Prepared::default());
        let write = |pairs: Vec<_>, tell: &mut dyn FnMut(Event)| {
            for pair in pairs {
                match pair {
                    Ok(pairs::Pairs { bucket, layout, arrays, is_solved, is_rated }) => {
                        buckets.add(bucket, layout, arrays)?;
                        prepared.kept += 1;
                        prepared.solved += u64::from(is_solved);
                        prepared.rated += u64::from(is_rated);
                    }
                    Err(bad @ crate::BadRow { fault, .. }) => {
                        prepared.faults.count(fault);
                        tell(Event::BadRow(bad));
                    }
                }
            }
            Ok(())
        };
        let chunk = CHUNK.div_ceil(usize::from(self.copies) + 1);
        pipeline::run(&mut filter, chunk, |rows| pairs::make(rows, self), write, &mut tell)?;
        prepared.equivalent = filter.equivalent;

        if prepared.kept > 0 || prepared.faults.total() == 0 {
            prepared.buckets = buckets.finish()?;
            tell(Event::Placing);
            marker.remove()?;
            if may_replace { folder.replace() } else { folder.complete() }.map_err(failure())?;
            let files = folder.files().map_err(failure())?;
            marker.write(files.into_iter().map(PathBuf::from), &prepared)?;
        }
        Ok(prepared)
    }
}
