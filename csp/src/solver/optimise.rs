//! Optimisation by branch and bound, as an iterator over improving solutions.

use std::fmt;
use std::iter::FusedIterator;

use crate::search::{Objective, Sense};
use crate::{Error, Event, Expr, Model, Optimum, Options, Solution, Solutions, Solver, Stats};

impl Model {
    /// A solution with the least `objective`, or `None` if there is no solution.
    pub fn minimise(&self, objective: impl Into<Expr>) -> Result<Option<Solution>, Error> {
        self.solver(Options::new()).minimise(objective)?.proved()
    }

    /// A solution with the greatest `objective`, or `None` if there is no solution.
    pub fn maximise(&self, objective: impl Into<Expr>) -> Result<Option<Solution>, Error> {
        self.solver(Options::new()).maximise(objective)?.proved()
    }
}

impl<F: FnMut(Event<'_>)> Solver<'_, F> {
    /// Solutions with ever smaller values of `objective`.
    pub fn minimise(self, objective: impl Into<Expr>) -> Result<Improvements<F>, Error> {
        self.optimise(&objective.into(), Sense::Minimise)
    }

    /// Solutions with ever greater values of `objective`.
    pub fn maximise(self, objective: impl Into<Expr>) -> Result<Improvements<F>, Error> {
        self.optimise(&objective.into(), Sense::Maximise)
    }

    fn optimise(self, objective: &Expr, sense: Sense) -> Result<Improvements<F>, Error> {
        self.validate_for_proof()?;
        let mut model = self.model.clone();
        let (view, definitions) = model.lower_objective(&objective.tree)?;
        let objective = Some(Objective::new(view, definitions, sense, &model.variables));
        let solutions = Solutions::new(&model, objective, &self.options, self.observer);
        Ok(Improvements { solutions, best: None })
    }
}

/// A lazy iterator over solutions, each with a better [objective](Solution::objective) than the
/// one before.
///
/// ```
/// use csp::{Model, Optimum, Options};
///
/// let mut model = Model::new();
/// let [tables, chairs] = ["tables", "chairs"].map(|name| model.int(name, 0..=100));
/// model.add((7 * tables + 3 * chairs).le(40));
///
/// let mut search = model.solver(Options::new()).maximise(12 * tables + 5 * chairs)?;
/// for better in &mut search {
///     println!("{better}");
/// }
/// let Optimum::Proved(best) = search.finish() else { panic!("no limit was set") };
/// assert_eq!((best.objective(), best.get((tables, chairs))?), (Some(68), (4, 4)));
/// # Ok::<(), csp::Error>(())
/// ```
#[must_use]
pub struct Improvements<F = fn(Event<'_>)> {
    solutions: Solutions<F>,
    best: Option<Solution>,
}

impl<F: FnMut(Event<'_>)> Improvements<F> {
    /// Searches to the end or to a limit, and gives the best solution of all.
    pub fn finish(mut self) -> Optimum {
        self.solutions.expects_limit = true;
        self.by_ref().for_each(drop);
        Optimum::new(self.best, self.solutions.bound(), self.solutions.limit_reached())
    }

    /// The end of a search that only the memory limits.
    fn proved(self) -> Result<Option<Solution>, Error> {
        match self.finish() {
            Optimum::Proved(best) => Ok(Some(best)),
            Optimum::Unsatisfiable => Ok(None),
            Optimum::BestFound(..) | Optimum::Unknown(_) => Err(Error::OutOfMemory),
        }
    }

    /// The best that the objective of any solution could be, as far as the search has proved.
    pub fn bound(&self) -> i64 {
        self.solutions.bound().expect("there is an objective")
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.solutions.stats()
    }
}

impl<F: FnMut(Event<'_>)> Iterator for Improvements<F> {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        Some(self.best.insert(self.solutions.next()?).clone())
    }
}

impl<F: FnMut(Event<'_>)> FusedIterator for Improvements<F> {}

impl<F> fmt::Debug for Improvements<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Improvements").field("best", &self.best).finish_non_exhaustive()
    }
}
