//! What has changed since a search last found nothing.
//!
//! Candidates are only ever removed. So a pattern that eliminated nothing then, and whose own
//! candidates are unchanged, eliminates nothing now. Long solutions change little at each step, and
//! gain much.

use csp_puzzles::sudoku::DigitSet;

use super::cells::Cells;

/// The name of a search, and the size of its patterns.
pub(crate) type SearchKey = (&'static str, usize);

/// The cells and the digits that have lost a candidate.
pub(crate) struct DirtySet<const W: usize> {
    pub cells: Cells<W>,
    pub digits: DigitSet,
}

/// For each search that has failed, the cells of each digit when it last did.
#[derive(Default)]
pub(super) struct FailureCache<const W: usize>(Vec<(SearchKey, Vec<Cells<W>>)>);

impl<const W: usize> FailureCache<W> {
    /// What differs in `now`, the cells of each of `digits`, if `search` has ever failed.
    pub fn dirty(
        &self,
        search: SearchKey,
        digits: DigitSet,
        now: &[Cells<W>],
    ) -> Option<DirtySet<W>> {
        let (_, before) = self.0.iter().find(|entry| entry.0 == search)?;
        let mut dirty = DirtySet { cells: Cells::EMPTY, digits: DigitSet::EMPTY };
        for (digit, (&before, &now)) in digits.iter().zip(before.iter().zip(now)) {
            if before != now {
                dirty.cells |= before - now;
                dirty.digits.insert(digit);
            }
        }
        Some(dirty)
    }

    pub fn record(&mut self, search: SearchKey, now: &[Cells<W>]) {
        match self.0.iter_mut().find(|entry| entry.0 == search) {
            Some((_, before)) => before.copy_from_slice(now),
            None => self.0.push((search, now.to_vec())),
        }
    }
}
