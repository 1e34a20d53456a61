//! A placement or some eliminations.

use csp_puzzles::sudoku::Candidate;
use smallvec::SmallVec;

/// What a deduction does to a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    Place(Candidate),
    /// Sorted, and not empty.
    Eliminate(SmallVec<[Candidate; 4]>),
}
