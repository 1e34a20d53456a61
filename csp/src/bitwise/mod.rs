//! Bitwise propagation: the constraints of a puzzle-like model, on a copy of its domains that has
//! sixteen bits for each.
//!
//! A removal in the store costs a trail entry and a call for each propagator that it wakes. Here it
//! costs a few instructions, and the store sees only the net effect of a fixpoint, or of a conflict,
//! nothing. There are no reasons, so only depth-first search that nobody observes can use this.

mod bounds;
mod build;
mod distinct;
mod impacts;
mod pair;
mod rows;
mod sum;
mod words;

use bounds::Bounds;
use distinct::{Intersection, Permutation};
use impacts::Impacts;
use pair::Pair;
use rows::Rows;
use sum::Sum;
use words::{Slot, Word, Words};

use crate::propagation::Weights;
use crate::store::{Conflict, Reason, Store, Trailed, View, bits};

/// The work of a simple filter, in runs of a cheap propagator.
const FILTER_WORK: usize = 2;

/// Inline, as most filters have few, and a model may be solved in microseconds.
type Slots = smallvec::SmallVec<[Slot; 16]>;

enum Filter {
    Pair(Pair),
    Permutation(Permutation),
    Intersection(Intersection),
    Rows(Rows),
    Sum(Sum),
    Bounds(Bounds),
}

/// What failed.
enum Failure {
    /// The filter with this index.
    Filter(usize),
    /// Two variables that must differ.
    Peers([Slot; 2]),
}

pub(crate) struct Bitwise {
    /// The variable or constant in each slot.
    views: Vec<View>,
    /// The value of bit 0.
    base: i64,
    /// Each with the number of its rule, the cheapest first.
    filters: Vec<(Filter, u32)>,
    /// Whether each rule is enforced here, and so needs no propagator.
    absorbed: Vec<bool>,
    words: Words,
    /// The domains at each fixpoint on the way to this node, one after another, and their number.
    fixpoints: Vec<Word>,
    depth: Trailed,
    /// Whether sums cover most of the slots. If not, the values are mere symbols, and it pays to ask
    /// where a value can go, as well as which values a slot can take.
    is_arithmetic: bool,
    /// The work since it was last taken, in runs of a simple filter.
    runs: usize,
    /// Kept once the search has asked for them.
    impacts: Option<Box<Impacts>>,
}

impl Bitwise {
    pub fn absorbs(&self, rule: usize) -> bool {
        self.absorbed.get(rule) == Some(&true)
    }

    /// The work since the last call.
    pub fn take_work(&mut self) -> usize {
        self.views.len() / 8 + FILTER_WORK * std::mem::take(&mut self.runs)
    }

    /// Prunes the store to the filters' fixpoint.
    pub fn propagate(&mut self, store: &mut Store, weights: &mut Weights) -> Result<(), Conflict> {
        let (len, depth) = (self.views.len(), store.trailed(self.depth));
        self.fixpoints.truncate(depth * len);
        let (mut changed, mut last) = (0, 0);
        for (index, &view) in self.views.iter().enumerate() {
            let word = store.word(view, self.base) as Word;
            self.words.load(index as Slot, word);
            if depth == 0 || self.fixpoints[(depth - 1) * len + index] != word {
                self.words.wake(index as Slot);
                (changed, last) = (changed + 1, index as Slot);
            }
        }
        if changed == 0 {
            return Ok(());
        }
        self.fixpoints.extend_from_slice(self.words.first(len));
        let decided = self.words[last];
        let result = self.fixpoint();
        if let Some(impacts) = self.impacts.as_mut().filter(|_| depth > 0 && changed == 1) {
            let before = &self.fixpoints[(depth - 1) * len..depth * len];
            impacts.record(last, decided, before, result.is_ok().then(|| self.words.first(len)));
        }
        if let Err(failure) = result {
            self.blame(failure, weights);
            return Err(Conflict);
        }
        store.set_reason(Reason::AllDecisions);
        store.set_trailed(self.depth, depth + 1);
        let saved = &mut self.fixpoints[depth * len..];
        for ((saved, &word), view) in saved.iter_mut().zip(self.words.first(len)).zip(&self.views) {
            if std::mem::replace(saved, word) != word {
                store.narrow(view.var, self.base, word.into())?;
            }
        }
        Ok(())
    }

    fn blame(&self, failure: Failure, weights: &mut Weights) {
        match failure {
            Failure::Filter(index) => weights.bump_rule(self.filters[index].1),
            Failure::Peers(pair) => {
                weights.bump_pair(pair.map(|it| self.views[usize::from(it)].var))
            }
        }
    }

    /// Sweeps the filters in order. That runs fewer than going back to the cheapest each time would.
    fn fixpoint(&mut self) -> Result<(), Failure> {
        let result = self.sweep();
        if result.is_err() {
            self.words.clear_queue();
        }
        result
    }

    fn sweep(&mut self) -> Result<(), Failure> {
        let Self { filters, words, runs, .. } = self;
        words.strike_fixed().map_err(Failure::Peers)?;
        let mut from = 0;
        while let Some(index) = words.next_filter(from).or_else(|| words.next_filter(0)) {
            (*runs, from) = (*runs + 1, index + 1);
            let result = match &filters[index].0 {
                Filter::Pair(filter) => filter.prune(words),
                Filter::Permutation(filter) => filter.prune(words),
                Filter::Intersection(filter) => filter.prune(words),
                Filter::Rows(filter) => {
                    *runs += filter.work();
                    filter.prune(words)
                }
                Filter::Bounds(filter) => {
                    *runs += filter.groups.len();
                    filter.prune(words)
                }
                Filter::Sum(filter) => {
                    *runs += filter.groups.len();
                    filter.prune(words)
                }
            };
            result.or(Err(Failure::Filter(index)))?;
            words.strike_fixed().map_err(Failure::Peers)?;
        }
        Ok(())
    }
}

/// The values of `word`, as the positions of their bits.
#[inline(always)]
fn values(word: Word) -> impl Iterator<Item = usize> {
    bits(word.into())
}

/// Whether `word` has one value at most.
#[inline(always)]
fn is_single(word: Word) -> bool {
    word & word.wrapping_sub(1) == 0
}
