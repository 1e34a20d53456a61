//! The domains of now or of an earlier moment, so that one graph serves to prune and to explain.

use crate::constraints::bitset::flip;
use crate::store::{Past, Store, Term};

pub(super) trait View: Copy {
    fn size(self, term: Term) -> u64;
    fn bounds(self, term: Term) -> (i64, i64);
    fn values(self, term: Term) -> impl Iterator<Item = i64>;

    /// Puts the values of `term` in an empty `row` that has room for them, counted from `base`.
    fn write(self, term: Term, base: i64, row: &mut [u64]);
}

impl View for &Store {
    fn size(self, term: Term) -> u64 {
        Store::size(self, term)
    }

    fn bounds(self, term: Term) -> (i64, i64) {
        Store::bounds(self, term)
    }

    fn values(self, term: Term) -> impl Iterator<Item = i64> {
        Store::values(self, term)
    }

    fn write(self, term: Term, base: i64, row: &mut [u64]) {
        let (min, max) = self.bounds(term);
        for index in (min - base) / 64..=(max - base) / 64 {
            row[index as usize] = self.window(term, base + 64 * index);
        }
    }
}

impl View for Past<'_> {
    fn size(self, term: Term) -> u64 {
        Past::size(self, term)
    }

    fn bounds(self, term: Term) -> (i64, i64) {
        Past::bounds(self, term)
    }

    fn values(self, term: Term) -> impl Iterator<Item = i64> {
        Past::values(self, term)
    }

    fn write(self, term: Term, base: i64, row: &mut [u64]) {
        match row {
            [word] => *word = self.word(term, base),
            _ => self.values(term).for_each(|value| flip(row, (value - base) as usize)),
        }
    }
}
