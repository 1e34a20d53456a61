//! The propagator for Hall sets, which throttles the matching when it seldom helps.
//!
//! On some models a tenth of the runs fail or fix a variable, and the search is far smaller for
//! them. On others hardly any do. So each run costs credit, each such success earns some, and a
//! propagator with negative credit skips runs until it is back at zero.

use super::explain::Explainer;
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

/// What a run costs, where a skipped run earns 1.
const RUN: i32 = 64;
/// What a run earns if it fails or fixes a variable.
const SUCCESS: i32 = 32 * RUN;
/// A matching of more views than this could make a time limit late.
const MOST_FOR_MEDIUM: usize = 256;

/// When to look for Hall sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::constraints) enum Effort {
    Always,
    Adaptive,
}

pub(super) struct HallSets<M> {
    views: Vec<View>,
    matching: M,
    effort: Effort,
    credit: i32,
    most_credit: i32,
    explainer: Option<Box<Explainer>>,
}

impl<M> HallSets<M> {
    pub fn new(views: Vec<View>, matching: M, effort: Effort) -> Self {
        // The longer a run is, the less credit there is to start with.
        let credit = RUN * ((1 << 14) / views.len()).clamp(32, 256) as i32;
        Self { views, matching, effort, credit, most_credit: credit, explainer: None }
    }
}

impl<M: Matching> Propagate for HallSets<M> {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.credit < 0 && self.effort == Effort::Adaptive && store.decision_level() > 0 {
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
