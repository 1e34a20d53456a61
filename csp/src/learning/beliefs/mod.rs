//! Rephasing by belief propagation, where the problem is an exact cover.
//!
//! Clause learning must refute much of such a problem before it meets a rare solution, which belief
//! propagation often finds far sooner. So the two take turns. A cover that is found only becomes the
//! target phases, so the search still checks it, and no answer rests on floating point.

mod cover;
mod messages;
#[cfg(test)]
mod tests;

use cover::ExactCover;
use messages::Messages;

use super::CdclSearch;
use crate::Limit;
use crate::observer::Observer;

/// It proves nothing, so its share of the work sinks: from a half, to a third after this many
/// steps, to a quarter after twice as many, and so on.
const PATIENCE: u64 = 100_000;

pub(super) struct BeliefPropagation {
    messages: Messages,
    steps: u64,
    /// The work that had been done when the last turn ended.
    spent: u64,
}

impl CdclSearch {
    /// Suits the search to an exact cover, if the problem is one. See [`ExactCover::find`].
    pub(super) fn look_for_cover(&mut self) {
        let space = &self.space;
        if let Some(cover) = ExactCover::find(&space.engine.clauses, self.blocked, &space.store) {
            self.restart_policy.stay_stable();
            self.beliefs = Some(BeliefPropagation {
                messages: Messages::new(cover, self.options.seed),
                steps: 0,
                spent: space.budget.spent(),
            });
        }
    }

    /// Takes a step if it is the turn of belief propagation, and says whether it did. That ends
    /// with the first cover or solution, as what is left is mostly proof.
    pub(super) fn propagate_beliefs(&mut self, observer: &mut Observer<'_>) -> Result<bool, Limit> {
        let Some(BeliefPropagation { messages, steps, spent }) = &mut self.beliefs else {
            return Ok(false);
        };
        let (budget, turn) = (&mut self.space.budget, self.options.tuning.belief_steps);
        let wait = turn * messages.work() * (1 + *steps / PATIENCE);
        let is_due = budget.spent() >= *spent + wait || !steps.is_multiple_of(turn);
        if !is_due || self.blocked > 0 || !self.assumptions.is_empty() {
            return Ok(false);
        }
        budget.spend_units(messages.work() as usize)?;
        self.inprocessor.leave_out(messages.work());
        (*steps, *spent) = (*steps + 1, budget.spent());
        if let Some(literals) = messages.step() {
            self.target.set(&literals, &self.space.store);
            self.beliefs = None;
            self.backtrack_to(0, observer);
        }
        Ok(true)
    }
}
