//! The `csp dataset` commands.

mod daily;
mod fetch;
mod job;
mod prepare;
mod trace;

use clap::Subcommand;

use crate::output::Exit;

#[derive(Subcommand)]
#[command(defer = true)]
#[command(after_help = "\
Examples:
  csp dataset prepare train.csv --out buckets     Puzzles and solutions, as arrays
  csp dataset trace train.csv --out steps.jsonl   The steps that lead from one to the other")]
pub enum Command {
    /// Download the sudoku-extreme data set into a cache, and print its paths
    Fetch(fetch::FetchArgs),
    /// Check a table of puzzles, and write NumPy arrays for each rating
    Prepare(prepare::PrepareArgs),
    /// Write the steps that solve each puzzle, as JSON Lines or Parquet
    Trace(trace::TraceArgs),
    /// Explain the puzzle of the day from a prepared folder
    Daily(daily::DailyArgs),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Fetch(args) => args.run(),
            Self::Prepare(args) => args.run(),
            Self::Trace(args) => args.run(),
            Self::Daily(args) => args.run(),
        }
    }
}
