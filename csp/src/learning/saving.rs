//! Estimates how many conflicts of depth-first search one conflict of CDCL saves. The portfolio
//! divides its time by this.
//!
//! Depth-first search would prove a learnt clause again at each use, and search again below each
//! decision level that a backjump skips. Those two savings multiply.

use crate::propagation::{ClauseDb, ClauseRef};

/// The window of the moving average, in conflicts.
const SPAN: f32 = 1000.0;
/// The estimate starts as if so many conflicts had each shown this saving.
const PRIOR: SavingEstimator = SavingEstimator { conflicts: 100.0, saving: 2.5 };
/// Longer backjumps count as this long, so that an outlier does not dominate the average.
const LONGEST_JUMP: usize = 8;
/// The mean logarithm of the proof size where learning saves nothing, and the weights of the two
/// savings. They were fitted by comparing both searches on public MiniZinc models.
const NEUTRAL_LOG_SIZE: f32 = 1.2;
const PER_LOG_SIZE: f32 = 1.2;
const PER_LEVEL: f32 = 4.0;

pub(super) struct SavingEstimator {
    conflicts: f32,
    /// The logarithm of the estimate.
    saving: f32,
}

impl SavingEstimator {
    pub fn new() -> Self {
        PRIOR
    }

    /// Records a clause that was derived from `used`, and whose backjump `skipped` levels. Returns
    /// its [proof size](crate::propagation::ClauseMeta::proof_size).
    pub fn update(&mut self, used: &[ClauseRef], clauses: &ClauseDb, skipped: usize) -> f32 {
        let proof_size = 1.0 + used.iter().map(|&cref| clauses.meta(cref).proof_size).sum::<f32>();
        let saving = PER_LOG_SIZE * (logarithm(proof_size) - NEUTRAL_LOG_SIZE)
            + PER_LEVEL * skipped.min(LONGEST_JUMP) as f32;
        self.conflicts = SPAN.min(self.conflicts + 1.0);
        self.saving += (saving - self.saving) / self.conflicts;
        proof_size.min(1e9)
    }

    /// The estimate, as its logarithm to base 2.
    pub fn saving(&self) -> f32 {
        self.saving
    }
}

/// To base 2, within 0.09. Unlike the library's, it is the same on every platform, as a search must
/// be.
pub(crate) fn logarithm(positive: f32) -> f32 {
    positive.to_bits() as f32 / (1 << 23) as f32 - 127.0
}
