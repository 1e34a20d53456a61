//! The configuration of each worker, and CDCL's share of a single thread.

use std::sync::Arc;

use crate::budget::Budget;
use crate::learning::{CdclSearch, Exchange, Port, logarithm};
use crate::presolve::presolve;
use crate::search::{CompleteSearch, DepthFirstSearch, Problem, Space};
use crate::{Method, Options, Pruning, Restarts, ValueOrder};

/// Neither of two searches on one thread gets a smaller share than this, as the estimate may be
/// wrong.
const LEAST_SHARE: f32 = 0.1;

/// The conflicts that learning has before its cost is known.
const LEAST_TO_JUDGE: u64 = 20;

/// How many searches take part.
pub(super) fn size(options: &Options, threads: usize, is_observed: bool) -> usize {
    match options.method {
        Method::Learning => threads,
        Method::Auto if options.pruning == Pruning::Full && !is_observed => threads + 1,
        _ => 1,
    }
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
    /// Call it once, before the first learner is made, as learners share nogoods.
    pub fn presolve(&mut self) {
        self.problem = presolve(&self.problem, &self.options, &self.budget);
    }

    /// The search with this `number`. The first is the one that goes on alone to list many
    /// solutions.
    pub fn search(&self, number: usize) -> Box<dyn CompleteSearch> {
        let Self { problem, options, budget, exchange } = self;
        let learner = match (options.method, number) {
            (Method::Learning, _) => number,
            (_, 0) => return Box::new(DepthFirstSearch::new(problem, options, budget.clone())),
            _ => number - 1,
        };
        let mut options = options.clone();
        if learner > 0 {
            options.seed = options.seed.wrapping_add(learner as u64);
            options.is_free = true;
            options.value_order = ValueOrder::Random;
            options.restarts =
                learner.is_multiple_of(2).then_some(Restarts::Luby(25 << (learner / 2 % 5)));
        }
        let port = exchange.as_ref().map(|exchange| Port::new(exchange, learner));
        Box::new(CdclSearch::new(problem, &options, budget.clone(), port))
    }
}

/// The learner's share of one thread: large if it saves more conflicts than each of its own costs.
pub(super) fn share_of_learning(
    backtracker: &dyn CompleteSearch,
    learner: &dyn CompleteSearch,
) -> f32 {
    let cost = |search: &dyn CompleteSearch| {
        let Space { budget, stats, .. } = search.space();
        logarithm((budget.spent() + 1) as f32 / (stats.conflicts + 1) as f32)
    };
    if learner.space().stats.conflicts < LEAST_TO_JUDGE {
        return 0.5;
    }
    let advantage = learner.saving() + cost(backtracker) - cost(learner);
    (0.5 + advantage / 3.0).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE)
}
