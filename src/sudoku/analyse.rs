//! `csp sudoku analyse`.

use clap::Args;
use csp_api::Error;
use csp_api::analyse::{Request, analyse};
use csp_api::batch::Report;
use csp_api::game::Line;
use csp_api::solve::status_name;
use csp_api::text::{Format, Page, analysis};
use csp_puzzles::sudoku::Status;

use super::each::{Case, Command};
use super::study::StudyArgs;
use crate::output::{self, Exit};

#[derive(Args)]
#[command(after_help = "\
What you get depends on how many solutions the puzzle has:
  several  Each cell's true candidates, and each given that would make the puzzle unique
  one      Each given or clue that is redundant. Take out one at a time, and ask again
  none     Givens and clues that conflict, none of which can be left out

Examples:
  csp sudoku analyse ..3434....4343..
  csp sudoku analyse --format json killer.json

Exit status: 0 done, 1 no solution, 2 bad input or usage, 3 a limit was reached")]
pub struct AnalyseArgs {
    #[command(flatten)]
    study: StudyArgs,
}

impl AnalyseArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        Ok(self.study.run(&Analyse(output::page()), &self.study.input.inputs("analyse")?))
    }
}

struct Analyse(Page);

impl Command for Analyse {
    fn answer(&self, case: &Case<'_>, report: &mut Report) -> Result<&'static str, Error> {
        let game = Line { grid: case.puzzle.grid.clone(), alphabet: case.puzzle.alphabet };
        let response = analyse(Request { game: game.clone() }, &case.deadline)?;
        match case.format {
            Format::Json => report.answer(&game.grid, game.alphabet, &response),
            Format::Line => analysis::write_line(&response, &mut report.out),
            Format::Grid => {
                report.out.extend((case.index > 0).then_some(b'\n'));
                analysis::write(self.0, &game, &response, &mut report.out);
            }
        }
        if response.status == Status::Unsolvable {
            report.end_with(Exit::No);
        }
        Ok(status_name(response.status))
    }
}
