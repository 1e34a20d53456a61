//! The limits that can stop a search, and the signal that cancels one.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The limit that stopped a search before it had looked everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::time_limit`](crate::Options::time_limit).
    Time,
    /// [`Options::node_limit`](crate::Options::node_limit).
    Nodes,
    /// [`Options::solution_limit`](crate::Options::solution_limit), or the one solution that
    /// min-conflicts gives.
    Solutions,
    /// [`Options::cancel_on`](crate::Options::cancel_on).
    Cancelled,
    /// The process had too little [memory](crate::free_memory) left.
    Memory,
    /// [`Options::gap_limit`](crate::Options::gap_limit).
    Gap,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time limit",
            Self::Nodes => "node limit",
            Self::Solutions => "solution limit",
            Self::Cancelled => "cancellation",
            Self::Memory => "memory limit",
            Self::Gap => "gap limit",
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
