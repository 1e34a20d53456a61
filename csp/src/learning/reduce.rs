//! Clause database reduction, in tiers by LBD (Audemard and Simon, 2009; Oh, 2015). Learnt clauses
//! of low LBD are kept, and so are those that recent conflicts used.

use std::cmp::Reverse;

use super::analysis::ConflictAnalysis;
use crate::propagation::{ClauseDb, ClauseMeta, ClauseRef, Engine};
use crate::store::Store;

/// A clause of at most this LBD (a glue clause) is never reduced.
const TIER1_LBD: u16 = 2;
/// One of at most this LBD survives two reductions unused, and not just one.
pub(super) const TIER2_LBD: u16 = 6;
/// The nth reduction is followed by this many conflicts, times the square root of n.
const INTERVAL: u64 = 500;

pub(super) struct Reducer {
    rounds: u64,
    /// The count of conflicts at which the next is due.
    due: u64,
}

/// The metadata of a clause that has just been learnt or used.
pub(super) fn meta(lbd: usize, proof_size: f32) -> ClauseMeta {
    let lbd = u16::try_from(lbd).unwrap_or(u16::MAX).max(1);
    ClauseMeta { lbd, protection: 1 + u8::from(lbd <= TIER2_LBD), is_vivified: false, proof_size }
}

/// The metadata of another thread's clause, which must be used here to be kept.
pub(super) fn imported(lbd: usize) -> ClauseMeta {
    ClauseMeta { protection: 1, ..meta(lbd + 1, 1.0) }
}

/// Updates the LBD of the last conflict's antecedents, and protects them from reduction.
pub(super) fn bump_clauses(analysis: &mut ConflictAnalysis, clauses: &mut ClauseDb, store: &Store) {
    for index in 0..analysis.clauses.len() {
        let cref = analysis.clauses[index];
        let ClauseMeta { lbd: before, proof_size, is_vivified, .. } = clauses.meta(cref);
        let mut lbd = usize::from(before);
        if before > TIER1_LBD {
            let positions = clauses.literals(cref).map(|literal| store.origin_of(literal).pos());
            lbd = lbd.min(analysis.lbd(positions, store));
        }
        if before > 0 {
            clauses.set_meta(cref, ClauseMeta { is_vivified, ..meta(lbd, proof_size) });
        }
    }
}

impl Reducer {
    pub fn new(first: u64) -> Self {
        Self { rounds: 0, due: first }
    }

    /// Deletes the satisfied clauses and the worst three quarters of the unused ones, if a
    /// reduction is due (MiniSat's `reduceDB`).
    pub fn reduce_if_due(&mut self, conflicts: u64, engine: &mut Engine, store: &mut Store) {
        if conflicts < self.due {
            return;
        }
        self.rounds += 1;
        self.due = conflicts + INTERVAL * self.rounds.isqrt();

        engine.simplify_not_equals(store);
        let clauses = &mut engine.clauses;

        let mut in_use: Vec<ClauseRef> = store.reason_clauses().map(|cref| *cref).collect();
        in_use.sort_unstable();
        let mut stale = Vec::new();
        for cref in clauses.refs().collect::<Vec<_>>() {
            let meta @ ClauseMeta { lbd, protection, .. } = clauses.meta(cref);
            let is_free = || in_use.binary_search(&cref).is_err();
            if clauses.literals(cref).any(|literal| store.holds_at_root(literal)) && is_free() {
                clauses.mark_garbage(cref);
            } else if protection > 0 {
                clauses.set_meta(cref, ClauseMeta { protection: protection - 1, ..meta });
            } else if lbd > TIER1_LBD && is_free() {
                stale.push(cref);
            }
        }
        stale.sort_by_key(|&cref| Reverse((clauses.meta(cref).lbd, clauses.len(cref))));
        stale[..stale.len() * 3 / 4].iter().for_each(|&cref| clauses.mark_garbage(cref));
        clauses.collect_garbage(store);

        let mut is_needed = vec![false; store.bool_var_count()];
        let literals = clauses.refs().flat_map(|cref| clauses.literals(cref));
        for literal in literals.chain(clauses.implications.literals()) {
            is_needed[literal.bool_var()] = true;
        }
        store.collect_unused_literals(is_needed);
    }
}
