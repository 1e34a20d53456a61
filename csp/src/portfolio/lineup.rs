//! Which searches take part, and how one thread divides its work between them.

use crate::learning::Learner;
use crate::search::{Backtracker, Budget, Problem, Search};
use crate::{Method, Options, Pruning, Restarts, ValueOrder};

/// Neither of two searches on one thread gets a smaller share than this, as the gauge may be wrong.
const LEAST_SHARE: f64 = 0.1;

/// How many searches take part.
pub(super) fn size(options: &Options, threads: usize, is_observed: bool) -> usize {
    match options.method {
        Method::Learning => threads,
        Method::Auto if options.pruning == Pruning::Full && !is_observed => threads.max(2),
        _ => 1,
    }
}

/// The search with this `number`. The first is the one that goes on alone to list many solutions.
pub(super) fn search(
    number: usize,
    problem: &Problem,
    options: &Options,
    budget: Budget,
) -> Box<dyn Search> {
    let learner = match (options.method, number) {
        (Method::Learning, _) => number,
        (_, 0) => return Box::new(Backtracker::new(problem, options, budget)),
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
    Box::new(Learner::new(problem, &options, budget))
}

/// The learner's share of the work, given its [promise](Search::promise).
pub(super) fn share_of_learning(promise: f64) -> f64 {
    ((promise - 0.2) / 0.4).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE)
}
