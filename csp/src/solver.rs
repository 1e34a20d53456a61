//! The questions that can be put to a model.

use crate::model::Variables;
use crate::search::Search;
use crate::{Error, Limit, Method, Model, Options, Solution, Stats};

/// A model and the [`Options`] to search it with.
#[derive(Debug)]
#[must_use]
pub struct Solver<'m> {
    model: &'m Model,
    options: Options,
}

impl Model {
    /// A solver for this model with the given options.
    pub fn solver(&self, options: Options) -> Solver<'_> {
        Solver { model: self, options }
    }

    /// Every solution, found lazily with the default options.
    pub fn solutions(&self) -> Result<Solutions, Error> {
        self.solver(Options::new()).solutions()
    }
}

impl Solver<'_> {
    /// Every solution, each once. The search runs only as far as the iterator is advanced.
    pub fn solutions(self) -> Result<Solutions, Error> {
        self.model.validate()?;
        let search = match self.options.method {
            Method::Backtracking => Search::new(self.model, &self.options),
        };
        Ok(Solutions { variables: self.model.variables.clone(), search })
    }
}

/// A lazy iterator over a model's solutions.
///
/// It also ends when a limit is reached, so with limits set, ask [`Self::limit_reached`] before
/// concluding that there are no more.
#[must_use]
pub struct Solutions {
    variables: Variables,
    search: Search,
}

impl Solutions {
    /// The limit that ended the iteration, if one did.
    pub fn limit_reached(&self) -> Option<Limit> {
        self.search.limit_reached()
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.stats()
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        let store = self.search.next_solution()?;
        Some(Solution::read(&self.variables, store))
    }

    /// Counts without building the solutions.
    fn count(mut self) -> usize {
        std::iter::from_fn(|| self.search.next_solution().map(drop)).count()
    }
}
