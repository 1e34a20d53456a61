//! `csp dataset daily`.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::Args;
use csp_datasets::{Bucket, Fault};
use csp_puzzles::sudoku::Alphabet;
use csp_strategies::json::Rules;
use jiff::civil::Date;

use crate::input::{self, Input};
use crate::output::{self, Exit};
use crate::sudoku::{ExplainOneArgs, InputArgs, date};

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp dataset daily buckets --level 5                    Explain today's puzzle
  csp dataset daily buckets --level 5 --date 2026-03-01  Or another day's

Exit status: 0 done, 1 no single solution, 2 bad input or usage, 3 a limit was reached")]
pub struct DailyArgs {
    /// A folder that `csp dataset prepare` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// The bucket to take it from: the L of its lvl-L files
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    level: String,

    /// The day [default: today, in UTC]
    #[arg(long, value_name = "YYYY-MM-DD", default_value = "today", hide_default_value = true)]
    #[arg(value_parser = date)]
    date: Date,

    #[command(flatten)]
    explain: ExplainOneArgs,
}

impl DailyArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let bucket = Bucket::open(&self.folder, &self.level)?;
        for path in bucket.files() {
            if let Ok(file) = File::open(&path) {
                input::must_not_be_stdout(&file).with_context(|| path.display().to_string())?;
            }
        }
        ensure!(bucket.count() > 0, "bucket {} has no puzzle", self.level);
        let year = self.date.year().try_into().context("the year is before 0")?;
        let row = bucket.row_of_day(year, self.date.month() as u8, self.date.day() as u8);
        let puzzle =
            match bucket.puzzle(row, InputArgs::from(self.explain.layout).read_options())? {
                Ok(puzzle) => puzzle,
                Err(bad) => {
                    output::note(&bad);
                    return Ok(if bad.fault == Fault::Wrong { Exit::No } else { Exit::Invalid });
                }
            };
        let line = puzzle.line(Alphabet::default()).to_string();
        let name = format!("row {row} of bucket {}", self.level);
        output::note(format_args!("The puzzle of {} is {name}:\n{line}", self.date));
        let mut record = serde_json::to_value(Rules::of(&puzzle))?;
        record["puzzle"] = line.into();
        self.explain.run(Input::Text { name, text: record.to_string() })
    }
}
