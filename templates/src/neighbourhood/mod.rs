//! Local search over puzzles, to reach those that digging almost never does.
//!
//! A move takes up to two orbits of clues away and adds up to one, and keeps the solution unique,
//! though not the same ([`moves`]). The walk is best first: it always moves on from the puzzle
//! nearest its goal, so it goes downhill where it can, sideways where it cannot, and uphill last.
//! It tries `{-2+1}` only before it would go uphill: trying it everywhere is twice as slow.
//! Work is counted in searches, so a seed fixes the result on any machine.

mod moves;
mod repair;
#[cfg(test)]
mod tests;
mod witnesses;

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Cell, Grid};

use moves::{MoveSet, Moves};

/// The size of the frontier. The puzzles furthest from the goal are dropped.
const FRONTIER: usize = 4096;
/// The range of the random tie-breaks, which is the same on any machine.
const TIES: usize = u32::MAX as usize;

/// A puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ProperPuzzle {
    pub(crate) puzzle: Grid,
    pub(crate) solution: Grid,
}

/// Why a walk ended short of its goal. Neither says that the goal cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WalkError {
    /// It used up its searches, or has nowhere new to go.
    Spent,
    /// The deadline passed.
    Deadline,
}

/// How a walk may move, and how far. It suits grids up to 9x9, where every search is short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk<'a> {
    /// The groups of cells that are given or empty together. Each cell is in one.
    pub(crate) orbits: &'a [Vec<Cell>],
    /// The most uniqueness searches to make.
    pub(crate) searches: u64,
    /// When to stop, which is looked at between batches.
    pub(crate) deadline: &'a Deadline,
}

impl Walk<'_> {
    /// Shows each new puzzle to `goal`, which breaks off with its result or says how far off it is.
    ///
    /// The clues of `start` must be whole orbits.
    pub(crate) fn towards<T>(
        self,
        start: ProperPuzzle,
        random: &mut Random,
        mut goal: impl FnMut(&ProperPuzzle) -> ControlFlow<T, u64>,
    ) -> Result<T, WalkError> {
        let Self { orbits, searches, deadline } = self;
        let mut moves = Moves { orbits, random, searches_left: searches, deadline };
        let (mut met, mut frontier) = (HashSet::new(), BTreeMap::new());
        let mut neighbours = vec![start];
        loop {
            for next in neighbours.into_iter().filter(|next| met.insert(next.puzzle.clone())) {
                let far = match goal(&next) {
                    ControlFlow::Break(result) => return Ok(result),
                    ControlFlow::Continue(far) => far,
                };
                frontier.insert((far, MoveSet::Near, moves.random.below(TIES)), next);
                if frontier.len() > FRONTIER {
                    frontier.pop_last();
                }
            }
            let ((far, reach, tie), from) = frontier.pop_first().ok_or(WalkError::Spent)?;
            neighbours = moves.neighbours(&from, reach)?;
            if reach == MoveSet::Near {
                frontier.insert((far, MoveSet::Wide, tie), from);
            }
        }
    }
}
