//! Bounds on work. They count steps, not time, so that one seed always gives one answer.

use csp::Deadline;

use super::graph::Graph;

/// How many steps may pass between two readings of the clock.
const STEPS_PER_READING: u64 = 1 << 14;

/// The steps left to one phase. A step is about one look at a neighbour.
pub struct Budget {
    deadline: Deadline,
    steps: u64,
    until_reading: u64,
}

impl Budget {
    /// A budget of `steps`, which also runs out at `deadline`.
    pub fn new(steps: u64, deadline: &Deadline) -> Self {
        Self { deadline: deadline.clone(), steps, until_reading: 0 }
    }

    /// Accounts for `steps`, or gives `None` from the moment that the budget runs out.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.spend_each(1, steps)
    }

    /// The same for `count` times `steps`, which need not fit in a `usize`.
    #[inline]
    pub fn spend_each(&mut self, count: usize, steps: usize) -> Option<()> {
        let steps = count as u64 * steps as u64;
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
pub fn heuristic_steps(graph: &Graph) -> u64 {
    20_000_000 + 20 * graph.size() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_counted_past_32_bits() {
        let mut budget = Budget::new(3 << 32, &Deadline::NEVER);
        let spent = [(); 3].map(|()| budget.spend_each(1 << 16, 1 << 16));
        assert_eq!(spent, [Some(()), Some(()), None]);
    }
}
