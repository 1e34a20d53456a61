//! The propagator for Hall sets, which runs a matching only as often as that pays.
//!
//! On some models a tenth of the runs fail or fix a variable, and the search is far smaller for
//! them. On others hardly any do. So each run costs credit, each such success earns some, and a
//! propagator in debt passes up its turns until it can afford another trial.

use super::explain::Explainer;
use crate::propagation::{Cost, Propagate, Reason};
use crate::store::{Conflict, Events, Store, Term};

/// A way to find Hall sets.
pub(super) trait Matching: Send {
    /// Keeps the values of each from the other terms. Each pruning notes the place of its term.
    fn prune(&mut self, store: &mut Store) -> Result<(), Conflict>;

    /// The value that the term at `place` was last matched to, or any other.
    fn hint(&self, place: usize) -> i64;
}

/// What a run costs, where a turn that is passed up earns 1.
const RUN: i32 = 64;
/// What a run earns if it fails or fixes a variable.
const SUCCESS: i32 = 32 * RUN;
/// A matching of more terms than this could make a time limit late.
const MOST_FOR_MEDIUM: usize = 256;

/// When to look for Hall sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::constraints) enum Effort {
    Always,
    WhileItPays,
}

pub(super) struct HallSets<M> {
    terms: Vec<Term>,
    matching: M,
    effort: Effort,
    credit: i32,
    most_credit: i32,
    explainer: Option<Box<Explainer>>,
}

impl<M> HallSets<M> {
    pub fn new(terms: Vec<Term>, matching: M, effort: Effort) -> Self {
        // The longer a run is, the fewer are made on trust.
        let credit = RUN * ((1 << 14) / terms.len()).clamp(32, 256) as i32;
        Self { terms, matching, effort, credit, most_credit: credit, explainer: None }
    }
}

impl<M: Matching> Propagate for HallSets<M> {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.credit < 0 && self.effort == Effort::WhileItPays && store.depth() > 0 {
            self.credit += 1;
            return Ok(());
        }
        let start = store.trail().len();
        let result = self.matching.prune(store);
        let mut changes = store.trail()[start..].iter();
        let has_paid = result.is_err() || changes.any(|made| made.events.intersects(Events::FIXED));
        let earned = if has_paid { SUCCESS } else { 0 };
        self.credit = (self.credit + earned - RUN).clamp(-RUN, self.most_credit);
        result
    }

    fn explain(&mut self, reason: &mut Reason) {
        let hint = |place| self.matching.hint(place);
        self.explainer.get_or_insert_default().explain(&self.terms, hint, reason);
    }

    fn cost(&self) -> Cost {
        if self.terms.len() <= MOST_FOR_MEDIUM { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
