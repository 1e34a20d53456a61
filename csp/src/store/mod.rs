//! The domain store and its trail.
//!
//! No domain is ever empty: a change that would empty one fails with a [`Conflict`]. Every change
//! is an [`Atom`] and passes through [`Store::record`], which puts it on the trail with its
//! [`Reason`]. As in MiniSat, the trail is also the propagation queue. Under learning, variables
//! that no propagator reads are [native], and change only their literals.

mod atom;
mod change;
mod domain;
mod encoding;
mod gaps;
mod graph;
mod history;
mod holes;
mod literal;
mod literal_map;
mod literals;
mod native;
mod past;
mod sums;
mod taken;
mod trail;
mod trailed;

pub(crate) use atom::{Atom, Events, Reason, VarId, View};
pub use atom::{Conflict, Relation};
use change::LevelStart;
pub(crate) use change::{Change, Fact, Origin, TrailEntry, TrailPos};
use domain::Domain;
pub(crate) use domain::{bits, mask_of};
use encoding::Encoding;
use history::{History, VarHistory};
pub(crate) use holes::Holes;
pub(crate) use literal::Literal;
pub(crate) use past::Past;
use sums::SumBounds;
pub(crate) use sums::SumId;
pub(crate) use taken::{Taken, TrailedMap};
pub(crate) use trailed::Trailed;

/// A domain larger than this is pruned only at its bounds, and never value by value.
pub(crate) const MOST_VALUES: u64 = 1 << 16;
const FEW_VALUES: u64 = 256;

#[derive(Clone, Default)]
pub(crate) struct Store {
    domains: Vec<Domain>,
    holes: Vec<Holes>,
    /// Whether each variable was declared with one value or [instantiated](Self::instantiate) by
    /// the search. The textbook algorithms tell that from being fixed by propagation.
    instantiated: Vec<bool>,
    trail: Vec<Change>,
    level_starts: Vec<LevelStart>,
    cells: Vec<u64>,
    /// The index and old value of each write to the [`Trailed`] cells.
    cell_trail: Vec<(usize, u64)>,
    literals: Encoding,
    sums: SumBounds,
    /// For each variable, the sets of values that it must avoid, each with its offset there.
    taken: Vec<Vec<(i64, Taken)>>,
    history: History,
    /// Whether each variable is native, if any is, and how many of the true literals their domains
    /// reflect.
    native: Vec<bool>,
    synced: usize,
    /// Whether there are literals, sums or a history to update with each change.
    has_derived: bool,
    /// The length at which the trail is next compacted.
    compact_at: usize,
    /// The first trail entry that has not been propagated (MiniSat's `qhead`).
    queue_head: usize,
    /// The length of the trail prefix that is unchanged since [`Self::changes_since_last_asked`].
    kept: usize,
    pub context: Context,
    /// The atom that would have emptied a domain, after a conflict.
    pub failed_atom: Option<Atom>,
}

/// The reason for the changes being made, with the running propagator's reason data and status.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    pub reason: Reason,
    pub data: u32,
    pub status: PropagatorStatus,
}

/// What a propagator reports of itself after a run.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PropagatorStatus {
    #[default]
    Active,
    /// The constraint is entailed (Gecode's "subsumed"), so it need not run until the search
    /// backtracks.
    Entailed,
    /// It stopped short of its own fixpoint, and must run again.
    NotAtFixpoint,
}

impl Store {
    /// Makes room for `more` variables, and for a few changes to each.
    pub fn reserve(&mut self, more: usize) {
        self.domains.reserve(more);
        self.holes.reserve(more);
        self.instantiated.reserve(more);
        self.trail.reserve((8 * more).min(1024));
    }

    pub fn add(&mut self, min: i64, max: i64, holes: Holes) {
        self.domains.push(Domain::new(min, max, &holes));
        self.holes.push(holes.suited_to(min, max));
        self.instantiated.push(min == max);
        if self.is_learning() {
            self.history.variables.push(VarHistory::new(self.domains[self.len() - 1]));
        }
    }

    #[inline]
    fn domain(&self, var: VarId) -> &Domain {
        &self.domains[var.index()]
    }

    /// Sets the reason for the changes that follow.
    #[inline]
    pub fn set_reason(&mut self, reason: Reason) {
        self.context = Context { reason, ..Context::default() };
        self.failed_atom = None;
    }

    /// Stores `data` with the changes that follow, or with a conflict. The propagator gets it back
    /// when it is asked to explain them.
    #[inline]
    pub fn set_reason_data(&mut self, data: u32) {
        self.context.data = data;
    }

    /// Marks the running propagator as [entailed](PropagatorStatus::Entailed).
    #[inline]
    pub fn set_entailed(&mut self) {
        self.context.status = PropagatorStatus::Entailed;
    }

    /// Puts the running propagator back in the queue.
    pub fn reschedule(&mut self) {
        self.context.status = PropagatorStatus::NotAtFixpoint;
    }

    pub fn len(&self) -> usize {
        self.domains.len()
    }

    #[inline]
    pub fn min(&self, view: impl Into<View>) -> i64 {
        let View { var, offset } = view.into();
        self.domains[var.index()].min + offset
    }

    #[inline]
    pub fn max(&self, view: impl Into<View>) -> i64 {
        let View { var, offset } = view.into();
        self.domains[var.index()].max + offset
    }

    #[inline]
    pub fn bounds(&self, view: impl Into<View>) -> (i64, i64) {
        let view = view.into();
        (self.min(view), self.max(view))
    }

    #[inline]
    pub fn size(&self, view: impl Into<View>) -> u64 {
        self.domains[view.into().var.index()].size
    }

    #[inline]
    pub fn is_fixed(&self, view: impl Into<View>) -> bool {
        self.size(view) == 1
    }

    /// The only value of `view`, if it is fixed.
    #[inline]
    pub fn value(&self, view: impl Into<View>) -> Option<i64> {
        let view = view.into();
        self.is_fixed(view).then(|| self.min(view))
    }

    #[inline]
    pub fn is_instantiated(&self, var: VarId) -> bool {
        self.instantiated[var.index()]
    }

    #[inline(always)]
    pub fn contains(&self, view: impl Into<View>, value: i64) -> bool {
        let View { var, offset } = view.into();
        self.domains[var.index()].contains(value - offset, || &self.holes[var.index()])
    }

    /// Whether `atom` holds of every value left, or of none.
    #[inline(always)]
    pub fn truth(&self, atom: Atom) -> Option<bool> {
        self.domains[atom.var.index()].truth(atom, || self.contains(atom.var, atom.value))
    }

    /// The values of `view` as bits counted from `base`. They must all lie in that word.
    #[inline]
    pub fn word(&self, view: View, base: i64) -> u64 {
        let domain = &self.domains[view.var.index()];
        domain.bits << (domain.min + view.offset - base)
    }

    /// Those values of `view` that lie in the word counted from `base`.
    #[inline]
    pub fn window(&self, View { var, offset }: View, base: i64) -> u64 {
        self.domains[var.index()].window(base - offset, || &self.holes[var.index()])
    }

    /// The least value of `view` above `value`.
    #[inline]
    pub fn next_above(&self, view: impl Into<View>, value: i64) -> Option<i64> {
        let View { var, offset } = view.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        (value < domain.max)
            .then(|| domain.at_or_above(value + 1, &self.holes[var.index()]) + offset)
    }

    /// The greatest value of `view` below `value`.
    pub fn next_below(&self, view: impl Into<View>, value: i64) -> Option<i64> {
        let View { var, offset } = view.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        (value > domain.min)
            .then(|| domain.at_or_below(value - 1, &self.holes[var.index()]) + offset)
    }

    /// The values of `view`, upward.
    pub fn values(&self, view: impl Into<View>) -> impl Iterator<Item = i64> {
        let view = view.into();
        std::iter::successors(Some(self.min(view)), move |&value| self.next_above(view, value))
    }

    #[inline]
    pub fn assign(&mut self, view: impl Into<View>, value: i64) -> Result<(), Conflict> {
        let View { var, offset } = view.into();
        let value = value - offset;
        if !self.contains(var, value) {
            return self.fail(Atom::is(var, value));
        }
        if !self.is_fixed(var) {
            self.record(Atom { var, relation: Relation::Eq, value }, Domain::single(value));
        }
        Ok(())
    }

    #[inline]
    pub fn remove(&mut self, view: impl Into<View>, value: i64) -> Result<(), Conflict> {
        let View { var, offset } = view.into();
        if self.contains(var, value - offset) {
            self.remove_member(var, value - offset)
        } else {
            Ok(())
        }
    }

    /// [`Self::remove`] for a hot loop, in which `view` nearly always has `value`.
    #[inline(always)]
    pub fn remove_inline(&mut self, view: View, value: i64) -> Result<(), Conflict> {
        let (atom, domain) = (Atom::is_not(view, value), self.domains[view.var.index()]);
        if domain.is_wide() || domain.size == 1 || !self.contains(view, value) {
            return self.remove(view, value);
        }
        self.record(atom, domain.narrow_without(atom.value));
        Ok(())
    }

    fn remove_member(&mut self, var: VarId, value: i64) -> Result<(), Conflict> {
        if self.is_fixed(var) {
            return self.fail(Atom::is_not(var, value));
        }
        let after = self.domains[var.index()].without(value, &mut self.holes[var.index()]);
        self.record(Atom { var, relation: Relation::Ne, value }, after);
        Ok(())
    }

    #[inline]
    pub fn at_least(&mut self, view: impl Into<View>, value: i64) -> Result<(), Conflict> {
        let View { var, offset } = view.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        if value > domain.max {
            return self.fail(Atom::at_least(var, value));
        }
        if value > domain.min {
            let after = if value == domain.max {
                Domain::single(value)
            } else {
                domain.at_least(value, &self.holes[var.index()])
            };
            self.record(Atom { var, relation: Relation::Ge, value }, after);
        }
        Ok(())
    }

    #[inline]
    pub fn at_most(&mut self, view: impl Into<View>, value: i64) -> Result<(), Conflict> {
        let View { var, offset } = view.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        if value < domain.min {
            return self.fail(Atom::at_most(var, value));
        }
        if value < domain.max {
            let after = if value == domain.min {
                Domain::single(value)
            } else {
                domain.at_most(value, &self.holes[var.index()])
            };
            self.record(Atom { var, relation: Relation::Le, value }, after);
        }
        Ok(())
    }

    /// Cuts the domain of `var` to `word`, which is counted from `base` and is some of its values.
    ///
    /// Unless literals follow each removal, that is one change, whose atom names only the first.
    #[inline]
    pub fn narrow(&mut self, var: VarId, base: i64, word: u64) -> Result<(), Conflict> {
        let mut removed = bits(self.word(var.into(), base) & !word).map(|bit| base + bit as i64);
        if self.has_derived {
            return removed.try_for_each(|value| self.remove(var, value));
        }
        if let Some(value) = removed.next() {
            self.record(
                Atom::is_not(var, value),
                Domain::narrow(base, word, word.count_ones().into()),
            );
        }
        Ok(())
    }

    pub fn tighten_bounds(&mut self, view: View, min: i64, max: i64) -> Result<(), Conflict> {
        self.at_least(view, min)?;
        self.at_most(view, max)
    }

    /// Removes the values that `keep` rejects, unless there are over [`MOST_VALUES`] to try.
    pub fn retain(
        &mut self,
        view: impl Into<View>,
        mut keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        let view = view.into();
        let mut next = (self.size(view) <= MOST_VALUES).then(|| self.min(view));
        while let Some(value) = next {
            if !keep(self, value) {
                self.remove(view, value)?;
            }
            next = self.next_above(view, value);
        }
        Ok(())
    }

    /// [`Self::retain`] for pruning that is only worth its time on a small domain.
    pub fn retain_if_few(
        &mut self,
        view: impl Into<View>,
        keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        let view = view.into();
        if self.size(view) <= FEW_VALUES { self.retain(view, keep) } else { Ok(()) }
    }

    /// Has the store maintain the bounds of `constant` plus the `terms`.
    pub fn new_sum(&mut self, terms: &[(i64, VarId)], constant: i64) -> SumId {
        self.has_derived = true;
        self.sums.add(terms, constant, &self.domains)
    }

    /// The least and the greatest that the sum can be.
    #[inline]
    pub fn sum_bounds(&self, sum: SumId) -> (i64, i64) {
        self.sums.get(sum)
    }

    /// Makes `atom` true.
    pub fn apply(&mut self, Atom { var, relation, value }: Atom) -> Result<(), Conflict> {
        match relation {
            Relation::Eq => self.assign(var, value),
            Relation::Ne => self.remove(var, value),
            Relation::Le => self.at_most(var, value),
            Relation::Ge => self.at_least(var, value),
        }
    }

    #[inline]
    fn fail(&mut self, atom: Atom) -> Result<(), Conflict> {
        self.failed_atom = Some(atom);
        Err(Conflict)
    }

    /// The one place where a domain changes.
    #[inline(always)]
    fn record(&mut self, atom: Atom, after: Domain) {
        let before = std::mem::replace(&mut self.domains[atom.var.index()], after);
        let events = after.events_since(&before);
        crate::memory::reserve(&mut self.trail, 1);
        self.trail.push(Change { atom, reason: self.context.reason, events, before });
        if self.has_derived {
            self.update_derived();
        }
    }

    /// Updates the history, the literals and the sums for the last change.
    #[inline(never)]
    fn update_derived(&mut self) {
        let Some(change) = self.trail.last() else { return };
        let (var, level) = (change.atom.var, self.level_starts.len());
        debug_assert!(level == 0 || !self.is_native(var), "a propagator does not watch {var:?}");
        let after = &self.domains[var.index()];
        self.sums.shift(var, &change.before, after);
        if level == 0 || !self.is_learning() {
            self.literals.channel(change, after, TrailPos::ROOT);
            if let Some(history) = self.history.variables.get_mut(var.index()) {
                history.root = *after;
            }
            return;
        }
        let entry = TrailEntry {
            reason: change.reason,
            data: self.context.data,
            level: level as u32,
            literal: self.literals.channel(change, after, self.history.next_pos()),
            change: self.trail.len() as u32 - 1,
        };
        self.history.push(change, entry);
    }
}

#[cfg(test)]
mod tests;
