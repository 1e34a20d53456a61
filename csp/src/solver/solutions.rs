//! The lazy iterator over solutions, whichever method finds them.

use std::fmt;
use std::iter::FusedIterator;
use std::time::Duration;

use web_time::Instant;

use crate::local::LocalSearch;
use crate::observer::Observer;
use crate::portfolio::Portfolio;
use crate::search::Objective;
use crate::{Count, Error, Event, Limit, Method, Model, Options, Solution, Stats};

/// A search by one method or another.
pub(super) enum Backend {
    Complete(Box<Portfolio>),
    MinConflicts(Box<LocalSearch>),
}

impl Backend {
    fn advance(&mut self, observer: &mut Observer<'_>) -> bool {
        match self {
            Self::Complete(search) => search.advance(observer),
            Self::MinConflicts(search) => search.advance(observer),
        }
    }

    pub fn solution(&self) -> Solution {
        match self {
            Self::Complete(search) => search.solution(),
            Self::MinConflicts(search) => search.solution(),
        }
    }
}

/// A lazy iterator over a model's solutions.
///
/// It also ends when a limit is reached, so with limits set, ask [`Self::limit_reached`] before
/// concluding that there are no more. With [none set](Options::stop_if_memory_is_short), it panics
/// if the memory runs out.
#[must_use]
pub struct Solutions<F = fn(Event<'_>)> {
    backend: Backend,
    observer: Option<F>,
    elapsed: Duration,
    pub(super) expects_limit: bool,
}

impl<F> Solutions<F> {
    pub(super) fn new(
        model: &Model,
        objective: Option<Objective>,
        options: &Options,
        observer: Option<F>,
    ) -> Self {
        let start = Instant::now();
        let backend = match options.method {
            Method::MinConflicts => {
                Backend::MinConflicts(Box::new(LocalSearch::new(model, options)))
            }
            _ => {
                let (problem, budget) = (model.problem(objective), options.budget());
                Backend::Complete(Box::new(Portfolio::new(
                    problem,
                    options,
                    budget,
                    observer.is_some(),
                )))
            }
        };
        Self { backend, observer, elapsed: start.elapsed(), expects_limit: options.expects_limit }
    }

    /// The limit that ended the iteration, if one did.
    pub fn limit_reached(&self) -> Option<Limit> {
        match &self.backend {
            Backend::Complete(search) => search.limit_reached(),
            Backend::MinConflicts(search) => search.limit_reached(),
        }
    }

    pub(super) fn bound(&self) -> Option<i64> {
        if let Backend::Complete(search) = &self.backend { search.bound() } else { None }
    }

    fn assert_end_is_expected(&self) {
        let limit = self.limit_reached();
        assert!(self.expects_limit || limit != Some(Limit::Memory), "{}", Error::OutOfMemory);
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        let stats = match &self.backend {
            Backend::Complete(search) => search.stats(),
            Backend::MinConflicts(search) => search.stats(),
        };
        Stats { elapsed: self.elapsed, ..stats }
    }
}

impl<F: FnMut(Event<'_>)> Solutions<F> {
    /// Runs to the end, and calls `visit` at each solution.
    pub(super) fn tally(mut self, mut visit: impl FnMut(&Backend)) -> Count {
        let (start, mut solutions) = (Instant::now(), 0);
        while self.backend.advance(&mut Observer::new(&mut self.observer)) {
            solutions += 1;
            visit(&self.backend);
        }
        self.elapsed += start.elapsed();
        self.assert_end_is_expected();
        Count { solutions, limit_reached: self.limit_reached(), stats: self.stats() }
    }
}

impl<F: FnMut(Event<'_>)> Iterator for Solutions<F> {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        let start = Instant::now();
        let found = self.backend.advance(&mut Observer::new(&mut self.observer));
        self.elapsed += start.elapsed();
        self.assert_end_is_expected();
        found.then(|| self.backend.solution())
    }

    /// Counts without building the solutions.
    fn count(self) -> usize {
        self.tally(|_| {}).solutions as usize
    }
}

impl<F: FnMut(Event<'_>)> FusedIterator for Solutions<F> {}

impl<F> fmt::Debug for Solutions<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stats", &self.stats()).finish_non_exhaustive()
    }
}
