//! Levels, and how the store goes back to them.

use std::collections::HashSet;

use super::{Atom, Cause, Domain, Events, Relation, Store, VarId};

/// A shorter trail is not worth compacting.
const LONG_TRAIL: usize = 1 << 16;

/// One entry of the trail.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub atom: Atom,
    pub cause: Cause,
    pub events: Events,
    pub(super) before: Domain,
}

impl Change {
    fn punched_hole(&self) -> bool {
        self.atom.relation == Relation::Ne && self.before.needs_hole_for(self.atom.value)
    }
}

/// The lengths of both trails when a level was opened.
#[derive(Clone, Copy)]
pub(super) struct Level {
    changes: usize,
    counters: usize,
}

/// A number of a propagator's own that is restored on backtracking.
#[derive(Clone, Copy)]
pub(crate) struct Counter(usize);

impl Store {
    #[inline]
    pub fn open_level(&mut self) {
        self.levels.push(Level { changes: self.trail.len(), counters: self.counter_trail.len() });
        self.cause = Cause::Search;
    }

    /// Undoes everything since the last level was opened.
    pub fn close_level(&mut self) {
        let Some(level) = self.levels.pop() else { return };
        for change in self.trail.drain(level.changes..).rev() {
            let var = change.atom.var.index();
            self.domains[var] = change.before;
            if change.punched_hole() {
                self.holes[var].fill(change.atom.value);
            }
            if change.events.intersects(Events::PLACED) {
                self.placed[var] = false;
            }
        }
        for (counter, before) in self.counter_trail.drain(level.counters..).rev() {
            self.counters[counter.0] = before;
        }
        self.seen = level.changes;
        self.kept = self.kept.min(level.changes);
        self.cause = Cause::Search;
    }

    pub fn close_all_levels(&mut self) {
        while !self.levels.is_empty() {
            self.close_level();
        }
    }

    /// Gives `var` one of its values, and announces it even if it was the only one.
    #[inline]
    pub fn place(&mut self, var: VarId, value: i64) {
        debug_assert!(self.contains(var, value));
        let entry = self.trail.len();
        self.record(Atom { var, relation: Relation::Eq, value }, Domain::single(value));
        self.trail[entry].events = Events::ALL;
        self.placed[var.index()] = true;
    }

    /// The oldest change that propagation has not seen.
    #[inline]
    pub fn next_change(&mut self) -> Option<Change> {
        let change = *self.trail.get(self.seen)?;
        self.seen += 1;
        Some(change)
    }

    /// How much of the trail is as it was at the last call, and the rest of it.
    pub fn changes_since_last_asked(&mut self) -> (usize, &[Change]) {
        let kept = std::mem::replace(&mut self.kept, self.trail.len());
        (kept, &self.trail[kept..])
    }

    /// Hides the changes made so far from propagation.
    pub fn skip_changes(&mut self) {
        self.seen = self.trail.len();
    }

    /// Whether `change`, which is still on the trail and is no `!=`, removed `value`.
    pub fn removed(&self, change: &Change, value: i64) -> bool {
        let holes = || &self.holes[change.atom.var.index()];
        !change.atom.allows(value) && change.before.contains(value, holes)
    }

    /// Keeps the trail from growing with each step that a bound takes across a wide domain. Call
    /// it only when propagation has seen every change.
    #[inline]
    pub fn tidy(&mut self) {
        if self.trail.len() > self.compact_at.max(LONG_TRAIL) {
            self.compact();
        }
    }

    /// Drops the changes of this level that undoing it does not need.
    pub(super) fn compact(&mut self) {
        let start = self.levels.last().map_or(0, |level| level.changes);
        self.kept = self.kept.min(start);
        let mut saved = HashSet::new();
        let mut changes = self.trail.split_off(start);
        changes.retain(|change| saved.insert(change.atom.var) || change.punched_hole());
        self.trail.append(&mut changes);
        self.seen = self.trail.len();
        self.compact_at = 2 * self.trail.len();
    }

    pub fn new_counter(&mut self, value: usize) -> Counter {
        self.counters.push(value);
        Counter(self.counters.len() - 1)
    }

    pub fn counter(&self, counter: Counter) -> usize {
        self.counters[counter.0]
    }

    pub fn set_counter(&mut self, counter: Counter, value: usize) {
        let before = std::mem::replace(&mut self.counters[counter.0], value);
        if before != value {
            self.counter_trail.push((counter, before));
        }
    }
}
