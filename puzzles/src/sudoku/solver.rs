//! Solves puzzles, one at a time or in batches: classic and diagonal 9x9 on the kernel, and the
//! rest on the engine.

use std::slice;
use std::time::Duration;

use csp::{Deadline, Limit, Options};
use web_time::Instant;

use super::kernel::{self, Job, Limits};
use super::{Answer, Grid, SearchEvent, SearchState, Shape, Variant, model};

/// The guesses that the kernel may make before the engine has a turn. This takes about a
/// millisecond, and is enough for nearly all of the hardest puzzles known.
const FIRST_BUDGET: u64 = 1024;
/// About how many guesses the kernel makes in the time of one of the engine's nodes.
const GUESSES_PER_NODE: u64 = 8;
/// Up to this many solutions, counting is mostly a proof that there are no more.
const FEW_SOLUTIONS: u64 = 100;

/// Solves sudoku of any layout. By default it proves each solution unique or finds a second.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    solution_limit: u64,
    keep: usize,
    time_limit: Option<Duration>,
    deadline: Option<Deadline>,
    engine: Option<Options>,
    threads: Option<usize>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            solution_limit: 2,
            keep: 2,
            time_limit: None,
            deadline: None,
            engine: None,
            threads: None,
        }
    }
}

impl Solver {
    /// The solver that stops at two solutions and keeps both.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops at this many solutions.
    pub fn solution_limit(self, solution_limit: u64) -> Self {
        Self { solution_limit, ..self }
    }

    /// Keeps this many solutions, and only counts the rest.
    pub fn keep(self, keep: usize) -> Self {
        Self { keep, ..self }
    }

    /// Gives up on a puzzle after this long.
    pub fn time_limit(self, time: Duration) -> Self {
        Self { time_limit: Some(time), ..self }
    }

    /// Gives up on every puzzle once `deadline` has passed.
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: Some(deadline.clone()), ..self }
    }

    /// Solves every puzzle on the generic engine, with these options.
    pub fn engine(self, options: Options) -> Self {
        Self { engine: Some(options), ..self }
    }

    /// Lets each search of the engine use this many [threads](Options::threads). With more than
    /// one, the work and which solutions are found first can differ between runs.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Solves one puzzle. For many, [`Self::solve_batch`] is several times faster.
    pub fn solve(&self, puzzle: &Grid) -> Answer {
        self.solve_batch(slice::from_ref(puzzle)).swap_remove(0)
    }

    /// Solves one puzzle on the generic engine, and tells `watcher` each thing that it does.
    ///
    /// A time limit counts the watcher's time too.
    pub fn watch(&self, puzzle: &Grid, watcher: impl FnMut(SearchEvent, &SearchState)) -> Answer {
        let options = self.engine.clone().unwrap_or_default().solution_limit(self.solution_limit);
        model::watch(puzzle, self.limited(options, self.time_limit), self.keep, watcher)
    }

    /// Solves many puzzles, and answers in the same order.
    ///
    /// On one thread each answer, but for its time, is the one that the puzzle gets alone, on any
    /// processor.
    pub fn solve_batch(&self, puzzles: &[Grid]) -> Vec<Answer> {
        let mut answers: Vec<Answer> = puzzles.iter().map(|_| Answer::default()).collect();
        let (mut classic, mut diagonal) = (Vec::with_capacity(puzzles.len()), Vec::new());
        for (puzzle, answer) in puzzles.iter().zip(&mut answers) {
            let suits_kernel =
                self.engine.is_none() && self.solution_limit > 0 && puzzle.shape() == Shape::NINE;
            match puzzle.layout().variant() {
                Variant::Classic if suits_kernel => classic.push((puzzle, answer)),
                Variant::Diagonal if suits_kernel => diagonal.push((puzzle, answer)),
                _ => *answer = self.without_kernel(puzzle),
            }
        }
        for mut group in [classic, diagonal] {
            self.on_kernel(&mut group, FIRST_BUDGET, self.time_limit);
            for (puzzle, answer) in group {
                if is_stuck(answer) {
                    self.take_turns(puzzle, answer);
                }
            }
        }
        answers
    }

    fn without_kernel(&self, puzzle: &Grid) -> Answer {
        let mut options = self.engine.clone().unwrap_or_default();
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        let counts_many = self.keep == 0 && self.solution_limit > FEW_SOLUTIONS;
        if !counts_many || self.engine.is_some() || matches!(self.threads, None | Some(1)) {
            return self.on_engine(puzzle, options, self.time_limit);
        }
        // Threads that split the tree learn nothing, which is ruinous on a hard puzzle. So they
        // wait until it proves to have many solutions.
        let few = self.clone().solution_limit(FEW_SOLUTIONS);
        let mut answer = few.on_engine(puzzle, options.clone(), self.time_limit);
        if answer.stopped == Some(Limit::Solutions) {
            let options = self.limited(options, self.time_left(&answer));
            answer.update(model::count(puzzle, options.solution_limit(self.solution_limit)));
        }
        answer
    }

    fn time_left(&self, answer: &Answer) -> Option<Duration> {
        self.time_limit.map(|time| time.saturating_sub(answer.stats.elapsed))
    }

    fn limited(&self, mut options: Options, time: Option<Duration>) -> Options {
        if let Some(time) = time {
            options = options.time_limit(time);
        }
        if let Some(deadline) = &self.deadline {
            options = options.deadline(deadline);
        }
        options
    }

    fn on_engine(&self, puzzle: &Grid, options: Options, time: Option<Duration>) -> Answer {
        let options = options.solution_limit(self.solution_limit);
        model::solve(puzzle, self.limited(options, time), self.keep)
    }

    /// Fills in the blank answers of 9x9 puzzles that have one variant.
    fn on_kernel(&self, group: &mut [(&Grid, &mut Answer)], guesses: u64, time: Option<Duration>) {
        const NINE: &str = "the kernel takes 81 digits";
        let Some(layout) = group.first().map(|(puzzle, _)| puzzle.layout()) else { return };
        let start = Instant::now();
        let mut jobs: Vec<Job<'_>> = group
            .iter()
            .map(|&(puzzle, _)| Job::new(puzzle.values().try_into().expect(NINE)))
            .collect();
        let (solutions, kept) = (self.solution_limit, self.keep as u64);
        let limits = Limits { solutions, kept, guesses, time, deadline: self.deadline.as_ref() };
        kernel::solve(&mut jobs, layout.variant(), limits, &mut |index, values| {
            group[index].1.solutions.push(Grid::nine(layout, *values));
        });

        // Reading the clock takes a good part of an easy puzzle's time, so share it out by work.
        let work = |job: &Job<'_>| job.guesses + 1;
        let nanos_each =
            start.elapsed().as_nanos() as f64 / jobs.iter().map(work).sum::<u64>() as f64;
        for (job, (_, answer)) in jobs.iter().zip(group) {
            answer.count = job.count;
            answer.stopped = job.stopped;
            answer.stats.nodes = job.guesses;
            answer.stats.backtracks = job.backtracks;
            answer.stats.elapsed = Duration::from_nanos((nanos_each * work(job) as f64) as u64);
        }
    }

    /// Finishes a puzzle that used up the kernel's first budget.
    ///
    /// In a sparse grid the kernel can guess for hours beside a contradiction that the engine sees
    /// at once, yet on a puzzle that is merely hard it is far the faster. So each starts afresh in
    /// turn, on a growing budget. Budgets count guesses, not time, so the answer is repeatable.
    fn take_turns(&self, puzzle: &Grid, answer: &mut Answer) {
        if !kernel::every_digit_fits(puzzle) {
            answer.stopped = None;
        }
        let mut budget = FIRST_BUDGET;
        while is_stuck(answer) {
            let options = Options::new().node_limit(budget / GUESSES_PER_NODE);
            answer.update(self.on_engine(puzzle, options, self.time_left(answer)));
            if is_stuck(answer) {
                budget = budget.saturating_mul(4);
                let mut next = Answer::default();
                self.on_kernel(&mut [(puzzle, &mut next)], budget, self.time_left(answer));
                answer.update(next);
            }
        }
    }
}

/// Whether `answer` is from a search that used up its budget.
fn is_stuck(answer: &Answer) -> bool {
    answer.stopped == Some(Limit::Nodes)
}
