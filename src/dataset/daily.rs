//! `csp dataset daily`.

use anyhow::{Context, ensure};
use clap::Args;
use csp_datasets::Level;
use csp_puzzles::sudoku::Alphabet;
use jiff::civil::Date;

use crate::input::Input;
use crate::output::{self, Exit};
use crate::sudoku::{ExplainArgs, date};

#[derive(Args)]
#[command(mut_arg("inputs", |folder| {
    folder.value_name("DIR").help("A folder that `csp dataset prepare` wrote").num_args(1).required(true)
}))]
pub struct DailyArgs {
    /// The level to take it from
    #[arg(long, value_name = "L", allow_negative_numbers = true)]
    level: String,

    /// The day, as YYYY-MM-DD, or today in UTC
    #[arg(long, default_value = "today", value_parser = date)]
    date: Date,

    #[command(flatten)]
    explain: ExplainArgs,
}

pub const EXAMPLES: &str = "\
Examples:
  csp dataset daily buckets --level 5                    Explain today's puzzle
  csp dataset daily buckets --level 5 --date 2026-03-01  Or another day's";

impl DailyArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let [Input::File(folder)] = &self.explain.input().named()?[..] else {
            anyhow::bail!("name one folder that `csp dataset prepare` wrote");
        };
        let level = Level::open(folder, &self.level)?;
        ensure!(level.count() > 0, "level {} has no puzzle", self.level);
        let year = self.date.year().try_into().context("the year is before 0")?;
        let row = level.row_of_day(year, self.date.month() as u8, self.date.day() as u8);
        let text = level.puzzle(row)?.line(Alphabet::default()).to_string();
        let name = format!("row {row} of level {}", self.level);
        output::note(format_args!("The puzzle of {} is {name}:\n{text}", self.date));
        self.explain.run_on(&[Input::Text { name, text }])
    }
}
