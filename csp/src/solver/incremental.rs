//! Solves one growing model many times, under assumptions, and keeps what it learns.

use std::fmt;
use std::ops::RangeBounds;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use web_time::Instant;

use crate::budget::Budget;
use crate::learning::CdclSearch;
use crate::model::Tree;
use crate::observer::Observer;
use crate::portfolio::Portfolio;
use crate::search::{CompleteSearch, Objective, Sense, State};
use crate::store::{Atom, VarId};
use crate::{
    Assumed, Constraint, Error, Expr, Limit, Method, Model, Optimum, Options, Pruning, Solution,
    Solver, Stats, Value, Var,
};

/// A solution comes cheaply if it takes no more conflicts than this.
const CHEAP: u64 = 10;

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
    /// All the time, and the work of any other searches.
    other_stats: Stats,
}

impl Solver<'_> {
    /// A solver for many related questions. It learns and prunes fully, whatever the options say,
    /// and their limits on time and nodes apply to each solve anew.
    pub fn incremental(self) -> Result<Incremental, Error> {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        self.validate_for_proof()?;
        let (id, model) = (ISSUED.fetch_add(1, Relaxed), self.model.clone());
        let may_relax = self.options.method == Method::Auto;
        let options = Options { may_relax, ..self.options.pruning(Pruning::Full) };
        Ok(Incremental { id, model, options, search: None, other_stats: Stats::default() })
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

    /// The same, under a name for an error to give.
    pub fn add_named(&mut self, name: impl Into<String>, constraint: impl Into<Constraint>) {
        self.model.add_named(name, constraint);
    }

    /// Makes `constraint` one that a solve may assume. Make each once, and keep it.
    pub fn assumption(&mut self, constraint: impl Into<Constraint>) -> Assumption {
        Assumption { solver: self.id, selector: self.model.add_optional(constraint.into()) }
    }

    /// Looks for a solution in which all of `assumptions` hold.
    pub fn solve(&mut self, assumptions: &[Assumption]) -> Result<Assumed, Error> {
        self.validate(assumptions)?;
        let budget = self.options.budget();
        let answer = self.search(assumptions, budget, CdclSearch::run_by_turns);
        Ok(answer.expect("the turns go on until there is an answer"))
    }

    /// Looks for the solution with the least `objective` among those in which all of `assumptions`
    /// hold. If there is none, [`Self::solve`] gives the core.
    ///
    /// Nothing about the objective binds later solves. What is learnt about it serves them only if it
    /// is a variable, so give a sum that is minimised again and again a variable of its own. If the
    /// proof does not come soon, the searches of [`Solver::minimise`] take over, and keep nothing.
    ///
    /// ```
    /// use csp::{Model, Optimum, Options};
    ///
    /// let mut model = Model::new();
    /// let [vans, lorries] = ["vans", "lorries"].map(|name| model.int(name, 0..=9));
    /// model.add((2 * vans + 5 * lorries).ge(12));
    /// let mut solver = model.solver(Options::new()).incremental()?;
    /// let low_bridge = solver.assumption(lorries.eq(0));
    ///
    /// for (assumptions, cost) in [(vec![low_bridge], 18), (vec![], 15)] {
    ///     let Optimum::Proved(best) = solver.minimise(3 * vans + 6 * lorries, &assumptions)? else { panic!() };
    ///     assert_eq!(best.objective(), Some(cost));
    /// }
    /// # Ok::<(), csp::Error>(())
    /// ```
    pub fn minimise(
        &mut self,
        objective: impl Into<Expr>,
        assumptions: &[Assumption],
    ) -> Result<Optimum, Error> {
        self.optimise(objective.into(), 1, assumptions)
    }

    /// As [`Self::minimise`], for the greatest `objective`.
    pub fn maximise(
        &mut self,
        objective: impl Into<Expr>,
        assumptions: &[Assumption],
    ) -> Result<Optimum, Error> {
        self.optimise(objective.into(), -1, assumptions)
    }

    fn optimise(
        &mut self,
        objective: Expr,
        sign: i64,
        assumptions: &[Assumption],
    ) -> Result<Optimum, Error> {
        self.validate(assumptions)?;
        let (min, max) = self.model.objective_bounds(&objective.tree)?;
        if let Tree::Var(handle) = objective.tree {
            return Ok(self.descend(handle.var, sign, assumptions.to_vec()));
        }
        let total = self.model.variables.auxiliary(min, max);
        let definition = self.own_assumption(objective.eq(auxiliary(total)));
        self.model.validate()?;
        let optimum = self.descend(total, sign, [assumptions, &[definition]].concat());
        self.retire(definition);
        Ok(optimum)
    }

    /// Lowers the cost, `sign * objective`, by assuming ever tighter bounds. The step doubles while
    /// solutions come cheaply, so that a wide range is crossed in few of them.
    fn descend(&mut self, objective: VarId, sign: i64, assumptions: Vec<Assumption>) -> Optimum {
        let budget = self.options.budget();
        let (min, max) = (self.model.variables[objective].min, self.model.variables[objective].max);
        let (mut floor, mut target) = if sign > 0 { (min, max) } else { (-max, -min) };
        let (mut best, mut step) = (None::<(i64, Solution)>, 1);
        let spent = self.search.as_ref().map_or(0, |search| search.space().budget.spent());
        let end = spent + self.options.tuning.neighbourhoods_after + spent / 8;
        let run = |search: &mut CdclSearch| {
            search.use_relaxation(false);
            search.run_until(end, &mut Observer::none())
        };
        loop {
            let bound = self.own_assumption((sign * auxiliary(objective)).le(target));
            let conflicts = self.stats().conflicts;
            let answer = self.search(&[&assumptions[..], &[bound]].concat(), budget.clone(), run);
            self.retire(bound);
            let Some(answer) = answer else {
                let cost = sign * auxiliary(objective);
                // The best is let in, as local search and the gap limit both need an incumbent.
                let within = cost.ge(floor) & cost.le(best.as_ref().map_or(target, |it| it.0));
                return self.hand_over(
                    objective,
                    sign,
                    within,
                    &assumptions,
                    best.map(|it| it.1.with_bound(Some(sign * floor))),
                    budget,
                );
            };
            match (answer, &mut self.search) {
                (Assumed::Solved(_), Some(search)) => {
                    search.stay_near_solution();
                    let values = search.space().values();
                    let value = values[objective.index()];
                    let solution = Solution::new(&self.model.variables, values, Some(value));
                    let is_cheap = best.is_some() && self.stats().conflicts <= conflicts + CHEAP;
                    (best, step) =
                        (Some((sign * value, solution)), if is_cheap { 2 * step } else { 1 });
                }
                (Assumed::Unknown(limit), _) => {
                    return best.map_or(Optimum::Unknown(limit), |it| {
                        Optimum::BestFound(it.1.with_bound(Some(sign * floor)), limit)
                    });
                }
                _ => (floor, step) = (target + 1, 1),
            }
            match best {
                None => return Optimum::Unsatisfiable,
                Some((cost, solution)) if cost <= floor => {
                    return Optimum::Proved(solution.with_bound(Some(sign * cost)));
                }
                Some((cost, _)) => target = floor.max(cost - step),
            }
        }
    }

    /// Has a portfolio go on from the `best` so far, `within` the bounds that are known.
    fn hand_over(
        &mut self,
        objective: VarId,
        sign: i64,
        within: Constraint,
        assumptions: &[Assumption],
        mut best: Option<Solution>,
        budget: Budget,
    ) -> Optimum {
        let (start, mut model) = (Instant::now(), self.model.clone());
        model.add_unlisted(within);
        assumptions.iter().for_each(|it| model.add_unlisted(auxiliary(it.selector).eq(1)));
        // An assumption that the model had no room for would not bind.
        if model.validate().is_err() {
            let bound = best.as_ref().and_then(Solution::bound);
            return Optimum::new(best, bound, Some(Limit::Memory));
        }
        let sense = if sign > 0 { Sense::Minimise } else { Sense::Maximise };
        let objective = Objective::new(objective.into(), Vec::new(), sense, &model.variables);
        let options = Options { may_relax: false, ..self.options.clone() };
        let options = best.iter().fold(options, Options::hint_solution);
        let mut portfolio = Portfolio::new(model.problem(Some(objective)), &options, budget, false);
        while portfolio.advance(&mut Observer::none()) {
            best = Some(portfolio.solution());
        }
        self.other_stats += Stats { elapsed: start.elapsed(), ..portfolio.stats() };
        Optimum::new(best, portfolio.bound(), portfolio.limit_reached())
    }

    /// An assumption that an optimisation makes for itself.
    fn own_assumption(&mut self, constraint: Constraint) -> Assumption {
        let selector = self.model.variables.auxiliary(0, 1);
        self.model.add_unlisted(Constraint::new(Tree::Auxiliary(selector)).implies(constraint));
        Assumption { solver: self.id, selector }
    }

    /// Lets the search drop what holds only under `assumption`.
    fn retire(&mut self, assumption: Assumption) {
        self.model.add_unlisted(auxiliary(assumption.selector).eq(0));
    }

    fn validate(&self, assumptions: &[Assumption]) -> Result<(), Error> {
        self.model.validate()?;
        let is_own = |assumption: &Assumption| assumption.solver == self.id;
        if assumptions.iter().all(is_own) { Ok(()) } else { Err(Error::ForeignVariable) }
    }

    /// The answer, if `run` reaches one.
    fn search(
        &mut self,
        assumptions: &[Assumption],
        budget: Budget,
        run: impl Fn(&mut CdclSearch) -> State,
    ) -> Option<Assumed> {
        // A bound that the model had no room for would not bind.
        if self.model.validate().is_err() {
            return Some(Assumed::Unknown(Limit::Memory));
        }
        let atoms = assumptions.iter().map(|each| Atom::at_least(each.selector, 1)).collect();
        let (start, problem) = (Instant::now(), self.model.problem(None));
        let search = self.search.get_or_insert_with(|| {
            Box::new(CdclSearch::new(&problem, &self.options, budget.clone(), None))
        });
        search.extend(&problem, budget);
        search.assume(atoms);
        let state = run(search);
        self.other_stats.elapsed += start.elapsed();
        Some(match state {
            State::Open | State::Failed => return None,
            State::Stopped(limit) => Assumed::Unknown(limit),
            State::Exhausted => {
                Assumed::Unsatisfiable(search.core().iter().map(|&at| assumptions[at]).collect())
            }
            _ => Assumed::Solved(Solution::new(&problem.variables, search.space().values(), None)),
        })
    }

    /// The work of all the solves so far.
    pub fn stats(&self) -> Stats {
        let mut stats = self.other_stats;
        self.search.iter().for_each(|search| stats += search.space().stats);
        stats
    }
}

fn auxiliary(var: VarId) -> Expr {
    Expr::new(Tree::Auxiliary(var))
}

impl fmt::Debug for Incremental {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Incremental").field("model", &self.model).finish_non_exhaustive()
    }
}
