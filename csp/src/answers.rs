//! The results of a solver, which may have been stopped by a limit.

use std::ops::AddAssign;
use std::time::Duration;

use crate::{Assumption, Limit, Solution};

/// The answer of [`Solver::solve`](crate::Solver::solve).
#[derive(Clone, Debug)]
pub enum Outcome {
    /// This is a solution.
    Solved(Solution),
    /// There is proved to be none.
    Unsatisfiable,
    /// The limit came first.
    Unknown(Limit),
}

/// The answer of [`Solver::count`](crate::Solver::count).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many were found. That is all of them unless a limit was reached.
    pub solutions: u64,
    /// The limit that stopped the search, if one did.
    pub limit_reached: Option<Limit>,
    /// The work done, on all threads together.
    pub stats: Stats,
}

impl Count {
    /// The count of two parts of one search.
    pub(crate) fn plus(mut self, other: Self) -> Self {
        self.solutions += other.solutions;
        self.limit_reached = self.limit_reached.or(other.limit_reached);
        self.stats += other.stats;
        self
    }
}

/// The answer of [`Improvements::finish`](crate::Improvements::finish).
#[derive(Clone, Debug)]
pub enum Optimum {
    /// No solution is better than this.
    Proved(Solution),
    /// This was the best when the limit came. There may be a better one.
    BestFound(Solution, Limit),
    /// There is proved to be no solution.
    Unsatisfiable,
    /// The limit came before any solution.
    Unknown(Limit),
}

impl Optimum {
    pub(crate) fn new(best: Option<Solution>, bound: Option<i64>, limit: Option<Limit>) -> Self {
        match (best, limit) {
            (Some(best), None) => {
                let objective = best.objective();
                Self::Proved(best.with_bound(objective))
            }
            (Some(best), Some(limit)) => Self::BestFound(best.with_bound(bound), limit),
            (None, None) => Self::Unsatisfiable,
            (None, Some(limit)) => Self::Unknown(limit),
        }
    }
}

/// The answer of [`Solver::why_not`](crate::Solver::why_not).
#[derive(Clone, Debug)]
pub enum Diagnosis {
    /// Nothing is wrong: this is a solution.
    Satisfiable(Solution),
    /// The names of a minimal set of constraints that conflict.
    Conflict(Vec<String>),
    /// The limit came before a minimal set was known.
    Unknown(Limit),
}

/// The answer of [`Incremental::solve`](crate::Incremental::solve).
#[derive(Clone, Debug)]
pub enum Assumed {
    /// This is a solution in which every assumption holds.
    Solved(Solution),
    /// The core: these of the assumptions cannot all hold. It need not be minimal, and if it is
    /// empty, the model has no solution at all.
    Unsatisfiable(Vec<Assumption>),
    /// The limit came first.
    Unknown(Limit),
}

/// How much work a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The values tried, those that failed at once too. For min-conflicts, the steps.
    pub nodes: u64,
    /// The values tried and later taken back.
    pub backtracks: u64,
    /// The dead ends that propagation found.
    pub conflicts: u64,
    /// The nogoods learnt from those, whether or not they were kept.
    pub nogoods: u64,
    /// How often the search gave up its decisions to start afresh.
    pub restarts: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

/// Adds the work of another search, and its time as if it ran afterwards.
impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.backtracks += other.backtracks;
        self.conflicts += other.conflicts;
        self.nogoods += other.nogoods;
        self.restarts += other.restarts;
        self.elapsed += other.elapsed;
    }
}
