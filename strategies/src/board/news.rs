//! What has changed since a search last found nothing.
//!
//! Candidates only ever go. So a pattern that struck nothing then, and whose own candidates are as
//! they were, strikes nothing now. Long solutions change little at each step, and gain much by this.

use csp_puzzles::sudoku::DigitSet;

use super::{Board, Cells};

/// The cells and the digits that have lost a candidate.
pub(crate) struct News<const W: usize> {
    pub cells: Cells<W>,
    pub digits: DigitSet,
}

/// A search and its size, with each digit's holders when it last found nothing.
pub(super) type Barren<const W: usize> = (Search, Vec<Cells<W>>);
type Search = (&'static str, usize);

impl<const W: usize> Board<W> {
    /// Everything is news to a search that has never been [noted](Self::note_barren).
    pub fn news(&self, search: Search) -> News<W> {
        let barren = self.barren.borrow();
        let Some((_, before)) = barren.iter().find(|barren| barren.0 == search) else {
            return News { cells: self.all, digits: self.digits() };
        };
        let mut news = News { cells: Cells::EMPTY, digits: DigitSet::EMPTY };
        for (digit, &before) in self.digits().iter().zip(before) {
            if before != self.holders(digit) {
                news.cells |= before - self.holders(digit);
                news.digits.insert(digit);
            }
        }
        news
    }

    /// Takes note that `search` finds nothing in this position.
    pub fn note_barren(&self, search: Search) {
        let mut barren = self.barren.borrow_mut();
        match barren.iter_mut().find(|barren| barren.0 == search) {
            Some((_, before)) => before.copy_from_slice(&self.holders),
            None => barren.push((search, self.holders.clone())),
        }
    }
}
