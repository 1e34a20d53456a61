//! A table's rows and their index, which all the constraints and searches that use them share.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::MAX_VALUE;
use crate::constraints::alphabet::Alphabet;
use crate::constraints::bitset::insert;

/// A column has masks if they take at most this many words for each row, or [`FEW_WORDS`] in all.
const WORDS_PER_ROW: usize = 4;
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
    /// In a table of [pairs](super::Pairs), the letters that stand beside each letter of each side.
    pub partners: OnceLock<[Arc<[u64]>; 2]>,
}

pub(super) struct Column {
    pub alphabet: Alphabet,
    /// Each row's letter.
    pub letters: Vec<u32>,
    /// For each letter, the set of the rows that have it. Empty if that would be too large.
    masks: Vec<u64>,
}

impl Column {
    fn new(cells: impl Iterator<Item = i64> + Clone) -> Self {
        let alphabet = Alphabet::of(cells.clone());
        let letters: Vec<u32> =
            cells.filter_map(|cell| Some(alphabet.letter(cell)? as u32)).collect();
        let (words, mut masks) = (letters.len().div_ceil(64), Vec::new());
        if words * alphabet.len() <= FEW_WORDS.max(WORDS_PER_ROW * letters.len()) {
            masks.resize(words * alphabet.len(), 0);
            for (row, &letter) in letters.iter().enumerate() {
                insert(&mut masks[letter as usize * words..], row);
            }
        }
        Self { alphabet, letters, masks }
    }

    #[inline]
    pub fn has_masks(&self) -> bool {
        !self.masks.is_empty()
    }

    /// The rows that have `letter`, if the column [has masks](Self::has_masks).
    #[inline]
    pub fn mask(&self, letter: usize) -> &[u64] {
        let words = self.letters.len().div_ceil(64);
        &self.masks[letter * words..][..words]
    }
}
