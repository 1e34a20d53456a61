//! Which searches take part, on which threads, and how each is configured.

use std::sync::Arc;

use crate::budget::Budget;
use crate::learning::{CdclSearch, Exchange, LargeNeighbourhoodSearch, Port};
use crate::presolve::presolve;
use crate::search::{CompleteSearch, DepthFirstSearch, Problem};
use crate::{Method, Options, Pruning, Restarts, ValueOrder};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Backtracking,
    Learning,
    Neighbourhoods,
}

/// What the workers are made from.
pub(super) struct Setup {
    /// Its objective has the best value so far.
    pub problem: Problem,
    pub options: Options,
    pub budget: Budget,
    /// Only where several threads learn.
    pub exchange: Option<Arc<Exchange>>,
}

impl Setup {
    /// Each search's thread and role. The first is the one that goes on alone to list many
    /// solutions.
    pub fn roles(&self, threads: usize, is_observed: bool) -> Vec<(usize, Role)> {
        let Options { method, pruning, ordering, phases, is_free, .. } = &self.options;
        if *method == Method::Learning {
            return (0..threads).map(|thread| (thread, Role::Learning)).collect();
        }
        let mut roles = vec![(0, Role::Backtracking)];
        if *method == Method::Auto && *pruning == Pruning::Full && !is_observed {
            let is_free = *is_free || phases.is_empty() && ordering.is_none();
            for thread in 0..threads {
                roles.push((thread, Role::Learning));
                if self.problem.objective.is_some() && (is_free || thread > 0) {
                    roles.push((thread, Role::Neighbourhoods));
                }
            }
        }
        roles
    }

    /// Call it once, before the first learner is made, as learners share nogoods.
    pub fn presolve(&mut self) {
        self.problem = presolve(&self.problem, &self.options, &self.budget);
    }

    pub fn search(&self, thread: usize, role: Role) -> Box<dyn CompleteSearch> {
        let (problem, budget) = (&self.problem, self.budget.clone());
        let mut options = self.options.clone();
        options.seed = options.seed.wrapping_add(thread as u64);
        match (role, &problem.objective) {
            (Role::Backtracking, _) => Box::new(DepthFirstSearch::new(problem, &options, budget)),
            (Role::Neighbourhoods, Some(objective)) => {
                (options.is_free, options.ordering, options.restarts) = (true, None, None);
                Box::new(LargeNeighbourhoodSearch::new(
                    problem,
                    objective.clone(),
                    &options,
                    budget,
                ))
            }
            _ => {
                if thread > 0 {
                    options.is_free = true;
                    options.value_order = ValueOrder::Random;
                    options.restarts =
                        thread.is_multiple_of(2).then_some(Restarts::Luby(25 << (thread / 2 % 5)));
                }
                let port = self.exchange.as_ref().map(|exchange| Port::new(exchange, thread));
                Box::new(CdclSearch::new(problem, &options, budget, port))
            }
        }
    }
}
