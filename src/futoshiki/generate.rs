//! `csp futoshiki generate`.

use clap::Args;
use csp_api::Deadline;
use csp_api::futoshiki::generate::{Record, Request};
use csp_api::text::Format;
use csp_puzzles::Random;
use csp_puzzles::futoshiki::{Difficulty, Generated, Generator};

use crate::batch::BatchArgs;
use crate::engine;
use crate::names::named;
use crate::output::{self, Exit};

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp futoshiki generate                             Make a 5x5 puzzle
  csp futoshiki generate --size 7 --difficulty hard
  csp futoshiki generate --count 10 --seed 1 --format json

Exit status: 0 done, 2 bad usage, 3 too few different puzzles were found")]
pub struct GenerateArgs {
    #[command(flatten)]
    kind: KindArgs,

    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = engine::positive)]
    count: u64,

    /// The same seed gives the same puzzles [default: a random one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How to show the puzzles; a line is a game ID [default: grid on a terminal, line in a pipe]
    #[arg(long, value_parser = named::<Format>())]
    format: Option<Format>,

    #[command(flatten)]
    batch: BatchArgs,
}

// The grid, and how hard it is to be.
#[derive(Args)]
pub struct KindArgs {
    /// The grid, from 4x4 to 9x9; 6 alone also means 6x6
    #[arg(long, value_name = "SIZE", default_value = "5", value_parser = side)]
    pub size: usize,

    /// The reasoning that each puzzle needs [default: any]
    #[arg(long, ignore_case = true, value_parser = named::<Difficulty>())]
    pub difficulty: Option<Difficulty>,
}

fn side(text: &str) -> Result<usize, String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    if rows != columns {
        return Err("expected a square grid, such as 5x5".into());
    }
    // What is no number is no side either, and gets the same advice.
    let side = rows.parse().unwrap_or(0);
    Generator::new(side).map(|_| side).map_err(|error| error.to_string())
}

impl GenerateArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let seed = self.seed.unwrap_or_else(Random::fresh_seed);
        let format = output::format(self.format, &[]);
        let pool = self.batch.pool()?;
        // The other formats hold the seed.
        if self.seed.is_none() && format == Format::Line {
            output::note(format_args!("seed {seed}"));
        }

        let Self { kind: KindArgs { size, difficulty }, count, .. } = self;
        let write = |made: &Generated, index| {
            let (number, found) = (index + 1, made.difficulty);
            let text = match format {
                Format::Line => format!("{}\n", made.puzzle),
                Format::Grid => {
                    format!("# {found}, puzzle {number} of seed {seed}\n{}", made.puzzle.drawing())
                }
                Format::Json => {
                    let record = serde_json::to_string(&Record::new(made, seed, index));
                    record.expect("a record is plain data") + "\n"
                }
            };
            output::results(text.as_bytes());
            if let Some(wanted) = difficulty.filter(|&wanted| wanted != found) {
                output::note(format_args!("puzzle {number} is {found}: no {wanted} one was found"));
            }
        };
        let request = Request { size, difficulty, seed, count };
        let Err(error) = pool.install(|| request.stream(&Deadline::NEVER, write)) else {
            return Ok(Exit::Done);
        };
        output::note(&error);
        Ok(error.kind.exit())
    }
}
