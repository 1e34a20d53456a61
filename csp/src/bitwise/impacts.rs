//! Impact-based search (Refalo, 2004): branches where the subtrees are expected to be smallest.
//!
//! A value's rating is the share of the search space that has lately been left after it was tried,
//! compared with other tries at that depth, as in failure-directed search (Vilím, Laborie and Shaw,
//! 2015). On killer sudoku it needs several times fewer nodes than dom/wdeg does.

use super::{Bitwise, Filter, Slot, Word, is_single, values};
use crate::propagation::Weights;
use crate::store::{Atom, Conflict, Reason, Store};

const VALUES: usize = Word::BITS as usize;
/// The share that an average try is said to leave.
const USUAL: f32 = 0.3;
/// Even a value that fails at once costs a node.
const LEAST: f32 = 0.02;
/// The least weights of a new sample in a value's rating, and in the average of its depth.
const RATING_RATE: f32 = 0.05;
const AVERAGE_RATE: f32 = 0.02;
/// What a share at the root counts for, where tries seldom fail.
const AT_ROOT: f32 = 0.6;
/// Depths are told apart by the number of values left, in steps of this many.
const VALUES_PER_DEPTH: usize = 16;

pub(super) struct Impacts {
    /// For each slot and value: the rating, and the number of samples behind it.
    ratings: Vec<[f32; VALUES]>,
    samples: Vec<[f32; VALUES]>,
    averages: Vec<f32>,
    /// The eighth root of each size of domain. Constraints leave far fewer solutions than the
    /// product of the sizes, and square roots are the same on every platform.
    roots: [f32; VALUES + 1],
    /// Scratch: the ratings of the values that are left.
    scores: Vec<[f32; VALUES]>,
}

impl Impacts {
    fn new(slots: usize) -> Self {
        Self {
            ratings: vec![[USUAL; VALUES]; slots],
            samples: vec![[1.0; VALUES]; slots],
            averages: vec![USUAL; slots * VALUES / VALUES_PER_DEPTH + 1],
            roots: std::array::from_fn(|size| (size as f32).sqrt().sqrt().sqrt()),
            scores: vec![[0.0; VALUES]; slots],
        }
    }

    /// The share of the space of `before` that is left `after`, which is none after a conflict.
    fn share(&self, before: &[Word], after: Option<&[Word]>) -> f32 {
        let root = |word: Word| self.roots[word.count_ones() as usize];
        let changed = before.iter().zip(after.unwrap_or_default()).filter(|(old, new)| old != new);
        changed
            .fold(after.map_or(0.0, |_| 1.0), |share, (&old, &new)| share * root(new) / root(old))
    }

    /// Rates the value of `slot`, if its domain was cut to one `decided` value.
    pub(super) fn record(
        &mut self,
        slot: Slot,
        decided: Word,
        before: &[Word],
        after: Option<&[Word]>,
    ) {
        if !is_single(decided) {
            return;
        }
        let (slot, value) = (usize::from(slot), decided.trailing_zeros() as usize);
        let left: u32 = before.iter().map(|word| word.count_ones()).sum();
        let share = self.share(before, after);
        let average = &mut self.averages[left as usize / VALUES_PER_DEPTH];
        *average += (share - *average) * AVERAGE_RATE;
        let (rating, samples) = (&mut self.ratings[slot][value], &mut self.samples[slot][value]);
        *samples += 1.0;
        *rating += (share * USUAL / (*average + LEAST) - *rating) * RATING_RATE.max(1.0 / *samples);
    }
}

impl Bitwise {
    /// How many of its variables are open.
    pub fn open(&self, store: &Store) -> usize {
        self.views.iter().filter(|&&view| !store.is_fixed(view)).count()
    }

    /// Tries each value at the root's fixpoint for its first rating, and removes those that fail.
    pub fn probe(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let root =
            Vec::from_iter(self.views.iter().map(|&view| store.word(view, self.base) as Word));
        let mut impacts = Impacts::new(root.len());
        store.set_reason(Reason::AllDecisions);
        for (index, &word) in root.iter().enumerate().filter(|it| !is_single(*it.1)) {
            for value in values(word) {
                (0..=Slot::MAX).zip(&root).for_each(|(slot, &word)| self.words.load(slot, word));
                self.words.keep(index as Slot, 1 << value)?;
                let after = self.fixpoint().is_ok().then(|| self.words.first(root.len()));
                impacts.ratings[index][value] = AT_ROOT * impacts.share(&root, after);
                if after.is_none() {
                    store.remove(self.views[index], self.base + value as i64)?;
                }
            }
        }
        self.impacts = Some(impacts.into());
        Ok(())
    }

    /// The next decision, once the root has been probed. Call it at a fixpoint.
    pub fn decision(&mut self, weights: &mut Weights) -> Option<Atom> {
        let Impacts { ratings, scores, .. } = &mut **self.impacts.as_mut()?;
        let (weights, words) = (weights.by_variable(), self.words.first(self.views.len()));
        let (mut best, mut choice) = (f32::INFINITY, None);
        for (index, &word) in words.iter().enumerate() {
            scores[index] = [0.0; VALUES];
            if is_single(word) {
                continue;
            }
            // A fourth root lets conflicts draw the search to a tight spot, but not hold it there.
            let weight = (weights[self.views[index].var.index()] as f32).sqrt().sqrt();
            let mut total = 0.0;
            for value in values(word) {
                scores[index][value] = (ratings[index][value] + LEAST) / weight;
                total += scores[index][value];
            }
            if total < best {
                (best, choice) = (total, Some((index, word.trailing_zeros() as usize)));
            }
        }
        for (filter, _) in self.filters.iter().filter(|_| !self.is_arithmetic) {
            let Filter::Permutation(permutation) = filter else { continue };
            let places = || permutation.slots.iter().map(|&slot| usize::from(slot));
            let totals = places().fold([0.0; VALUES], |totals: [f32; VALUES], index| {
                std::array::from_fn(|value| totals[value] + scores[index][value])
            });
            for (value, total) in totals.into_iter().enumerate() {
                if total > 0.0 && total < best {
                    best = total;
                    choice =
                        places().find(|&index| scores[index][value] > 0.0).map(|it| (it, value));
                }
            }
        }
        choice.map(|(index, value)| Atom::is(self.views[index], self.base + value as i64))
    }
}
