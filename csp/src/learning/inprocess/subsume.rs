//! Forward subsumption and self-subsuming resolution, with one watch for each clause (Zhang, 2005).
//!
//! The clauses are taken shortest first, and each is checked against the binary clauses and those
//! before it.

use super::replace;
use crate::propagation::{ClauseDb, ClauseRef};
use crate::search::Space;
use crate::store::{Conflict, Literal};

/// Longer clauses seldom subsume, and learnt ones of higher LBD are soon deleted.
const MOST_LITERALS: usize = 64;
const MOST_LBD: u16 = 8;

enum Verdict {
    Kept,
    Subsumed,
    /// The clause holds without this literal.
    Strengthened(Literal),
}

struct Subsumer {
    /// For each literal: 1 if the clause being checked has it, and -1 if it has its negation.
    signs: Vec<i8>,
    watches: Vec<Vec<ClauseRef>>,
    visits: u64,
}

pub(super) fn subsume(space: &mut Space, work: u64) -> Result<(), Conflict> {
    let (clauses, count) = (&space.engine.clauses, 2 * space.store.bool_var_count());
    let is_candidate = |&cref: &ClauseRef| {
        clauses.len(cref) <= MOST_LITERALS && clauses.meta(cref).lbd <= MOST_LBD
    };
    // The newest have not been checked before.
    let mut candidates = Vec::from_iter(clauses.refs().filter(is_candidate));
    candidates.drain(..(candidates.len() as u64).saturating_sub(work / 4) as usize);
    candidates.sort_by_key(|&cref| clauses.len(cref));
    let mut subsumer =
        Subsumer { signs: vec![0; count], watches: vec![Vec::new(); count], visits: 0 };
    for cref in candidates {
        match subsumer.check(cref, &space.engine.clauses) {
            Verdict::Kept => subsumer.watch(cref, &space.engine.clauses),
            Verdict::Subsumed => space.engine.clauses.mark_garbage(cref),
            Verdict::Strengthened(needless) => {
                let rest = space.engine.clauses.literals(cref).filter(|&other| other != needless);
                replace(space, cref, &Vec::from_iter(rest))?;
            }
        }
        if subsumer.visits > 4 * work {
            break;
        }
    }
    space.budget.charge(subsumer.visits / 4);
    Ok(())
}

impl Subsumer {
    fn watch(&mut self, cref: ClauseRef, clauses: &ClauseDb) {
        if let Some(rarest) = clauses.literals(cref).min_by_key(|l| self.watches[l.index()].len()) {
            self.watches[rarest.index()].push(cref);
        }
    }

    fn check(&mut self, cref: ClauseRef, clauses: &ClauseDb) -> Verdict {
        self.set_signs(cref, 1, clauses);
        let verdict = clauses.literals(cref).find_map(|l| self.check_around(l, cref, clauses));
        self.set_signs(cref, 0, clauses);
        verdict.unwrap_or(Verdict::Kept)
    }

    fn set_signs(&mut self, cref: ClauseRef, sign: i8, clauses: &ClauseDb) {
        for literal in clauses.literals(cref) {
            (self.signs[literal.index()], self.signs[(!literal).index()]) = (sign, -sign);
        }
    }

    /// Tries the binary clauses with `literal`, and the clauses that watch it or its negation.
    fn check_around(
        &mut self,
        literal: Literal,
        cref: ClauseRef,
        clauses: &ClauseDb,
    ) -> Option<Verdict> {
        for (_, other) in clauses.implications.implied_by(!literal, 0) {
            self.visits += 1;
            match self.signs[other.index()] {
                0 => {}
                1 => return Some(Verdict::Subsumed),
                _ => return Some(Verdict::Strengthened(!other)),
            }
        }
        let is_learnt = |cref| clauses.meta(cref).lbd > 0;
        for &shorter in
            self.watches[literal.index()].iter().chain(&self.watches[(!literal).index()])
        {
            self.visits += 2;
            let mut missing = clauses.literals(shorter).filter(|l| self.signs[l.index()] <= 0);
            match missing.next() {
                // A learnt clause may be deleted, and so cannot stand for a permanent one.
                None if is_learnt(cref) || !is_learnt(shorter) => return Some(Verdict::Subsumed),
                Some(only) if self.signs[only.index()] < 0 && missing.next().is_none() => {
                    return Some(Verdict::Strengthened(!only));
                }
                _ => {}
            }
        }
        None
    }
}
