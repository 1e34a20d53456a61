//! Probing (Savelsbergh, 1994; Le Berre, 2001): tries a literal and its negation at the root.
//!
//! A literal that fails is false. What both sides imply is true, and that includes the wider of
//! their bounds. A literal that follows the probe on both sides is equivalent to it.

use std::collections::HashMap;

use super::{add_implied, try_decision};
use crate::observer::Observer;
use crate::propagation::{ClauseMeta, Halt};
use crate::search::Space;
use crate::store::{Atom, Events, Literal, Reason, Store, VarId};

/// Probes one Boolean variable after another from `next` on, for about this much `work`.
pub(super) fn probe(space: &mut Space, next: &mut usize, work: u64) -> Result<(), Halt> {
    let end = space.budget.spent() + work;
    let mut first = FirstSide::default();
    for _ in 0..space.store.bool_var_count() {
        if space.budget.spent() >= end {
            break;
        }
        *next = (*next + 1) % space.store.bool_var_count();
        let literal = Literal::of(*next);
        // A collected literal is not assigned when its atom comes to hold.
        let is_live = space.store.find_literal(space.store.atom_of(literal)) == Some(literal);
        if is_live && space.store.is_open(literal) {
            let clauses = probe_both_sides(space, literal, &mut first)?;
            space.store.backtrack_to(0);
            clauses
                .iter()
                .try_for_each(|atoms| add_implied(space, atoms, ClauseMeta::PERMANENT))?;
            space.propagate(&mut Observer::none())?;
        }
    }
    Ok(())
}

/// What the positive literal implied.
#[derive(Default)]
struct FirstSide {
    /// For each literal, the last probe that implied it, and whether a binary clause did.
    implied: Vec<Option<(Literal, bool)>>,
    bounds: HashMap<VarId, (i64, i64)>,
}

/// The units and binary clauses that the probe of `literal` proves.
fn probe_both_sides(
    space: &mut Space,
    literal: Literal,
    first: &mut FirstSide,
) -> Result<Vec<Vec<Atom>>, Halt> {
    let atom = space.store.atom_of(literal);
    let (literals, changes) = (space.store.literal_trail().len(), space.store.trail().len());
    if !try_decision(space, literal)? {
        return Ok(vec![vec![!atom]]);
    }
    let store = &space.store;
    first.implied.resize(2 * store.bool_var_count(), None);
    for &implied in &store.literal_trail()[literals..] {
        first.implied[implied.index()] = Some((literal, is_by_implication(implied, store)));
    }
    first.bounds.clear();
    first.bounds.extend(moved_integers(changes, store).map(|var| (var, store.bounds(var))));

    space.store.backtrack_to(0);
    if !try_decision(space, !literal)? {
        return Ok(vec![vec![atom]]);
    }
    let (store, mut clauses) = (&space.store, Vec::new());
    space.budget.charge((store.literal_trail().len() - literals) as u64);
    for &implied in &store.literal_trail()[literals..] {
        let other = store.atom_of(implied);
        let earlier = |l: Literal| first.implied[l.index()].filter(|probe| probe.0 == literal);
        if earlier(implied).is_some() {
            clauses.push(vec![other]);
        } else if let Some((_, was_direct)) = earlier(!implied)
            && other.var != atom.var
            && store.origin_of(implied).is_whole()
        {
            clauses.extend((!was_direct).then(|| vec![!atom, !other]));
            clauses.extend((!is_by_implication(implied, store)).then(|| vec![atom, other]));
        }
    }
    for var in moved_integers(changes, store) {
        if let Some((min, max)) = first.bounds.remove(&var) {
            clauses.push(vec![Atom::at_least(var, min.min(store.min(var)))]);
            clauses.push(vec![Atom::at_most(var, max.max(store.max(var)))]);
        }
    }
    Ok(clauses)
}

fn is_by_implication(literal: Literal, store: &Store) -> bool {
    matches!(store.entry(store.origin_of(literal).pos()).reason, Reason::Implication(_))
}

/// The variables of over two values whose bounds moved in the changes from `start` on.
fn moved_integers(start: usize, store: &Store) -> impl Iterator<Item = VarId> {
    let moved = store.trail()[start..].iter().filter(|c| c.events.intersects(Events::BOUNDS));
    moved.map(|change| change.atom.var).filter(|&var| store.root().size(var) > 2)
}
