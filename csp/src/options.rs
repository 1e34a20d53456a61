//! How to search, and for how long.

use std::time::Duration;

use crate::Cancel;

/// The kind of search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Depth-first search, which can prove that there is no solution, or no other.
    #[default]
    Backtracking,
    /// Local search: start from a full assignment, and keep moving a variable in conflict to its
    /// least conflicted value. It can be far faster on large, loose models. It finds one solution
    /// at most, and never proves that there is none.
    ///
    /// The chosen [`Pruning`] narrows the domains once, before it starts. Each step counts as a
    /// node. With no limit on nodes or time, it stops after a million steps plus 100 a variable.
    MinConflicts,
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

/// Which of a variable's values to try first.
///
/// Values other than integers and booleans stand in the order in which the model first met them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least.
    #[default]
    Ascending,
    /// The greatest.
    Descending,
    /// One drawn with the [seed](Options::seed).
    Random,
}

/// When backtracking gives up its decisions and starts again, to escape a bad early choice.
///
/// It pays with [`Ordering::DomWdeg`] or [`ValueOrder::Random`], which choose differently next
/// time. Runs grow without bound and enumeration stops restarting at its first solution, so no
/// solution is missed or repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restarts {
    /// Never.
    #[default]
    Never,
    /// After this many backtracks times 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman).
    Luby(u64),
    /// After this many backtracks, and then half as many again each time.
    Geometric(u64),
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
    pub(crate) value_order: ValueOrder,
    pub(crate) restarts: Restarts,
    pub(crate) seed: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) cancel: Option<Cancel>,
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

    /// Sets which value is tried first.
    pub fn value_order(self, value_order: ValueOrder) -> Self {
        Self { value_order, ..self }
    }

    /// Sets when backtracking starts again.
    pub fn restarts(self, restarts: Restarts) -> Self {
        Self { restarts, ..self }
    }

    /// Seeds every random choice. On one thread, one seed always gives the same search.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Lets [`count`](crate::Solver::count) and [`for_each`](crate::Solver::for_each) use this
    /// many threads, or with 0, one for each core. The default is 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Stops soon after `signal` is raised.
    pub fn cancel_on(self, signal: &Cancel) -> Self {
        Self { cancel: Some(signal.clone()), ..self }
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
