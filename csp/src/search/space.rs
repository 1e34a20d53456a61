//! The state of a complete search, like Gecode's `Space`: the store, the engine, the brancher and
//! the budget.

use std::sync::Arc;

use super::{Brancher, Objective};
use crate::bitwise::Bitwise;
use crate::budget::Budget;
use crate::model::{Node, Rule, Structure, Variables};
use crate::observer::Observer;
use crate::propagation::{Cost, Engine, Halt};
use crate::store::{Atom, Conflict, Reason, Store};
use crate::{Event, Limit, Options, Pruning, Stats};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    /// The current node is yet to be propagated.
    Open,
    /// The current node has no solution.
    Failed,
    /// The store holds a solution.
    Solved,
    Exhausted,
    Stopped(Limit),
}

impl State {
    /// The state after posting has ended in `result`.
    pub fn after(result: Result<(), Halt>) -> Self {
        match result {
            Ok(()) => Self::Open,
            Err(Halt::Conflict) => Self::Exhausted,
            Err(Halt::Limit(limit)) => Self::Stopped(limit),
        }
    }

    pub fn limit(self) -> Option<Limit> {
        if let Self::Stopped(limit) = self { Some(limit) } else { None }
    }

    /// Whether the search has nothing to report.
    #[inline]
    pub fn is_busy(self) -> bool {
        matches!(self, Self::Open | Self::Failed)
    }
}

/// What is to be solved.
#[derive(Clone)]
pub(crate) struct Problem {
    pub variables: Variables,
    pub rules: Arc<Vec<Rule>>,
    pub objective: Option<Objective>,
}

impl Problem {
    /// The fewest bytes that a search of it takes.
    pub fn least_memory(&self) -> usize {
        (4 * self.variables.len() + self.rules.len()).saturating_mul(50)
    }
}

fn may_be_slow_to_post(node: &Node) -> bool {
    node.args.len() > 256
        || matches!(
            node.operator.structure(),
            Structure::Opaque | Structure::Table | Structure::CompressedTable(_)
        )
}

pub(crate) struct Space {
    pub problem: Problem,
    pub store: Store,
    pub engine: Engine,
    pub brancher: Brancher,
    pub budget: Budget,
    /// Its `elapsed` is left for the caller to measure.
    pub stats: Stats,
    pub state: State,
    /// How far posting has come, as a limit may stop it.
    posted: usize,
}

impl Space {
    /// Posts the problem's rules on `store`, which has its variables as they were declared.
    pub fn new(problem: &Problem, mut store: Store, options: &Options, mut budget: Budget) -> Self {
        let mut engine = Engine::new(&mut store, options.pruning);
        engine.most_removals = options.tuning.most_removals;
        engine.longest_run = options.tuning.longest_run;
        engine.posted = options.may_relax.then(Default::default);
        if options.may_use_bitwise
            && !store.is_learning()
            && options.pruning == Pruning::Full
            && problem.objective.is_none()
        {
            engine.bitwise = Bitwise::new(&problem.rules, &mut store);
        }
        let mut posted = 0;
        let result = post(problem, &mut posted, options, &mut engine, &mut store, &mut budget);
        let brancher = Brancher::new(problem, options, &mut store, engine.weights());
        Self {
            problem: problem.clone(),
            store,
            engine,
            brancher,
            budget,
            stats: Stats::default(),
            state: State::after(result),
            posted,
        }
    }

    /// Posts what `problem` has beyond the present one, and says whether there was anything. They
    /// have the same objective, if any.
    pub fn extend(&mut self, problem: &Problem, options: &Options) -> bool {
        let Self { store, engine, budget, posted, .. } = self;
        let is_whole = *posted > self.problem.rules.len();
        if is_whole
            && problem.rules.len() == self.problem.rules.len()
            && store.len() == problem.variables.len()
        {
            return false;
        }
        *posted = (*posted).min(self.problem.rules.len());
        problem.variables.extend_store(store);
        self.state = State::after(post(problem, posted, options, engine, store, budget));
        self.brancher = Brancher::new(problem, options, store, engine.weights());
        self.problem = problem.clone();
        true
    }

    /// Each variable's value in the solution just found.
    pub fn values(&self) -> Vec<i64> {
        self.problem.variables.ids().map(|var| self.store.min(var)).collect()
    }

    /// Requires a better objective than the best so far, if there is one.
    #[inline]
    pub fn assert_bound(&mut self, observer: &mut Observer<'_>) -> Result<(), Conflict> {
        let bound = self.problem.objective.as_ref().and_then(Objective::bound);
        bound.map_or(Ok(()), |bound| self.assert(bound, observer))
    }

    /// Makes `atom` true, with branching as its reason.
    #[inline]
    pub fn assert(&mut self, atom: Atom, observer: &mut Observer<'_>) -> Result<(), Conflict> {
        let size = self.store.size(atom.var);
        self.store.set_reason(Reason::Branching);
        self.store.apply(atom)?;
        if self.store.size(atom.var) < size {
            observer.excluded(atom, &self.problem.variables);
        }
        Ok(())
    }

    /// Propagates to a fixpoint.
    pub fn propagate(&mut self, observer: &mut Observer<'_>) -> Result<(), Halt> {
        let Self { engine, store, budget, problem, .. } = self;
        if observer.is_none() {
            engine.propagate(store, budget, |_, _, _| {})?;
        } else {
            engine.propagate(store, budget, |engine, store, change| {
                if change.reason != Reason::Branching {
                    let rule =
                        engine.rule_of(change.reason).and_then(|rule| problem.rules.get(rule));
                    let name = rule.and_then(|rule| rule.name.as_deref());
                    observer.pruned(change, name, store, &problem.variables);
                }
            })?;
        }
        if let Some(objective) = problem.objective.as_mut().filter(|_| store.decision_level() == 0)
        {
            objective.raise_least_cost(objective.cost_bounds(store).0);
        }
        Ok(())
    }

    /// Counts a conflict, and reports it to the observer.
    #[inline]
    pub fn fail(&mut self, observer: &mut Observer<'_>) -> State {
        self.stats.conflicts += 1;
        observer.notify(Event::Conflict);
        State::Failed
    }

    /// Backtracks to decision level `level`.
    #[inline]
    pub fn undo(&mut self, level: usize, observer: &mut Observer<'_>) {
        let undone = self.store.decision_level() - level;
        self.store.backtrack_to(level);
        self.stats.backtracks += undone as u64;
        if !observer.is_none() {
            (0..undone).for_each(|_| observer.notify(Event::Backtrack));
        }
    }
}

/// Posts the rules past those that are `posted`, and the objective. The count goes one beyond the
/// rules when all is done.
fn post(
    problem: &Problem,
    posted: &mut usize,
    options: &Options,
    engine: &mut Engine,
    store: &mut Store,
    budget: &mut Budget,
) -> Result<(), Halt> {
    engine.grow(store.len());
    for rule in &problem.rules[*posted..] {
        if rule.nodes().iter().any(may_be_slow_to_post) {
            budget.check_next_time();
        }
        budget.spend(Cost::Medium).map_err(Halt::Limit)?;
        engine.post(rule, options.pruning, store)?;
        *posted += 1;
    }
    if let Some(Objective { view, definitions, .. }) = &problem.objective
        && !definitions.is_empty()
    {
        engine.post_objective(*view, definitions, store)?;
    }
    engine.start(store, budget)?;
    *posted += 1;
    Ok(())
}
