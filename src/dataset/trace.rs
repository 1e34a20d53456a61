//! `csp dataset trace`.

use std::cmp::Reverse;
use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;
use csp_datasets::{Bucket, Subsample, Trace, Traced};

use super::job::{self, JobArgs};
use crate::engine;
use crate::input::Input;
use crate::output::{self, Exit};
use crate::sudoku::StepArgs;

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp dataset trace train.csv --out steps.parquet --subsample 1000
  csp dataset trace train.csv --out steps.jsonl.zst --omit grid_state,pattern,sentence
  csp dataset trace train.csv --out steps-3.parquet --shard 3/8
  csp dataset trace buckets --level 0 --out easy.jsonl --strategies singles,subsets

Exit status: 0 done, 1 no single solution, 2 bad input or usage, 3 a limit was reached")]
pub struct TraceArgs {
    /// The file to write, which ends in .jsonl, .jsonl.zst or .parquet
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Read this bucket of a prepared folder: the L of its lvl-L files
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    level: Option<String>,

    #[command(flatten)]
    steps: StepArgs,

    /// Add the time that each puzzle is predicted to take a person
    #[arg(long)]
    minutes: bool,

    /// Take only N puzzles: the first, or with --seed, a random sample
    #[arg(long, value_name = "N", value_parser = engine::positive)]
    subsample: Option<u64>,

    /// The same seed gives the same sample
    #[arg(long, value_name = "N", requires = "subsample")]
    seed: Option<u64>,

    #[command(flatten)]
    job: JobArgs,
}

impl TraceArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        for input in self.job.input.named()?.iter().filter(|_| self.level.is_none()) {
            if let Input::File(folder) = input {
                let first = Bucket::names(folder).unwrap_or_default().into_iter().next();
                ensure!(
                    first.is_none(),
                    "{} is a folder; name one of its buckets, such as --level {}",
                    folder.display(),
                    first.unwrap_or_default()
                );
            }
        }
        let (trace, inputs) = (self.trace()?, self.job.inputs(self.level.as_deref())?);
        let (traced, time) = self.job.run(&self.out, |tell| trace.run(inputs, &self.out, tell))?;
        let Traced { records, solved, guessed, faults, .. } = traced;
        let (puzzles, took) = (output::counted(records, "puzzle"), job::took(time));
        let rest = job::parts(&[
            (records - solved - faults.total(), "unfinished"),
            (faults.total(), "bad"),
        ]);
        let line = format!("{puzzles}{took}: {solved} solved, {guessed} guessed, {rest}");
        output::note(line.trim_end_matches(", "));
        output::notes(&uses(&traced));
        if traced.is_discarded {
            output::note(format_args!(
                "every row is bad, so {} stays as it was",
                self.out.display()
            ));
        }
        Ok(job::exit(faults))
    }

    fn trace(&self) -> anyhow::Result<Trace> {
        let choice = self.steps.ladder.resolve()?;
        let mut trace =
            Trace::new().read_options(self.job.input.read_options().time_limit(self.job.timeout));
        trace = trace
            .fields(self.steps.fields(&choice))
            .ladder(choice.ladder)
            .when_stuck(self.steps.when_stuck());
        if let Some(max_steps) = self.steps.max_steps {
            trace = trace.max_steps(max_steps);
        }
        if self.minutes {
            trace = trace.minutes();
        }
        if let Some(shard) = self.job.shard {
            trace = trace.shard(shard);
        }
        if let Some(timeout) = self.job.timeout {
            trace = trace.time_limit(timeout);
        }
        Ok(match (self.subsample, self.seed) {
            (Some(count), Some(seed)) => trace.subsample(Subsample::Random { count, seed }),
            (Some(count), None) => trace.subsample(Subsample::First(count)),
            (None, _) => trace,
        })
    }
}

/// A table of the strategies, the most used first.
fn uses(traced: &Traced) -> String {
    let mut rows = Vec::from_iter(&traced.strategies);
    rows.sort_by_key(|(_, uses)| Reverse(uses.steps));
    let Some((_, most)) = rows.first() else { return String::new() };
    let width = most.steps.to_string().len().max("Puzzles".len());
    let lines = rows
        .iter()
        .map(|(name, uses)| format!("{:>width$}  {:>width$}  {name}\n", uses.steps, uses.puzzles));
    format!("{:>width$}  {:>width$}  Strategy\n{}", "Steps", "Puzzles", String::from_iter(lines))
}
