//! Where a disjunction with partial functions in it, such as division, is defined.
//!
//! The logic is Kleene's (Frisch and Stuckey, "The proper treatment of undefinedness in constraint
//! languages"): a disjunction is defined where one alternative is true, or where all are defined.

use super::{Constraint, all, any};

/// What the disjunction of `alternatives` requires, given what each of them does.
pub(super) fn precondition(
    alternatives: &[Constraint],
    preconditions: Vec<Vec<Constraint>>,
) -> Option<Constraint> {
    let mut parts: Vec<_> = alternatives.iter().zip(preconditions).collect();
    // The deepest part's preconditions stand only once, or they would double at each level.
    let partial = (0..parts.len()).filter(|&at| !parts[at].1.is_empty());
    let (deepest, own) = parts.swap_remove(partial.max_by_key(|&at| parts[at].0.tree.depth())?);
    let others: Vec<_> = parts.iter().flat_map(|(_, preconditions)| preconditions).collect();
    let settled = (!others.is_empty()).then(|| all(others) | deepest);
    let holding = parts.iter().map(|(part, preconditions)| all(preconditions) & *part);
    Some(any(holding) | all(own.into_iter().chain(settled)))
}
