//! One step of a solution.

use csp_puzzles::sudoku::Candidate;

use crate::change::Change;
use crate::{Pattern, Reason, Remark, Se, Strategy};

/// A digit to place, or else candidates to eliminate, and why.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub(crate) strategy: Strategy,
    /// The tenths by which its [rating](Self::se) exceeds its strategy's.
    pub(crate) increment: u8,
    pub(crate) change: Change,
    pub(crate) reason: Option<Box<Reason>>,
}

impl Deduction {
    /// The strategy that found it.
    pub fn strategy(&self) -> &Strategy {
        &self.strategy
    }

    /// Its rating on the Sudoku Explainer scale, if its strategy is on [that ladder](crate::Ladder::se).
    pub fn se(&self) -> Option<Se> {
        self.strategy.se().map(|least| Se::from_tenths(least.tenths() + self.increment))
    }

    /// The digit to place. That eliminates the cell's other candidates, and the digit from its
    /// peers.
    pub fn placement(&self) -> Option<Candidate> {
        match self.change {
            Change::Place(placed) => Some(placed),
            Change::Eliminate(_) => None,
        }
    }

    /// The candidates to eliminate, in order. A placement has none.
    pub fn eliminations(&self) -> &[Candidate] {
        match &self.change {
            Change::Place(_) => &[],
            Change::Eliminate(eliminated) => eliminated,
        }
    }

    /// The reason and the conclusion, for a player. Empty under [`Detail::Bare`](crate::Detail).
    pub fn sentence(&self) -> &str {
        self.reason.as_ref().map_or("", |reason| &reason.sentence)
    }

    /// What to point at on the grid. `None` under [`Detail::Bare`](crate::Detail).
    pub fn pattern(&self) -> Option<&Pattern> {
        self.reason.as_ref().map(|reason| &reason.pattern)
    }

    /// The lines of the argument, if the sentence only sums it up.
    pub fn argument(&self) -> &[Remark] {
        self.reason.as_ref().map_or(&[], |reason| &reason.argument)
    }
}
