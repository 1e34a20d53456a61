//! Drops from a nogood the facts that its others imply (Sörensson and Biere, 2009).
//!
//! SAT solvers go on to replace a level's facts with one that implies them all. Here that turns
//! `x != 1` and `x != 2` into `x = 3`, and the nogood is of use far less often.

use std::cmp::Reverse;

use super::analysis::Analysis;
use crate::Limit;
use crate::budget::Budget;
use crate::propagation::Network;
use crate::store::{Cause, Fact, Moment, Store};

/// Longer chains of reasons are not followed.
const DEEPEST: u32 = 64;

impl Analysis {
    pub fn minimise(
        &mut self,
        store: &Store,
        network: &mut Network,
        budget: &mut Budget,
    ) -> Result<(), Limit> {
        let mut nogood = std::mem::take(&mut self.nogood);
        self.glue(nogood.iter().map(|fact| fact.since), store);
        let mut kept = 1;
        for index in 1..nogood.len() {
            network.charge(budget)?;
            if !self.follows(nogood[index], 0, store, network) {
                nogood[kept] = nogood[index];
                kept += 1;
            }
        }
        nogood.truncate(kept);
        drop_weaker(&mut nogood);
        self.nogood = nogood;
        Ok(())
    }

    /// Whether the nogood's facts from before `fact` imply it.
    fn follows(&mut self, fact: Fact, depth: u32, store: &Store, network: &mut Network) -> bool {
        let (moment, start) = (fact.since, self.reasons.len());
        let is_implied = self.marks[moment.index()].is_implied;
        if is_implied == Some(false) {
            return false;
        }
        let change = store.change(moment);
        if is_implied.is_none() {
            // A level with none of the nogood's facts leads back to its own decision.
            let is_hopeless = self.level_stamps[store.level(moment)] != self.stamp
                || matches!(change.cause, Cause::Search | Cause::Decisions)
                || depth > DEEPEST;
            let is_implied = !is_hopeless && {
                network.explain(change.atom, moment, store, &mut self.reasons);
                self.all_follow(start, depth, store, network)
            };
            self.marks[moment.index()].is_implied = Some(is_implied);
            self.marked.push(moment);
            if !is_implied {
                return false;
            }
        }
        change.atom.implies(fact.atom) || {
            store.groundwork(fact, |earlier| self.reasons.push(earlier));
            self.all_follow(start, depth, store, network)
        }
    }

    /// Whether the nogood implies all the reasons from `start` on, which are then dropped.
    fn all_follow(
        &mut self,
        start: usize,
        depth: u32,
        store: &Store,
        network: &mut Network,
    ) -> bool {
        let all = (start..self.reasons.len()).all(|index| {
            let fact = self.reasons[index];
            fact.since == Moment::ROOT
                || self.covers(fact)
                || self.follows(fact, depth + 1, store, network)
        });
        self.reasons.truncate(start);
        all
    }
}

/// Drops each fact but the first that a later change to its variable implies.
fn drop_weaker(nogood: &mut Vec<Fact>) {
    /// A variable's bounds are among its last few facts, and a longer look costs more than it saves.
    const MOST_TO_COMPARE: usize = 4;
    nogood[1..].sort_unstable_by_key(|fact| (fact.atom.var, Reverse(fact.since)));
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
