//! `result = list[index]` for a list of constants.
//!
//! The positions are grouped by their value, and each group remembers one that the index had. A
//! result with far more values than the list is pruned only at its bounds.

use crate::constraints::bitset::{insert, ones, select};
use crate::constraints::value_index::{DomainTracker, ValueIndex};
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, MOST_VALUES, Relation, Store, Trailed, View, bits};

/// The reason data of a change to the index, as against the result.
const INDEX_PRUNED: u32 = 1;
/// A result is pruned value by value once it has at most this many more than the list offers.
const MOST_GAPS: u64 = 256;

pub(in crate::constraints) struct ConstElement {
    list: Vec<i64>,
    index: View,
    /// The size of the index at the end of the last run.
    index_size: Trailed<u64>,
    result: DomainTracker,
    groups: Groups,
    /// Scratch: a set of ids.
    ids: Vec<u64>,
}

/// The positions that have each id, as words: where each starts, and its bits.
struct Groups {
    starts: Vec<usize>,
    words: Vec<(i64, u64)>,
}

impl Groups {
    /// Takes each position after its id.
    fn new(mut positions: Vec<(usize, i64)>, ids: usize) -> Self {
        positions.sort_unstable();
        let (mut starts, mut words) = (Vec::new(), Vec::new());
        for run in positions.chunk_by(|a, b| (a.0, a.1 / 64) == (b.0, b.1 / 64)) {
            starts.resize(run[0].0 + 1, words.len());
            words.push((run[0].1 & !63, run.iter().fold(0, |word, (_, at)| word | 1 << (at % 64))));
        }
        starts.resize(ids + 1, words.len());
        Self { starts, words }
    }

    #[inline]
    fn of(&self, id: usize) -> &[(i64, u64)] {
        &self.words[self.starts[id]..self.starts[id + 1]]
    }

    /// Whether `index` has a position with `id`. Its word is tried first next time.
    #[inline]
    fn is_supported(&mut self, id: usize, index: View, store: &Store) -> bool {
        let group = &mut self.words[self.starts[id]..self.starts[id + 1]];
        let found = group.iter().position(|&(base, word)| store.window(index, base) & word != 0);
        found.map(|found| group.swap(0, found)).is_some()
    }
}

#[inline]
fn positions(base: i64, word: u64) -> impl Iterator<Item = i64> {
    bits(word).map(move |bit| base + bit as i64)
}

impl ConstElement {
    /// The index must already lie within the list.
    pub fn post(list: Vec<i64>, index: View, result: View, engine: &mut Engine, store: &mut Store) {
        let value_index = ValueIndex::of(store.values(index).map(|at| list[at as usize]));
        let with_id = |at: i64| Some((value_index.id(list[at as usize])?, at));
        let groups =
            Groups::new(store.values(index).filter_map(with_id).collect(), value_index.len());
        let propagator = Self {
            list,
            index,
            index_size: store.new_trailed(0),
            result: DomainTracker::new(result, &value_index, store),
            groups,
            ids: vec![0; value_index.words()],
        };
        engine.add(propagator, [index, result].map(|view| (view.var, Events::DOMAIN)));
    }

    /// Takes from the index the positions whose values the result has lost.
    fn prune_index(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.ids.fill(0);
        self.result.update(store, |at, lost| self.ids[at] = lost);
        store.set_reason_data(INDEX_PRUNED);
        if store.size(self.index) > 64 {
            // One bound does for a long stretch, as in a sorted list.
            let fits = |&at: &i64| store.contains(self.result.view, self.list[at as usize]);
            let (min, max) = store.bounds(self.index);
            let first = store.values(self.index).find(fits).unwrap_or(max + 1);
            let mut downward =
                std::iter::successors(Some(max), |&at| store.next_below(self.index, at));
            let last = downward.find(fits).unwrap_or(min);
            store.tighten_bounds(self.index, first, last)?;
        }
        let lost = || ones(self.ids.iter().copied());
        let words: usize = lost().map(|id| self.groups.of(id).len()).sum();
        if store.size(self.index) < words.min(MOST_VALUES as usize) as u64 {
            let fits = |store: &Store, at| store.contains(self.result.view, self.list[at as usize]);
            return store.retain(self.index, fits);
        }
        for id in lost() {
            for &(base, word) in self.groups.of(id) {
                let unsupported = store.window(self.index, base) & word;
                positions(base, unsupported).try_for_each(|at| store.remove(self.index, at))?;
            }
        }
        Ok(())
    }

    /// Moves the bounds of the result to values that the index can give.
    fn tighten_bounds(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { groups, result, ids, index, .. } = self;
        let mut is_supported = |&id: &usize| groups.is_supported(id, *index, store);
        let first = ones(ids.iter().copied()).find(&mut is_supported).ok_or(Conflict)?;
        let mut downward =
            ids.iter().enumerate().rev().flat_map(|(at, word)| {
                ones([word.reverse_bits()]).map(move |bit| 64 * at + 63 - bit)
            });
        let last = downward.find(is_supported).ok_or(Conflict)?;
        store.tighten_bounds(
            result.view,
            result.value_index.value(first),
            result.value_index.value(last),
        )?;
        // The ids that this passes have no positions left to remove.
        if result.has_changed(store) {
            result.update(store, |at, lost| ids[at] &= !lost);
        }
        Ok(())
    }

    /// Keeps, of the scratch ids, those that the index can give.
    fn find_supported(&mut self, count: u64, store: &Store) {
        if self.list.len() > 64 && store.size(self.index) <= count {
            self.ids.fill(0);
            let id = |at: i64| self.result.value_index.id(self.list[at as usize]);
            return store.values(self.index).filter_map(id).for_each(|l| insert(&mut self.ids, l));
        }
        for (at, word) in self.ids.iter_mut().enumerate() {
            *word = select(*word, |bit| self.groups.is_supported(64 * at + bit, self.index, store));
        }
    }

    /// Says that the index had no position with any of `ids`.
    fn explain_absence(&self, ids: impl IntoIterator<Item = usize>, reason: &mut ReasonBuilder) {
        // In a long list, the bounds stand for the positions that they have passed.
        let domains = if self.list.len() > 64 { reason.past } else { reason.past.root() };
        let (min, max) = domains.bounds(self.index);
        let (mut floor, mut ceiling) = (0, self.list.len() as i64);
        for &(base, word) in ids.into_iter().flat_map(|id| self.groups.of(id)) {
            for at in positions(base, word) {
                match at {
                    _ if at < min => floor = floor.max(at + 1),
                    _ if at > max => ceiling = ceiling.min(at - 1),
                    _ => reason.add(Atom::is_not(self.index, at)),
                }
            }
        }
        reason.add(Atom::at_least(self.index, floor));
        reason.add(Atom::at_most(self.index, ceiling));
    }

    fn explain_index_removal(&self, goal: Atom, reason: &mut ReasonBuilder) {
        let (index, result, past) = (self.index, self.result.view, reason.past);
        let (position, (first, last)) = (goal.value + index.offset, past.bounds(index));
        let (passed, start) = match goal.relation {
            Relation::Ge => (first..position, Atom::at_least(index, first)),
            Relation::Le => (position + 1..last + 1, Atom::at_most(index, last)),
            _ => (position..position + 1, Atom::TRUE),
        };
        reason.add(start);
        let ((min, max), mut previous) = (past.bounds(result), Atom::TRUE);
        // One bound stands for many values of a wide result.
        let is_wide = past.root().size(result) > 64;
        for at in passed {
            let atom = match self.list[at as usize] {
                value if is_wide && value < min => Atom::at_least(result, value + 1),
                value if is_wide && value > max => Atom::at_most(result, value - 1),
                value if past.contains(result, value) => Atom::is_not(index, at),
                value => Atom::is_not(result, value),
            };
            if std::mem::replace(&mut previous, atom) != atom {
                reason.add(atom);
            }
        }
    }
}

impl Propagate for ConstElement {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !store.is_fixed(self.index) && self.result.has_changed(store) {
            self.prune_index(store)?;
            store.set_reason_data(0);
        }
        if let Some(position) = store.value(self.index) {
            store.set_entailed();
            return store.assign(self.result.view, self.list[position as usize]);
        }
        let mut count = 0;
        for (word, known) in self.ids.iter_mut().zip(self.result.words(store)) {
            (*word, count) = (known, count + u64::from(known.count_ones()));
        }
        let size = store.size(self.result.view);
        if size > count.min(64) {
            self.tighten_bounds(store)?;
            count = self.ids.iter().map(|word| u64::from(word.count_ones())).sum();
        }
        let has_changed = size > count || store.size(self.index) != store.trailed(self.index_size);
        if has_changed && store.size(self.result.view) <= count + MOST_GAPS {
            self.find_supported(count, store);
            self.result.keep(store, &self.ids)?;
            store.set_trailed(self.index_size, store.size(self.index));
        }
        if store.is_fixed(self.result.view) {
            store.set_entailed();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (DomainTracker { view: result, value_index, .. }, past) = (&self.result, reason.past);
        let Some(goal) = reason.goal else { return reason.add_everything() };
        if reason.data == INDEX_PRUNED {
            return self.explain_index_removal(goal, reason);
        }
        if let Some(position) = past.value(self.index) {
            return reason.add(Atom::is(self.index, position));
        }
        // A value that the result has lost has had its positions removed.
        if goal.relation == Relation::Ne {
            return self.explain_absence(value_index.id(goal.value + result.offset), reason);
        }
        let against = (0..value_index.words()).map(|at| value_index.ruled_out(goal, *result, at));
        self.explain_absence(ones(against), reason);
    }

    fn cost(&self) -> Cost {
        match self.list.len() {
            0..=64 => Cost::Low,
            65..=4096 => Cost::Medium,
            _ => Cost::High,
        }
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
