//! From a conflict to a nogood, by resolution up to the first unique implication point (Zhang,
//! Madigan, Moskewicz and Malik, 2001).
//!
//! The nogood is a set of facts that cannot all hold, filed under the changes that made them hold.
//! Those of the last level are replaced by their reasons, latest first, until only one is left.

use crate::Limit;
use crate::budget::Budget;
use crate::propagation::{Network, Place};
use crate::store::{Atom, Cause, Fact, Moment, Store};

/// The end of a list of entries.
const NONE: u32 = u32::MAX;

/// What is known of one change.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// The first of the nogood's entries for it. None of them implies another.
    first: u32,
    /// Whether the rest of the nogood implies it, once that has been worked out.
    pub is_implied: Option<bool>,
}

const UNMARKED: Mark = Mark { first: NONE, is_implied: None };

#[derive(Clone, Copy)]
struct Entry {
    atom: Atom,
    next: u32,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// The result: the one fact of the last level, and then the others.
    pub nogood: Vec<Fact>,
    /// Every fact that took part, and every clause.
    pub involved: Vec<Fact>,
    pub clauses: Vec<Place>,
    /// Reasons that are waiting to be looked at.
    pub reasons: Vec<Fact>,
    /// Indexed by moment.
    pub marks: Vec<Mark>,
    /// The moments that have an entry or a verdict.
    pub marked: Vec<Moment>,
    entries: Vec<Entry>,
    /// The decision of the last level, and how many entries there are from then on.
    level_start: Moment,
    open: usize,
    /// For each level, the last count that took it in.
    pub level_stamps: Vec<u64>,
    pub stamp: u64,
}

impl Analysis {
    /// Takes up the conflict that propagation has just met, and returns the last level in it.
    pub fn begin(&mut self, store: &Store, network: &mut Network) -> usize {
        self.marked.drain(..).for_each(|moment| self.marks[moment.index()] = UNMARKED);
        self.marks.resize(self.marks.len().max(store.now().index()), UNMARKED);
        self.level_stamps.resize(self.level_stamps.len().max(store.depth() + 1), 0);
        self.entries.clear();
        self.involved.clear();
        self.clauses.clear();
        self.reasons.clear();
        self.note_cause(store.run.cause);
        network.explain_conflict(store, &mut self.reasons);
        store.level(self.reasons.iter().map(|fact| fact.since).max().unwrap_or_default())
    }

    /// Works out the nogood of a conflict whose last level is `level`, which is not the root.
    pub fn resolve(
        &mut self,
        level: usize,
        store: &Store,
        network: &mut Network,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        self.level_start =
            store.decisions(level).next_back().map_or(Moment::ROOT, |last| last.since);
        self.open = 0;
        self.file_reasons();
        let mut moment = store.now();
        let point = loop {
            network.charge(budget)?;
            let earlier = self.marks[..moment.index()].iter().rposition(|mark| mark.first != NONE);
            moment = Moment::new(earlier.expect("the last level has an entry"));
            let (change, first) = (store.change(moment), self.marks[moment.index()].first);
            let Entry { atom, next } = self.entries[first as usize];
            if self.open == 1 {
                break Fact { atom, since: moment };
            }
            let mut rest = first;
            while let Some(&Entry { atom, next }) = self.entries.get(rest as usize) {
                (rest, self.open) = (next, self.open - 1);
                if !change.atom.implies(atom) {
                    store.groundwork(Fact { atom, since: moment }, |fact| self.reasons.push(fact));
                }
            }
            self.file_reasons();
            if self.open == 0 {
                break Fact { atom: change.atom, since: moment };
            }
            let is_weaker =
                next == NONE && atom.relation == change.atom.relation && change.atom.implies(atom);
            self.note_cause(change.cause);
            network.explain(
                if is_weaker { atom } else { change.atom },
                moment,
                store,
                &mut self.reasons,
            );
            self.file_reasons();
        };

        self.nogood.clear();
        self.nogood.push(point);
        for &since in self.marked.iter().filter(|&&since| since < self.level_start) {
            let mut next = self.marks[since.index()].first;
            while let Some(entry) = self.entries.get(next as usize) {
                self.nogood.push(Fact { atom: entry.atom, since });
                next = entry.next;
            }
        }
        Ok(())
    }

    fn note_cause(&mut self, cause: Cause) {
        if let Cause::Clause(place) = cause {
            self.clauses.push(place);
        }
    }

    /// Whether one of the nogood's entries for its moment implies `fact`.
    #[inline]
    pub fn covers(&self, fact: Fact) -> bool {
        let mut next = self.marks[fact.since.index()].first;
        while let Some(entry) = self.entries.get(next as usize) {
            if entry.atom.implies(fact.atom) {
                return true;
            }
            next = entry.next;
        }
        false
    }

    fn file_reasons(&mut self) {
        for index in 0..self.reasons.len() {
            let fact = self.reasons[index];
            if fact.since != Moment::ROOT && !self.covers(fact) {
                self.file(fact);
            }
        }
        self.reasons.clear();
    }

    /// Adds an entry, in place of those that it implies.
    #[inline]
    fn file(&mut self, fact: Fact) {
        let is_open = usize::from(fact.since >= self.level_start);
        let mut rest =
            std::mem::replace(&mut self.marks[fact.since.index()].first, self.entries.len() as u32);
        if rest == NONE {
            self.marked.push(fact.since);
        }
        let mut kept = NONE;
        while let Some(entry) = self.entries.get_mut(rest as usize) {
            let (this, next) = (rest, entry.next);
            if fact.atom.implies(entry.atom) {
                self.open -= is_open;
            } else {
                entry.next = std::mem::replace(&mut kept, this);
            }
            rest = next;
        }
        self.entries.push(Entry { atom: fact.atom, next: kept });
        self.involved.push(fact);
        self.open += is_open;
    }

    /// How many levels `moments` come from. Their stamps are then the current one.
    #[inline]
    pub fn glue(&mut self, moments: impl Iterator<Item = Moment>, store: &Store) -> usize {
        self.stamp += 1;
        let is_new = |&level: &usize| {
            std::mem::replace(&mut self.level_stamps[level], self.stamp) != self.stamp
        };
        moments.map(|moment| store.level(moment)).filter(is_new).count()
    }
}
