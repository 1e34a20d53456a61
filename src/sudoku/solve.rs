//! `csp sudoku solve`.

use clap::Args;
use csp_api::Kind;
use csp_api::batch::Report;
use csp_api::text::grids::LineEnd;
use csp_api::text::solutions::Solutions;
use csp_puzzles::sudoku::{Solver, Status};

use super::search::{Found, Question, SearchArgs};
use super::watch::{Watch, WatchArgs};
use super::why;
use crate::output::{self, Exit};
use crate::solving::GoalArgs;

#[derive(Args)]
#[command(after_help = "\
Any engine option but --seed runs the generic engine, even at 9x9.

Examples:
  csp sudoku solve                        Solve a built-in sample
  csp sudoku solve 1.....2..3.....4       Solve a typed puzzle, with . for an empty cell
  csp sudoku solve puzzles.txt > out.txt  Solve a file: a line out for each puzzle in
  csp sudoku solve killer.json            Solve a variant, from f-puzzles' JSON or a link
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
        let SearchArgs { run, input, engine } = &self.search;
        let options = self.goal.resolve(engine, run.stats)?;
        let inputs = input.inputs_or_sample("solve")?;
        let (format, line_end) = (output::format(run.format, &inputs), LineEnd::of(run.format));
        let text = Solutions { options, format, line_end, emphasis: output::page().emphasis() };
        let solve = Solve { text, several: self.goal.several(), watch: self.watch.resolve() };
        Ok(self.search.run(&solve, &inputs, format))
    }
}

struct Solve {
    text: Solutions,
    several: Exit,
    watch: Option<Watch>,
}

impl Question for Solve {
    const FIELD: &'static str = "solution";

    fn solver(&self) -> Solver {
        self.text.options.solver()
    }

    fn kept(&self) -> usize {
        self.text.options.sought() as usize
    }

    fn watch(&self) -> Option<Watch> {
        self.watch
    }

    #[inline]
    fn answer(&self, found: &Found<'_>, report: &mut Report) {
        let Found { index, line, puzzle, alphabet, answer } = *found;
        self.text.sudoku(puzzle, alphabet, answer, report);
        if answer.status() == Status::Multiple {
            let reason = csp_api::why::multiple(alphabet, answer);
            report.fail(self.several, line, why::advised(Kind::Multiple, reason, puzzle, index));
            if self.text.options.max_solutions.is_some() && answer.limit_reached().is_some() {
                report.fail(Exit::Limit, line, why::unknown(answer));
            }
        }
    }
}
