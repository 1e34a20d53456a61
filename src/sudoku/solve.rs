//! `csp sudoku solve`.

use clap::Args;
use csp_puzzles::sudoku::{Grid, Status};
use csp_strategies::json::Rules;
use serde::Serialize;

use super::grids::{self, LineEnd};
use super::search::{Found, Question, SearchArgs};
use super::watch::{Watch, WatchArgs};
use super::why;
use crate::batch::Report;
use crate::engine::Stats;
use crate::output::{Exit, Format};
use crate::solving::{Goal, GoalArgs, status_name};

#[derive(Args)]
#[command(after_help = "\
Any engine option but --seed runs the generic engine, even at 9x9.

Examples:
  csp sudoku solve                        Solve a built-in sample
  csp sudoku solve 1.....2..3.....4       Solve a typed puzzle, with . for an empty cell
  csp sudoku solve puzzles.txt > out.txt  Solve a file: a line out for each puzzle in
  csp sudoku solve --first --stats --pruning ac3 puzzles.txt
  csp sudoku solve --watch --first --pruning forward-checking --ordering none

Exit status: 0 done, 1 no solution, 2 bad input or usage, 3 a limit was reached")]
pub struct SolveArgs {
    #[command(flatten)]
    goal: GoalArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    watch: WatchArgs,
}

impl SolveArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let goal = self.goal.resolve(&self.search.engine)?;
        let line_end = LineEnd::of(self.search.run.format);
        let solve = Solve { goal, line_end, watch: self.watch.resolve() };
        self.search.run(&solve, &self.search.input.inputs_or_sample("solve")?)
    }
}

struct Solve {
    goal: Goal,
    line_end: LineEnd,
    watch: Option<Watch>,
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: String,
    #[serde(flatten)]
    rules: Rules,
    solution: Option<String>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<&'a Stats>,
}

impl Question for Solve {
    const FIELD: &'static str = "solution";

    fn sought(&self) -> u64 {
        self.goal.sought.into()
    }

    fn kept(&self) -> usize {
        self.goal.sought as usize
    }

    fn watch(&self) -> Option<Watch> {
        self.watch
    }

    #[inline]
    fn answer(&self, found: &Found<'_>, format: Format, report: &mut Report) {
        let Found { line, puzzle, alphabet, answer, .. } = *found;
        let (status, solutions) = (answer.status(), answer.solutions());
        let shown = self.goal.shown(solutions);
        match format {
            Format::Json => self.json(found, shown, report),
            _ if matches!(status, Status::Unsolvable | Status::Unknown) => {
                report.out.extend(status_name(status).as_bytes());
                report.out.push(b'\n');
            }
            Format::Line => {
                for solution in shown {
                    solution.line(alphabet).append_to(&mut report.out);
                    if status == Status::Multiple {
                        report.out.extend(b" multiple");
                    }
                    self.line_end.write(solution, &mut report.out);
                }
            }
            Format::Grid => {
                for solution in shown {
                    let boxed = solution.boxed(alphabet).givens(puzzle, self.goal.emphasis);
                    grids::draw(solution, boxed, &mut report.out);
                }
            }
        }
        if status == Status::Multiple {
            let message = why::multiple(found);
            match self.goal.several {
                Exit::Done => report.note(line, message),
                exit => report.fail(exit, line, message),
            }
            if self.goal.listed.is_some() && answer.limit_reached().is_some() {
                report.fail(Exit::Limit, line, why::unknown(answer));
            }
        }
    }
}

impl Solve {
    fn json(&self, found: &Found<'_>, shown: &[Grid], report: &mut Report) {
        let text = |grid: &Grid| grid.line(found.alphabet).to_string();
        report.json(&Json {
            puzzle: text(found.puzzle),
            rules: Rules::of(found.puzzle),
            solution: shown.first().map(text),
            status: status_name(found.answer.status()),
            solutions: self.goal.listed.map(|_| shown.iter().map(text).collect()),
            stats: found.stats.as_ref(),
        });
    }
}
