//! Depth-first search in every lane, each with its own stack of open branches.
//!
//! A position always enters a lane between two rounds, and a round treats every lane alike. So a
//! puzzle's search tree is the same in any lane, beside any neighbours, on any processor.

use csp::{Deadline, Limit};
use web_time::Instant;

use super::guess::{BestPairs, Guess};
use super::lanes::{LaneSet, Lanes, MAX_LANES};
use super::position::{Board, Position, WORDS};
use super::{Job, Limits, Values, Variant, sweep};

/// How many guesses a puzzle makes between two looks at the clock.
const GUESSES_PER_LOOK: u64 = 64;
/// How many guesses each solution adds to a puzzle's budget.
const GUESSES_PER_SOLUTION: u64 = 16;
/// From this many solutions on, a puzzle has no budget, and may spread over idle lanes.
pub(super) const PROLIFIC: u64 = 1024;

/// Puzzles of one variant, and what to do with them.
pub(super) struct Batch<'a, 'p> {
    pub(super) jobs: &'a mut [Job<'p>],
    pub(super) variant: Variant,
    pub(super) limits: Limits<'a>,
    /// Takes each solution that is kept, with its job's index.
    pub(super) keep: &'a mut dyn FnMut(usize, &Values),
}

/// What a lane is working on.
#[derive(Default)]
struct Task {
    /// The index of the job.
    job: usize,
    /// The other branch of each guess that still stands, oldest first.
    branches: Vec<Position>,
    /// When the job made its first guess, if it has a time limit.
    started: Option<Instant>,
}

struct Search<'a, 'p, V> {
    board: Board<V>,
    tasks: [Task; MAX_LANES],
    busy: LaneSet,
    batch: Batch<'a, 'p>,
    next_job: usize,
}

/// Searches every puzzle of `batch`.
#[inline(always)]
pub(super) fn run<V: Lanes>(batch: Batch<'_, '_>) {
    let mut search = Search {
        board: Board([V::splat(0); WORDS]),
        tasks: Default::default(),
        busy: LaneSet::first(V::COUNT),
        batch,
        next_job: 0,
    };
    for lane in search.busy {
        search.start_next_job(lane);
    }
    while !search.busy.is_empty() {
        search.step();
    }
}

impl<V: Lanes> Search<'_, '_, V> {
    /// Sweeps all lanes, then attends to those that can get no further by sweeping.
    #[inline(always)]
    fn step(&mut self) {
        let verdict = sweep::round(&mut self.board, self.batch.variant);
        let busy = self.busy;
        let stalled = verdict.stalled & busy;
        if !stalled.is_empty() {
            let pairs = BestPairs::of(&self.board);
            for lane in stalled {
                // With no cell left to guess in, the next round settles the matter.
                if let Some(guess) = pairs.guess(&self.board, lane) {
                    self.branch(lane, guess);
                }
            }
        }
        for lane in verdict.solved & busy {
            self.record_solution(lane);
        }
        for lane in verdict.failed & busy {
            self.backtrack(lane);
        }
        if self.busy != LaneSet::first(V::COUNT) && self.batch.limits.solutions > PROLIFIC {
            self.share_branches();
        }
    }

    /// Makes `guess` and saves its denial for later, unless the job has reached a limit.
    #[inline(always)]
    fn branch(&mut self, lane: usize, guess: Guess) {
        let task = &mut self.tasks[lane];
        let job = &mut self.batch.jobs[task.job];
        if job.guesses.is_multiple_of(GUESSES_PER_LOOK)
            && let Some(limit) = limit_reached(job, &self.batch.limits, &mut task.started)
        {
            return self.end_job(lane, limit);
        }
        job.guesses += 1;
        let word = self.board.0[guess.word].words()[lane];
        self.board.0[guess.word].words_mut()[lane] = word & !guess.digit;
        self.board.copy_to(lane, task.branches.push_mut(Position::default()));
        self.board.0[guess.word].words_mut()[lane] = word & !guess.field | guess.digit;
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        let index = self.tasks[lane].job;
        let job = &mut self.batch.jobs[index];
        // Another lane may have reached the limit already.
        job.count += u64::from(job.count < self.batch.limits.solutions);
        if job.count <= self.batch.limits.kept {
            (self.batch.keep)(index, &self.board.get(lane).values());
        }
        if job.count >= self.batch.limits.solutions {
            self.end_job(lane, Limit::Solutions);
        } else {
            self.backtrack(lane);
        }
    }

    /// Takes the lane's newest open branch or, if it has none, the next job.
    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        let task = &mut self.tasks[lane];
        if let Some(branch) = task.branches.last() {
            self.board.set(lane, branch);
            task.branches.pop();
            self.batch.jobs[task.job].backtracks += 1;
        } else {
            self.start_next_job(lane);
        }
    }

    /// Drops the lane's open branches. Lanes that share the job meet the same limit in their turn.
    #[inline(always)]
    fn end_job(&mut self, lane: usize, limit: Limit) {
        let task = &mut self.tasks[lane];
        self.batch.jobs[task.job].stopped = Some(limit);
        task.branches.clear();
        self.start_next_job(lane);
    }

    #[inline(always)]
    fn start_next_job(&mut self, lane: usize) {
        let Some(job) = self.batch.jobs.get(self.next_job) else {
            return self.busy.remove(lane);
        };
        self.board.set(lane, &Position::new(job.givens));
        let task = &mut self.tasks[lane];
        (task.job, task.started) = (self.next_job, None);
        self.next_job += 1;
    }

    /// Gives idle lanes the oldest branches of jobs that have nothing left to do but count. Each
    /// branch is searched once whoever takes it, so the totals hold, but for the guesses of a count
    /// that reaches its limit.
    #[inline(always)]
    fn share_branches(&mut self) {
        let mut idle = (LaneSet::first(V::COUNT) - self.busy).into_iter();
        for giver in self.busy {
            let task = &mut self.tasks[giver];
            let job = &mut self.batch.jobs[task.job];
            if job.count < PROLIFIC.max(self.batch.limits.kept) || task.branches.is_empty() {
                continue;
            }
            let Some(taker) = idle.next() else { return };
            self.board.set(taker, &task.branches.remove(0));
            job.backtracks += 1;
            (self.tasks[taker].job, self.tasks[taker].started) = (task.job, task.started);
            self.busy.insert(taker);
        }
    }
}

/// Why `job` must make no more guesses, if it must not.
fn limit_reached(
    job: &Job<'_>,
    limits: &Limits<'_>,
    started: &mut Option<Instant>,
) -> Option<Limit> {
    if job.stopped.is_some() {
        return job.stopped;
    }
    if limits.time.is_some_and(|time| started.get_or_insert_with(Instant::now).elapsed() >= time) {
        return Some(Limit::Time);
    }
    if let Some(limit) = limits.deadline.and_then(Deadline::limit_reached) {
        return Some(limit);
    }
    let stuck = job.count < PROLIFIC
        && job.guesses >= limits.guesses.saturating_add(job.count * GUESSES_PER_SOLUTION);
    stuck.then_some(Limit::Nodes)
}
