//! Solves puzzles, one at a time or in batches.

use std::time::Duration;

use csp::Options;

use super::{Answer, Grid, model};

/// Solves sudoku of any layout. By default it proves each solution unique or finds a second.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    max_solutions: u64,
    keep: usize,
    time_limit: Option<Duration>,
    engine: Option<Options>,
}

impl Default for Solver {
    fn default() -> Self {
        Self { max_solutions: 2, keep: 2, time_limit: None, engine: None }
    }
}

impl Solver {
    /// The solver that stops at two solutions and keeps both.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops at this many solutions.
    pub fn max_solutions(self, max_solutions: u64) -> Self {
        Self { max_solutions, ..self }
    }

    /// Keeps this many solutions, and only counts the rest.
    pub fn keep(self, keep: usize) -> Self {
        Self { keep, ..self }
    }

    /// Gives up on a puzzle after this long.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Solves every puzzle on the generic engine, with these options.
    pub fn engine(self, options: Options) -> Self {
        Self { engine: Some(options), ..self }
    }

    /// Solves one puzzle.
    pub fn solve(&self, puzzle: &Grid) -> Answer {
        let mut options =
            self.engine.clone().unwrap_or_default().solution_limit(self.max_solutions);
        if let Some(time) = self.time_limit {
            options = options.time_limit(time);
        }
        model::solve(puzzle, options, self.keep)
    }

    /// Solves many puzzles on this thread, and answers in the same order.
    pub fn solve_batch(&self, puzzles: &[Grid]) -> Vec<Answer> {
        puzzles.iter().map(|puzzle| self.solve(puzzle)).collect()
    }
}
