//! Recursive learnt clause minimisation (Sörensson and Biere, 2009): drops the facts of a nogood
//! that its others imply.
//!
//! There is no shrinking to one UIP per decision level. Here it would turn `x != 1` and `x != 2`
//! into `x = 3`, and the clause would propagate far less often.

use std::cmp::Reverse;

use super::analysis::ConflictAnalysis;
use crate::Limit;
use crate::budget::Budget;
use crate::propagation::Engine;
use crate::store::{Fact, Reason, Store, TrailPos};

/// Longer chains of reasons are not followed.
const MAX_DEPTH: u32 = 64;

impl ConflictAnalysis {
    pub fn minimise(
        &mut self,
        store: &Store,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let mut nogood = std::mem::take(&mut self.nogood);
        self.lbd(nogood.iter().map(|fact| fact.trail_pos), store);
        let mut kept = 1;
        for index in 1..nogood.len() {
            engine.charge(budget)?;
            if !self.is_implied(nogood[index], 0, store, engine) {
                nogood[kept] = nogood[index];
                kept += 1;
            }
        }
        nogood.truncate(kept);
        drop_weaker(&mut nogood);
        self.nogood = nogood;
        Ok(())
    }

    /// Whether the nogood's facts from before `fact` imply it (MiniSat's `litRedundant`).
    fn is_implied(&mut self, fact: Fact, depth: u32, store: &Store, engine: &mut Engine) -> bool {
        let (pos, start) = (fact.trail_pos, self.reasons.len());
        let is_redundant = self.seen[pos.index()].is_redundant;
        if is_redundant == Some(false) {
            return false;
        }
        let change = store.change(pos);
        if is_redundant.is_none() {
            // A level with none of the nogood's facts leads back to its own decision.
            let is_poison = self.level_stamps[store.level_of(pos)] != self.stamp
                || matches!(change.reason, Reason::Branching | Reason::AllDecisions)
                || depth > MAX_DEPTH;
            let is_redundant = !is_poison && {
                engine.explain(change.atom, pos, store, &mut self.reasons);
                self.all_redundant(start, depth, store, engine)
            };
            self.seen[pos.index()].is_redundant = Some(is_redundant);
            self.to_clear.push(pos);
            if !is_redundant {
                return false;
            }
        }
        change.atom.implies(fact.atom) || {
            store.domain_reason(fact, |earlier| self.reasons.push(earlier));
            self.all_redundant(start, depth, store, engine)
        }
    }

    /// Whether the nogood implies all the reasons from `start` on, which are then dropped.
    fn all_redundant(
        &mut self,
        start: usize,
        depth: u32,
        store: &Store,
        engine: &mut Engine,
    ) -> bool {
        let all = (start..self.reasons.len()).all(|index| {
            let fact = self.reasons[index];
            fact.trail_pos == TrailPos::ROOT
                || self.covers(fact)
                || self.is_implied(fact, depth + 1, store, engine)
        });
        self.reasons.truncate(start);
        all
    }
}

/// Drops each fact but the first that a later change to its variable implies.
fn drop_weaker(nogood: &mut Vec<Fact>) {
    /// A variable's bounds are among its last few facts, and a longer look costs more than it
    /// saves.
    const MOST_TO_COMPARE: usize = 4;
    nogood[1..].sort_unstable_by_key(|fact| (fact.atom.var, Reverse(fact.trail_pos)));
    let mut kept = 1;
    for index in 1..nogood.len() {
        let atom = nogood[index].atom;
        let later = nogood[1..kept].iter().rev().take(MOST_TO_COMPARE).chain(&nogood[..1]);
        if !later.filter(|other| other.atom.var == atom.var).any(|other| other.atom.implies(atom)) {
            nogood[kept] = nogood[index];
            kept += 1;
        }
    }
    nogood.truncate(kept);
}
