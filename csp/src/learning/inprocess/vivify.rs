//! Vivification of learnt clauses (Piette, Hamadi and Saïs, 2008; Luo and others, 2017): decides
//! the negations of a clause's literals one by one, and keeps only those that the outcome needed.

use super::{replace, try_decision};
use crate::learning::analysis::ConflictAnalysis;
use crate::learning::reduce::TIER2_LBD;
use crate::learning::vsids::Vsids;
use crate::observer::Observer;
use crate::propagation::{ClauseMeta, ClauseRef, Halt};
use crate::search::Space;
use crate::store::Literal;

/// Vivifies the best clauses that have not been, for about this much `work`.
pub(super) fn vivify(
    space: &mut Space,
    analysis: &mut ConflictAnalysis,
    vsids: &Vsids,
    work: u64,
) -> Result<(), Halt> {
    let (clauses, end) = (&space.engine.clauses, space.budget.spent() + work);
    let is_candidate = |&cref: &ClauseRef| {
        let meta = clauses.meta(cref);
        (1..=TIER2_LBD).contains(&meta.lbd) && !meta.is_vivified && meta.protection > 0
    };
    let mut candidates = Vec::from_iter(clauses.refs().filter(is_candidate));
    candidates.sort_by_key(|&cref| (clauses.meta(cref).lbd, clauses.len(cref)));
    for cref in candidates {
        if space.budget.spent() >= end {
            break;
        }
        let clauses = &mut space.engine.clauses;
        clauses.set_meta(cref, ClauseMeta { is_vivified: true, ..clauses.meta(cref) });
        let mut literals = Vec::from_iter(clauses.literals(cref));
        if literals.iter().any(|&literal| space.store.holds_at_root(literal)) {
            continue;
        }
        let activity = |literal: &Literal| vsids.activity(literal.bool_var());
        literals.sort_by(|a, b| activity(b).total_cmp(&activity(a)));
        let needed = needed_literals(space, analysis, &literals)?;
        space.store.backtrack_to(0);
        if needed.len() < literals.len() {
            replace(space, cref, &needed)?;
            space.propagate(&mut Observer::none())?;
        }
    }
    Ok(())
}

/// Some of `literals` that make a clause by themselves.
fn needed_literals(
    space: &mut Space,
    analysis: &mut ConflictAnalysis,
    literals: &[Literal],
) -> Result<Vec<Literal>, Halt> {
    let (mut decided, mut needed) = (Vec::new(), Vec::new());
    for &literal in literals {
        let sign = space.store.assigns()[literal.index()];
        if sign > 0 {
            analysis.clear(&space.store);
            analysis.reasons.push(space.store.fact_of(literal));
            needed.push(literal);
        } else if sign < 0 {
            continue;
        } else {
            decided.push(literal);
            if try_decision(space, !literal)? {
                continue;
            }
            analysis.begin(&space.store, &mut space.engine);
        }
        let Space { store, engine, budget, .. } = space;
        let decisions = analysis.decisions_behind(store, engine, budget).map_err(Halt::Limit)?;
        needed.extend(decisions.into_iter().map(|pos| decided[store.level_of(pos) - 1]));
        return Ok(needed);
    }
    // Unit propagation of the clause itself ends the loop early, so this only keeps it as it is.
    Ok(literals.to_vec())
}
