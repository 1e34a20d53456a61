//! Which searches take part, on which threads, and how each is configured.

use std::sync::Arc;

use crate::budget::Budget;
use crate::learning::{CdclSearch, CoreGuidedSearch, Exchange, LargeNeighbourhoodSearch, Port};
use crate::model::{Node, Rule};
use crate::presolve::presolve;
use crate::search::{CompleteSearch, Costs, DepthFirstSearch, Problem};
use crate::{Method, Options, Pruning, Restarts, ValueOrder, memory};

/// The conflicts in the shortest run of the search with the linear relaxation.
const RELAXED_RUN: u64 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Backtracking,
    Learning,
    Neighbourhoods,
    Relaxation,
    Cores,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Backtracking => "backtracking",
            Self::Learning => "learning",
            Self::Neighbourhoods => "local search",
            Self::Relaxation => "linear relaxation",
            Self::Cores => "core-guided search",
        }
    }
}

/// What the workers are made from.
pub(super) struct Setup {
    /// Its objective has the best value so far.
    pub problem: Problem,
    pub options: Options,
    pub budget: Budget,
    /// Each variable's value in the first solution of an optimisation, once there is one.
    pub first_solution: Vec<i64>,
    /// Only where several threads learn.
    pub exchange: Option<Arc<Exchange>>,
}

impl Setup {
    /// Each search's thread and role. The first is the one that goes on alone to list many
    /// solutions.
    pub fn roles(&self, threads: usize, is_observed: bool) -> Vec<(usize, Role)> {
        let Options { method, pruning, ordering, phases, is_free, .. } = &self.options;
        #[cfg(test)]
        if let Some(role) = self.options.tuning.only.filter(|_| !is_observed) {
            return vec![(0, role)];
        }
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
                for (role, wanted) in [(Role::Relaxation, 1), (Role::Cores, 2)] {
                    if thread == wanted % threads && (is_free || thread > 0) {
                        roles.push((thread, role));
                    }
                }
            }
        }
        roles
    }

    /// Call it once, before the first learner is made, as learners share nogoods.
    pub fn presolve(&mut self) {
        self.problem = presolve(&self.problem, &self.options, &self.budget);
        if let Some(mut objective) = self.problem.objective.take() {
            objective.costs = Arc::new(Costs::new(&self.problem, &objective));
            self.problem.objective = Some(objective);
        }
    }

    /// Whether the presolved problem has what `role` works on.
    pub fn suits(&self, role: Role) -> bool {
        let objective = self.problem.objective.as_ref();
        let is_long_sum = |node: &Node| {
            node.args.len() > 2
                && node.operator.as_clause().is_none()
                && node.operator.structure().sum().is_some()
        };
        match role {
            Role::Cores => objective.is_some_and(|objective| objective.costs.terms.len() > 2),
            Role::Relaxation => {
                objective.is_some()
                    || self.problem.rules.iter().flat_map(Rule::nodes).any(is_long_sum)
            }
            _ => true,
        }
    }

    pub fn has_room_for(&self, learners: usize) -> bool {
        // A search that learns takes several times the least.
        memory::has_room(self.problem.least_memory().saturating_mul(5 * learners))
    }

    pub fn search(&self, thread: usize, role: Role) -> Box<dyn CompleteSearch> {
        let (problem, budget) = (&self.problem, self.budget.clone());
        let mut options = self.options.clone();
        options.seed = options.seed.wrapping_add(thread as u64);
        if !matches!(role, Role::Backtracking | Role::Learning) {
            (options.is_free, options.ordering, options.restarts) = (true, None, None);
            options.may_relax = role != Role::Cores;
        }
        match (role, &problem.objective) {
            (Role::Cores, Some(objective)) => {
                Box::new(CoreGuidedSearch::new(problem, &objective.costs, &options, budget))
            }
            (Role::Relaxation, _) => {
                options.restarts = Some(Restarts::Luby(RELAXED_RUN));
                let mut search = CdclSearch::new(problem, &options, budget, None);
                search.use_relaxation(true);
                Box::new(search)
            }
            (Role::Backtracking, _) => Box::new(DepthFirstSearch::new(problem, &options, budget)),
            (Role::Neighbourhoods, Some(objective)) => Box::new(LargeNeighbourhoodSearch::new(
                problem,
                objective.clone(),
                &self.first_solution,
                &options,
                budget,
            )),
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
