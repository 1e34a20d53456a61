//! Compact-table (Demeulenaere and others, 2016): the rows still possible are a set of bits.
//!
//! Where few are left, or a column has too many ids for supports, the rows are read one by one.

use std::sync::Arc;

use super::explain::Cover;
use super::rows::{Column, Index};
use crate::constraints::bitset::{full, has, insert, ones, select};
use crate::constraints::value_index::{DomainTracker, shares_variable};
use crate::propagation::{Cost, Propagate, ReasonBuilder};
use crate::store::{Conflict, Store, Trailed, View, bits};

/// A run on more cells than this may take long.
const MANY_CELLS: usize = 1 << 16;

/// The rows that are still valid, as a reversible sparse bitset.
struct SparseBitSet {
    words: Vec<Trailed<u64>>,
    /// The numbers of the words. The first `limit` are those that are not zero.
    order: Vec<u32>,
    limit: Trailed,
}

impl SparseBitSet {
    #[inline]
    fn occupied(&self, store: &Store) -> &[u32] {
        &self.order[..store.trailed(self.limit)]
    }

    /// Keeps the rows that `kept` gives for each word and its number. Says whether any was lost.
    #[inline]
    fn retain(&mut self, store: &mut Store, kept: impl Fn(u64, usize) -> u64) -> bool {
        let (mut limit, mut is_smaller) = (store.trailed(self.limit), false);
        for pos in (0..limit).rev() {
            let at = self.order[pos] as usize;
            let before = store.trailed(self.words[at]);
            let after = before & kept(before, at);
            if after != before {
                is_smaller = true;
                store.set_trailed(self.words[at], after);
                if after == 0 {
                    limit -= 1;
                    self.order.swap(pos, limit);
                }
            }
        }
        store.set_trailed(self.limit, limit);
        is_smaller
    }
}

pub(super) struct CompactTable {
    index: Arc<Index>,
    trackers: Vec<DomainTracker>,
    /// For each id of each column, the word in which it last had a row.
    residues: Vec<Box<[u32]>>,
    live: SparseBitSet,
    /// Whether pruning one column can kill rows in another, as they are the same variable.
    has_repeats: bool,
    /// Scratch: a set of one column's ids, and a list of them.
    set: Vec<u64>,
    list: Vec<usize>,
    cover: Cover,
}

impl CompactTable {
    pub fn new(views: &[View], index: &Arc<Index>, store: &mut Store) -> Self {
        let value_indices = || index.columns.iter().map(|column| &column.value_index);
        let words: Vec<_> = full(index.len).map(|word| store.new_trailed(word)).collect();
        let (order, limit) = ((0..words.len() as u32).collect(), store.new_trailed(words.len()));
        Self {
            trackers: value_indices()
                .zip(views)
                .map(|(a, &t)| DomainTracker::new(t, a, store))
                .collect(),
            residues: value_indices()
                .map(|value_index| vec![0; value_index.len()].into())
                .collect(),
            live: SparseBitSet { words, order, limit },
            has_repeats: shares_variable(views),
            set: vec![0; value_indices().map(|value_index| value_index.words()).max().unwrap_or(0)],
            list: Vec::new(),
            cover: Cover::default(),
            index: Arc::clone(index),
        }
    }

    /// Removes the rows whose value in this column is gone, and says whether there were any.
    fn update(&mut self, column: usize, store: &mut Store) -> bool {
        let Self { live, set, list, .. } = self;
        let (tracker, column) = (&self.trackers[column], &self.index.columns[column]);
        list.clear();
        tracker.update(store, |at, lost| list.extend(bits(lost).map(|bit| 64 * at + bit)));
        if list.is_empty() {
            return false;
        }
        if !column.has_supports() {
            set.iter_mut().zip(tracker.words(store)).for_each(|(word, known)| *word = known);
            let is_left = |row: usize| has(set, column.ids[row] as usize);
            return live.retain(store, |word, at| select(word, |bit| is_left(64 * at + bit)));
        }
        // Whichever is shorter to list: the ids that are gone, or those that are left.
        let mut flip = u64::MAX;
        if store.size(tracker.view) <= list.len() as u64 {
            list.clear();
            list.extend(ones(tracker.words(store)));
            flip = 0;
        }
        if let [id] = list[..] {
            let support = column.support(id);
            return live.retain(store, |_, at| support[at] ^ flip);
        }
        live.retain(store, |_, at| {
            list.iter().fold(0, |rows, &l| rows | column.support(l)[at]) ^ flip
        })
    }
}

/// Fills `set` with the ids that the live rows have in `column`.
fn read_rows(column: &Column, live: &SparseBitSet, store: &Store, set: &mut [u64]) {
    set.fill(0);
    for &at in live.occupied(store) {
        let ids = &column.ids[64 * at as usize..];
        bits(store.trailed(live.words[at as usize])).for_each(|b| insert(set, ids[b] as usize));
    }
}

/// Whether `support` has a live row, whose word is then the `residue`.
#[inline]
fn is_supported(support: &[u64], residue: &mut u32, live: &SparseBitSet, store: &Store) -> bool {
    let meets = |at: u32| support[at as usize] & store.trailed(live.words[at as usize]) != 0;
    meets(*residue)
        || live.occupied(store).iter().find(|&&at| meets(at)).map(|&at| *residue = at).is_some()
}

impl Propagate for CompactTable {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (mut changes, mut last, mut is_smaller) = (0, 0, false);
        for column in 0..self.trackers.len() {
            if self.trackers[column].has_changed(store) {
                is_smaller |= self.update(column, store);
                (changes, last) = (changes + 1, column);
                if self.live.occupied(store).is_empty() {
                    return Err(Conflict);
                }
            }
        }
        // Every column has changed at the first run, when nothing is known to be supported.
        let may_be_first = changes == self.trackers.len();
        let Self { live, set, .. } = self;
        let rows = match live.occupied(store) {
            few @ ([_] | [_, _] | [_, _, _]) => {
                few.iter().map(|&at| store.trailed(live.words[at as usize]).count_ones()).sum()
            }
            _ => u32::MAX,
        };
        let mut open = 0;
        for (number, tracker) in self.trackers.iter().enumerate() {
            let size = store.size(tracker.view);
            if size == 1 {
                continue;
            }
            let (column, set) =
                (&self.index.columns[number], &mut set[..tracker.value_index.words()]);
            if !may_be_first && (!is_smaller || changes == 1 && number == last) {
                set.iter_mut().zip(tracker.words(store)).for_each(|(word, known)| *word = known);
            } else if !column.has_supports() || u64::from(rows) <= size {
                read_rows(column, live, store, set);
            } else {
                let residues = &mut self.residues[number];
                for (at, word) in set.iter_mut().enumerate() {
                    *word = select(tracker.word(store, at), |bit| {
                        let id = 64 * at + bit;
                        is_supported(column.support(id), &mut residues[id], live, store)
                    });
                }
            }
            store.set_reason_data(number as u32);
            tracker.keep(store, set)?;
            let size = store.size(tracker.view);
            // A wide domain may still have values that no row has.
            open += usize::from(size > 1) + usize::from(size > 64);
        }
        if open <= 1 && !self.has_repeats {
            store.set_entailed();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        self.cover.explain(&self.index, &self.trackers, reason);
    }

    fn cost(&self) -> Cost {
        if self.index.len * self.trackers.len() <= MANY_CELLS { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
