//! Decision levels, backtracking and trail compaction.

use std::collections::HashSet;

use super::{Atom, Change, Domain, Events, LevelStart, Reason, Relation, Store, TrailEntry, VarId};

/// A shorter trail is not worth compacting.
const LONG_TRAIL: usize = 1 << 16;
/// Where changes are to be explained, a shorter level is kept whole.
const HUGE_LEVEL: usize = 1 << 20;

impl Store {
    #[inline]
    pub fn new_decision_level(&mut self) {
        self.level_starts.push(LevelStart {
            entries: self.history.next_pos(),
            changes: self.trail.len(),
            cells: self.cell_trail.len(),
            literals: self.literals.assigned(),
            synced: self.synced,
        });
        self.set_reason(Reason::Branching);
    }

    /// The current decision level. The root is 0.
    #[inline]
    pub fn decision_level(&self) -> usize {
        self.level_starts.len()
    }

    /// Undoes the current decision level.
    pub fn backtrack(&mut self) {
        self.backtrack_to(self.decision_level().saturating_sub(1));
    }

    /// Undoes every decision level above `level` (MiniSat's `cancelUntil`).
    pub fn backtrack_to(&mut self, level: usize) {
        let Some(&start) = self.level_starts.get(level) else { return };
        self.level_starts.truncate(level);
        if self.has_derived {
            self.history.truncate(start.entries, &self.trail[start.changes..]);
            self.literals.unassign(start.literals, start.entries);
            self.synced = start.synced;
        }
        for change in self.trail.drain(start.changes..).rev() {
            let var = change.atom.var.index();
            if !self.sums.is_empty() {
                self.sums.shift(change.atom.var, &self.domains[var], &change.before);
            }
            self.domains[var] = change.before;
            if change.punched_hole() {
                self.holes[var].fill(change.atom.value);
            }
            if change.events.intersects(Events::INSTANTIATED) {
                self.instantiated[var] = false;
            }
        }
        for (cell, before) in self.cell_trail.drain(start.cells..).rev() {
            self.cells[cell] = before;
        }
        self.queue_head = start.changes;
        self.kept = self.kept.min(start.changes);
        self.set_reason(Reason::Branching);
    }

    /// Gives `var` one of its values, and raises every event even if it was fixed already.
    #[inline]
    pub fn instantiate(&mut self, var: VarId, value: i64) {
        debug_assert!(self.contains(var, value));
        let entry = self.trail.len();
        self.record(Atom { var, relation: Relation::Eq, value }, Domain::single(value));
        self.trail[entry].events = Events::ALL;
        self.instantiated[var.index()] = true;
    }

    /// The oldest change that has not been propagated.
    #[inline]
    pub fn next_change(&mut self) -> Option<Change> {
        let change = *self.trail.get(self.queue_head)?;
        self.queue_head += 1;
        Some(change)
    }

    /// How much of the trail is as it was at the last call, and the rest of it.
    pub fn changes_since_last_asked(&mut self) -> (usize, &[Change]) {
        let kept = std::mem::replace(&mut self.kept, self.trail.len());
        (kept, &self.trail[kept..])
    }

    /// The changes so far, for a propagator to see what its run has done.
    #[inline]
    pub fn trail(&self) -> &[Change] {
        &self.trail
    }

    /// Hides the changes made so far from propagation.
    pub fn skip_changes(&mut self) {
        self.queue_head = self.trail.len();
    }

    /// Whether `change`, which is still on the trail and is no `!=`, removed `value`.
    pub fn removed(&self, change: &Change, value: i64) -> bool {
        let holes = || &self.holes[change.atom.var.index()];
        !change.atom.allows(value) && change.before.contains(value, holes)
    }

    /// Keeps the trail from growing with each step that a bound takes across a wide domain. Call
    /// it only when propagation has seen every change. If it returns true, there may be new ones.
    #[inline]
    pub fn compact_if_due(&mut self) -> bool {
        let is_due = self.trail.len() > self.compact_at.max(LONG_TRAIL);
        if is_due {
            self.compact();
        }
        is_due
    }

    /// Drops the changes of this level that undoing it does not need.
    pub(super) fn compact(&mut self) {
        if self.is_learning() && self.decision_level() > 0 {
            return self.summarise();
        }
        let start = self.level_starts.last().map_or(0, |start| start.changes);
        self.kept = self.kept.min(start);
        let mut saved = HashSet::new();
        let mut changes = self.trail.split_off(start);
        changes.retain(|change| saved.insert(change.atom.var) || change.punched_hole());
        self.trail.append(&mut changes);
        self.queue_head = self.trail.len();
        self.compact_at = 2 * self.trail.len();
    }

    /// Replaces a huge level with its net effect. That loses the reasons, so it is a last resort.
    fn summarise(&mut self) {
        let LevelStart { changes: start, entries, .. } =
            self.level_starts[self.decision_level() - 1];
        self.compact_at = self.trail.len() + LONG_TRAIL;
        if self.trail.len() - start < HUGE_LEVEL + 4 * self.len() {
            return;
        }
        let (decision, mut saved) = (self.atom_at(entries), HashSet::new());
        let native = self.history.entries[entries.index()..].iter();
        let native = native.filter_map(TrailEntry::native_literal);
        let mut effect: Vec<Atom> = native.map(|literal| self.atom_of(literal)).collect();
        for &Change { atom, .. } in
            self.trail[start..].iter().filter(|c| !self.is_native(c.atom.var))
        {
            let (min, max) = self.bounds(atom.var);
            if saved.insert(atom.var) {
                effect.extend([Atom::at_least(atom.var, min), Atom::at_most(atom.var, max)]);
            }
            if atom.relation == Relation::Ne && (min..max).contains(&atom.value) {
                effect.push(atom);
            }
        }
        if 2 * effect.len() > self.trail.len() - start {
            self.compact_at = 2 * self.trail.len();
            return;
        }
        self.backtrack();
        self.new_decision_level();
        self.enqueue_atom(decision, Reason::Branching);
        effect.into_iter().for_each(|atom| self.enqueue_atom(atom, Reason::AllDecisions));
        self.compact_at = self.trail.len() + LONG_TRAIL;
    }

    /// Applies an atom that is known not to be false.
    #[inline]
    pub fn apply_unchecked(&mut self, atom: Atom) {
        let applied = self.apply(atom);
        debug_assert!(applied.is_ok(), "{atom:?} was false");
    }
}
