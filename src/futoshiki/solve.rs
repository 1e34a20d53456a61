//! `csp futoshiki solve`.

use std::ffi::OsString;

use anyhow::Context;
use clap::Args;
use csp_api::Kind;
use csp_api::batch::{Job, Report, Source};
use csp_api::engine::MOST_UNSHARED_SIDE;
use csp_api::futoshiki::solve::{improper, solver};
use csp_api::solve::status_name;
use csp_api::text::Format;
use csp_api::text::grids::LineEnd;
use csp_api::text::solutions::Solutions;
use csp_puzzles::futoshiki::{Answer, Puzzle, Reader, Record};

use crate::engine::EngineArgs;
use crate::input::Input;
use crate::output::{self, Exit};
use crate::solving::{self, GoalArgs, RunArgs};

#[derive(Args)]
#[command(after_help = "\
A puzzle is a game ID of Simon Tatham's Unequal, five lines of numbers, or a drawn grid.

Examples:
  csp futoshiki solve futoshiki.txt              Solve a file
  csp futoshiki solve 3:0,0L,0LD,3,0,0,0,0,0     Solve a game ID
  csp futoshiki solve --stats --pruning ac3 futoshiki.txt

Exit status: 0 done, 1 no solution, 2 bad input or usage, 3 a limit was reached")]
pub struct SolveArgs {
    /// A game ID, a file of puzzles, or - for standard input [default: what is piped in]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,

    #[command(flatten)]
    goal: GoalArgs,

    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    engine: EngineArgs,
}

impl SolveArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let options = self.goal.resolve(&self.engine, self.run.stats)?;
        let inputs = inputs(&self.inputs)?;
        let (format, emphasis) =
            (output::format(self.run.format, &inputs), output::page().emphasis());
        let text = Solutions { options, format, line_end: LineEnd::Bare, emphasis };
        let solve = Solve { run: &self.run, several: self.goal.several(), text };
        Ok(self.run.run(&self.run.batch, &solve, &inputs, format))
    }
}

pub fn inputs(arguments: &[OsString]) -> anyhow::Result<Vec<Input>> {
    Input::resolve(arguments, may_be_puzzle).context(
        "no puzzle given. Pass a file or a game ID, or pipe one in:\n  \
         csp futoshiki generate | csp futoshiki solve",
    )
}

/// Whether an argument that names no file is more like a puzzle than like a mistyped name.
fn may_be_puzzle(text: &str) -> bool {
    let opens_with_side = text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    text.contains('\n') || text.contains(".html#") || (opens_with_side && text.contains([':', '#']))
}

struct Solve<'a> {
    run: &'a RunArgs,
    several: Exit,
    text: Solutions,
}

impl Job for Solve<'_> {
    type Record = Record;
    type Records = Vec<Record>;
    type Reader = Reader<Source>;

    fn reader(&self, source: Source) -> Self::Reader {
        Reader::new(source).time_limit(self.run.timeout)
    }

    fn offset(reader: &Self::Reader) -> u64 {
        reader.offset()
    }

    fn add(&self, records: &mut Vec<Record>, record: Record) -> usize {
        let cells = record.puzzle.as_ref().map_or(1, |puzzle| puzzle.side().pow(2));
        records.push(record);
        cells * self.text.options.sought().div_ceil(2) as usize
    }

    fn run(&self, records: &mut Vec<Record>, report: &mut Report) {
        self.run_on(1, records, report);
    }

    fn run_alone(&self, records: &mut Vec<Record>, report: &mut Report) {
        let mut puzzles = records.iter().flat_map(|record| &record.puzzle);
        let is_large = puzzles.all(|puzzle| puzzle.side() > MOST_UNSHARED_SIDE);
        let threads = || self.text.options.engine.threads(self.run.batch.threads());
        self.run_on(if is_large { threads() } else { 1 }, records, report);
    }
}

impl Solve<'_> {
    fn run_on(&self, threads: usize, records: &mut Vec<Record>, report: &mut Report) {
        let mut solver = solver(&self.text.options, threads);
        if let Some(time) = self.run.timeout {
            solver = solver.time_limit(time);
        }
        for Record { line, puzzle, .. } in records.drain(..) {
            match puzzle {
                Ok(puzzle) => {
                    let answer = solver.solve(&puzzle);
                    self.text.futoshiki(&puzzle, &answer, report);
                    report.count(status_name(answer.status()));
                    self.comment(line, &puzzle, &answer, report);
                }
                Err(error) => {
                    solving::invalid(&error, "solution", self.text.format, report);
                    report.fail(Exit::Invalid, error.line, error.reason());
                }
            }
        }
    }

    /// Says why there is no single solution, if there is none.
    fn comment(&self, line: u64, puzzle: &Puzzle, answer: &Answer, report: &mut Report) {
        if let Some(error) = improper(puzzle, answer) {
            report.fail(
                if error.kind == Kind::Multiple { self.several } else { Exit::No },
                line,
                error,
            );
        }
        if let limit @ Some(_) = answer.limit_reached() {
            report.fail(
                Exit::Limit,
                line,
                solving::gave_up(limit, answer.solutions().len() as u64),
            );
        }
        if self.run.stats && self.text.format != Format::Json {
            report.note(line, self.text.options.engine.stats(answer.stats()));
        }
    }
}
