//! Luby and geometric restart schedules (Luby, Sinclair and Zuckerman, 1993).

use crate::Restarts;

pub(crate) struct RestartSchedule {
    policy: Restarts,
    runs: u64,
    /// The count of backtracks at which this run ends.
    end: u64,
}

impl RestartSchedule {
    pub fn new(policy: Restarts) -> Self {
        let mut schedule = Self { policy, runs: 0, end: 0 };
        schedule.begin_run(0);
        schedule
    }

    pub fn is_due(&self, backtracks: u64) -> bool {
        backtracks >= self.end
    }

    pub fn begin_run(&mut self, backtracks: u64) {
        self.runs += 1;
        let grow = |length: u64, _| length.saturating_add(length.div_ceil(2));
        self.end = backtracks.saturating_add(match self.policy {
            Restarts::Never => u64::MAX,
            Restarts::Luby(unit) => unit.max(1).saturating_mul(luby(self.runs)),
            Restarts::Geometric(first) => (1..self.runs.min(128)).fold(first.max(1), grow),
        });
    }
}

/// The term of 1, 1, 2, 1, 1, 2, 4, ... at `position`, from 1.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}

#[test]
fn luby_repeats_itself_and_then_doubles() {
    let terms: Vec<u64> = (1..=15).map(luby).collect();
    assert_eq!(terms, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
