//! How to search, and for how long.

use std::time::Duration;

/// The kind of search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Depth-first search, which can prove that there is no solution, or no other.
    #[default]
    Backtracking,
}

/// What backtracking infers from each value that it tries.
///
/// The first four are the textbook algorithms, with all-different taken as pairwise not-equal.
/// They place every variable, even one with a single value left, and try all of its values before
/// they go back to the variable before. Variables declared with one value start out placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pruning {
    /// Nothing: a constraint is checked once all its variables are placed.
    None,
    /// A constraint with one variable left to place strikes the values that would break it.
    ForwardChecking,
    /// Forward checking, repeated from every variable left with one value.
    AcFc,
    /// Arc consistency, maintained with a queue.
    Ac3,
    /// Each constraint's own strongest useful propagation. Only open variables are branched on,
    /// and a value that failed is struck and propagated before the next choice.
    #[default]
    Full,
}

/// Which variable to try next. A tie goes to the one declared first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ordering {
    /// Declaration order.
    None,
    /// Minimum remaining values, also called fail-first.
    Mrv,
    /// The fewest values for the number of constraints it is in, where a constraint counts once
    /// more each time it fails (Boussemart, Hemery, Lecoutre and Saïs, 2004).
    #[default]
    DomWdeg,
}

/// The settings of a search. The default has no limits and suits most models.
///
/// ```
/// use csp::{Options, Ordering, Pruning};
///
/// let textbook = Options::new().pruning(Pruning::ForwardChecking).ordering(Ordering::Mrv);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) method: Method,
    pub(crate) pruning: Pruning,
    pub(crate) ordering: Ordering,
    pub(crate) solution_limit: Option<u64>,
    pub(crate) node_limit: Option<u64>,
    pub(crate) time_limit: Option<Duration>,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the kind of search.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets what is inferred from each value tried.
    pub fn pruning(self, pruning: Pruning) -> Self {
        Self { pruning, ..self }
    }

    /// Sets which variable is tried next.
    pub fn ordering(self, ordering: Ordering) -> Self {
        Self { ordering, ..self }
    }

    /// Stops after this many solutions.
    pub fn solution_limit(self, solutions: u64) -> Self {
        Self { solution_limit: Some(solutions), ..self }
    }

    /// Stops after this many [nodes](crate::Stats::nodes).
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { node_limit: Some(nodes), ..self }
    }

    /// Stops this long after the search starts.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }
}
