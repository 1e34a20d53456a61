//! Which nogoods to keep: those of few levels, and those that recent conflicts have used.

use std::cmp::Reverse;

use super::analysis::Analysis;
use crate::propagation::{Clauses, Merit, Network, Place};
use crate::store::Store;

/// A nogood of so few levels is kept for good.
const CORE: u16 = 2;
/// One of up to so many is given twice as long to prove its use.
const MIDDLE: u16 = 6;
/// The nth deletion comes this many conflicts, times the root of n, after the last.
const INTERVAL: u64 = 500;

pub(super) struct Deletions {
    rounds: u64,
    /// The count of conflicts at which the next is due.
    due: u64,
}

/// The merit of a nogood of `glue` levels that has just been learnt or used.
pub(super) fn merit(glue: usize, worth: f32) -> Merit {
    let glue = u16::try_from(glue).unwrap_or(u16::MAX).max(1);
    Merit { glue, grace: 1 + u8::from(glue <= MIDDLE), worth }
}

/// Credits the nogoods that took part in the last conflict.
pub(super) fn reward(analysis: &mut Analysis, clauses: &mut Clauses, store: &Store) {
    for index in 0..analysis.clauses.len() {
        let place = analysis.clauses[index];
        let Merit { glue: before, worth, .. } = clauses.merit(place);
        if before > CORE {
            let moments = clauses.literals(place).map(|literal| store.meaning(literal).since);
            let glue = analysis.glue(moments, store);
            clauses.set_merit(place, merit(glue.min(before.into()), worth));
        }
    }
}

impl Deletions {
    pub fn new(first: u64) -> Self {
        Self { rounds: 0, due: first }
    }

    /// Deletes the stalest nogoods, if it is time.
    pub fn run(&mut self, conflicts: u64, network: &mut Network, store: &mut Store) {
        if conflicts < self.due {
            return;
        }
        self.rounds += 1;
        self.due = conflicts + INTERVAL * self.rounds.isqrt();

        network.forget_settled_differences(store);
        let clauses = &mut network.clauses;

        let mut in_use: Vec<Place> = store.clauses_in_history().map(|place| *place).collect();
        in_use.sort_unstable();
        let (mut stale, mut satisfied) = (Vec::new(), Vec::new());
        for place in clauses.places().collect::<Vec<_>>() {
            let merit @ Merit { glue, grace, .. } = clauses.merit(place);
            let is_free = || in_use.binary_search(&place).is_err();
            if clauses.literals(place).any(|literal| store.holds_at_root(literal)) && is_free() {
                satisfied.push(place);
            } else if grace > 0 {
                clauses.set_merit(place, Merit { grace: grace - 1, ..merit });
            } else if glue > CORE && is_free() {
                stale.push(place);
            }
        }
        stale.sort_by_key(|&place| {
            Reverse((clauses.merit(place).glue, clauses.literals(place).len()))
        });
        stale.truncate(stale.len() * 3 / 4);
        stale.append(&mut satisfied);
        stale.sort_unstable();
        clauses.delete(&stale, store);

        let mut is_needed = vec![false; store.propositions()];
        let literals = clauses.places().flat_map(|place| clauses.literals(place));
        literals.for_each(|literal| is_needed[literal.proposition()] = true);
        store.thin_out_literals(|proposition| is_needed[proposition]);
    }
}
