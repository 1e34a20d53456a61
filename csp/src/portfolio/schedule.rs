//! Starts the workers once the problem proves hard, and runs their threads until one has a result.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Portfolio, Role, Worker, shares};
use crate::Method;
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
        let has_threads = self.setup.exchange.is_some();
        let is_stuck = conflicts >= CONFLICTS_ALONE || spent >= most || has_threads;
        let delay = self.workers[0].delay();
        !self.setup.options.tuning.has_head_start
            || is_stuck && spent / delay >= HEAD_START + 4 * self.posting_work
    }

    fn start_workers(&mut self) {
        let waiting = std::mem::take(&mut self.waiting);
        if self.setup.has_room_for(waiting.iter().filter(|it| it.1 == Role::Learning).count()) {
            if self.setup.options.method != Method::Learning {
                self.setup.presolve();
            }
            let useful = waiting.into_iter().filter(|&(_, role)| self.setup.suits(role));
            self.workers.extend(useful.map(Worker::new));
        }
    }

    pub(super) fn run(&mut self, observer: &mut Observer<'_>) {
        if !self.waiting.is_empty() && self.should_start_workers() {
            self.start_workers();
        }
        let Self { workers, waiting, setup, shared, .. } = self;
        if let [only] = &mut workers[..] {
            let slice = only.spent() + setup.options.tuning.time_slice;
            let is_alone = waiting.is_empty() && setup.problem.objective.is_none();
            return only.run_until(if is_alone { u64::MAX } else { slice }, shared, observer);
        }
        let (setup, shared, is_over) = (&*setup, &*shared, &AtomicBool::new(false));
        let run = |workers: &mut [Worker], observer: &mut Observer| {
            let _ending = StopOnDrop(is_over);
            while !is_over.load(Relaxed) && workers.iter().all(|worker| !worker.has_news(shared)) {
                shares::run_slice(workers, setup, shared, observer);
            }
        };
        let mut groups = workers.chunk_by_mut(|a, b| a.thread == b.thread);
        let Some(first) = groups.next() else { return };
        if setup.exchange.is_none() {
            return run(first, observer);
        }
        std::thread::scope(|scope| {
            // Where the system refuses a thread, the others still reach the answer.
            let spawn = |group| {
                let unobserved = move || run(group, &mut Observer::none());
                std::thread::Builder::new().spawn_scoped(scope, unobserved).ok()
            };
            let threads: Vec<_> = groups.map_while(spawn).collect();
            run(first, observer);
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
