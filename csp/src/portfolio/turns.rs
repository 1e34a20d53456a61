//! Runs the members until one has something to report: by turns on one thread, or each on its own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Member, Portfolio, lineup};
use crate::observer::Observer;

/// The first search is alone until it has done this much work besides thrice that of posting, so
/// that an easy problem is not posted twice.
const HEAD_START: u64 = 1 << 15;
/// It stays so until it has also met so many conflicts, as there is nothing to learn from a search
/// that goes straight on, or for this much work at most.
const CONFLICTS_ALONE: u64 = 50;
const MOST_ALONE: u64 = 1 << 24;

impl Portfolio {
    fn needs_company(&self) -> bool {
        let (spent, conflicts) = (self.members[0].spent(), self.stats().conflicts);
        let is_stuck = conflicts >= CONFLICTS_ALONE || spent >= MOST_ALONE || self.threads > 1;
        !self.options.tuning.has_head_start || is_stuck && spent >= HEAD_START + 4 * self.posting
    }

    pub(super) fn run(&mut self, observer: &mut Observer<'_>) {
        if self.size == 1 {
            return self.members[0].run_until(u64::MAX, &self.known, observer);
        }
        if self.members.len() == 1 {
            if !self.needs_company() {
                let first = &mut self.members[0];
                return first.run_until(
                    first.spent() + self.options.tuning.time_slice,
                    &self.known,
                    observer,
                );
            }
            self.members.resize_with(self.size, Member::default);
        }
        if self.threads > 1 { self.run_together() } else { self.run_by_turns(observer) }
    }

    fn run_by_turns(&mut self, observer: &mut Observer<'_>) {
        let Self { members, problem, options, budget, known, lead, .. } = self;
        members[1]
            .search
            .get_or_insert_with(|| lineup::search(1, problem, options, budget.clone()));
        loop {
            let [first, second] = [0, 1].map(|number| members[number].search.as_deref());
            let share =
                first.zip(second).map_or(0.5, |pair| lineup::share_of_learning(pair.0, pair.1));
            let (member, weight) = if *lead > 0.0 { (0, -share) } else { (1, 1.0 - share) };
            let member = &mut members[member];
            let before = member.spent();
            member.run_until(before + options.tuning.time_slice, known, observer);
            *lead += weight * (member.spent() - before) as f32;
            if member.has_report {
                return;
            }
        }
    }

    fn run_together(&mut self) {
        let Self { members, problem, options, budget, known, .. } = self;
        let is_over = AtomicBool::new(false);
        let work = |number: usize, member: &mut Member| {
            let _ending = Ending(&is_over);
            member
                .search
                .get_or_insert_with(|| lineup::search(number, problem, options, budget.clone()));
            while !member.has_report && !is_over.load(Relaxed) {
                member.run_until(
                    member.spent() + options.tuning.time_slice,
                    known,
                    &mut Observer::none(),
                );
            }
        };
        let Some((first, others)) = members.split_first_mut() else { return };
        std::thread::scope(|scope| {
            // Where the system refuses a thread, the others still reach the answer.
            let spawn = |(number, member)| {
                std::thread::Builder::new().spawn_scoped(scope, move || work(number, member)).ok()
            };
            let threads: Vec<_> = (1..).zip(others).map_while(spawn).collect();
            work(0, first);
            for thread in threads {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
    }
}

/// Calls the other threads off when one ends, whether it has a report or it panicked.
struct Ending<'e>(&'e AtomicBool);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
