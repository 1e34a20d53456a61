//! From a table of puzzles to a pair of arrays for each rating.

mod buckets;
mod pairs;
mod sieve;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use buckets::Buckets;
use csp_puzzles::sudoku::ReadOptions;
use serde::{Deserialize, Serialize};
use sieve::Sieve;

use crate::level::{KINDS, file_name};
use crate::receipt::Receipt;
use crate::rows::Rows;
use crate::{Error, Event, Faults, Input, Shard, pipeline};

/// About how many pairs one piece of work makes.
const CHUNK: usize = 256;

/// Writes `lvl-L-inputs.npy` and `lvl-L-outputs.npy` for each rating `L`: the puzzles and their
/// solutions, as `uint8` of shape `(N, 9, 9)`, in input order.
///
/// A stated answer is checked against its puzzle, and a missing one is found. An input without
/// ratings goes [by level](Self::by_level).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Prepare {
    read: ReadOptions,
    by_level: bool,
    distinct: bool,
    require_unique: bool,
    copies: u16,
    seed: u64,
    time_limit: Option<Duration>,
    shard: Option<Shard>,
}

/// What a [`Prepare`] came to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prepared {
    /// How many pairs each level has, copies included.
    pub levels: BTreeMap<String, u64>,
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

    /// Leaves out each puzzle that is an earlier one in disguise, even one of another shard.
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// Also proves that each stated answer is the only one. A computed answer always is.
    pub fn require_unique(self) -> Self {
        Self { require_unique: true, ..self }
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

    /// Writes the levels of `inputs` to `folder`, in place of any that it has. Other files stay,
    /// and so does everything if every row is bad.
    pub fn run(
        &self,
        inputs: Vec<Input>,
        folder: &Path,
        mut tell: impl FnMut(Event) + Send,
    ) -> Result<Prepared, Error> {
        let (rows, stamps) = Rows::new(inputs, self.read)?;
        let settings = format!("{:?}", Self { shard: None, ..self.clone() });
        let receipt = Receipt::new(folder.join(".shard.done"), self.shard, settings, stamps);
        if let Some(prepared) = receipt.read(folder)? {
            tell(Event::Skipped);
            return Ok(prepared);
        }

        let mut buckets = Buckets::new(folder)?;
        let (mut sieve, mut prepared) = (Sieve::new(rows, self), Prepared::default());
        let write = |pairs: Vec<_>, tell: &mut dyn FnMut(Event)| {
            for pair in pairs {
                match pair {
                    Ok(pairs::Pairs { level, side, grids, is_solved, is_rated }) => {
                        buckets.add(level, side, grids)?;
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
        pipeline::run(&mut sieve, chunk, |rows| pairs::make(rows, self), write, &mut tell)?;
        prepared.equivalent = sieve.equivalent;

        if prepared.kept > 0 || prepared.faults.total() == 0 {
            receipt.withdraw()?;
            prepared.levels = buckets.finish()?;
            let files = prepared
                .levels
                .keys()
                .flat_map(|level| KINDS.map(|kind| file_name(level, kind).into()));
            receipt.write(files, &prepared)?;
        }
        Ok(prepared)
    }
}
