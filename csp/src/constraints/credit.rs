//! Throttles a redundant propagator by what it achieves.
//!
//! On some models a tenth of the runs fail or fix a variable, and the search is far smaller for
//! them. On others hardly any do. So each run costs credit, each such success earns some, and a
//! propagator with negative credit skips runs until it is back at zero.

/// What a run costs, where a skipped run earns 1.
const RUN: i32 = 64;
/// What a run earns if it fails or fixes a variable.
const SUCCESS: i32 = 32 * RUN;

/// When to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    Always,
    Adaptive,
}

pub(super) struct Credit {
    effort: Effort,
    left: i32,
    most: i32,
}

impl Credit {
    /// The more `variables` a run reads, the less credit there is to start with.
    pub fn new(variables: usize, effort: Effort) -> Self {
        let most = RUN * ((1 << 14) / variables.max(1)).clamp(32, 256) as i32;
        Self { effort, left: most, most }
    }

    /// Whether to run now. Before the first decision, it is always worth it.
    #[inline]
    pub fn is_due(&mut self, level: usize) -> bool {
        let is_due = self.left >= 0 || self.effort == Effort::Always || level == 0;
        self.left += i32::from(!is_due);
        is_due
    }

    #[inline]
    pub fn record(&mut self, has_paid: bool) {
        let earned = if has_paid { SUCCESS } else { 0 };
        self.left = (self.left + earned - RUN).clamp(-RUN, self.most);
    }
}
