//! Recursive learnt clause minimisation (Sörensson and Biere, 2009): drops the facts of a nogood
//! that its others imply.
//!
//! There is no shrinking to one UIP per decision level. Here it would turn `x != 1` and `x != 2`
//! into `x = 3`, and the clause would propagate far less often.

use std::cmp::Reverse;

use super::analysis::{ConflictAnalysis, PARTS, POISON, REDUNDANT, WHOLE};
use crate::Limit;
use crate::budget::Budget;
use crate::propagation::Engine;
use crate::store::{Fact, Literal, Reason, Store, TrailPos};

/// Longer chains of reasons are not followed.
const MAX_DEPTH: u32 = 64;
/// Nor are reasons with more facts than this in all, as the limits are not checked meanwhile.
const MOST_EXPLAINED: usize = 1 << 18;

impl ConflictAnalysis {
    pub fn minimise(
        &mut self,
        store: &Store,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let mut nogood = std::mem::take(&mut self.nogood);
        self.lbd(nogood.iter().map(Fact::pos), store);
        let mut kept = 1;
        for index in 1..nogood.len() {
            engine.charge(budget)?;
            if !self.is_implied(nogood[index], 0, store, engine) {
                nogood[kept] = nogood[index];
                kept += 1;
            }
        }
        nogood.truncate(kept);
        drop_weaker(&mut nogood, store);
        self.nogood = nogood;
        Ok(())
    }

    /// Whether the nogood's facts from before `fact` imply it.
    #[inline]
    fn is_implied(&mut self, fact: Fact, depth: u32, store: &Store, engine: &mut Engine) -> bool {
        if !self.is_redundant(fact.pos(), depth, store, engine) {
            return false;
        }
        if fact.origin.is_whole() || store.change(fact.pos()).atom.implies(fact.atom) {
            return true;
        }
        // A bound that moved by one removal after another has a chain as long as that.
        if depth > MAX_DEPTH {
            return false;
        }
        let start = self.reasons.len();
        store.domain_reason(fact, |earlier| self.reasons.push(earlier));
        self.all_follow(start, depth, store, engine)
    }

    /// The same for the entry at `pos` (MiniSat's `litRedundant`).
    fn is_redundant(
        &mut self,
        pos: TrailPos,
        depth: u32,
        store: &Store,
        engine: &mut Engine,
    ) -> bool {
        let marks = self.marks[pos.index()];
        if marks & (REDUNDANT | POISON) != 0 {
            return marks & REDUNDANT != 0;
        }
        let entry = store.entry(pos);
        // Without an earlier fact of its level in the nogood, it leads back to its own decision.
        let (stamp, earliest) = self.levels[entry.level as usize];
        if stamp != self.stamp || pos <= earliest || depth > MAX_DEPTH {
            return false;
        }
        self.work += 2;
        let is_redundant = match entry.reason {
            Reason::Branching | Reason::AllDecisions => false,
            Reason::Implication(_) => self.follows(Literal(entry.data), depth, store, engine),
            Reason::Clause(cref) => (0..engine.clauses.len(cref)).all(|index| {
                let literal = engine.clauses.literal(cref, index);
                Some(literal) == entry.literal() || self.follows(!literal, depth, store, engine)
            }),
            _ if engine.uncharged_work() > MOST_EXPLAINED => false,
            _ => {
                let start = self.reasons.len();
                engine.explain(store.atom_at(pos), pos, store, &mut self.reasons);
                self.all_follow(start, depth, store, engine)
            }
        };
        if marks == 0 {
            self.marked.push(pos);
        }
        self.marks[pos.index()] |= if is_redundant { REDUNDANT } else { POISON };
        is_redundant
    }

    /// Whether the nogood has or implies `literal`.
    #[inline]
    fn follows(
        &mut self,
        literal: Literal,
        depth: u32,
        store: &Store,
        engine: &mut Engine,
    ) -> bool {
        let origin = store.origin_of(literal);
        let marks = self.marks[origin.pos().index()];
        if origin.is_whole() && marks & PARTS == 0 {
            return marks & WHOLE != 0 || self.is_redundant(origin.pos(), depth + 1, store, engine);
        }
        let fact = store.fact_of(literal);
        self.covers(fact, store) || self.is_implied(fact, depth + 1, store, engine)
    }

    /// Whether the nogood has or implies all the reasons from `start` on, which are then dropped.
    fn all_follow(&mut self, start: usize, depth: u32, store: &Store, engine: &mut Engine) -> bool {
        let all = (start..self.reasons.len()).all(|index| {
            let fact = self.reasons[index];
            self.covers(fact, store) || self.is_implied(fact, depth + 1, store, engine)
        });
        self.reasons.truncate(start);
        all
    }
}

/// Drops each fact but the first that a later change to its variable implies.
fn drop_weaker(nogood: &mut Vec<Fact>, store: &Store) {
    /// A variable's bounds are among its last few facts, and a longer look costs more than it
    /// saves.
    const MOST_TO_COMPARE: usize = 4;
    // Native facts go first, unsorted, as clauses stand for what they imply.
    let mut kept = 1;
    for index in 1..nogood.len() {
        if store.is_native(nogood[index].atom.var) {
            nogood.swap(kept, index);
            kept += 1;
        }
    }
    nogood[kept..].sort_unstable_by_key(|fact| (fact.atom.var, Reverse(fact.pos())));
    let start = kept;
    for index in start..nogood.len() {
        let atom = nogood[index].atom;
        let later = nogood[start..kept].iter().rev().take(MOST_TO_COMPARE).chain(&nogood[..1]);
        if !later.filter(|other| other.atom.var == atom.var).any(|other| other.atom.implies(atom)) {
            nogood[kept] = nogood[index];
            kept += 1;
        }
    }
    nogood.truncate(kept);
}
