//! The limits on a search.

use std::fmt;
use std::time::Instant;

use crate::Options;
use crate::propagation::Cost;

/// The limit that stopped a search before it had looked everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::time_limit`].
    Time,
    /// [`Options::node_limit`].
    Nodes,
    /// [`Options::solution_limit`].
    Solutions,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time limit",
            Self::Nodes => "node limit",
            Self::Solutions => "solution limit",
        })
    }
}

/// How much work may pass between two readings of the clock.
const CREDIT: u32 = 256;

pub(crate) struct Budget {
    deadline: Option<Instant>,
    nodes: u64,
    solutions: u64,
    credit: u32,
}

impl Budget {
    pub fn new(options: &Options) -> Self {
        Self {
            // A deadline too far off to represent is none.
            deadline: options.time_limit.and_then(|time| Instant::now().checked_add(time)),
            nodes: options.node_limit.unwrap_or(u64::MAX),
            solutions: options.solution_limit.unwrap_or(u64::MAX),
            credit: 0,
        }
    }

    pub fn allows_node(&self, nodes: u64) -> bool {
        nodes < self.nodes
    }

    pub fn allows_solution(&self, solutions: u64) -> bool {
        solutions < self.solutions
    }

    /// Accounts for work about to be done, unless time is up.
    #[inline]
    pub fn spend(&mut self, cost: Cost) -> Result<(), Limit> {
        self.credit = self.credit.saturating_sub(match cost {
            Cost::Low => 1,
            Cost::Medium => 8,
            Cost::High => CREDIT,
        });
        if self.credit > 0 {
            return Ok(());
        }
        self.credit = CREDIT;
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Limit::Time),
            _ => Ok(()),
        }
    }
}
