//! A portfolio of searches of one problem, which share their solutions and their best
//! nogoods.
//!
//! Any worker can finish the proof. A solution is returned only if it is new, or better than the
//! last.

mod bound;
mod schedule;
mod setup;
mod shares;
mod worker;

use std::collections::HashSet;

use web_time::Instant;

pub(crate) use setup::Role;
use setup::Setup;
use worker::{SharedSolutions, Worker};

use crate::budget::Budget;
use crate::observer::Observer;
use crate::search::{CompleteSearch, Problem, State};
use crate::store::VarId;
use crate::{Limit, Options, Solution, Stats};

pub(crate) struct Portfolio {
    setup: Setup,
    /// In the order of their threads.
    workers: Vec<Worker>,
    /// The threads and roles of the workers that are yet to be started.
    waiting: Vec<(usize, Role)>,
    /// The work that posting took.
    posting_work: u64,
    shared: SharedSolutions,
    /// The variables that solutions are projected on, and the projections that could be found
    /// again.
    projection: Vec<VarId>,
    seen: HashSet<Box<[i64]>>,
    /// Whether one search can find a solution twice, as its phases decide on hidden variables.
    is_repetitive: bool,
    /// The worker that holds the last solution.
    finder: usize,
    /// The statistics of the workers that were dropped.
    dropped_stats: Stats,
    end: Option<State>,
    start: Instant,
}

impl Portfolio {
    pub fn new(problem: Problem, options: &Options, budget: Budget, is_observed: bool) -> Self {
        let start = Instant::now();
        let threads = if is_observed { 1 } else { options.thread_count() };
        let exchange = (threads > 1).then(Default::default);
        let mut setup = Setup {
            problem,
            options: Options { may_use_bitwise: !is_observed, ..options.clone() },
            budget,
            first_solution: Vec::new(),
            exchange,
        };
        let mut waiting = setup.roles(threads, is_observed);
        if waiting[0].1 != Role::Backtracking && !is_observed {
            setup.presolve();
        }
        let mut first = Worker::new(waiting.remove(0));
        first.search = Some(setup.search(0, first.role));
        let mut projection: Vec<VarId> = match &options.distinct_in {
            Some(shown) => shown.iter().map(|handle| handle.var).collect(),
            None => setup.problem.variables.declared().collect(),
        };
        projection.sort_unstable();
        let mut phased = options.phases.iter().flat_map(|phase| &phase.handles);
        Self {
            is_repetitive: phased.any(|handle| projection.binary_search(&handle.var).is_err()),
            setup,
            posting_work: first.spent(),
            workers: vec![first],
            waiting,
            shared: SharedSolutions::default(),
            projection,
            seen: HashSet::new(),
            finder: 0,
            dropped_stats: Stats::default(),
            end: None,
            start,
        }
    }

    pub fn limit_reached(&self) -> Option<Limit> {
        self.end.and_then(State::limit)
    }

    /// Whether there is, or will be, more than one worker.
    fn is_shared(&self) -> bool {
        self.workers.len() + self.waiting.len() > 1
    }

    fn searches(&self) -> impl Iterator<Item = &dyn CompleteSearch> {
        self.workers.iter().filter_map(|worker| worker.search.as_deref())
    }

    /// The work so far, without the elapsed time.
    pub fn stats(&self) -> Stats {
        let mut total = self.dropped_stats;
        self.searches().for_each(|search| total += search.space().stats);
        total
    }

    fn values(&self) -> Vec<i64> {
        self.workers[self.finder]
            .search
            .as_ref()
            .map(|search| search.space().values())
            .unwrap_or_default()
    }

    /// The solution just found.
    pub fn solution(&self) -> Solution {
        let objective =
            self.setup.problem.objective.as_ref().and_then(|objective| objective.best());
        Solution::new(&self.setup.problem.variables, self.values(), objective)
            .with_bound(self.bound())
    }

    /// Searches on, and says whether it found another solution.
    pub fn advance(&mut self, observer: &mut Observer<'_>) -> bool {
        while self.end.is_none() {
            if !self.setup.budget.wants_solution() {
                self.end = Some(State::Stopped(Limit::Solutions));
            } else if let Some((number, state)) = self.take_report() {
                self.finder = number;
                if number > 0 && state == State::Stopped(Limit::Memory) {
                    self.keep_first_worker();
                } else if state != State::Solved {
                    self.end = Some(state);
                    self.update_bound(None);
                } else if self.admits_solution() {
                    self.update_bound(Some(number));
                    return self.setup.budget.take_solution().is_ok();
                }
            } else {
                self.drop_extra_workers();
                self.run(observer);
                if self.workers.iter().all(|worker| !worker.has_report) {
                    self.update_bound(None);
                }
            }
        }
        false
    }

    /// The most useful report that is unread: a solution, then a proof, and then a limit.
    fn take_report(&mut self) -> Option<(usize, State)> {
        let reporting = self.workers.iter().enumerate().filter(|(_, worker)| worker.has_report);
        let states = reporting
            .filter_map(|(number, worker)| Some((number, worker.search.as_ref()?.space().state)));
        let report =
            states.min_by_key(|&(_, state)| (state != State::Solved, state != State::Exhausted))?;
        self.workers[report.0].has_report = false;
        Some(report)
    }

    /// Records the finder's solution, and says whether it is one to return.
    fn admits_solution(&mut self) -> bool {
        let is_shared = self.is_shared();
        if !is_shared
            && !self.is_repetitive
            && self.seen.is_empty()
            && self.setup.problem.objective.is_none()
        {
            return true;
        }
        let values = self.values();
        if let Some(objective) = &mut self.setup.problem.objective {
            if !objective.import_solution(&values) {
                return false;
            }
            self.shared.latest.clear();
            if self.shared.count == 0 {
                self.setup.first_solution.clone_from(&values);
            }
        } else {
            let key: Box<[i64]> = self.projection.iter().map(|var| values[var.index()]).collect();
            let is_new = if is_shared || self.is_repetitive {
                self.seen.insert(key)
            } else {
                !self.seen.remove(&key)
            };
            if !is_new || !is_shared {
                return is_new;
            }
        }
        // A worker that is behind imports its own solution again, which does no harm.
        let finder = &mut self.workers[self.finder];
        finder.imported += usize::from(finder.imported == self.shared.count);
        self.shared.latest.push(values);
        self.shared.count += 1;
        true
    }

    /// Leaves a long enumeration to the first worker, as the others would only repeat it.
    fn drop_extra_workers(&mut self) {
        let has_many = self.shared.count >= self.setup.options.tuning.max_blocking_clauses;
        if self.is_shared() && self.setup.problem.objective.is_none() && has_many {
            self.keep_first_worker();
        }
    }

    fn keep_first_worker(&mut self) {
        let leaving = self.workers.drain(1..).filter_map(|worker| worker.search);
        leaving.for_each(|search| self.dropped_stats += search.space().stats);
        self.waiting.clear();
    }
}
