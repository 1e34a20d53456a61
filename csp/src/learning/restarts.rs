//! The restart policy of CDCL.
//!
//! By default it alternates two modes of growing length (Oh, 2015), as CaDiCaL does. Focused mode
//! restarts as soon as the recent LBD is above its long-run average, like Glucose (Audemard and
//! Simon, 2012), which suits proofs. Stable mode follows the Luby sequence and decays VSIDS slowly,
//! which suits finding solutions.

use crate::Restarts;
use crate::search::RestartSchedule;

/// The conflicts in the first mode.
const FIRST_MODE: u64 = 1000;
const STABLE_SCHEDULE: Restarts = Restarts::Luby(100);
const LASTING_SCHEDULE: Restarts = Restarts::Luby(1000);
/// The fewest conflicts between two restarts in focused mode.
const SHORTEST_RUN: u64 = 20;

pub(super) struct RestartPolicy {
    schedule: RestartSchedule,
    /// Whether the schedule is the user's, and so the only rule.
    is_user_schedule: bool,
    mode_switches: u64,
    /// The conflict counts at which the mode ends, and at the last restart.
    mode_ends: u64,
    run_began: u64,
    /// Fast and slow exponential moving averages of the learnt clauses' LBD.
    fast_lbd: f64,
    slow_lbd: f64,
}

impl RestartPolicy {
    pub fn new(restarts: Option<Restarts>) -> Self {
        Self {
            schedule: RestartSchedule::new(restarts.unwrap_or(STABLE_SCHEDULE)),
            is_user_schedule: restarts.is_some(),
            mode_switches: 0,
            mode_ends: FIRST_MODE,
            run_began: 0,
            fast_lbd: 0.0,
            slow_lbd: 0.0,
        }
    }

    pub fn is_user_schedule(&self) -> bool {
        self.is_user_schedule
    }

    /// Keeps to stable mode, with longer runs and a slower decay. That suits a problem with no
    /// local structure for the search to focus on.
    pub fn stay_stable(&mut self) {
        if !self.is_user_schedule {
            self.schedule = RestartSchedule::new(LASTING_SCHEDULE);
            (self.mode_switches, self.mode_ends) = (0, u64::MAX);
        }
    }

    pub fn is_stable(&self) -> bool {
        self.is_user_schedule || self.mode_switches.is_multiple_of(2)
    }

    /// The VSIDS decay factor.
    pub fn decay(&self) -> f64 {
        match (self.is_stable(), self.mode_ends) {
            (true, u64::MAX) => 0.99,
            (true, _) => 0.95,
            (false, _) => 0.9,
        }
    }

    /// Updates the averages with the clause learnt from conflict number `conflicts`.
    pub fn update(&mut self, lbd: usize, conflicts: u64) {
        let follow =
            |average: f64, span: u64| average + (lbd as f64 - average) / conflicts.min(span) as f64;
        (self.fast_lbd, self.slow_lbd) = (follow(self.fast_lbd, 32), follow(self.slow_lbd, 4096));
    }

    /// Says whether to restart now, and if so begins the next run.
    pub fn should_restart(&mut self, conflicts: u64) -> bool {
        if !self.is_user_schedule && conflicts >= self.mode_ends {
            self.mode_switches += 1;
            self.mode_ends = conflicts + FIRST_MODE * (1 + self.mode_switches / 2).pow(2);
        } else if self.is_stable() {
            if !self.schedule.is_due(conflicts) {
                return false;
            }
        } else if conflicts < self.run_began + SHORTEST_RUN || self.fast_lbd < 1.1 * self.slow_lbd {
            return false;
        }
        if self.is_stable() {
            self.schedule.begin_run(conflicts);
        }
        self.run_began = conflicts;
        true
    }
}
