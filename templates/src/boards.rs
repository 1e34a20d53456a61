//! The stream of boards.
//!
//! Work comes in numbered attempts, each with its own random stream. Several run at once, but their
//! boards are taken in order of number, so the threads change nothing.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::time::Duration;

use csp::Deadline;
use csp_puzzles::Random;
use csp_strategies::Difficulty;
use rayon::prelude::*;
use web_time::Instant;

use crate::fresh::Generator;
use crate::grade::Grade;
use crate::pool::TemplatePool;
use crate::{Board, Impossible, MinutesRange, Request, Seen, Source, enumeration, variants};

/// How long the search for one board goes on without a time limit, however few its attempts are.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(60);
/// But it makes this many, as one attempt at the largest sizes can take as long.
const MIN_ATTEMPTS: u64 = 3;

/// Why a stream ended short of its count. Neither says that no more such boards exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The time limit came first.
    #[error("the time limit was reached")]
    OutOfTime,
    /// With no time limit set, many attempts in a row, or a minute of them, gave nothing new.
    #[error("a long search found no new puzzle of that kind, which is rare or does not exist")]
    Fruitless,
    /// Only templates were allowed, and each that fits has been used.
    #[error("the bank has no more templates of that kind")]
    OutOfTemplates,
}

/// Boards as they are found, on the current rayon pool. It ends after an error.
#[must_use]
pub struct Boards {
    request: Request,
    substitute: Option<Difficulty>,
    may_repeat: bool,
    /// Work that ends after it is thrown away whole, so that the clock decides how many boards
    /// there are, but never which.
    deadline: Deadline,
    /// Whether work was cut short, after which going on could change which boards come.
    is_timed_out: bool,
    /// How many boards are still to be handed out.
    left: usize,
    pool: TemplatePool,
    /// The boards of each finished attempt that has not been taken yet.
    finished: VecDeque<Vec<Board>>,
    /// Boards that are new, and wait to be handed out.
    ready: VecDeque<Board>,
    seen: Seen,
    /// How many fresh attempts were made.
    attempts: u64,
    /// How many were taken since the last new board.
    failed_attempts: u64,
    max_failed_attempts: u64,
}

impl Request {
    /// A stream of `count` boards, no two of them equivalent.
    pub fn generate(&self, count: usize) -> Result<Boards, Impossible> {
        Impossible::check(self)?;
        Boards::new(self.clone(), count)
    }
}

impl Boards {
    fn new(mut request: Request, count: usize) -> Result<Self, Impossible> {
        let deadline = request.deadline.within(request.time_limit);
        let is_tiny = request.layout.shape().side() == 4;
        let hardest = if is_tiny {
            enumeration::hardest(request.layout.variant())
        } else {
            variants::hardest(&request)
        };
        let substitute = Some(hardest).filter(|_| request.difficulty > Some(hardest));
        request.difficulty = substitute.or(request.difficulty);
        if substitute.is_none() {
            request.grade = Grade::of(&request);
        }
        request.minutes.take_if(|range| *range == MinutesRange::ANY);

        // Every run draws on the same built-in templates, so two runs would share many.
        if request.source == Source::Auto && request.bank.is_none() && count > 1
            || !request.genres.is_empty()
        {
            request.source = Source::Fresh;
        }

        let (mut seen, mut ready) = (Seen::new(), VecDeque::new());
        let mut pool = TemplatePool::new(&request);
        if request.source == Source::Template {
            if pool.len() < count {
                return Err(Impossible::TooFewTemplates(pool.len()));
            }
        } else if is_tiny {
            while ready.len() < count && pool.len() > 0 {
                let next = pool.take(1, &request, &Deadline::NEVER);
                ready.extend(next.into_iter().filter(|board| seen.insert(&board.puzzle)));
            }
            ready.extend(enumeration::boards(&request, count - ready.len(), &mut seen, &deadline));
            if ready.len() < count && !deadline.has_passed() {
                return Err(Impossible::TooFewPuzzles(ready.len()));
            }
        }
        Ok(Self {
            max_failed_attempts: Generator::new(&request, &deadline).max_failed_attempts(),
            request,
            substitute,
            may_repeat: is_tiny && count > 1,
            deadline,
            is_timed_out: false,
            left: count,
            pool,
            finished: VecDeque::new(),
            ready,
            seen,
            attempts: 0,
            failed_attempts: 0,
        })
    }

    /// The difficulty given in place of the one asked for, where this size has none that hard.
    pub fn substitute(&self) -> Option<Difficulty> {
        self.substitute
    }

    /// Whether the grid has so few puzzles that a run with another seed is likely to have puzzles
    /// equivalent to these.
    pub fn may_repeat_other_runs(&self) -> bool {
        self.may_repeat
    }

    fn find(&mut self) -> Result<Board, Stopped> {
        let start = Instant::now();
        // One rating can take longer than the whole search may, so it has to be stopped from
        // within.
        let limits_itself = self.request.has_range() && self.request.time_limit.is_none();
        if limits_itself && !self.is_timed_out {
            self.deadline = self.request.deadline.within(MAX_SEARCH_TIME);
        }
        loop {
            if let Some(board) = self.ready.pop_front() {
                return Ok(board);
            }
            let is_long = self.failed_attempts >= MIN_ATTEMPTS && start.elapsed() > MAX_SEARCH_TIME;
            // A time limit replaces the limit on attempts.
            if (is_long || self.failed_attempts >= self.max_failed_attempts)
                && self.request.time_limit.is_none()
            {
                return Err(Stopped::Fruitless);
            }
            let Some(boards) = self.finished.pop_front() else {
                match self.work() {
                    Err(Stopped::OutOfTime)
                        if limits_itself && !self.request.deadline.has_passed() =>
                    {
                        return Err(Stopped::Fruitless);
                    }
                    result => result?,
                }
                self.is_timed_out = self.deadline.has_passed();
                continue;
            };
            self.ready.extend(boards.into_iter().filter(|board| self.seen.insert(&board.puzzle)));
            self.failed_attempts = if self.ready.is_empty() { self.failed_attempts + 1 } else { 0 };
        }
    }

    /// Makes the next few attempts: with templates while there are any, and then afresh.
    fn work(&mut self) -> Result<(), Stopped> {
        let (request, deadline) = (&self.request, &self.deadline);
        let threads = rayon::current_num_threads();
        if self.pool.len() > 0 {
            let boards = self.pool.take(self.left.min(threads * 4), request, deadline);
            self.ready.extend(boards.into_iter().filter(|board| self.seen.insert(&board.puzzle)));
            return Ok(());
        } else if request.source == Source::Template {
            return Err(if deadline.has_passed() {
                Stopped::OutOfTime
            } else {
                Stopped::OutOfTemplates
            });
        }
        let width = if self.failed_attempts == 0 { threads.min(self.left) } else { threads };
        let (fresh, first) = (Generator::new(request, deadline), self.attempts);
        let attempt = |offset: usize| {
            let random = &mut Random::new(request.seed, first + offset as u64);
            let boards = match request.genres.is_empty() {
                true => fresh.attempt(random),
                false => Vec::from_iter(variants::attempt(request, random, deadline)),
            };
            (!deadline.has_passed()).then_some(boards)
        };
        let results: Vec<_> = (0..width).into_par_iter().map(attempt).collect();
        self.finished.extend(results.into_iter().map_while(|boards| boards));
        self.attempts += self.finished.len() as u64;
        if self.finished.is_empty() { Err(Stopped::OutOfTime) } else { Ok(()) }
    }
}

impl Iterator for Boards {
    type Item = Result<Board, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = (self.left > 0).then(|| self.find())?;
        self.left = if found.is_ok() { self.left - 1 } else { 0 };
        Some(found)
    }
}

impl FusedIterator for Boards {}

impl fmt::Debug for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { request, left, .. } = self;
        f.debug_struct("Boards").field("request", request).field("left", left).finish()
    }
}
