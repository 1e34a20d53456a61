//! Dense ids for the values of extensional constraints (table, regular, element), so that a domain
//! is a bitset of ids.

use std::sync::Arc;

use super::all_different::has_repeat;
use super::bitset::{full, ones, select};
use crate::propagation::ReasonBuilder;
use crate::store::{Atom, Conflict, Past, Relation, Store, Trailed, VarId, View, bits};

/// A reason says that a fixed view has its value, rather than that it lacks more than this many.
pub(super) const MOST_ABSENT: usize = 2;

/// The domains, now or in the past.
pub(super) trait DomainReader: Copy {
    fn contains(self, view: View, value: i64) -> bool;

    /// The bounds of `view`, if it has every value between them.
    fn range(self, view: View) -> Option<(i64, i64)>;

    /// Those of the values `among`, counted from `base`, that `view` has.
    fn among(self, view: View, base: i64, among: u64) -> u64;
}

impl DomainReader for &Store {
    #[inline]
    fn contains(self, view: View, value: i64) -> bool {
        Store::contains(self, view, value)
    }

    #[inline]
    fn range(self, view: View) -> Option<(i64, i64)> {
        Some(self.bounds(view)).filter(|&(min, max)| self.size(view) > max.abs_diff(min))
    }

    #[inline]
    fn among(self, view: View, base: i64, among: u64) -> u64 {
        self.window(view, base) & among
    }
}

impl DomainReader for Past<'_> {
    fn contains(self, view: View, value: i64) -> bool {
        Past::contains(self, view, value)
    }

    fn range(self, view: View) -> Option<(i64, i64)> {
        Some(self.bounds(view)).filter(|&(min, max)| self.size(view) > max.abs_diff(min))
    }

    #[inline]
    fn among(self, view: View, base: i64, among: u64) -> u64 {
        let (min, max) = self.bounds(view);
        if min - base > 63 || max < base {
            0
        } else if max - min < 64 {
            among & self.word(view, min) << (min - base).max(0) >> (base - min).max(0)
        } else {
            select(among, |bit| self.contains(view, base + bit as i64))
        }
    }
}

/// Whether some variable stands in more than one of `views`.
pub(super) fn shares_variable(views: &[View]) -> bool {
    has_repeat(&Vec::from_iter(views.iter().map(|t| t.var).filter(|&var| var != VarId::ZERO)))
}

/// Narrows `view` from the values in `present` to those in `kept`, both counted from `base`.
/// Where reasons are asked for, each change takes out one value.
#[inline]
pub(super) fn keep_word(
    store: &mut Store,
    view: View,
    base: i64,
    present: u64,
    kept: u64,
) -> Result<(), Conflict> {
    if kept & kept.wrapping_sub(1) == 0 && !store.is_learning() {
        return store.assign(view, base + bits(kept).next().ok_or(Conflict)? as i64);
    }
    bits(present & !kept).try_for_each(|bit| store.remove(view, base + bit as i64))
}

/// Adds to `reason` that `view` had none of `values`, which ascend.
pub(super) fn add_absent(
    reason: &mut ReasonBuilder,
    view: View,
    values: impl Iterator<Item = i64>,
) {
    let root = reason.past.root();
    let mut values = values.filter(|&value| root.contains(view, value));
    let first: [_; MOST_ABSENT + 1] = std::array::from_fn(|_| values.next());
    if let Some(value) = first[MOST_ABSENT].and_then(|_| reason.past.value(view)) {
        return reason.add(Atom::is(view, value));
    }
    // One bound stands for many values of a wide view.
    let is_wide = root.size(view) > 64;
    let (min, max) = if is_wide { reason.past.bounds(view) } else { (i64::MIN, i64::MAX) };
    let (mut below, mut above) = (None, None);
    for value in first.into_iter().flatten().chain(values) {
        match value {
            _ if value < min => below = Some(Atom::at_least(view, value + 1)),
            _ if value > max => _ = above.get_or_insert(Atom::at_most(view, value - 1)),
            _ => reason.add(Atom::is_not(view, value)),
        }
    }
    below.into_iter().chain(above).for_each(|bound| reason.add(bound));
}

/// Numbers values from 0 in ascending order. A value's number is its id.
#[derive(Clone, Debug)]
pub(super) struct ValueIndex {
    values: Arc<[i64]>,
    /// The first value, if the others follow it with no gap.
    base: Option<i64>,
}

impl ValueIndex {
    /// Numbers `values`, and the gaps between them if those are few.
    pub fn of(values: impl IntoIterator<Item = i64>) -> Self {
        let mut values = Vec::from_iter(values);
        let (min, max) = (values.iter().min().copied(), values.iter().max().copied());
        let (min, max) = (min.unwrap_or(0), max.unwrap_or(0));
        if max - min >= 64 {
            values.sort_unstable();
            values.dedup();
            if max - min >= 2 * values.len() as i64 {
                return Self { values: values.into(), base: None };
            }
        }
        Self { values: (min..=max).collect(), base: Some(min) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    #[inline]
    pub fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    /// The first value, if all are in the word that starts there.
    pub fn word_base(&self) -> Option<i64> {
        self.base.filter(|_| self.len() <= 64)
    }

    #[inline]
    pub fn value(&self, id: usize) -> i64 {
        self.values[id]
    }

    #[inline]
    pub fn id(&self, value: i64) -> Option<usize> {
        match self.base {
            Some(base) => usize::try_from(value - base).ok().filter(|&at| at < self.len()),
            None => self.values.binary_search(&value).ok(),
        }
    }

    /// Those of the ids `among`, in word `at`, that `view` has.
    #[inline]
    pub fn present(&self, domains: impl DomainReader, view: View, at: usize, among: u64) -> u64 {
        if let Some(base) = self.base {
            return domains.among(view, base + 64 * at as i64, among);
        }
        let (first, last) = (self.value(64 * at), self.value((64 * at + 63).min(self.len() - 1)));
        match domains.range(view) {
            Some((min, max)) if min <= first && last <= max => among,
            _ => select(among, |bit| domains.contains(view, self.value(64 * at + bit))),
        }
    }

    /// The ids of word `at` that `goal`, which is about `view`, rules out.
    pub fn ruled_out(&self, goal: Atom, view: View, at: usize) -> u64 {
        if goal.relation == Relation::Ne {
            let id = self.id(goal.value + view.offset).filter(|id| id / 64 == at);
            return id.map_or(0, |id| 1 << (id % 64));
        }
        let values = self.values[64 * at..].iter().take(64).enumerate();
        values.fold(0, |word, (bit, &v)| word | u64::from(!goal.allows(v - view.offset)) << bit)
    }
}

/// The ids that a view had at a propagator's last run, from which the delta of its domain is found.
pub(super) struct DomainTracker {
    pub view: View,
    /// The size of the domain then, or 0 before the first look.
    size: Trailed<u64>,
    pub value_index: ValueIndex,
    known: Box<[Trailed<u64>]>,
}

impl DomainTracker {
    pub fn new(view: View, value_index: &ValueIndex, store: &mut Store) -> Self {
        store.expect_holes(view.var, value_index.len());
        let known = full(value_index.len()).map(|word| store.new_trailed(word)).collect();
        Self { view, size: store.new_trailed(0), value_index: value_index.clone(), known }
    }

    #[inline]
    pub fn has_changed(&self, store: &Store) -> bool {
        store.size(self.view) != store.trailed(self.size)
    }

    #[inline]
    pub fn word(&self, store: &Store, at: usize) -> u64 {
        store.trailed(self.known[at])
    }

    #[inline]
    pub fn words(&self, store: &Store) -> impl Iterator<Item = u64> {
        self.known.iter().map(|&word| store.trailed(word))
    }

    /// Reads the domain again, and calls `lose` with each word's index and the ids that it has
    /// lost.
    #[inline]
    pub fn update(&self, store: &mut Store, mut lose: impl FnMut(usize, u64)) {
        for (at, &cell) in self.known.iter().enumerate() {
            let known = store.trailed(cell);
            if known != 0 {
                let present = self.value_index.present(&*store, self.view, at, known);
                store.set_trailed(cell, present);
                lose(at, known & !present);
            }
        }
        store.set_trailed(self.size, store.size(self.view));
    }

    /// Narrows the view to `kept`, which are some of the known ids and at least one. A domain too
    /// large to list keeps the values between ids, though not as its bounds.
    #[inline]
    pub fn keep(&self, store: &mut Store, kept: &[u64]) -> Result<(), Conflict> {
        let is_current = !self.has_changed(store);
        let is_same = self.words(store).zip(kept).all(|(known, &kept)| known == kept);
        let count = kept.iter().map(|word| u64::from(word.count_ones())).sum();
        if is_same && store.size(self.view) == count {
            return Ok(());
        }
        self.narrow(store, kept, count)?;
        // Another view of the same variable may have been pruned since the last look.
        let size = if is_current { store.size(self.view) } else { 0 };
        store.set_trailed(self.size, size);
        Ok(())
    }

    fn narrow(&self, store: &mut Store, kept: &[u64], count: u64) -> Result<(), Conflict> {
        let Self { view, value_index, .. } = self;
        let values = || ones(kept.iter().copied()).map(|id| value_index.value(id));
        if count == 1 && !store.is_learning() {
            store.assign(*view, values().next().ok_or(Conflict)?)?;
        }
        if store.size(*view) > 64 {
            // One bound does for a long stretch.
            let (first, last) = (values().next(), values().last());
            store.tighten_bounds(*view, first.ok_or(Conflict)?, last.ok_or(Conflict)?)?;
        }
        for (at, (&cell, &kept)) in self.known.iter().zip(kept).enumerate() {
            for bit in bits(store.trailed(cell) & !kept) {
                store.remove(*view, value_index.value(64 * at + bit))?;
            }
            store.set_trailed(cell, kept);
        }
        if store.size(*view) > count {
            let (first, last) = (values().next(), values().last());
            store.tighten_bounds(*view, first.ok_or(Conflict)?, last.ok_or(Conflict)?)?;
            store.retain(*view, |_, value| value_index.id(value).is_some())?;
        }
        Ok(())
    }
}
