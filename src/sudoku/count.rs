//! `csp sudoku count`.

use clap::Args;
use csp_puzzles::sudoku::Status;
use csp_strategies::json::Rules;
use serde::Serialize;

use super::search::{Found, Question, SearchArgs};
use super::why;
use crate::batch::Report;
use crate::engine::{self, Stats};
use crate::output::{Exit, Format};
use crate::solving::status_name;

#[derive(Args)]
#[command(after_help = "\
Any engine option but --seed runs the generic engine, even at 9x9.

Examples:
  csp sudoku count ................         Count the 4x4 grids
  csp sudoku count --limit 100 puzzles.txt  Count up to 100 solutions of each puzzle

Exit status: 0 done, 1 no solution, 2 bad input or usage, 3 a limit was reached")]
pub struct CountArgs {
    /// Stop counting at N solutions
    #[arg(long, value_name = "N", value_parser = engine::positive)]
    limit: Option<u64>,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: String,
    #[serde(flatten)]
    rules: Rules,
    count: u64,
    /// Whether the count is of all the solutions, and not a lower bound.
    exact: bool,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<&'a Stats>,
}

impl CountArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        self.search.engine.must_be_complete("counting")?;
        let count = Count { limit: self.limit.unwrap_or(u64::MAX) };
        self.search.run(&count, &self.search.input.inputs("count")?)
    }
}

struct Count {
    limit: u64,
}

impl Question for Count {
    const FIELD: &'static str = "count";

    fn sought(&self) -> u64 {
        self.limit
    }

    fn kept(&self) -> usize {
        0
    }

    fn answer(&self, found: &Found<'_>, format: Format, report: &mut Report) {
        let Found { line, puzzle, alphabet, answer, .. } = *found;
        let (count, gave_up) = (answer.count(), answer.limit_reached().is_some());
        match format {
            Format::Json => report.json(&Json {
                puzzle: puzzle.line(alphabet).to_string(),
                rules: Rules::of(puzzle),
                count,
                exact: !gave_up && count < self.limit,
                status: status_name(if gave_up { Status::Unknown } else { answer.status() }),
                stats: found.stats.as_ref(),
            }),
            _ if gave_up => report.out.extend(b"unknown\n"),
            // A bare number is JSON too.
            Format::Grid | Format::Line => report.json(&count),
        }
        if gave_up && answer.status() == Status::Multiple {
            report.fail(Exit::Limit, line, why::unknown(answer));
        } else if count == self.limit && format == Format::Grid {
            report.note(line, "stopped at --limit; there may be more solutions");
        }
    }
}
