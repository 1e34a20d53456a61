//! What the commands that solve puzzles share: their options, and the words for the outcome.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Args;
use csp_puzzles::sudoku::{Emphasis, Status};
use serde::Serialize;

use crate::batch::{BatchArgs, Report};
use crate::engine::{self, EngineArgs};
use crate::input::Input;
use crate::output::{self, Exit, Format};

/// Inputs with more bytes would scroll by as thousands of grids, so they default to lines.
const SCREENFULS: u64 = 32 * 1024;

#[derive(Args)]
pub struct GoalArgs {
    /// Stop at the first solution, without proving that it is the only one
    #[arg(long, conflicts_with_all = ["require_unique", "max_solutions"])]
    first: bool,

    /// Exit with status 1 if a puzzle has several solutions
    #[arg(long)]
    require_unique: bool,

    /// List up to N solutions of each puzzle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_solutions: Option<u32>,
}

/// What is wanted of each puzzle.
pub struct Goal {
    pub sought: u32,
    /// How many solutions to list, if a list was asked for.
    pub listed: Option<usize>,
    /// The status for a puzzle with several solutions.
    pub several: Exit,
    pub emphasis: Emphasis,
}

impl GoalArgs {
    pub fn resolve(&self, engine: &EngineArgs) -> anyhow::Result<Goal> {
        if self.require_unique {
            engine.must_be_complete("--require-unique")?;
        }
        if self.max_solutions.is_some() {
            engine.must_be_complete("--max-solutions")?;
        }
        Ok(Goal {
            sought: if self.first { 1 } else { self.max_solutions.unwrap_or(2).max(2) },
            listed: self.max_solutions.map(|count| count as usize),
            several: if self.require_unique { Exit::No } else { Exit::Done },
            emphasis: emphasis(),
        })
    }
}

impl Goal {
    /// The solutions to write.
    #[inline]
    pub fn shown<'a, T>(&self, solutions: &'a [T]) -> &'a [T] {
        &solutions[..solutions.len().min(self.listed.unwrap_or(1))]
    }
}

#[derive(Args)]
pub struct RunArgs {
    /// How to show the results [default: grid on a terminal, lines in a pipe or for a long file]
    #[arg(long)]
    pub format: Option<Format>,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    pub timeout: Option<Duration>,

    /// Show the nodes, backtracks and time of each search, and what it learnt
    #[arg(long)]
    pub stats: bool,

    #[command(flatten)]
    pub batch: BatchArgs,
}

impl RunArgs {
    pub fn format(&self, inputs: &[Input]) -> Format {
        self.format.unwrap_or_else(|| default_format(inputs))
    }

    /// Whether a person is likely to read the notes, and so to want a summary.
    pub fn is_summarised(&self, format: Format) -> bool {
        format == Format::Grid || self.stats || io::stderr().is_terminal()
    }
}

/// How standard output can set a grid's givens apart.
pub fn emphasis() -> Emphasis {
    if output::has_colour() { Emphasis::Colour } else { Emphasis::Brackets }
}

pub fn default_format(inputs: &[Input]) -> Format {
    let is_short = || inputs.iter().filter_map(Input::size).sum::<u64>() <= SCREENFULS;
    if io::stdout().is_terminal() && is_short() { Format::Grid } else { Format::Line }
}

/// What JSON records and result lines call `status`.
pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Unique => "unique",
        Status::Solved => "solved",
        Status::Multiple => "multiple",
        Status::Unsolvable => "unsolvable",
        Status::Unknown => "unknown",
    }
}

/// Says that `limit` stopped a search that had found `count` solutions.
pub fn gave_up(limit: Option<csp::Limit>, count: u64) -> String {
    let limit = engine::limit_name(limit);
    match count {
        0 => format!("reached {limit} before finding a solution or ruling one out"),
        count => format!("reached {limit} after finding {}", output::counted(count, "solution")),
    }
}

/// Writes and counts the result of a record that could not be read. Its `answer` field is null.
pub fn invalid(error: &impl ToString, answer: &'static str, format: Format, report: &mut Report) {
    /// `()` is written as `null`.
    #[derive(Serialize)]
    struct Invalid {
        puzzle: (),
        #[serde(flatten)]
        answer: BTreeMap<&'static str, ()>,
        status: &'static str,
        error: String,
    }
    let (answer, status, error) = ([(answer, ())].into(), "invalid", error.to_string());
    match format {
        Format::Json => report.json(&Invalid { puzzle: (), answer, status, error }),
        Format::Grid | Format::Line => report.out.extend(b"invalid\n"),
    }
    report.count(status);
}
