//! Divides one thread between its workers, by stride scheduling (Waldspurger and Weihl, 1995).

use super::setup::{Role, Setup};
use super::worker::{SharedSolutions, Worker};
use crate::learning::logarithm;
use crate::observer::Observer;
use crate::search::{CompleteSearch, Space};

/// The least and the most of the complete searches' time that learning gets, as the estimate of
/// its worth may be wrong.
const LEARNING_SHARE: [f64; 2] = [0.1, 0.95];
/// The conflicts that learning has before its cost is known.
const LEAST_TO_JUDGE: u64 = 20;
/// A further search waits for this much work for each rule, so that posting it takes a small part.
const WORK_PER_RULE: u64 = 200;
/// The least share of a search that is unlikely to pay.
const LEAST_SHARE: f64 = 0.03;
/// The work by which local search has gained half of what time adds to its share: some seconds.
const PATIENCE: u64 = 1 << 27;
/// Time slices grow to this many times their first length, as each switch empties the caches.
const LONGEST_SLICE: u64 = 16;

/// Gives a time slice to whichever of one thread's `workers` is furthest behind its share.
pub(super) fn run_slice(
    workers: &mut [Worker],
    setup: &Setup,
    shared: &SharedSolutions,
    observer: &mut Observer<'_>,
) {
    let (spent, tuning) = (workers.iter().map(Worker::spent).sum::<u64>(), setup.options.tuning);
    let running = workers.iter().filter(|worker| worker.search.is_some());
    let pass = running.map(|worker| worker.pass).reduce(f64::min).unwrap_or(0.0);
    let delay = if tuning.has_head_start { workers[0].delay() } else { 1 };
    for worker in workers.iter_mut().filter(|worker| worker.search.is_none()) {
        if is_due(worker.role, spent / delay, setup, shared) {
            worker.search = Some(setup.search(worker.thread, worker.role));
            (worker.pass, worker.last_success) = (pass, spent);
        }
    }
    let is_next = |worker: &Worker| worker.search.is_some() && worker.pass == pass;
    let Some(next) = workers.iter().position(is_next) else { return };
    let share = share(workers[next].role, workers, setup, spent);
    let slice = (spent / 256).clamp(tuning.time_slice, LONGEST_SLICE * tuning.time_slice);

    let worker = &mut workers[next];
    let before = worker.spent();
    worker.run_until(before + slice, shared, observer);
    worker.pass += (worker.spent() - before) as f64 / share;
    if worker.has_report {
        worker.last_success = spent;
    }
}

/// Whether a search is worth posting the problem again for, now that its thread has `spent` this much.
fn is_due(role: Role, spent: u64, setup: &Setup, shared: &SharedSolutions) -> bool {
    let (tuning, has_objective) = (setup.options.tuning, setup.problem.objective.is_some());
    let size =
        if tuning.has_head_start { WORK_PER_RULE * setup.problem.rules.len() as u64 } else { 0 };
    let is_hard = match role {
        Role::Backtracking | Role::Learning => return true,
        Role::Neighbourhoods => shared.count > 0 && spent >= tuning.neighbourhoods_after,
        // Its assumptions come before a hint, so its first solution could put an end to a better one.
        Role::Cores if shared.count == 0 && !setup.options.hint.is_empty() => false,
        Role::Relaxation if has_objective => spent >= tuning.bounds_after + size,
        Role::Relaxation | Role::Cores => spent >= 4 * (tuning.bounds_after + size),
    };
    is_hard && setup.has_room_for(2)
}

/// Backtracking, learning and local search share 1 between them, and the others come on top.
fn share(role: Role, workers: &[Worker], setup: &Setup, spent: u64) -> f64 {
    let worker =
        |role| workers.iter().find(|worker| worker.role == role && worker.search.is_some());
    let search = |role| worker(role)?.search.as_deref();
    let neighbourhoods = worker(Role::Neighbourhoods).map_or(0.0, |lns| share_of_lns(lns, spent));
    let pair = search(Role::Backtracking).zip(search(Role::Learning));
    let mut learning = pair.map_or(1.0, |pair| share_of_learning(pair.0, pair.1));
    if workers[0].is_bitwise() {
        // Learning seldom pays here, unless backtracking is lost, which only time shows.
        learning = learning.min(LEAST_SHARE + spent as f64 / (spent + 2 * PATIENCE) as f64);
    }
    match role {
        Role::Backtracking => (1.0 - neighbourhoods) * (1.0 - learning),
        Role::Learning => (1.0 - neighbourhoods) * learning,
        Role::Neighbourhoods => neighbourhoods,
        Role::Relaxation | Role::Cores => {
            let best = setup.problem.objective.as_ref().and_then(|objective| objective.best_cost());
            let plain = worker(Role::Learning).map_or(i64::MIN, Worker::least_cost);
            worker(role).map_or(1.0, |own| share_of_bound(own, plain, best, spent))
        }
    }
}

/// Large if it has lately found a solution, or closed much of the gap. The relaxation prunes well before
/// its bound moves, so it also gains by what it has closed of the gap that `plain` learning leaves.
fn share_of_bound(worker: &Worker, plain: i64, best: Option<i64>, spent: u64) -> f64 {
    let own = worker.least_cost();
    let closed_since = |start: i64| match best {
        _ if own <= start => 0.0,
        Some(best) => (own as f64 - start as f64) / (best as f64 - start as f64).max(1.0),
        None => 0.5,
    };
    let lately = closed_since(worker.earlier_least_cost().max(plain));
    let in_all = if worker.role == Role::Relaxation { closed_since(plain) } else { 0.0 };
    let recency = worker.last_success as f64 / spent as f64;
    let for_solutions = recency * recency * if worker.found == 0 { 0.25 } else { 0.7 };
    let for_bounds = (2.0 * lately * lately).max(1.5 * (in_all * in_all) * (in_all * in_all));
    for_bounds.max(for_solutions).max(LEAST_SHARE)
}

/// Large while it keeps finding better solutions, and smaller after its last. The longer that a proof
/// has not come, the less likely it is to, so the least share grows.
fn share_of_lns(worker: &Worker, spent: u64) -> f64 {
    let recency = worker.last_success as f64 / spent as f64;
    let (least, most) = if worker.found == 0 { (0.05, 0.4) } else { (0.1, 0.75) };
    let least = least + 0.45 * spent as f64 / (spent + PATIENCE) as f64;
    (most * recency * recency).max(least)
}

/// Large if it saves more conflicts than each of its own costs.
fn share_of_learning(backtracker: &dyn CompleteSearch, learner: &dyn CompleteSearch) -> f64 {
    let cost = |search: &dyn CompleteSearch| {
        let Space { budget, stats, .. } = search.space();
        logarithm((budget.spent() + 1) as f32 / (stats.conflicts + 1) as f32)
    };
    if learner.space().stats.conflicts < LEAST_TO_JUDGE {
        return 0.5;
    }
    let advantage = learner.saving() + cost(backtracker) - cost(learner);
    f64::from(0.5 + advantage / 3.0).clamp(LEARNING_SHARE[0], LEARNING_SHARE[1])
}
