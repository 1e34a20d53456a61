//! Bounds on work. They count steps, not time, so that one seed always gives one answer.

use csp::Deadline;

use super::graph::Graph;

/// How many steps may pass between two readings of the clock.
const STEPS_PER_READING: usize = 1 << 14;

/// The steps left to one phase. A step is about one look at a neighbour.
pub struct Budget {
    deadline: Deadline,
    steps: usize,
    until_reading: usize,
}

impl Budget {
    /// A budget of `steps`, which also runs out at `deadline`.
    pub fn new(steps: usize, deadline: &Deadline) -> Self {
        Self { deadline: deadline.clone(), steps, until_reading: 0 }
    }

    /// Accounts for `steps`, or gives `None` from the moment that the budget runs out.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps = self.steps.saturating_sub(steps + 1);
        self.until_reading = self.until_reading.saturating_sub(steps + 1);
        if self.until_reading == 0 {
            self.until_reading = STEPS_PER_READING;
            if self.deadline.has_passed() {
                self.steps = 0;
            }
        }
        (self.steps > 0).then_some(())
    }
}

/// The steps for a phase that helps but is not needed: enough to finish on a sparse graph.
pub fn heuristic_steps(graph: &Graph) -> usize {
    20_000_000 + 20 * graph.size()
}
