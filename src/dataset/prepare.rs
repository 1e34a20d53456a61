//! `csp dataset prepare`.

use std::path::PathBuf;

use anyhow::anyhow;
use clap::{ArgAction, Args};
use csp_datasets::{Bucket, Error, Prepare, Prepared};
use csp_strategies::Se;

use super::job::{self, JobArgs};
use crate::output::{self, Exit};

/// With more buckets than this, only the ends are shown.
const MOST_TO_LIST: usize = 12;

#[derive(Args)]
#[command(after_help = "\
The puzzles of each rating L are a bucket, written as lvl-L-inputs.npy and lvl-L-outputs.npy.
lvl-L-index.npy has each row's place in the input, and lvl-L-ratings.npy its exact rating. Each
answer is proved to be the only one, and a missing one is computed. An input without ratings goes by
level. A bad row is left out, and sets the exit status.

Examples:
  csp dataset prepare train.csv --out buckets             Arrays for each rating
  csp dataset prepare train.csv --out levels --by-level   Nine buckets, one for each level
  csp dataset prepare train.csv --out more --copies 7     Each puzzle, and seven transforms

Exit status: 0 done, 1 a wrong answer or no single one, 2 bad input or usage, 3 a limit was reached")]
pub struct PrepareArgs {
    /// The folder for the arrays
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Bucket by level, the whole part of the Sudoku Explainer rating, whatever the input's ratings
    #[arg(long)]
    by_level: bool,

    /// Settle for a lower bound once a computed rating reaches this; 9 is the least and the quickest
    /// [default: 9.5, or 9 above 9x9]
    #[arg(long, value_name = "SE")]
    up_to: Option<Se>,

    /// Also write lvl-L-minutes.npy, the time that each puzzle is predicted to take a person
    #[arg(long)]
    minutes: bool,

    /// Leave out each puzzle that is equivalent to an earlier one
    #[arg(long)]
    distinct: bool,

    /// Follow each puzzle with N random symmetry transforms of it
    #[arg(long, value_name = "N", default_value_t = 0)]
    copies: u16,

    /// The same seed gives the same copies
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Delete the buckets that the folder has, once the new ones are whole
    #[arg(long)]
    replace: bool,

    /// Prove that each stated answer is the only one. With =false, it need only solve its puzzle
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, default_value_t = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    require_unique: bool,

    #[command(flatten)]
    job: JobArgs,
}

impl PrepareArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (prepare, inputs) = (self.prepare(), self.job.inputs(None)?);
        let done = self.job.run(&self.out, |tell| prepare.run(inputs, &self.out, tell));
        let (prepared, time) = done.map_err(|error| match error.downcast_ref() {
            Some(Error::Occupied(_)) => {
                anyhow!("{error}; name another folder, or give --replace to delete them")
            }
            _ => error,
        })?;
        let Prepared { buckets, kept, solved, rated, equivalent, faults, .. } = prepared;
        let rows = output::counted(kept + equivalent + faults.total(), "row");
        let parts = job::parts(&[
            (kept, "kept"),
            (equivalent, "equivalent to earlier ones"),
            (faults.total(), "bad"),
            (solved, "with answers computed"),
            (rated, "with levels computed"),
        ]);
        output::note(format!("{rows}{}: {parts}", job::took(time)).trim_end_matches(": "));
        let pairs = output::counted(buckets.values().sum(), "pair");
        let names = if buckets.is_empty() { Vec::new() } else { Bucket::names(&self.out)? };
        let listed = match &names[..] {
            [] => "so no array was written".into(),
            [first, .., last] if names.len() > MOST_TO_LIST => {
                format!("in {} buckets, from {first} to {last}", names.len())
            }
            _ => {
                let each = names
                    .iter()
                    .filter_map(|name| Some(format!("{name} ({})", buckets.get(name)?)));
                format!("by bucket: {}", each.collect::<Vec<_>>().join(", "))
            }
        };
        output::note(format_args!("{}: {pairs}, {listed}", self.out.display()));
        Ok(job::exit(faults))
    }

    fn prepare(&self) -> Prepare {
        let mut prepare =
            Prepare::new().read_options(self.job.input.read_options().time_limit(self.job.timeout));
        prepare = prepare.copies(self.copies).seed(self.seed).require_unique(self.require_unique);
        if let Some(shard) = self.job.shard {
            prepare = prepare.shard(shard);
        }
        if let Some(timeout) = self.job.timeout {
            prepare = prepare.time_limit(timeout);
        }
        if self.by_level {
            prepare = prepare.by_level();
        }
        if let Some(ceiling) = self.up_to {
            prepare = prepare.up_to(ceiling);
        }
        if self.minutes {
            prepare = prepare.minutes();
        }
        if self.distinct {
            prepare = prepare.distinct();
        }
        if self.replace { prepare.replace() } else { prepare }
    }
}
