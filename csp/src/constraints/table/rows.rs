//! A table's rows and their index, which all the constraints and searches that use them share.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::MAX_VALUE;
use crate::constraints::bitset::insert;
use crate::constraints::value_index::ValueIndex;

/// A column has supports if they take at most this many words for each row, or [`FEW_WORDS`] in
/// all.
const WORDS_PER_ROW: usize = 8;
const FEW_WORDS: usize = 1 << 16;

/// The distinct tables of a model.
#[derive(Clone, Default)]
pub(crate) struct Tables(Arc<HashSet<Arc<Rows>>>);

impl Tables {
    pub(super) fn share(&mut self, rows: Rows) -> Arc<Rows> {
        self.0.get(&rows).cloned().unwrap_or_else(|| {
            let rows = Arc::new(rows);
            Arc::make_mut(&mut self.0).insert(Arc::clone(&rows));
            rows
        })
    }
}

pub(super) struct Rows {
    pub len: usize,
    arity: usize,
    /// Distinct rows, upward, one after another.
    cells: Vec<i64>,
    index: OnceLock<Arc<Index>>,
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        (self.len, self.arity, &self.cells) == (other.len, other.arity, &other.cells)
    }
}

impl Eq for Rows {}

impl Hash for Rows {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}

impl Rows {
    pub fn new(cells: &[i64], len: usize, arity: usize) -> Self {
        let mut rows: Vec<&[i64]> = (0..len).map(|row| &cells[row * arity..][..arity]).collect();
        rows.retain(|row| row.iter().all(|cell| (-MAX_VALUE..=MAX_VALUE).contains(cell)));
        rows.sort_unstable();
        rows.dedup();
        Self { len: rows.len(), arity, cells: rows.concat(), index: OnceLock::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[i64]> {
        (0..self.len).map(|row| &self.cells[row * self.arity..][..self.arity])
    }

    pub fn contains(&self, values: &[i64]) -> bool {
        let (mut low, mut high) = (0, self.len);
        while low < high {
            let middle = low.midpoint(high);
            match self.cells[middle * self.arity..][..self.arity].cmp(values) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return true,
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        false
    }

    pub fn index(&self) -> &Arc<Index> {
        self.index.get_or_init(|| {
            let cells = |column| self.cells.iter().skip(column).step_by(self.arity).copied();
            let columns = (0..self.arity).map(|column| Column::new(cells(column))).collect();
            Arc::new(Index { len: self.len, columns, partners: OnceLock::new() })
        })
    }
}

pub(super) struct Index {
    pub len: usize,
    pub columns: Vec<Column>,
    /// In a table of [pairs](super::BinaryTable), the ids that stand beside each id of each side.
    pub partners: OnceLock<[Arc<[u64]>; 2]>,
}

pub(super) struct Column {
    pub value_index: ValueIndex,
    /// Each row's id.
    pub ids: Vec<u32>,
    /// For each id, the set of the rows that have it. Empty if that would be too large.
    supports: Vec<u64>,
    /// The rows in order of their ids, and where those of each id begin.
    by_id: Vec<u32>,
    starts: Vec<u32>,
}

impl Column {
    fn new(cells: impl Iterator<Item = i64> + Clone) -> Self {
        let value_index = ValueIndex::of(cells.clone());
        let ids: Vec<u32> = cells.filter_map(|cell| Some(value_index.id(cell)? as u32)).collect();
        let (words, mut supports) = (ids.len().div_ceil(64), Vec::new());
        if words.saturating_mul(value_index.len()) <= FEW_WORDS.max(WORDS_PER_ROW * ids.len()) {
            supports.resize(words * value_index.len(), 0);
            for (row, &id) in ids.iter().enumerate() {
                insert(&mut supports[id as usize * words..], row);
            }
        }
        let mut by_id = Vec::from_iter(0..ids.len() as u32);
        by_id.sort_by_key(|&row| ids[row as usize]);
        let start = |id| by_id.partition_point(|&row| ids[row as usize] < id) as u32;
        let starts = (0..=value_index.len() as u32).map(start).collect();
        Self { value_index, ids, supports, by_id, starts }
    }

    /// The rows that have `id`, upward.
    #[inline]
    pub fn rows_with(&self, id: usize) -> &[u32] {
        &self.by_id[self.starts[id] as usize..self.starts[id + 1] as usize]
    }

    #[inline]
    pub fn has_supports(&self) -> bool {
        !self.supports.is_empty()
    }

    /// The rows that have `id`, if the column [has supports](Self::has_supports).
    #[inline]
    pub fn support(&self, id: usize) -> &[u64] {
        let words = self.ids.len().div_ceil(64);
        &self.supports[id * words..][..words]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its supports would take 2^32 words.
    #[test]
    fn a_long_column_of_distinct_values_has_no_supports() {
        let column = Column::new(0..1 << 19);
        assert!(column.supports.is_empty());
        assert_eq!(column.rows_with(500_000), [500_000]);
    }
}
