//! What is asked of a search, and what it can conclude.

use std::time::Duration;

use csp::Deadline;

/// What to look for, and for how long. The default is the fewest colours, with no limit.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(super) colours: Option<usize>,
    pub(super) time_limit: Option<Duration>,
    pub(super) deadline: Option<Deadline>,
    pub(super) node_limit: Option<u64>,
    pub(super) engine: Option<csp::Options>,
    pub(super) seed: u64,
    pub(super) threads: Option<usize>,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for any colouring with at most this many colours, not for the fewest.
    pub fn colours(self, colours: usize) -> Self {
        Self { colours: Some(colours), ..self }
    }

    /// Stops this long after the start, with the best colouring so far.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Stops once `deadline` has passed, with the best colouring so far.
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: Some(deadline.clone()), ..self }
    }

    /// Stops after this many nodes over all of the engine's searches, with the best colouring so
    /// far. It takes the place of a node limit among the [engine's options](Self::engine).
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { node_limit: Some(nodes), ..self }
    }

    /// Leaves all that greedy colouring, cliques and reductions cannot settle to the engine alone,
    /// with these options. Their limits hold for each of its searches, of which there may be many.
    pub fn engine(self, options: csp::Options) -> Self {
        Self { engine: Some(options), ..self }
    }

    /// Lets the engine's long searches use this many [threads](csp::Options::threads). With more
    /// than one, the work and which colouring is found can differ between runs.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Seeds the local searches that take turns with the engine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// What is known at the end of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// No colouring has fewer colours than the one found.
    Optimal,
    /// The colouring is within [`Options::colours`], or the best found before a limit was reached.
    Coloured,
    /// [`Options::colours`] are too few, or a vertex is its own neighbour.
    Impossible,
    /// A limit was reached before it was known whether [`Options::colours`] are enough.
    Unknown,
}
