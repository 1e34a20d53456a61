//! `csp futoshiki solve`.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use csp_puzzles::futoshiki::{Answer, Puzzle, Reader, Record, Solver, Square, Status};
use serde::Serialize;

use crate::batch::{Job, Report};
use crate::engine::{EngineArgs, MOST_UNSHARED_SIDE, Stats};
use crate::input::{Input, Source};
use crate::output::{Exit, Format};
use crate::solving::{self, Goal, GoalArgs, RunArgs, status_name};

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
        let goal = self.goal.resolve(&self.engine)?;
        let inputs = inputs(&self.inputs)?;
        let options = self.engine.options().unwrap_or_default();
        let options = self.run.timeout.into_iter().fold(options, csp::Options::time_limit);
        let solve = Solve {
            options,
            engine: &self.engine,
            threads: self.run.batch.threads(),
            goal,
            format: self.run.format(&inputs),
            stats: self.run.stats,
            timeout: self.run.timeout,
        };
        let summary = self.run.batch.run(&solve, &inputs)?;
        if self.run.is_summarised(solve.format) {
            summary.show();
        }
        Ok(summary.exit)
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
    options: csp::Options,
    engine: &'a EngineArgs,
    threads: Option<usize>,
    goal: Goal,
    format: Format,
    stats: bool,
    timeout: Option<Duration>,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: String,
    solution: Option<Vec<&'a [u8]>>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Vec<&'a [u8]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
}

impl Job for Solve<'_> {
    type Record = Record;
    type Records = Vec<Record>;
    type Reader = Reader<Source>;

    fn reader(&self, source: Source) -> Self::Reader {
        Reader::new(source).time_limit(self.timeout)
    }

    fn offset(reader: &Self::Reader) -> u64 {
        reader.offset()
    }

    fn add(&self, records: &mut Vec<Record>, record: Record) -> usize {
        let cells = record.puzzle.as_ref().map_or(1, |puzzle| puzzle.side().pow(2));
        records.push(record);
        cells * self.goal.sought.div_ceil(2) as usize
    }

    fn run(&self, records: &mut Vec<Record>, report: &mut Report) {
        self.run_on(1, records, report);
    }

    fn run_alone(&self, records: &mut Vec<Record>, report: &mut Report) {
        let mut puzzles = records.iter().flat_map(|record| &record.puzzle);
        let is_large = puzzles.all(|puzzle| puzzle.side() > MOST_UNSHARED_SIDE);
        self.run_on(if is_large { self.engine.threads(self.threads) } else { 1 }, records, report);
    }
}

impl Solve<'_> {
    fn run_on(&self, threads: usize, records: &mut Vec<Record>, report: &mut Report) {
        let options = self.options.clone().threads(threads);
        let solver = Solver::new().solution_limit(self.goal.sought.into()).engine(options);
        for Record { line, puzzle, .. } in records.drain(..) {
            match puzzle {
                Ok(puzzle) => {
                    let answer = solver.solve(&puzzle);
                    self.write(&puzzle, &answer, report);
                    self.comment(line, &puzzle, &answer, report);
                }
                Err(error) => {
                    solving::invalid(&error, "solution", self.format, report);
                    report.fail(Exit::Invalid, error.line, error.reason());
                }
            }
        }
    }

    fn write(&self, puzzle: &Puzzle, answer: &Answer, report: &mut Report) {
        let (status, shown) = (answer.status(), self.goal.shown(answer.solutions()));
        report.count(status_name(status));
        if self.format == Format::Json {
            let rows = |solution| Square::rows(solution).collect();
            return report.json(&Json {
                puzzle: puzzle.to_string(),
                solution: shown.first().map(rows),
                status: status_name(status),
                solutions: self.goal.listed.map(|_| shown.iter().map(rows).collect()),
                stats: self.stats.then(|| self.engine.stats(answer.stats())),
            });
        }
        if matches!(status, Status::Unsolvable | Status::Unknown) {
            return report.out.extend(format!("{}\n", status_name(status)).as_bytes());
        }
        for solution in shown {
            let text = match (self.format, status) {
                (Format::Grid, _) => {
                    puzzle.drawing().solved(solution, self.goal.emphasis).to_string()
                }
                (_, Status::Multiple) => format!("{solution} multiple\n"),
                _ => format!("{solution}\n"),
            };
            report.out.extend(text.as_bytes());
        }
    }

    /// Says why there is no single solution, if there is none.
    fn comment(&self, line: u64, puzzle: &Puzzle, answer: &Answer, report: &mut Report) {
        let (status, solutions) = (answer.status(), answer.solutions());
        if status == Status::Unsolvable {
            let cause = match puzzle.contradiction() {
                Some(contradiction) => format!("no solution: {contradiction}"),
                None => {
                    "no solution, although no clues clash and no inequalities form a cycle".into()
                }
            };
            report.fail(Exit::No, line, cause);
        }
        if let [first, second, ..] = solutions
            && let Some(cell) = first.first_difference(second)
            && let (Some(a), Some(b)) = (first.get(cell), second.get(cell))
        {
            let message =
                format!("more than one solution: {cell} can be {} or {}", a.min(b), a.max(b));
            report.fail(self.goal.several, line, message);
        }
        if let limit @ Some(_) = answer.limit_reached() {
            report.fail(Exit::Limit, line, solving::gave_up(limit, solutions.len() as u64));
        }
        if self.stats && self.format != Format::Json {
            report.note(line, self.engine.stats(answer.stats()));
        }
    }
}
