//! Levels, and how the store goes back to them.

use std::collections::HashSet;

use super::{Atom, Cause, Change, Domain, Events, Level, Moment, Relation, Store, VarId};

/// A shorter trail is not worth compacting.
const LONG_TRAIL: usize = 1 << 16;
/// Where changes are to be explained, a shorter level is kept whole.
const HUGE_LEVEL: usize = 1 << 20;

impl Store {
    #[inline]
    pub fn open_level(&mut self) {
        let (changes, counters) = (self.trail.len(), self.counter_trail.len());
        self.levels.push(Level { changes, counters, literals: self.literals.settled() });
        self.blame(Cause::Search);
    }

    /// How many levels are open.
    #[inline]
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    /// Undoes everything since the last level was opened.
    pub fn close_level(&mut self) {
        self.go_back_to(self.depth().saturating_sub(1));
    }

    /// Closes all levels but the first `depth`.
    pub fn go_back_to(&mut self, depth: usize) {
        let Some(&level) = self.levels.get(depth) else { return };
        self.levels.truncate(depth);
        if self.is_annotated {
            let undone = &self.trail[level.changes..];
            let last = self.history.as_mut().map_or(Moment::ROOT, |kept| kept.forget(undone));
            self.literals.unsettle(level.literals, last);
        }
        for change in self.trail.drain(level.changes..).rev() {
            let var = change.atom.var.index();
            if !self.totals.is_empty() {
                self.totals.shift(change.atom.var, &self.domains[var], &change.before);
            }
            self.domains[var] = change.before;
            if change.punched_hole() {
                self.holes[var].fill(change.atom.value);
            }
            if change.events.intersects(Events::PLACED) {
                self.placed[var] = false;
            }
        }
        for (counter, before) in self.counter_trail.drain(level.counters..).rev() {
            self.counters[counter] = before;
        }
        self.seen = level.changes;
        self.kept = self.kept.min(level.changes);
        self.blame(Cause::Search);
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

    /// The changes so far, for a propagator to see what its run has done.
    #[inline]
    pub fn trail(&self) -> &[Change] {
        &self.trail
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
    /// it only when propagation has seen every change. If it returns true, there may be new ones.
    #[inline]
    pub fn tidy(&mut self) -> bool {
        let is_due = self.trail.len() > self.compact_at.max(LONG_TRAIL);
        if is_due {
            self.compact();
        }
        is_due
    }

    /// Drops the changes of this level that undoing it does not need.
    pub(super) fn compact(&mut self) {
        if self.history.is_some() && self.depth() > 0 {
            return self.summarise();
        }
        let start = self.levels.last().map_or(0, |level| level.changes);
        self.kept = self.kept.min(start);
        let mut saved = HashSet::new();
        let mut changes = self.trail.split_off(start);
        changes.retain(|change| saved.insert(change.atom.var) || change.punched_hole());
        self.trail.append(&mut changes);
        self.seen = self.trail.len();
        self.compact_at = 2 * self.trail.len();
    }

    /// Replaces a huge level with its net effect. That loses the reasons, so it is a last resort.
    fn summarise(&mut self) {
        let start = self.levels[self.depth() - 1].changes;
        self.compact_at = self.trail.len() + LONG_TRAIL;
        if self.trail.len() - start < HUGE_LEVEL + 4 * self.len() {
            return;
        }
        let (decision, mut saved, mut effect) =
            (self.trail[start].atom, HashSet::new(), Vec::new());
        for &Change { atom, .. } in &self.trail[start..] {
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
        self.close_level();
        self.open_level();
        self.impose(decision);
        self.blame(Cause::Decisions);
        effect.into_iter().for_each(|atom| self.impose(atom));
        self.compact_at = self.trail.len() + LONG_TRAIL;
    }

    /// Applies an atom that is known to allow some value.
    #[inline]
    pub fn impose(&mut self, atom: Atom) {
        let applied = self.apply(atom);
        debug_assert!(applied.is_ok(), "{atom:?} was false");
    }
}
