//! Conflict analysis: resolution up to the first unique implication point, or first UIP (Zhang,
//! Madigan, Moskewicz and Malik, 2001).
//!
//! The nogood is a set of facts that cannot all hold, indexed by trail position. Those of the
//! conflict level are replaced by their reasons, latest first, until only the UIP is left.

use crate::Limit;
use crate::budget::Budget;
use crate::propagation::{ClauseRef, Engine};
use crate::store::{Atom, Fact, Reason, Store, TrailPos};

/// The end of a list of entries.
const NONE: u32 = u32::MAX;

/// The marks on one trail position, like MiniSat's `seen`.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    /// The first of the nogood's entries for it. None of them implies another.
    first: u32,
    /// Minimisation's cached result: whether the rest of the nogood implies it.
    pub is_redundant: Option<bool>,
}

const UNSEEN: Seen = Seen { first: NONE, is_redundant: None };

#[derive(Clone, Copy)]
struct Entry {
    atom: Atom,
    next: u32,
}

#[derive(Default)]
pub(super) struct ConflictAnalysis {
    /// The result: the first UIP, and then the facts of lower decision levels.
    pub nogood: Vec<Fact>,
    /// The facts and the antecedent clauses that took part, to be bumped.
    pub involved: Vec<Fact>,
    pub clauses: Vec<ClauseRef>,
    /// Reason facts that are yet to be added.
    pub reasons: Vec<Fact>,
    /// Indexed by trail position.
    pub seen: Vec<Seen>,
    /// The trail positions that are marked in `seen`.
    pub to_clear: Vec<TrailPos>,
    entries: Vec<Entry>,
    /// Where the conflict level starts, and how many entries it has (MiniSat's `pathC`).
    level_start: TrailPos,
    path_count: usize,
    /// For each decision level, the stamp of the last LBD computation that met it.
    pub level_stamps: Vec<u64>,
    pub stamp: u64,
}

impl ConflictAnalysis {
    /// Explains the conflict that propagation has just met, and returns the conflict level.
    pub fn begin(&mut self, store: &Store, engine: &mut Engine) -> usize {
        self.to_clear.drain(..).for_each(|pos| self.seen[pos.index()] = UNSEEN);
        self.seen.resize(self.seen.len().max(store.next_pos().index()), UNSEEN);
        self.level_stamps.resize(self.level_stamps.len().max(store.decision_level() + 1), 0);
        self.entries.clear();
        self.involved.clear();
        self.clauses.clear();
        self.reasons.clear();
        self.record_antecedent(store.context.reason);
        engine.explain_conflict(store, &mut self.reasons);
        store.level_of(self.reasons.iter().map(|fact| fact.trail_pos).max().unwrap_or_default())
    }

    /// Derives the first-UIP nogood of a conflict at `level`, which is not 0.
    pub fn resolve(
        &mut self,
        level: usize,
        store: &Store,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        self.level_start =
            store.decisions(level).next_back().map_or(TrailPos::ROOT, |last| last.trail_pos);
        self.path_count = 0;
        self.add_reasons();
        let mut pos = store.next_pos();
        let uip = loop {
            engine.charge(budget)?;
            let earlier = self.seen[..pos.index()].iter().rposition(|mark| mark.first != NONE);
            pos = TrailPos::new(earlier.expect("the last level has an entry"));
            let (change, first) = (store.change(pos), self.seen[pos.index()].first);
            let Entry { atom, next } = self.entries[first as usize];
            if self.path_count == 1 {
                break Fact { atom, trail_pos: pos };
            }
            let mut rest = first;
            while let Some(&Entry { atom, next }) = self.entries.get(rest as usize) {
                (rest, self.path_count) = (next, self.path_count - 1);
                if !change.atom.implies(atom) {
                    store.domain_reason(Fact { atom, trail_pos: pos }, |fact| {
                        self.reasons.push(fact)
                    });
                }
            }
            self.add_reasons();
            if self.path_count == 0 {
                break Fact { atom: change.atom, trail_pos: pos };
            }
            let is_weaker =
                next == NONE && atom.relation == change.atom.relation && change.atom.implies(atom);
            self.record_antecedent(change.reason);
            engine.explain(
                if is_weaker { atom } else { change.atom },
                pos,
                store,
                &mut self.reasons,
            );
            self.add_reasons();
        };

        self.nogood.clear();
        self.nogood.push(uip);
        for &trail_pos in self.to_clear.iter().filter(|&&trail_pos| trail_pos < self.level_start) {
            let mut next = self.seen[trail_pos.index()].first;
            while let Some(entry) = self.entries.get(next as usize) {
                self.nogood.push(Fact { atom: entry.atom, trail_pos });
                next = entry.next;
            }
        }
        Ok(())
    }

    fn record_antecedent(&mut self, reason: Reason) {
        if let Reason::Clause(cref) = reason {
            self.clauses.push(cref);
        }
    }

    /// Whether one of the nogood's entries for its trail position implies `fact`.
    #[inline]
    pub fn covers(&self, fact: Fact) -> bool {
        let mut next = self.seen[fact.trail_pos.index()].first;
        while let Some(entry) = self.entries.get(next as usize) {
            if entry.atom.implies(fact.atom) {
                return true;
            }
            next = entry.next;
        }
        false
    }

    fn add_reasons(&mut self) {
        for index in 0..self.reasons.len() {
            let fact = self.reasons[index];
            if fact.trail_pos != TrailPos::ROOT && !self.covers(fact) {
                self.add(fact);
            }
        }
        self.reasons.clear();
    }

    /// Adds an entry, in place of those that it implies.
    #[inline]
    fn add(&mut self, fact: Fact) {
        let is_current_level = usize::from(fact.trail_pos >= self.level_start);
        let mut rest = std::mem::replace(
            &mut self.seen[fact.trail_pos.index()].first,
            self.entries.len() as u32,
        );
        if rest == NONE {
            self.to_clear.push(fact.trail_pos);
        }
        let mut kept = NONE;
        while let Some(entry) = self.entries.get_mut(rest as usize) {
            let (this, next) = (rest, entry.next);
            if fact.atom.implies(entry.atom) {
                self.path_count -= is_current_level;
            } else {
                entry.next = std::mem::replace(&mut kept, this);
            }
            rest = next;
        }
        self.entries.push(Entry { atom: fact.atom, next: kept });
        self.involved.push(fact);
        self.path_count += is_current_level;
    }

    /// The LBD of `positions`. Their decision levels are left with the current stamp.
    #[inline]
    pub fn lbd(&mut self, positions: impl Iterator<Item = TrailPos>, store: &Store) -> usize {
        self.stamp += 1;
        let is_new = |&level: &usize| {
            std::mem::replace(&mut self.level_stamps[level], self.stamp) != self.stamp
        };
        positions.map(|pos| store.level_of(pos)).filter(is_new).count()
    }
}
