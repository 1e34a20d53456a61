//! Skips a costly filtering rule more often while it prunes nothing. The rule must be redundant.

/// This many misses in a row earn one more run of rest between tries.
const MISSES_PER_REST: u32 = 16;
const LONGEST_REST: u32 = 63;
const STEPS_PER_REST: u64 = 1 << 12;

#[derive(Default)]
pub(super) struct Backoff {
    misses: u32,
    /// How many runs are still to be let pass.
    rest: u32,
}

impl Backoff {
    /// Whether to try the rule in this run. Before the first decision, it is always worth a try.
    #[inline]
    pub fn is_due(&mut self, level: usize) -> bool {
        let is_due = self.rest == 0 || level == 0;
        self.rest = self.rest.saturating_sub(1);
        is_due
    }

    pub fn record(&mut self, has_paid: bool) {
        self.misses = if has_paid { 0 } else { self.misses.saturating_add(1) };
        self.rest = (self.misses / MISSES_PER_REST).min(LONGEST_REST);
    }

    /// Lengthens the rest after a try of very many `steps`, whether or not it has paid.
    pub fn spread(&mut self, steps: u64) {
        self.rest = self.rest.max(u32::try_from(steps / STEPS_PER_REST).unwrap_or(u32::MAX));
    }
}
