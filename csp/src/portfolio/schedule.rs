//! Runs the workers until one has a result: in time slices on one thread, or each on its own
//! thread.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Portfolio, Worker, workers};
use crate::memory;
use crate::observer::Observer;

/// The first search runs alone until it has done this much work plus three times that of posting,
/// so that an easy problem is not posted twice.
const HEAD_START: u64 = 1 << 15;
/// It also runs alone until it has met this many conflicts, as there is nothing to learn without
/// them, but for at most `MOST_ALONE` work, or on a huge problem, 64 times that of posting.
const CONFLICTS_ALONE: u64 = 50;
const MOST_ALONE: u64 = 1 << 24;

impl Portfolio {
    fn should_start_workers(&self) -> bool {
        let (spent, conflicts) = (self.workers[0].spent(), self.stats().conflicts);
        let most = MOST_ALONE.max(64 * self.posting_work);
        let is_stuck = conflicts >= CONFLICTS_ALONE || spent >= most || self.threads > 1;
        !self.options.tuning.has_head_start
            || is_stuck && spent >= HEAD_START + 4 * self.posting_work
    }

    pub(super) fn run(&mut self, observer: &mut Observer<'_>) {
        if self.size == 1 {
            return self.workers[0].run_until(u64::MAX, &self.shared, observer);
        }
        if self.workers.len() == 1 {
            if !self.should_start_workers() {
                let first = &mut self.workers[0];
                return first.run_until(
                    first.spent() + self.options.tuning.time_slice,
                    &self.shared,
                    observer,
                );
            }
            // A search that learns takes several times the least.
            if !memory::has_room(5 * (self.size - 1) * self.problem.least_memory()) {
                self.size = 1;
                return;
            }
            self.workers.resize_with(self.size, Worker::default);
        }
        if self.threads > 1 { self.run_parallel() } else { self.run_interleaved(observer) }
    }

    fn run_interleaved(&mut self, observer: &mut Observer<'_>) {
        let Self { workers, problem, options, budget, shared, lead, .. } = self;
        workers[1]
            .search
            .get_or_insert_with(|| workers::search(1, problem, options, budget.clone()));
        loop {
            let [first, second] = [0, 1].map(|number| workers[number].search.as_deref());
            let share =
                first.zip(second).map_or(0.5, |pair| workers::share_of_learning(pair.0, pair.1));
            let (worker, weight) = if *lead > 0.0 { (0, -share) } else { (1, 1.0 - share) };
            let worker = &mut workers[worker];
            let before = worker.spent();
            worker.run_until(before + options.tuning.time_slice, shared, observer);
            *lead += weight * (worker.spent() - before) as f32;
            if worker.has_report {
                return;
            }
        }
    }

    fn run_parallel(&mut self) {
        let Self { workers, problem, options, budget, shared, .. } = self;
        let is_over = AtomicBool::new(false);
        let work = |number: usize, worker: &mut Worker| {
            let _ending = StopOnDrop(&is_over);
            worker
                .search
                .get_or_insert_with(|| workers::search(number, problem, options, budget.clone()));
            while !worker.has_report && !is_over.load(Relaxed) {
                worker.run_until(
                    worker.spent() + options.tuning.time_slice,
                    shared,
                    &mut Observer::none(),
                );
            }
        };
        let Some((first, others)) = workers.split_first_mut() else { return };
        std::thread::scope(|scope| {
            // Where the system refuses a thread, the others still reach the answer.
            let spawn = |(number, worker)| {
                std::thread::Builder::new().spawn_scoped(scope, move || work(number, worker)).ok()
            };
            let threads: Vec<_> = (1..).zip(others).map_while(spawn).collect();
            work(0, first);
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
    }
}

/// Stops the other threads when one ends, whether it has a result or it panicked.
struct StopOnDrop<'e>(&'e AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
