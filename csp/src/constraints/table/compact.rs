//! Compact-table (Demeulenaere and others, 2016): the rows still possible are a set of bits.
//!
//! Where few are left, or a column has too many letters for masks, the rows are read one by one.

use std::sync::Arc;

use super::explain::Cover;
use super::rows::{Column, Index};
use crate::constraints::alphabet::{Tracker, shares_variable};
use crate::constraints::bitset::{full, has, insert, ones, select};
use crate::propagation::{Cost, Propagate, Reason};
use crate::store::{Conflict, Counter, Store, Term, bits};

/// A run on more cells than this may take long.
const MANY_CELLS: usize = 1 << 16;

/// The rows that are still possible.
struct Live {
    words: Vec<Counter<u64>>,
    /// The numbers of the words. The first `limit` are those that are not zero.
    order: Vec<u32>,
    limit: Counter,
}

impl Live {
    #[inline]
    fn occupied(&self, store: &Store) -> &[u32] {
        &self.order[..store.counter(self.limit)]
    }

    /// Keeps the rows that `kept` gives for each word and its number. Says whether any was lost.
    #[inline]
    fn retain(&mut self, store: &mut Store, kept: impl Fn(u64, usize) -> u64) -> bool {
        let (mut limit, mut is_smaller) = (store.counter(self.limit), false);
        for place in (0..limit).rev() {
            let at = self.order[place] as usize;
            let before = store.counter(self.words[at]);
            let after = before & kept(before, at);
            if after != before {
                is_smaller = true;
                store.set_counter(self.words[at], after);
                if after == 0 {
                    limit -= 1;
                    self.order.swap(place, limit);
                }
            }
        }
        store.set_counter(self.limit, limit);
        is_smaller
    }
}

pub(super) struct Compact {
    index: Arc<Index>,
    trackers: Vec<Tracker>,
    /// For each letter of each column, the word in which it last had a row.
    residues: Vec<Box<[u32]>>,
    live: Live,
    /// Whether pruning one column can kill rows in another, as they are the same variable.
    has_repeats: bool,
    /// Scratch: a set of one column's letters, and a list of them.
    set: Vec<u64>,
    list: Vec<usize>,
    cover: Cover,
}

impl Compact {
    pub fn new(terms: &[Term], index: &Arc<Index>, store: &mut Store) -> Self {
        let alphabets = || index.columns.iter().map(|column| &column.alphabet);
        let words: Vec<_> = full(index.len).map(|word| store.new_counter(word)).collect();
        let (order, limit) = ((0..words.len() as u32).collect(), store.new_counter(words.len()));
        Self {
            trackers: alphabets().zip(terms).map(|(a, &t)| Tracker::new(t, a, store)).collect(),
            residues: alphabets().map(|alphabet| vec![0; alphabet.len()].into()).collect(),
            live: Live { words, order, limit },
            has_repeats: shares_variable(terms),
            set: vec![0; alphabets().map(|alphabet| alphabet.words()).max().unwrap_or(0)],
            list: Vec::new(),
            cover: Cover::default(),
            index: Arc::clone(index),
        }
    }

    /// Kills the rows whose letter in this column is gone, and says whether there were any.
    fn update(&mut self, column: usize, store: &mut Store) -> bool {
        let Self { live, set, list, .. } = self;
        let (tracker, column) = (&self.trackers[column], &self.index.columns[column]);
        list.clear();
        tracker.catch_up(store, |at, lost| list.extend(bits(lost).map(|bit| 64 * at + bit)));
        if list.is_empty() {
            return false;
        }
        if !column.has_masks() {
            set.iter_mut().zip(tracker.words(store)).for_each(|(word, known)| *word = known);
            let is_left = |row: usize| has(set, column.letters[row] as usize);
            return live.retain(store, |word, at| select(word, |bit| is_left(64 * at + bit)));
        }
        // Whichever is shorter to list: the letters that are gone, or those that are left.
        let mut flip = u64::MAX;
        if store.size(tracker.term) <= list.len() as u64 {
            list.clear();
            list.extend(ones(tracker.words(store)));
            flip = 0;
        }
        if let [letter] = list[..] {
            let mask = column.mask(letter);
            return live.retain(store, |_, at| mask[at] ^ flip);
        }
        live.retain(store, |_, at| list.iter().fold(0, |rows, &l| rows | column.mask(l)[at]) ^ flip)
    }
}

/// Fills `set` with the letters that the live rows have in `column`.
fn read_rows(column: &Column, live: &Live, store: &Store, set: &mut [u64]) {
    set.fill(0);
    for &at in live.occupied(store) {
        let letters = &column.letters[64 * at as usize..];
        bits(store.counter(live.words[at as usize])).for_each(|b| insert(set, letters[b] as usize));
    }
}

/// Whether `mask` has a live row, whose word is then the `residue`.
#[inline]
fn is_supported(mask: &[u64], residue: &mut u32, live: &Live, store: &Store) -> bool {
    let meets = |at: u32| mask[at as usize] & store.counter(live.words[at as usize]) != 0;
    meets(*residue)
        || live.occupied(store).iter().find(|&&at| meets(at)).map(|&at| *residue = at).is_some()
}

impl Propagate for Compact {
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
                few.iter().map(|&at| store.counter(live.words[at as usize]).count_ones()).sum()
            }
            _ => u32::MAX,
        };
        let mut open = 0;
        for (number, tracker) in self.trackers.iter().enumerate() {
            let size = store.size(tracker.term);
            if size == 1 {
                continue;
            }
            let (column, set) = (&self.index.columns[number], &mut set[..tracker.alphabet.words()]);
            if !may_be_first && (!is_smaller || changes == 1 && number == last) {
                set.iter_mut().zip(tracker.words(store)).for_each(|(word, known)| *word = known);
            } else if !column.has_masks() || u64::from(rows) <= size {
                read_rows(column, live, store, set);
            } else {
                let residues = &mut self.residues[number];
                for (at, word) in set.iter_mut().enumerate() {
                    *word = select(tracker.word(store, at), |bit| {
                        let letter = 64 * at + bit;
                        is_supported(column.mask(letter), &mut residues[letter], live, store)
                    });
                }
            }
            store.note(number as u32);
            tracker.keep(store, set)?;
            let size = store.size(tracker.term);
            // A wide domain may still have values that no row has.
            open += usize::from(size > 1) + usize::from(size > 64);
        }
        if open <= 1 && !self.has_repeats {
            store.retire();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        self.cover.explain(&self.index, &self.trackers, reason);
    }

    fn cost(&self) -> Cost {
        if self.index.len * self.trackers.len() <= MANY_CELLS { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        !self.has_repeats
    }
}
