//! Reads current or past domains, so that one value graph serves to prune and to explain.

use crate::constraints::bitset::flip;
use crate::store::{Past, Store, View};

pub(super) trait DomainReader: Copy {
    fn size(self, view: View) -> u64;
    fn bounds(self, view: View) -> (i64, i64);
    fn values(self, view: View) -> impl Iterator<Item = i64>;

    /// Puts the values of `view` in an empty `row` that has room for them, counted from `base`.
    fn write(self, view: View, base: i64, row: &mut [u64]);
}

impl DomainReader for &Store {
    fn size(self, view: View) -> u64 {
        Store::size(self, view)
    }

    fn bounds(self, view: View) -> (i64, i64) {
        Store::bounds(self, view)
    }

    fn values(self, view: View) -> impl Iterator<Item = i64> {
        Store::values(self, view)
    }

    fn write(self, view: View, base: i64, row: &mut [u64]) {
        let (min, max) = self.bounds(view);
        for index in (min - base) / 64..=(max - base) / 64 {
            row[index as usize] = self.window(view, base + 64 * index);
        }
    }
}

impl DomainReader for Past<'_> {
    fn size(self, view: View) -> u64 {
        Past::size(self, view)
    }

    fn bounds(self, view: View) -> (i64, i64) {
        Past::bounds(self, view)
    }

    fn values(self, view: View) -> impl Iterator<Item = i64> {
        Past::values(self, view)
    }

    fn write(self, view: View, base: i64, row: &mut [u64]) {
        match row {
            [word] => *word = self.word(view, base),
            _ => self.values(view).for_each(|value| flip(row, (value - base) as usize)),
        }
    }
}
