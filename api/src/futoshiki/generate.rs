//! New futoshiki, no two of them the same.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use csp::Deadline;
use csp_puzzles::futoshiki::{Difficulty, Generated, Generator};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::solve::{Rows, rows};
use crate::{Error, Kind, names};

/// How many puzzles each thread makes at a time.
const ROUND: u64 = 16;

/// After this many repeats in a row, a small size is taken to have no more puzzles.
const MAX_REPEATS: u32 = 1000;

/// The kind of puzzle to make.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The side of the grid.
    pub size: usize,
    /// The reasoning that it needs.
    #[serde(default, deserialize_with = "names::optional")]
    pub difficulty: Option<Difficulty>,
    /// The same seed gives the same puzzles.
    pub seed: u64,
    /// How many to make.
    pub count: u64,
}

/// A new puzzle with one solution.
#[derive(Serialize)]
pub struct Record {
    puzzle: String,
    solution: Rows,
    difficulty: String,
    clues: usize,
    inequalities: usize,
    seed: u64,
    index: u64,
}

/// Makes puzzles.
pub fn generate(request: Request, deadline: &Deadline) -> Result<Vec<Record>, Error> {
    let mut records = Vec::new();
    request.stream(deadline, |made, index| records.push(Record::new(made, request.seed, index)))?;
    Ok(records)
}

impl Request {
    /// Gives each puzzle to `take` as it is made, with its place from 0.
    pub fn stream(
        &self,
        deadline: &Deadline,
        mut take: impl FnMut(&Generated, u64),
    ) -> Result<(), Error> {
        let mut generator = Generator::new(self.size).map_err(Error::invalid)?.seed(self.seed);
        if let Some(difficulty) = self.difficulty {
            generator = generator.difficulty(difficulty);
        }
        let digests = BuildHasherDefault::<DefaultHasher>::default();
        let (mut seen, mut draws, mut repeats, mut index) = (HashSet::new(), 0.., 0, 0);
        while index < self.count {
            if deadline.has_passed() {
                return Err(Error::out_of_time());
            }
            let size = (self.count - index).min(ROUND * rayon::current_num_threads() as u64);
            let round = Vec::from_iter(draws.by_ref().take(size as usize));
            for made in round.par_iter().map(|&draw| generator.puzzle_at(draw)).collect::<Vec<_>>()
            {
                if seen.insert(digests.hash_one(&made.puzzle)) {
                    take(&made, index);
                    (index, repeats) = (index + 1, 0);
                    continue;
                }
                repeats += 1;
                if repeats == MAX_REPEATS {
                    let asked = crate::words::counted(self.count, "puzzle");
                    let reason = format!("found {index} of {asked}: the rest were repeats");
                    return Err(Error { kind: Kind::GaveUp, reason });
                }
            }
        }
        Ok(())
    }
}

impl Record {
    /// The record of the puzzle that `seed` gave at `index`.
    pub fn new(made: &Generated, seed: u64, index: u64) -> Self {
        Self {
            puzzle: made.puzzle.to_string(),
            solution: rows(&made.solution),
            difficulty: made.difficulty.to_string(),
            clues: made.puzzle.givens().count(),
            inequalities: made.puzzle.inequalities().count(),
            seed,
            index,
        }
    }
}
