//! The thresholds of the search that small problems never reach.
//!
//! They change the speed and never the answer. The tests run both the shipped values and tiny ones.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Learning excludes this many solutions by blocking clauses, and the rest by backtracking.
    pub max_blocking_clauses: usize,
    /// The conflicts before the clause database is first reduced.
    pub first_reduction: u64,
    /// The steps of belief propagation in one turn.
    pub belief_steps: u64,
    /// The work of one time slice, where two searches share a thread.
    pub time_slice: u64,
    /// Whether a portfolio's first search runs alone until the problem proves hard.
    pub has_head_start: bool,
    /// The work of a thread before the searches for a bound join it, and large-neighbourhood search.
    pub bounds_after: u64,
    pub neighbourhoods_after: u64,
    /// The most rounds of cuts in one series at the root.
    pub most_cut_rounds: u32,
    /// An all-different that could remove more values than this on one branch prunes lazily.
    pub most_removals: u64,
    /// After this many steps, a propagator that can pause lets the clock be read.
    pub longest_run: u64,
    /// Presolve gives partial totals to a sum of this many terms.
    pub least_to_split: usize,
    /// The conflicts that show a problem to be worth probing for its impacts.
    pub conflicts_before_impacts: u64,
    /// The one search that a portfolio has.
    #[cfg(test)]
    pub only: Option<crate::portfolio::Role>,
}

impl Tuning {
    /// Its time slice takes about a tenth of a millisecond.
    pub const SHIPPED: Self = Self {
        max_blocking_clauses: 100,
        first_reduction: 2000,
        belief_steps: 250,
        time_slice: 1 << 12,
        has_head_start: true,
        bounds_after: 1 << 20,
        neighbourhoods_after: 1 << 22,
        most_cut_rounds: 60,
        most_removals: 10_000_000,
        longest_run: 1 << 22,
        least_to_split: 16,
        conflicts_before_impacts: 100,
        #[cfg(test)]
        only: None,
    };

    /// Makes problems that are small enough for brute force cross every threshold.
    #[cfg(test)]
    pub const STRESS: Self = Self {
        max_blocking_clauses: 3,
        first_reduction: 2,
        belief_steps: 2,
        time_slice: 40,
        has_head_start: false,
        bounds_after: 1,
        neighbourhoods_after: 1,
        most_cut_rounds: 2,
        most_removals: 20,
        longest_run: 10,
        least_to_split: 4,
        conflicts_before_impacts: 1,
        only: None,
    };
}

impl Default for Tuning {
    fn default() -> Self {
        Self::SHIPPED
    }
}
