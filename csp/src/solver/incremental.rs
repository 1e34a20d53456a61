//! Solves one growing model many times, under assumptions, and keeps what it learns.

use std::fmt;
use std::ops::RangeBounds;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::learning::CdclSearch;
use crate::observer::Observer;
use crate::search::{CompleteSearch, State};
use crate::store::{Atom, VarId};
use crate::{Assumed, Constraint, Error, Model, Options, Solution, Solver, Stats, Value, Var};

/// A constraint that holds only in the solves that [assume](Incremental::solve) it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Assumption {
    /// Unique in the process, so that no other solver's assumption passes for this one.
    solver: u64,
    /// The auxiliary variable that is 1 where the constraint must hold.
    selector: VarId,
}

/// A learning search on its own copy of a model, which keeps its nogoods from one solve to the next.
///
/// ```
/// use csp::{Assumed, Model, Options};
///
/// let mut model = Model::new();
/// let start = model.int("start", 9..=17);
/// let mut solver = model.solver(Options::new()).incremental()?;
/// let [early, not_ten, late] = [start.lt(12), start.ne(10), start.gt(14)].map(|c| solver.assumption(c));
///
/// let Assumed::Unsatisfiable(core) = solver.solve(&[early, not_ten, late])? else { panic!() };
/// assert_eq!(core, [early, late]);
///
/// solver.add(start.ne(9));
/// let Assumed::Solved(plan) = solver.solve(&[early, not_ten])? else { panic!() };
/// assert_eq!(plan.get(start)?, 11);
/// # Ok::<(), csp::Error>(())
/// ```
pub struct Incremental {
    id: u64,
    model: Model,
    options: Options,
    /// Made at the first solve.
    search: Option<Box<CdclSearch>>,
    elapsed: Duration,
}

impl Solver<'_> {
    /// A solver for many related questions. It learns, on one thread, whatever the options say, and
    /// their limits on time and nodes apply to each solve anew.
    pub fn incremental(self) -> Result<Incremental, Error> {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        self.validate_for_proof()?;
        let (id, model, options) = (ISSUED.fetch_add(1, Relaxed), self.model.clone(), self.options);
        Ok(Incremental { id, model, options, search: None, elapsed: Duration::ZERO })
    }
}

impl Incremental {
    /// As [`Model::var`].
    pub fn var<T: Value>(
        &mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = T>,
    ) -> Var<T> {
        self.model.var(name, values)
    }

    /// As [`Model::int`].
    pub fn int(&mut self, name: impl Into<String>, range: impl RangeBounds<i64>) -> Var<i64> {
        self.model.int(name, range)
    }

    /// As [`Model::bool`].
    pub fn bool(&mut self, name: impl Into<String>) -> Var<bool> {
        self.model.bool(name)
    }

    /// Requires `constraint` to hold from now on.
    pub fn add(&mut self, constraint: impl Into<Constraint>) {
        self.model.add(constraint);
    }

    /// Makes `constraint` one that a solve may assume. Make each once, and keep it.
    pub fn assumption(&mut self, constraint: impl Into<Constraint>) -> Assumption {
        Assumption { solver: self.id, selector: self.model.add_optional(constraint.into()) }
    }

    /// Looks for a solution in which all of `assumptions` hold.
    pub fn solve(&mut self, assumptions: &[Assumption]) -> Result<Assumed, Error> {
        self.model.validate()?;
        if assumptions.iter().any(|assumption| assumption.solver != self.id) {
            return Err(Error::ForeignVariable);
        }
        let atoms = assumptions.iter().map(|each| Atom::at_least(each.selector, 1)).collect();

        let (start, budget) = (Instant::now(), self.options.budget());
        let problem = self.model.problem(None);
        let search = self.search.get_or_insert_with(|| {
            Box::new(CdclSearch::new(&problem, &self.options, budget.clone(), None))
        });
        search.extend(&problem, budget);
        search.assume(atoms);
        let answer = match search.run_until(u64::MAX, &mut Observer::none()) {
            State::Stopped(limit) => Assumed::Unknown(limit),
            State::Exhausted => {
                Assumed::Unsatisfiable(search.core().iter().map(|&at| assumptions[at]).collect())
            }
            _ => Assumed::Solved(Solution::new(&problem.variables, search.space().values(), None)),
        };
        self.elapsed += start.elapsed();
        Ok(answer)
    }

    /// The work of all the solves so far.
    pub fn stats(&self) -> Stats {
        let stats = self.search.as_ref().map(|search| search.space().stats);
        Stats { elapsed: self.elapsed, ..stats.unwrap_or_default() }
    }
}

impl fmt::Debug for Incremental {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Incremental").field("model", &self.model).finish_non_exhaustive()
    }
}
