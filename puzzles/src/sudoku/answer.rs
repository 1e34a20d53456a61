//! What a search found out about one puzzle.

use csp::{Limit, Stats};
use smallvec::SmallVec;

use super::Grid;

/// How many solutions a puzzle has, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Exactly one, proved.
    Unique,
    /// At least one. No second was asked for.
    Solved,
    /// At least two.
    Multiple,
    /// None, proved.
    Unsolvable,
    /// Time or nodes ran out before any of the above was known.
    Unknown,
}

impl Status {
    /// What is known after a search that found `count` solutions and was `stopped`, or ran out.
    #[inline]
    pub(crate) fn of(count: u64, stopped: Option<Limit>) -> Self {
        match (count, stopped) {
            (2.., _) => Self::Multiple,
            (1, None) => Self::Unique,
            (0, None) => Self::Unsolvable,
            (1, Some(Limit::Solutions)) => Self::Solved,
            (_, Some(_)) => Self::Unknown,
        }
    }
}

/// The solutions found for one puzzle, and why the search ended.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    pub(super) count: u64,
    pub(super) solutions: SmallVec<[Grid; 1]>,
    /// Why the search ended early, if it did.
    pub(super) stopped: Option<Limit>,
    pub(super) stats: Stats,
}

impl Answer {
    /// What is known of the number of solutions.
    #[inline]
    pub fn status(&self) -> Status {
        Status::of(self.count, self.stopped)
    }

    /// How many solutions were found.
    #[inline]
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The first solutions found, as many as the solver was told to keep.
    #[inline]
    pub fn solutions(&self) -> &[Grid] {
        &self.solutions
    }

    /// The limit that stopped the search before it had found all the solutions asked for.
    #[inline]
    pub fn limit_reached(&self) -> Option<Limit> {
        self.stopped.filter(|&limit| limit != Limit::Solutions)
    }

    /// The work that it took. On the 9x9 kernel, nodes are guesses, and the time is the puzzle's
    /// share of its batch's.
    #[inline]
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Takes in a later search of the same puzzle, which started afresh. The work adds up, and of
    /// two searches that were cut short, the one with more solutions stands.
    pub(super) fn update(&mut self, later: Self) {
        self.stats += later.stats;
        self.stopped = later.stopped;
        if later.count >= self.count {
            (self.count, self.solutions) = (later.count, later.solutions);
        }
    }
}
