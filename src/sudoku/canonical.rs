//! `csp sudoku canonical`.

use clap::Args;
use csp_puzzles::sudoku::Alphabet;
use csp_strategies::json::Rules;
use csp_templates::canonical;
use serde::Serialize;

use super::grids::{self, LineEnd};
use super::rewrite::{Case, Rewrite, RewriteArgs};
use crate::batch::Report;
use crate::output::{Exit, Format};

const INEXACT: &str = "too many rows and columns look alike to settle their order; this form is \
                       equivalent to the puzzle, but an equivalent puzzle may get another";

#[derive(Args)]
#[command(after_help = "\
Two puzzles get the same line exactly when a transform turns one into the other. Up to 9x9, and up
to 16x16 with diagonals, that always holds, and the line is the minlex form. A larger grid that is
very regular may get a form that is not exact, with a note.

Examples:
  csp sudoku canonical puzzles.txt  Give each puzzle's form; sort -u then drops the repeats
  csp sudoku canonical --variant diagonal diagonal.txt

Exit status: 0 done, 2 bad input or usage, 3 a form is not exact")]
pub struct CanonicalArgs {
    /// How to show the forms [default: lines]
    #[arg(long)]
    format: Option<Format>,

    #[command(flatten)]
    rewrite: RewriteArgs,
}

#[derive(Serialize)]
struct Json {
    puzzle: String,
    #[serde(flatten)]
    rules: Rules,
    canonical: String,
    exact: bool,
}

impl CanonicalArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let format = self.format.unwrap_or(Format::Line);
        self.rewrite.run(&self, &self.rewrite.input.inputs("canonical")?, 1, format)
    }
}

impl Rewrite for CanonicalArgs {
    fn write(&self, case: &Case<'_>, format: Format, report: &mut Report) -> Result<(), String> {
        let form = canonical(&case.puzzle.grid);
        // Not the input's alphabet, or one puzzle written in two ways would have two forms.
        let alphabet = Alphabet::default();
        match format {
            Format::Grid => grids::draw(form.grid(), form.grid().boxed(alphabet), &mut report.out),
            Format::Line => {
                form.grid().line(alphabet).append_to(&mut report.out);
                LineEnd::of(self.format).write(form.grid(), &mut report.out);
            }
            Format::Json => report.json(&Json {
                puzzle: case.puzzle.grid.line(case.puzzle.alphabet).to_string(),
                rules: Rules::of(&case.puzzle.grid),
                canonical: form.grid().line(alphabet).to_string(),
                exact: form.is_exact(),
            }),
        }
        if !form.is_exact() {
            report.fail(Exit::Limit, case.line, INEXACT);
        }
        Ok(())
    }
}
