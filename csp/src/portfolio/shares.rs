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
    let is_hard = shared.count > 0 && spent >= tuning.neighbourhoods_after;
    for worker in workers.iter_mut().filter(|worker| worker.search.is_none()) {
        if worker.role != Role::Neighbourhoods || is_hard {
            worker.search = Some(setup.search(worker.thread, worker.role));
            (worker.pass, worker.last_success) = (pass, spent);
        }
    }
    let is_next = |worker: &Worker| worker.search.is_some() && worker.pass == pass;
    let Some(next) = workers.iter().position(is_next) else { return };
    let share = share(workers[next].role, workers, spent);
    let slice = (spent / 256).clamp(tuning.time_slice, LONGEST_SLICE * tuning.time_slice);

    let worker = &mut workers[next];
    let before = worker.spent();
    worker.run_until(before + slice, shared, observer);
    worker.pass += (worker.spent() - before) as f64 / share;
    if worker.has_report {
        worker.last_success = spent;
    }
}

fn share(role: Role, workers: &[Worker], spent: u64) -> f64 {
    let worker =
        |role| workers.iter().find(|worker| worker.role == role && worker.search.is_some());
    let search = |role| worker(role)?.search.as_deref();
    let neighbourhoods = worker(Role::Neighbourhoods).map_or(0.0, |lns| share_of_lns(lns, spent));
    let pair = search(Role::Backtracking).zip(search(Role::Learning));
    let learning = pair.map_or(1.0, |pair| share_of_learning(pair.0, pair.1));
    match role {
        Role::Backtracking => (1.0 - neighbourhoods) * (1.0 - learning),
        Role::Learning => (1.0 - neighbourhoods) * learning,
        Role::Neighbourhoods => neighbourhoods,
    }
}

/// Large while it keeps finding better solutions, and ever smaller after its last.
fn share_of_lns(worker: &Worker, spent: u64) -> f64 {
    let recency = worker.last_success as f64 / spent as f64;
    let (least, most) = if worker.found == 0 { (0.05, 0.5) } else { (0.15, 0.8) };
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
