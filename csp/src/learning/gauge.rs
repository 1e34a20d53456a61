//! Estimates how many of backtracking's conflicts one of learning's stands for.
//!
//! Backtracking would prove a nogood again each time that it is used, and search again below each
//! level that a jump skips. Those two savings multiply.

use crate::propagation::{Clauses, Place};

/// The averages follow about this many conflicts.
const SPAN: f32 = 1000.0;
/// The estimate starts as if so many conflicts had each shown this saving.
const PRIOR: Gauge = Gauge { conflicts: 100.0, saving: 2.5 };
/// Longer jumps count as this long, so that a rare one does not pass for a habit.
const LONGEST_JUMP: usize = 8;
/// The mean logarithm of worth where learning saves nothing, and the weights of the two savings.
/// They were set by comparing both searches on public MiniZinc models.
const IDLE_WORTH: f32 = 1.2;
const PER_WORTH: f32 = 1.2;
const PER_LEVEL: f32 = 4.0;

pub(super) struct Gauge {
    conflicts: f32,
    /// The logarithm of the estimate.
    saving: f32,
}

impl Gauge {
    pub fn new() -> Self {
        PRIOR
    }

    /// Takes note of a nogood that was derived from the clauses at `used` and skips levels.
    /// Returns its [worth](crate::propagation::Merit::worth).
    pub fn note(&mut self, used: &[Place], clauses: &Clauses, skipped: usize) -> f32 {
        let worth = 1.0 + used.iter().map(|&place| clauses.merit(place).worth).sum::<f32>();
        let saving = PER_WORTH * (logarithm(worth) - IDLE_WORTH)
            + PER_LEVEL * skipped.min(LONGEST_JUMP) as f32;
        self.conflicts = SPAN.min(self.conflicts + 1.0);
        self.saving += (saving - self.saving) / self.conflicts;
        worth.min(1e9)
    }

    /// The estimate, as its logarithm to base 2.
    pub fn saving(&self) -> f32 {
        self.saving
    }
}

/// To base 2, within 0.09. Unlike the library's, it is the same on every platform, as a search must be.
pub(crate) fn logarithm(positive: f32) -> f32 {
    positive.to_bits() as f32 / (1 << 23) as f32 - 127.0
}
