//! Bounds on work. They count steps, not time, so that one seed always gives one answer.

use std::time::{Duration, Instant};

/// How many steps may pass between two readings of the clock.
const STEPS_PER_READING: usize = 1 << 14;

/// When the whole search must end, if ever.
#[derive(Clone, Copy)]
pub struct Deadline(pub Option<Instant>);

impl Deadline {
    pub fn time_left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    pub fn has_passed(self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }

    /// An allowance of `steps`, which also runs out at this deadline.
    pub fn allow(self, steps: usize) -> Effort {
        Effort { deadline: self, steps, until_reading: 0 }
    }
}

/// The steps left to one phase. A step is about one look at a neighbour.
pub struct Effort {
    deadline: Deadline,
    steps: usize,
    until_reading: usize,
}

impl Effort {
    /// Accounts for `steps`, or gives `None` from the moment that the allowance runs out.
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
