//! The propagator for Hall sets, which throttles the matching when it seldom helps.

use super::explain::Explainer;
use crate::constraints::credit::{Credit, Effort};
use crate::propagation::{Cost, Propagate, ReasonBuilder};
use crate::store::{Conflict, Events, Store, View};

/// A way to find Hall sets.
pub(super) trait Matching: Send {
    /// Removes the values of each Hall set from the other views. The reason data is the pruned
    /// view's index.
    fn prune(&mut self, store: &mut Store) -> Result<(), Conflict>;

    /// The value that the view at `pos` was last matched to, or any other.
    fn hint(&self, pos: usize) -> i64;
}

/// A matching of more views than this could make a time limit late.
const MOST_FOR_MEDIUM: usize = 256;

pub(super) struct HallSets<M> {
    views: Vec<View>,
    matching: M,
    credit: Credit,
    explainer: Option<Box<Explainer>>,
}

impl<M> HallSets<M> {
    pub fn new(views: Vec<View>, matching: M, effort: Effort) -> Self {
        Self { credit: Credit::new(views.len(), effort), views, matching, explainer: None }
    }
}

impl<M: Matching> Propagate for HallSets<M> {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.credit.is_due(store.decision_level()) {
            return Ok(());
        }
        let start = store.trail().len();
        let result = self.matching.prune(store);
        let mut changes = store.trail()[start..].iter();
        let has_paid = result.is_err() || changes.any(|made| made.events.intersects(Events::FIXED));
        self.credit.record(has_paid);
        result
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let hint = |pos| self.matching.hint(pos);
        self.explainer.get_or_insert_default().explain(&self.views, hint, reason);
    }

    fn cost(&self) -> Cost {
        if self.views.len() <= MOST_FOR_MEDIUM { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
