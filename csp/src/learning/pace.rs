//! When learning restarts.
//!
//! Left alone it alternates two moods of growing length (Oh, 2015). The restless one restarts as
//! soon as nogoods get worse than usual (Audemard and Simon, 2012), which suits proofs. The steady
//! one follows Luby's sequence and forgets activity slowly, which suits finding solutions.

use crate::Restarts;
use crate::search::Schedule;

/// The conflicts in the first mood.
const FIRST_MOOD: u64 = 1000;
const STEADY: Restarts = Restarts::Luby(100);
/// The fewest conflicts between two restless restarts.
const SHORTEST_RUN: u64 = 20;

pub(super) struct Pace {
    schedule: Schedule,
    /// Whether the schedule is the user's, and so the only rule.
    is_given: bool,
    moods: u64,
    /// The counts of conflicts at which the mood ends, and at which this run began.
    mood_ends: u64,
    run_began: u64,
    /// Moving averages of the nogoods' glue.
    recent: f64,
    usual: f64,
}

impl Pace {
    pub fn new(restarts: Option<Restarts>) -> Self {
        Self {
            schedule: Schedule::new(restarts.unwrap_or(STEADY)),
            is_given: restarts.is_some(),
            moods: 0,
            mood_ends: FIRST_MOOD,
            run_began: 0,
            recent: 0.0,
            usual: 0.0,
        }
    }

    pub fn is_given(&self) -> bool {
        self.is_given
    }

    pub fn is_steady(&self) -> bool {
        self.is_given || self.moods.is_multiple_of(2)
    }

    /// The share of activity that outlasts a conflict.
    pub fn decay(&self) -> f64 {
        if self.is_steady() { 0.95 } else { 0.9 }
    }

    /// Takes note of the nogood of conflict number `conflicts`.
    pub fn note(&mut self, glue: usize, conflicts: u64) {
        let follow = |average: f64, span: u64| {
            average + (glue as f64 - average) / conflicts.min(span) as f64
        };
        (self.recent, self.usual) = (follow(self.recent, 32), follow(self.usual, 4096));
    }

    /// Says whether to restart now, and if so begins the next run.
    pub fn restarts(&mut self, conflicts: u64) -> bool {
        if !self.is_given && conflicts >= self.mood_ends {
            self.moods += 1;
            self.mood_ends = conflicts + FIRST_MOOD * (1 + self.moods / 2).pow(2);
        } else if self.is_steady() {
            if !self.schedule.is_due(conflicts) {
                return false;
            }
        } else if conflicts < self.run_began + SHORTEST_RUN || self.recent < 1.1 * self.usual {
            return false;
        }
        if self.is_steady() {
            self.schedule.begin_run(conflicts);
        }
        self.run_began = conflicts;
        true
    }
}
