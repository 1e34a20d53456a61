//! Min-conflicts, after Minton, Johnston, Philips and Laird (1992).
//!
//! A greedy pass gives each variable its least conflicted value. Each step then draws a few
//! variables of a broken constraint and moves one likewise. To leave a plateau, it moves sideways,
//! raises that constraint's weight (Morris's breakout, 1993), and now and then moves at random.

mod assignment;
mod candidates;
mod occupancy;

use assignment::{Assignment, Violation};
use candidates::Candidates;

use crate::budget::Budget;
use crate::model::Variables;
use crate::observer::Observer;
use crate::propagation::Cost;
use crate::random::Random;
use crate::search::DepthFirstSearch;
use crate::store::{Atom, Relation, Store, VarId};
use crate::{Event, Limit, Model, Options, Solution, Stats};

/// One in this many steps that find only worse values takes a random one.
const NOISE: u64 = 200;
/// One in this many sideways steps raises a weight.
const PLATEAU_BUMP: u64 = 8;
/// How often a step draws a variable, in search of a move for the better.
const DRAWS: usize = 8;

pub(crate) struct LocalSearch {
    variables: Variables,
    domains: Store,
    assignment: Assignment,
    hint: Vec<Option<i64>>,
    random: Random,
    budget: Budget,
    steps: u64,
    solved: bool,
    limit_reached: Option<Limit>,
}

impl LocalSearch {
    pub fn new(model: &Model, options: &Options) -> Self {
        let variables = model.variables.clone();
        let mut options = options.clone();
        if options.node_limit.is_none() && options.time_limit.is_none() {
            options.node_limit = Some(1_000_000 + 100 * variables.declared().count() as u64);
        }
        let budget = options.budget();
        let search = DepthFirstSearch::new(&model.problem(None), &options, budget.clone());
        // This method claims no proofs, so it goes on even where pruning has found one.
        let domains = search.into_pruned_store().unwrap_or_else(|| variables.store());
        let mut random = Random::new(options.seed);
        let assignment = Assignment::new(model, |var| random.value(var, &domains));
        Self {
            hint: options.hint.by_variable(&variables),
            variables,
            domains,
            assignment,
            random,
            budget,
            steps: 0,
            solved: false,
            limit_reached: None,
        }
    }

    pub fn limit_reached(&self) -> Option<Limit> {
        self.limit_reached
    }

    pub fn stats(&self) -> Stats {
        Stats { nodes: self.steps, ..Stats::default() }
    }

    pub fn solution(&self) -> Solution {
        Solution::new(&self.variables, self.assignment.values().to_vec(), None)
    }

    /// Searches, and says whether it found its one solution.
    pub fn advance(&mut self, observer: &mut Observer<'_>) -> bool {
        if self.limit_reached.is_none() {
            self.limit_reached = self.search(observer).err();
        }
        self.limit_reached.is_none()
    }

    fn search(&mut self, observer: &mut Observer<'_>) -> Result<(), Limit> {
        if self.solved || !self.budget.wants_solution() {
            return Err(Limit::Solutions);
        }
        let mut order: Vec<VarId> = self.variables.declared().collect();
        order.sort_by_key(|&var| (!self.domains.is_fixed(var), self.hinted_value(var).is_none()));
        for var in order {
            let value = match self.hinted_value(var) {
                Some(value) => value,
                None => self.best_value(var, None)?.1,
            };
            self.assign(var, value, observer);
        }
        while let Some(violation) = self.assignment.random_violation(&mut self.random) {
            self.budget.take_node()?;
            self.steps += 1;
            self.repair(violation, observer)?;
        }
        self.solved = true;
        observer.notify(Event::Solution);
        Ok(())
    }

    fn hinted_value(&self, var: VarId) -> Option<i64> {
        self.hint.get(var.index())?.filter(|&value| self.domains.contains(var, value))
    }

    /// Moves the first variable drawn for `violation` that gains by it, or else one that does not
    /// lose.
    fn repair(&mut self, violation: Violation, observer: &mut Observer<'_>) -> Result<(), Limit> {
        let (mut tried, mut best) = ([None; DRAWS], None);
        for draw in 0..DRAWS {
            let cause = self.assignment.random_variable(violation, &self.domains, &mut self.random);
            let Some(var) = cause.filter(|_| !tried.contains(&cause)) else { continue };
            tried[draw] = cause;
            let current = self.assignment.unassign(var);
            let before = self.assignment.penalty_with(var, current);
            let (after, value) = self.best_value(var, Some(current))?;
            self.assignment.assign(var, current);
            let delta = after.saturating_sub(before);
            if best.is_none_or(|(least, _, _)| delta < least) {
                best = Some((delta, var, value));
            }
            if delta < 0 {
                break;
            }
        }
        let Some((delta, var, mut value)) = best else { return Ok(()) };
        if delta > 0 || delta == 0 && self.random.one_in(PLATEAU_BUMP) {
            self.assignment.bump_weight(violation);
        }
        if delta > 0 {
            if !self.random.one_in(NOISE) {
                return Ok(());
            }
            value = self.random.value(var, &self.domains);
        }
        self.assignment.unassign(var);
        self.assign(var, value, observer);
        Ok(())
    }

    /// The least penalty for an unassigned variable, and a value that gives it. A tie is drawn.
    fn best_value(&mut self, var: VarId, except: Option<i64>) -> Result<(i64, i64), Limit> {
        let current = self.assignment.values()[var.index()];
        let lower_bound = self.assignment.lower_bound(var);
        let candidates =
            Candidates::new(var, current, lower_bound.is_some(), &self.domains, &mut self.random);
        let (mut best, mut ties) = ((i64::MAX, current), 0);
        for value in
            candidates.filter(|&value| Some(value) != except && self.domains.contains(var, value))
        {
            self.budget.spend(Cost::Low)?;
            let penalty = self.assignment.penalty_with(var, value);
            if penalty > best.0 {
                continue;
            }
            ties = if penalty < best.0 { 1 } else { ties + 1 };
            if ties == 1 || self.random.one_in(ties) {
                best = (penalty, value);
            }
            if lower_bound == Some(penalty) {
                break;
            }
        }
        Ok(best)
    }

    fn assign(&mut self, var: VarId, value: i64, observer: &mut Observer<'_>) {
        self.assignment.assign(var, value);
        observer.moved(Atom { var, relation: Relation::Eq, value }, &self.variables);
    }
}
