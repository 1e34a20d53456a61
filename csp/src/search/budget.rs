//! The limits on a search.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::propagation::Cost;
use crate::{Deadline, Options};

/// The limit that stopped a search before it had looked everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::time_limit`].
    Time,
    /// [`Options::node_limit`].
    Nodes,
    /// [`Options::solution_limit`], or the one solution that min-conflicts gives.
    Solutions,
    /// [`Options::cancel_on`].
    Cancelled,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time limit",
            Self::Nodes => "node limit",
            Self::Solutions => "solution limit",
            Self::Cancelled => "cancellation",
        })
    }
}

/// A signal that stops searches from another thread. Its clones are the same signal.
///
/// ```
/// use csp::{Cancel, Limit, Model, Options};
///
/// let mut model = Model::new();
/// model.int("x", 0..=csp::MAX_VALUE);
/// let signal = Cancel::new();
/// let options = Options::new().cancel_on(&signal);
/// std::thread::spawn(move || signal.cancel());
/// assert_eq!(model.solver(options).count()?.limit_reached, Some(Limit::Cancelled));
/// # Ok::<(), csp::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A signal that has not been raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the signal, for good.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether the signal has been raised.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How much work may pass between two readings of the clock.
const CREDIT: u64 = 256;

/// What is left of a counted limit, if there is one.
#[derive(Clone)]
struct Allowance(Option<Arc<AtomicU64>>);

impl Allowance {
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
    nodes: Allowance,
    solutions: Allowance,
    /// The work done through this clone, and the amount at which the clock is next read.
    spent: u64,
    check_at: u64,
}

impl Budget {
    pub fn new(options: &Options) -> Self {
        Self {
            deadline: options.deadline.within(options.time_limit),
            cancel: options.cancel.clone(),
            nodes: Allowance::new(options.node_limit),
            solutions: Allowance::new(options.solution_limit),
            spent: 0,
            check_at: 0,
        }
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

    /// Accounts for work about to be done, unless time is up or the search is cancelled.
    #[inline]
    pub fn spend(&mut self, cost: Cost) -> Result<(), Limit> {
        if cost == Cost::High {
            self.check_at = 0;
        }
        self.spend_units(match cost {
            Cost::Low => 1,
            Cost::Medium => 4,
            Cost::High => 64,
        })
    }

    /// Accounts for work that was too slight to check the limits for.
    #[inline]
    pub fn owe(&mut self, units: u64) {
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
            self.check_at = self.spent + CREDIT;
        }
        Ok(())
    }
}
