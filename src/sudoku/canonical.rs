//! `csp sudoku canonical`.

use clap::Args;
use csp_api::Error;
use csp_api::batch::Report;
use csp_api::canonical::{Request, canonical};
use csp_api::text::Format;
use csp_api::text::grids::{self, LineEnd};

use super::args::InputArgs;
use super::each::{Case, Command, Each};
use crate::batch::BatchArgs;
use crate::names::named;
use crate::output::Exit;

const INEXACT: &str = "too many rows and columns look alike to settle their order; this form is \
                       equivalent to the puzzle, but an equivalent puzzle may get another";

#[derive(Args)]
#[command(after_help = "\
Two puzzles get the same line exactly when a transform turns one into the other. Up to 9x9, and up
to 16x16 with diagonals, that always holds, and the line is the minlex form. A larger grid that is
very regular may get a form that is not exact, with a note.

Only classic and diagonal puzzles are taken.

Examples:
  csp sudoku canonical puzzles.txt  Give each puzzle's form; sort -u then drops the repeats
  csp sudoku canonical --variant diagonal diagonal.txt

Exit status: 0 done, 2 bad input or usage, 3 a form is not exact")]
pub struct CanonicalArgs {
    /// How to show the forms [default: lines]
    #[arg(long, value_parser = named::<Format>())]
    format: Option<Format>,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    input: InputArgs,
}

impl CanonicalArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (read, format) = (self.input.read_options(), self.format.unwrap_or(Format::Line));
        let job = Each { command: &self, read, copies: 1, format, timeout: None };
        Ok(self.batch.run(&job, &self.input.inputs("canonical")?).exit)
    }
}

impl Command for CanonicalArgs {
    const CELLS_PER_WEIGHT: usize = 32;
    const KEEPS_ALPHABET: bool = false;

    fn answer(&self, case: &Case<'_>, report: &mut Report) -> Result<&'static str, Error> {
        let form = canonical(Request { game: case.puzzle.grid.clone().into() }, &case.deadline)?;
        match case.format {
            Format::Json => report.answer(&case.puzzle.grid, case.puzzle.alphabet, &form),
            format => {
                grids::write(&form.canonical, format, LineEnd::of(self.format), &mut report.out)
            }
        }
        if !form.exact {
            report.fail(Exit::Limit, case.line, INEXACT);
        }
        Ok("done")
    }
}
