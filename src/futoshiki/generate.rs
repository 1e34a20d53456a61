//! `csp futoshiki generate`.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use clap::{Args, ValueEnum};
use csp_puzzles::Random;
use csp_puzzles::futoshiki::{Difficulty, Generated, Generator};
use rayon::prelude::*;
use serde::Serialize;

use crate::batch::BatchArgs;
use crate::output::{self, Exit, Format};
use crate::{engine, solving};

/// How many puzzles each thread makes between two writes.
const ROUND: u64 = 16;

/// After this many repeats in a row, a small size is taken to have no more puzzles.
const MAX_REPEATS: u32 = 1000;

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp futoshiki generate                             Make a 5x5 puzzle
  csp futoshiki generate --size 7 --difficulty hard
  csp futoshiki generate --count 10 --seed 1 --format json

Exit status: 0 done, 2 bad usage, 3 too few different puzzles were found")]
pub struct GenerateArgs {
    /// The grid, from 4x4 to 9x9; 6 alone also means 6x6
    #[arg(long = "size", value_name = "SIZE", default_value = "5", value_parser = generator)]
    generator: Generator,

    /// The reasoning that each puzzle needs [default: any]
    #[arg(long, ignore_case = true)]
    difficulty: Option<DifficultyName>,

    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = engine::positive)]
    count: u64,

    /// The same seed gives the same puzzles [default: a random one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How to show the puzzles; a line is a game ID [default: grid on a terminal, line in a pipe]
    #[arg(long)]
    format: Option<Format>,

    #[command(flatten)]
    batch: BatchArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum DifficultyName {
    /// Singles, and the bounds that each inequality sets
    Easy,
    /// Also pairs, triples and quads, or two inequalities at once
    Medium,
    /// Also supposing a value and following it to a dead end
    Hard,
}

fn generator(text: &str) -> Result<Generator, String> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    if rows != columns {
        return Err("expected a square grid, such as 5x5".into());
    }
    // What is no number is no side either, and gets the same advice.
    Generator::new(rows.parse().unwrap_or(0)).map_err(|error| error.to_string())
}

#[derive(Serialize)]
struct Json<'a> {
    puzzle: String,
    solution: Vec<&'a [u8]>,
    difficulty: String,
    clues: usize,
    inequalities: usize,
    seed: u64,
    index: u64,
}

impl GenerateArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let seed = self.seed.unwrap_or_else(Random::fresh_seed);
        let wanted = self.difficulty.map(|name| match name {
            DifficultyName::Easy => Difficulty::Easy,
            DifficultyName::Medium => Difficulty::Medium,
            DifficultyName::Hard => Difficulty::Hard,
        });
        let generator = wanted.into_iter().fold(self.generator.seed(seed), Generator::difficulty);
        let format = self.format.unwrap_or_else(|| solving::default_format(&[]));
        let pool = self.batch.pool()?;
        // The other formats hold the seed.
        if self.seed.is_none() && format == Format::Line {
            output::note(format_args!("seed {seed}"));
        }

        let (mut seen, mut draws, mut repeats) = (HashSet::new(), 0.., 0);
        let digests = BuildHasherDefault::<DefaultHasher>::default();
        let mut index = 0;
        while index < self.count {
            let size = (self.count - index).min(ROUND * pool.current_num_threads() as u64);
            let round = Vec::from_iter(draws.by_ref().take(size as usize));
            let puzzles = round.par_iter().map(|&draw| generator.puzzle_at(draw));
            for made in pool.install(|| puzzles.collect::<Vec<_>>()) {
                if !seen.insert(digests.hash_one(&made.puzzle)) {
                    repeats += 1;
                    if repeats == MAX_REPEATS {
                        let asked = output::counted(self.count, "puzzle");
                        output::note(format_args!(
                            "found {index} of {asked}: the rest were repeats"
                        ));
                        return Ok(Exit::Limit);
                    }
                    continue;
                }
                output::results(text(&made, format, seed, index)?.as_bytes());
                (index, repeats) = (index + 1, 0);
                if let Some(wanted) = wanted.filter(|&wanted| wanted != made.difficulty) {
                    let found = made.difficulty;
                    output::note(format_args!(
                        "puzzle {index} is {found}: no {wanted} one was found"
                    ));
                }
            }
        }
        Ok(Exit::Done)
    }
}

fn text(made: &Generated, format: Format, seed: u64, index: u64) -> serde_json::Result<String> {
    let Generated { puzzle, solution, difficulty, .. } = made;
    Ok(match format {
        Format::Line => format!("{puzzle}\n"),
        Format::Grid => {
            format!("# {difficulty}, puzzle {} of seed {seed}\n{}", index + 1, puzzle.drawing())
        }
        Format::Json => {
            serde_json::to_string(&Json {
                puzzle: puzzle.to_string(),
                solution: solution.rows().collect(),
                difficulty: difficulty.to_string(),
                clues: puzzle.givens().count(),
                inequalities: puzzle.inequalities().count(),
                seed,
                index,
            })? + "\n"
        }
    })
}
