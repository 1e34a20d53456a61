//! The solver's entry points: solve, enumerate and count.

mod incremental;
mod optimise;
mod solutions;
mod why_not;

use std::fmt;

use web_time::Instant;

pub use incremental::{Assumption, Incremental};
pub use optimise::Improvements;
pub use solutions::Solutions;

use crate::search::{Objective, Problem, Space, in_parallel};
use crate::{Count, Error, Event, Method, Model, Options, Outcome, Solution, memory};

/// A model, the [`Options`] to search it with, and perhaps an observer of type `F`.
///
/// Its answers tell "no" from "unknown". Where no limit is needed, the methods of the same names
/// on [`Model`] are shorter.
///
/// ```
/// use std::time::Duration;
/// use csp::{Model, Options, Outcome};
///
/// let mut model = Model::new();
/// let x = model.int("x", 1..=10);
/// model.add((x * x).eq(50));
/// let options = Options::new().time_limit(Duration::from_secs(60));
/// assert!(matches!(model.solver(options).solve()?, Outcome::Unsatisfiable));
/// # Ok::<(), csp::Error>(())
/// ```
#[must_use]
pub struct Solver<'m, F = fn(Event<'_>)> {
    model: &'m Model,
    options: Options,
    observer: Option<F>,
}

impl Model {
    /// A solver for this model with the given options.
    pub fn solver(&self, options: Options) -> Solver<'_> {
        Solver { model: self, options, observer: None }
    }

    pub(crate) fn problem(&self, objective: Option<Objective>) -> Problem {
        Problem { variables: self.variables.clone(), rules: self.rules.clone(), objective }
    }

    /// A solution, or `None` if there is none.
    pub fn solve(&self) -> Result<Option<Solution>, Error> {
        match self.solver(Options::new()).solve()? {
            Outcome::Solved(solution) => Ok(Some(solution)),
            Outcome::Unsatisfiable => Ok(None),
            Outcome::Unknown(_) => Err(Error::OutOfMemory),
        }
    }

    /// Every solution, found lazily.
    pub fn solutions(&self) -> Result<Solutions, Error> {
        self.solver(Options::new()).solutions()
    }

    /// The number of solutions.
    pub fn count(&self) -> Result<u64, Error> {
        let count = self.solver(Options::new()).count()?;
        count.limit_reached.map_or(Ok(count.solutions), |_| Err(Error::OutOfMemory))
    }
}

impl<'m> Solver<'m> {
    /// Calls `observer` with each [`Event`] of the search, which then runs on one thread.
    ///
    /// An observed search takes the model as it was written, so it may differ from one that is not.
    ///
    /// ```
    /// use csp::{Event, Model, Options};
    ///
    /// let mut model = Model::new();
    /// let [tea, cake] = ["tea", "cake"].map(|name| model.int(name, 1..=3));
    /// model.add_named("the bill", (tea + cake).eq(5));
    ///
    /// let mut story = Vec::new();
    /// let solver = model.solver(Options::new()).observe(|event| match event {
    ///     Event::Decision(step) => story.push(format!("try {step}")),
    ///     Event::Pruning { step, constraint: Some(name), .. } => story.push(format!("{name}: {step}")),
    ///     _ => {}
    /// });
    /// solver.solve()?;
    /// assert_eq!(story, ["the bill: tea != 1", "the bill: cake != 1", "try tea = 2", "the bill: cake >= 3"]);
    /// # Ok::<(), csp::Error>(())
    /// ```
    pub fn observe<F: FnMut(Event<'_>)>(self, observer: F) -> Solver<'m, F> {
        Solver { model: self.model, options: self.options, observer: Some(observer) }
    }
}

impl<F: FnMut(Event<'_>)> Solver<'_, F> {
    /// Looks for one solution.
    pub fn solve(self) -> Result<Outcome, Error> {
        let mut solutions = self.solutions_or_limit()?;
        Ok(match (solutions.next(), solutions.limit_reached()) {
            (Some(solution), _) => Outcome::Solved(solution),
            (None, Some(limit)) => Outcome::Unknown(limit),
            (None, None) => Outcome::Unsatisfiable,
        })
    }

    /// Every solution, each once. The search runs only as far as the iterator is advanced.
    pub fn solutions(self) -> Result<Solutions<F>, Error> {
        self.validate()?;
        Ok(Solutions::new(self.model, None, &self.options, self.observer))
    }

    /// [`Self::solutions`] for an answer that names the limit that was reached.
    fn solutions_or_limit(self) -> Result<Solutions<F>, Error> {
        Self { options: self.options.stop_if_memory_is_short(), ..self }.solutions()
    }

    /// Counts the solutions, on as many [threads](Options::threads) as are allowed.
    pub fn count(self) -> Result<Count, Error> {
        match self.threads() {
            1 => Ok(self.solutions_or_limit()?.tally(|_| {})),
            threads => self.count_in_parallel(threads, |_| {}),
        }
    }

    /// Calls `visit` with each solution, on as many [threads](Options::threads) as are allowed.
    /// With more than one, the order varies from run to run.
    pub fn for_each(self, visit: impl Fn(Solution) + Sync) -> Result<Count, Error> {
        match self.threads() {
            1 => Ok(self.solutions_or_limit()?.tally(|backend| visit(backend.solution()))),
            threads => self.count_in_parallel(threads, |space| {
                visit(Solution::new(&space.problem.variables, space.values(), None))
            }),
        }
    }

    /// How many threads are to split the tree between them. One stands for any other way to search.
    fn threads(&self) -> usize {
        let Options { method, solution_limit, distinct_in, tuning, .. } = &self.options;
        // A few solutions are mostly a proof that there are no others, which suits a portfolio.
        let wants_few =
            solution_limit.is_some_and(|limit| limit <= tuning.max_blocking_clauses as u64);
        let splits = *method == Method::Backtracking || *method == Method::Auto && !wants_few;
        if splits && self.observer.is_none() && distinct_in.is_none() {
            self.options.thread_count()
        } else {
            1
        }
    }

    fn validate(&self) -> Result<(), Error> {
        self.model.validate()?;
        if !memory::has_room(self.model.problem(None).least_memory()) {
            return Err(Error::OutOfMemory);
        }
        self.options.hint.validate(&self.model.variables)?;
        self.options.handles().try_for_each(|handle| self.model.variables.resolve(handle).map(drop))
    }

    fn count_in_parallel(
        self,
        threads: usize,
        visit: impl Fn(&Space) + Sync,
    ) -> Result<Count, Error> {
        self.validate()?;
        let start = Instant::now();
        let mut count = in_parallel(&self.model.problem(None), &self.options, threads, visit);
        count.stats.elapsed = start.elapsed();
        Ok(count)
    }

    fn validate_for_proof(&self) -> Result<(), Error> {
        self.validate()?;
        if self.options.method == Method::MinConflicts { Err(Error::NeedsProof) } else { Ok(()) }
    }
}

impl<F> fmt::Debug for Solver<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("model", self.model).field("options", &self.options).finish_non_exhaustive()
    }
}
