//! Runs the workers until one has a result: backtracking and learning take turns on the first
//! thread, and each other thread has a learner of its own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Portfolio, SharedSolutions, Worker, workers};
use crate::observer::Observer;
use crate::{Method, memory};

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
        !self.setup.options.tuning.has_head_start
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
                    first.spent() + self.setup.options.tuning.time_slice,
                    &self.shared,
                    observer,
                );
            }
            // A search that learns takes several times the least.
            if !memory::has_room(5 * (self.size - 1) * self.setup.problem.least_memory()) {
                self.size = 1;
                return;
            }
            if self.setup.options.method != Method::Learning {
                self.setup.presolve();
            }
            self.workers.resize_with(self.size, Worker::default);
        }
        let Self { workers, setup, shared, lead, threads, .. } = self;
        let (setup, shared, is_over) = (&*setup, &*shared, &AtomicBool::new(false));
        let in_turns = workers.len() + 1 - *threads;
        let (first, others) = workers.split_at_mut(in_turns);
        let run =
            |start: usize, workers: &mut [Worker], lead: &mut f32, observer: &mut Observer| {
                let _ending = StopOnDrop(is_over);
                for (number, worker) in (start..).zip(workers.iter_mut()) {
                    worker.search.get_or_insert_with(|| setup.search(number));
                }
                while !is_over.load(Relaxed) && workers.iter().all(|worker| !worker.has_report) {
                    run_slice(workers, lead, setup.options.tuning.time_slice, shared, observer);
                }
            };
        if others.is_empty() {
            return run(0, first, lead, observer);
        }
        std::thread::scope(|scope| {
            // Where the system refuses a thread, the others still reach the answer.
            let spawn = |(number, worker)| {
                let alone = move || run(number, worker, &mut 0.0, &mut Observer::none());
                std::thread::Builder::new().spawn_scoped(scope, alone).ok()
            };
            let threads: Vec<_> = (in_turns..).zip(others.chunks_mut(1)).map_while(spawn).collect();
            run(0, first, lead, observer);
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
    }
}

/// Gives a time slice to a lone worker, or to whichever of two is behind its share.
fn run_slice(
    workers: &mut [Worker],
    lead: &mut f32,
    slice: u64,
    shared: &SharedSolutions,
    observer: &mut Observer<'_>,
) {
    let share = match workers {
        [Worker { search: Some(backtracker), .. }, Worker { search: Some(learner), .. }] => {
            workers::share_of_learning(&**backtracker, &**learner)
        }
        _ => 1.0,
    };
    let (worker, weight) = if *lead > 0.0 { (0, -share) } else { (workers.len() - 1, 1.0 - share) };
    let worker = &mut workers[worker];
    let before = worker.spent();
    worker.run_until(before + slice, shared, observer);
    *lead += weight * (worker.spent() - before) as f32;
}

/// Stops the other threads when one ends, whether it has a result or it panicked.
struct StopOnDrop<'e>(&'e AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
