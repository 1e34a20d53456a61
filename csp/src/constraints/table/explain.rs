//! Why a table pruned: each row against the goal had lost a letter. Few letters cover them all.

use super::rows::Index;
use crate::constraints::alphabet::{MOST_ABSENT, Tracker, add_absent};
use crate::constraints::bitset::{full, has, insert, ones};
use crate::propagation::Reason;

/// What is known of one column's letters.
#[derive(Default)]
struct Letters {
    /// Those that the term had.
    present: Vec<u64>,
    /// Those whose absence is in the reason, or goes without saying.
    blamed: Vec<u64>,
    /// How many are in the reason.
    count: usize,
}

/// Scratch for a greedy set cover.
#[derive(Default)]
pub(super) struct Cover {
    columns: Vec<Letters>,
    /// The rows that may not be accounted for yet.
    open: Vec<u64>,
}

impl Cover {
    pub fn explain(&mut self, index: &Index, trackers: &[Tracker], reason: &mut Reason) {
        self.begin(index, trackers, reason);
        for at in 0..self.open.len() {
            while self.open[at] != 0 {
                let row = 64 * at + self.open[at].trailing_zeros() as usize;
                self.open[at] &= self.open[at] - 1;
                self.cover(row, index, trackers, reason);
            }
        }
        for (letters, Tracker { term, alphabet, .. }) in self.columns.iter().zip(trackers) {
            if letters.count > 0 {
                let blamed = ones(letters.blamed.iter().copied());
                add_absent(reason, *term, blamed.map(|letter| alphabet.value(letter)));
            }
        }
    }

    fn begin(&mut self, index: &Index, trackers: &[Tracker], reason: &Reason) {
        self.columns.resize_with(trackers.len(), Letters::default);
        for (letters, Tracker { term, alphabet, .. }) in self.columns.iter_mut().zip(trackers) {
            letters.present.clear();
            letters.blamed.clear();
            letters.count = 0;
            for (at, all) in full(alphabet.len()).enumerate() {
                let possible = alphabet.present(reason.past.root(), *term, at, all);
                letters.present.push(alphabet.present(reason.past, *term, at, possible));
                letters.blamed.push(all & !possible);
            }
        }
        self.open.clear();
        let Some(goal) = reason.goal else { return self.open.extend(full(index.len)) };
        self.open.resize(index.len.div_ceil(64), 0);
        let (column, term) =
            (&index.columns[reason.note as usize], trackers[reason.note as usize].term);
        if column.has_masks() {
            let against =
                (0..column.alphabet.words()).map(|at| column.alphabet.ruled_out(goal, term, at));
            for letter in ones(against) {
                self.open
                    .iter_mut()
                    .zip(column.mask(letter))
                    .for_each(|(open, rows)| *open |= rows);
            }
        } else {
            for (row, &letter) in column.letters.iter().enumerate() {
                if !goal.allows(column.alphabet.value(letter as usize) - term.offset) {
                    insert(&mut self.open, row);
                }
            }
        }
    }

    /// Accounts for `row`, by the lost letter that does so for most of the next rows too.
    fn cover(&mut self, row: usize, index: &Index, trackers: &[Tracker], reason: &Reason) {
        const LOOKAHEAD: usize = 16;
        let letter = |column: usize| index.columns[column].letters[row] as usize;
        let gain = |&column: &usize| {
            let masked = Some(&index.columns[column]).filter(|column| column.has_masks())?;
            let ahead = self.open[row / 64..].iter().zip(&masked.mask(letter(column))[row / 64..]);
            Some(ahead.take(LOOKAHEAD).map(|(open, rows)| (open & rows).count_ones()).sum::<u32>())
        };
        let columns = 0..trackers.len();
        let free = columns.clone().find(|&c| has(&self.columns[c].blamed, letter(c)));
        let lost = columns.filter(|&c| !has(&self.columns[c].present, letter(c)));
        let column = free.or_else(|| lost.max_by_key(gain)).expect("the row was not possible");
        let letters = &mut self.columns[column];
        if free.is_none() {
            insert(&mut letters.blamed, letter(column));
            letters.count += 1;
            if letters.count == MOST_ABSENT + 1 && reason.past.size(trackers[column].term) == 1 {
                // The reason will give the term's value, which accounts for all its other letters.
                let all = full(trackers[column].alphabet.len()).zip(&letters.present);
                letters.blamed.iter_mut().zip(all).for_each(|(b, (all, kept))| *b = all & !kept);
            }
        }
        if index.columns[column].has_masks() {
            let rows = &index.columns[column].mask(letter(column))[row / 64..];
            self.open[row / 64..].iter_mut().zip(rows).for_each(|(open, rows)| *open &= !rows);
        }
    }
}
