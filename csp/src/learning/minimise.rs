//! Drops from a nogood the facts that its others imply (Sörensson and Biere, 2009).

use super::analysis::Analysis;
use crate::propagation::Network;
use crate::store::{Cause, Fact, Moment, Store};

/// Longer chains of reasons are not followed.
const DEEPEST: u32 = 64;

impl Analysis {
    pub fn minimise(&mut self, store: &Store, network: &mut Network) {
        let mut nogood = std::mem::take(&mut self.nogood);
        self.glue(nogood.iter().map(|fact| fact.since), store);
        let point = nogood[0];
        nogood.retain(|&fact| fact.since == point.since || !self.follows(fact, 0, store, network));

        // A later change to a variable may say all that an earlier one did.
        nogood[1..].sort_unstable_by_key(|fact| (fact.atom.var, std::cmp::Reverse(fact.since)));
        let mut kept = 1;
        for index in 1..nogood.len() {
            let atom = nogood[index].atom;
            let later = nogood[1..kept].iter().rev().take_while(|other| other.atom.var == atom.var);
            let mut later = later.take(4).chain((point.atom.var == atom.var).then_some(&point));
            if !later.any(|other| other.atom.implies(atom)) {
                nogood[kept] = nogood[index];
                kept += 1;
            }
        }
        nogood.truncate(kept);
        self.nogood = nogood;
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
