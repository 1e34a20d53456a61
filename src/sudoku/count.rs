//! `csp sudoku count`.

use clap::Args;
use csp_api::batch::Report;
use csp_api::count::Options;
use csp_api::text::Format;
use csp_puzzles::sudoku::{Solver, Status};

use super::search::{Found, Question, SearchArgs};
use super::why;
use crate::engine;
use crate::output::{self, Exit};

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

impl CountArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let SearchArgs { run, input, engine } = &self.search;
        engine.must_be_complete("counting")?;
        let options = Options { limit: self.limit, stats: run.stats, engine: engine.get() };
        let inputs = input.inputs("count")?;
        let format = output::format(run.format, &inputs);
        Ok(self.search.run(&Count { options, format }, &inputs, format))
    }
}

struct Count {
    options: Options,
    format: Format,
}

impl Question for Count {
    const FIELD: &'static str = "count";

    fn solver(&self) -> Solver {
        self.options.solver()
    }

    fn kept(&self) -> usize {
        0
    }

    fn answer(&self, found: &Found<'_>, report: &mut Report) {
        let Found { line, puzzle, alphabet, answer, .. } = *found;
        let (count, gave_up) = (answer.count(), answer.limit_reached().is_some());
        match self.format {
            Format::Json => report.answer(puzzle, alphabet, self.options.response(answer)),
            _ if gave_up => report.out.extend(b"unknown\n"),
            // A bare number is JSON too.
            Format::Grid | Format::Line => report.json(&count),
        }
        if gave_up && answer.status() == Status::Multiple {
            report.fail(Exit::Limit, line, why::unknown(answer));
        } else if Some(count) == self.options.limit && self.format == Format::Grid {
            report.note(line, "stopped at --limit; there may be more solutions");
        }
    }
}
