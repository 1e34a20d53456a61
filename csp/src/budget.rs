//! Enforces the limits of a search, and counts its work in deterministic units.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::memory::MemoryWatch;
use crate::{Cancel, Deadline, Limit};

/// How long one run of a propagator takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cost {
    /// At most linear in its variables.
    Low,
    /// Superlinear, but within microseconds.
    Medium,
    /// Possibly much longer.
    High,
}

impl Cost {
    /// The work units that so many `variables` add to a run.
    pub fn units(self, variables: usize) -> u32 {
        match self {
            // A longer constraint of this kind works only on what has changed.
            Self::Low => variables.min(32) as u32 / 4,
            Self::Medium | Self::High => variables.min(1 << 12) as u32,
        }
    }
}

/// How much work may pass between two readings of the clock.
const CHECK_INTERVAL: u64 = 256;

/// What is left of a node or solution limit, shared between threads.
#[derive(Clone)]
struct SharedLimit(Option<Arc<AtomicU64>>);

impl SharedLimit {
    fn new(limit: Option<u64>) -> Self {
        Self(limit.map(|limit| Arc::new(limit.into())))
    }

    #[inline]
    fn take_one(&self) -> bool {
        let take = |left: &AtomicU64| left.fetch_update(Relaxed, Relaxed, |n| n.checked_sub(1));
        self.0.as_deref().is_none_or(|left| take(left).is_ok())
    }
}

/// Clones draw on the same limits, so that several searches can answer one question.
#[derive(Clone)]
pub(crate) struct Budget {
    deadline: Deadline,
    cancel: Option<Cancel>,
    memory: MemoryWatch,
    nodes: SharedLimit,
    solutions: SharedLimit,
    /// The work done through this clone, and the amount at which the clock is next read.
    spent: u64,
    check_at: u64,
}

impl Budget {
    pub fn new(
        deadline: Deadline,
        cancel: Option<Cancel>,
        nodes: Option<u64>,
        solutions: Option<u64>,
    ) -> Self {
        Self {
            deadline,
            cancel,
            memory: MemoryWatch::default(),
            nodes: SharedLimit::new(nodes),
            solutions: SharedLimit::new(solutions),
            spent: 0,
            check_at: 0,
        }
    }

    /// Takes the limits of `other`, and keeps its own count of work.
    pub fn renew(&mut self, other: Self) {
        *self = Self { spent: self.spent, check_at: 0, ..other };
    }

    /// The work done so far. Unlike time, it is the same in every run.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn take_node(&mut self) -> Result<(), Limit> {
        self.spend(Cost::Medium)?;
        self.nodes.take_one().then_some(()).ok_or(Limit::Nodes)
    }

    #[inline]
    pub fn take_solution(&self) -> Result<(), Limit> {
        self.solutions.take_one().then_some(()).ok_or(Limit::Solutions)
    }

    #[inline]
    pub fn wants_solution(&self) -> bool {
        self.solutions.0.as_ref().is_none_or(|left| left.load(Relaxed) > 0)
    }

    /// Accounts for work about to be done, unless time or memory is up, or the search is cancelled.
    #[inline]
    pub fn spend(&mut self, cost: Cost) -> Result<(), Limit> {
        if cost == Cost::High {
            self.check_next_time();
        }
        self.spend_units(match cost {
            Cost::Low => 1,
            Cost::Medium => 4,
            Cost::High => 64,
        })
    }

    /// Has the next spending check the limits, however small it is.
    #[inline]
    pub fn check_next_time(&mut self) {
        self.check_at = 0;
    }

    /// Counts work without checking the limits.
    #[inline]
    pub fn charge(&mut self, units: u64) {
        self.spent += units;
    }

    /// [`Self::spend`] for work as long as this many cheap propagators' runs.
    #[inline]
    pub fn spend_units(&mut self, units: usize) -> Result<(), Limit> {
        self.spent += units as u64;
        if self.spent >= self.check_at {
            if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
                return Err(Limit::Cancelled);
            }
            if let Some(limit) = self.deadline.limit_reached() {
                return Err(limit);
            }
            if self.memory.is_short() {
                return Err(Limit::Memory);
            }
            self.check_at = self.spent + CHECK_INTERVAL;
        }
        Ok(())
    }
}
