//! `csp sudoku transform`.

use clap::Args;
use csp_api::Error;
use csp_api::batch::Report;
use csp_api::text::grids::{self, LineEnd};
use csp_api::text::{self, Format};
use csp_api::transform::{NamedMove, Options};
use csp_puzzles::Random;
use csp_templates::Symmetry;

use super::args::InputArgs;
use super::each::{Case, Command, Each};
use crate::batch::BatchArgs;
use crate::engine;
use crate::names::named;
use crate::output::{self, Exit};

#[derive(Args)]
#[command(after_help = "\
Moves, with everything counted from 1:
  transpose, anti-transpose       Reflect in the diagonal from the top left, or the top right
  rotate, half-turn, rotate-back  Turn clockwise by one, two or three quarters
  mirror, flip                    Exchange left and right, or top and bottom
  rows:A-B, columns:A-B           Exchange two rows, or two columns
  bands:A-B, stacks:A-B           Exchange two rows of boxes, or two columns of boxes
  digits:A-B                      Exchange two digits

Only classic and diagonal puzzles are taken.

Examples:
  csp sudoku transform puzzles.txt                       Disguise each puzzle at random
  csp sudoku transform puzzles.txt --count 10 --seed 1   Make ten copies of each
  csp sudoku transform puzzles.txt --apply mirror,rows:1-2,digits:1-4

Exit status: 0 done, 2 bad input or usage, or moves that the grid does not allow")]
pub struct TransformArgs {
    /// Make these moves in order, with commas between them [default: a random transform]
    #[arg(long, value_name = "MOVES", value_delimiter = ',', value_parser = named_move)]
    #[arg(conflicts_with_all = ["seed", "count", "symmetry"])]
    apply: Vec<NamedMove>,

    /// How many random copies of each puzzle to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = engine::positive)]
    count: u64,

    /// The same seed gives the same transforms [default: a random one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Keep this symmetry of the pattern of clues
    #[arg(long, default_value = "none", ignore_case = true, value_parser = named::<Symmetry>())]
    symmetry: Symmetry,

    /// How to show the results [default: grid on a terminal, lines in a pipe or for a long file]
    #[arg(long, value_parser = named::<Format>())]
    format: Option<Format>,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    input: InputArgs,
}

fn named_move(text: &str) -> Result<NamedMove, String> {
    text.to_owned().try_into()
}

impl TransformArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        let inputs = self.input.inputs("transform")?;
        if self.apply.is_empty() && self.seed.is_none() {
            let seed = *self.seed.insert(Random::fresh_seed());
            output::note(format_args!("seed {seed}"));
        }
        let options = Options { apply: self.apply, seed: self.seed, symmetry: self.symmetry };
        let command = &Transform { options, line_end: LineEnd::of(self.format) };
        let (read, format) = (self.input.read_options(), output::format(self.format, &inputs));
        let job = Each { command, read, copies: self.count, format, timeout: None };
        Ok(self.batch.run(&job, &inputs).exit)
    }
}

struct Transform {
    options: Options,
    line_end: LineEnd,
}

impl Command for Transform {
    const CELLS_PER_WEIGHT: usize = 32;

    fn answer(&self, case: &Case<'_>, report: &mut Report) -> Result<&'static str, Error> {
        let (grid, alphabet) = (&case.puzzle.grid, case.puzzle.alphabet);
        let response = self.options.apply(grid, case.puzzle.progress(), alphabet, case.index)?;
        match (case.format, &response.position) {
            (Format::Json, _) => report.answer(grid, alphabet, &response),
            (_, Some(line)) => text::line(&mut report.out, line),
            (format, None) => {
                grids::write(&response.transformed, format, self.line_end, &mut report.out)
            }
        }
        Ok("done")
    }
}
