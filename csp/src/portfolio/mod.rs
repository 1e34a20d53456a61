//! One or more complete searches of the same problem, which tell each other of their solutions.
//!
//! Any one of them can finish the proof. A solution is passed on only if it is new, or better than
//! the last.

mod lineup;
mod turns;

use std::collections::HashSet;

use crate::budget::Budget;
use crate::observer::Observer;
use crate::search::{Problem, Search, State};
use crate::store::VarId;
use crate::{Limit, Options, Solution, Stats};

/// The solutions that members are to hear of.
#[derive(Default)]
struct Known {
    /// Each variable's value in each. With an objective, only the best is kept.
    latest: Vec<Vec<i64>>,
    /// How many there have been.
    count: usize,
}

#[derive(Default)]
struct Member {
    /// Made when it is first needed.
    search: Option<Box<dyn Search>>,
    /// How many of the known solutions it has heard of or found.
    heard: usize,
    /// Whether its state is one that the portfolio has yet to read.
    has_report: bool,
}

impl Member {
    fn spent(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.space().budget.spent())
    }

    fn run_until(&mut self, spent: u64, known: &Known, observer: &mut Observer<'_>) {
        let Some(search) = &mut self.search else { return };
        let unheard = known.latest.len().min(known.count - self.heard);
        for values in &known.latest[known.latest.len() - unheard..] {
            search.hear(values, observer);
        }
        self.heard = known.count;
        self.has_report = !search.run_until(spent, observer).is_busy();
    }
}

pub(crate) struct Portfolio {
    /// Its objective has the best value so far.
    problem: Problem,
    options: Options,
    budget: Budget,
    members: Vec<Member>,
    /// How many members there are to be, and on how many threads.
    size: usize,
    threads: usize,
    /// The work that posting took.
    posting: u64,
    /// How far learning is ahead of its share of one thread.
    lead: f32,
    known: Known,
    /// The variables that tell solutions apart, and their values in those that could come again.
    telling: Vec<VarId>,
    given: HashSet<Box<[i64]>>,
    /// Whether one search can find a solution twice, as its phases decide on hidden variables.
    is_repetitive: bool,
    /// The member that holds the last solution.
    finder: usize,
    /// The work of the members that have left.
    departed: Stats,
    end: Option<State>,
}

impl Portfolio {
    pub fn new(problem: Problem, options: &Options, budget: Budget, is_observed: bool) -> Self {
        let threads = if is_observed { 1 } else { options.thread_count() };
        let size = lineup::size(options, threads, is_observed);
        let first = Member {
            search: Some(lineup::search(0, &problem, options, budget.clone())),
            ..Member::default()
        };
        let mut telling: Vec<VarId> = match &options.distinct_in {
            Some(shown) => shown.iter().map(|handle| handle.var).collect(),
            None => problem.variables.declared().collect(),
        };
        telling.sort_unstable();
        let mut phased = options.phases.iter().flat_map(|phase| &phase.handles);
        Self {
            is_repetitive: phased.any(|handle| telling.binary_search(&handle.var).is_err()),
            problem,
            options: options.clone(),
            budget,
            posting: first.spent(),
            members: vec![first],
            size,
            threads,
            lead: 0.0,
            known: Known::default(),
            telling,
            given: HashSet::new(),
            finder: 0,
            departed: Stats::default(),
            end: None,
        }
    }

    pub fn limit_reached(&self) -> Option<Limit> {
        self.end.and_then(State::limit)
    }

    fn searches(&self) -> impl Iterator<Item = &dyn Search> {
        self.members.iter().filter_map(|member| member.search.as_deref())
    }

    /// The work so far. The caller keeps the time.
    pub fn stats(&self) -> Stats {
        let mut total = self.departed;
        self.searches().for_each(|search| total += search.space().stats);
        total
    }

    fn values(&self) -> Vec<i64> {
        self.members[self.finder]
            .search
            .as_ref()
            .map(|search| search.space().values())
            .unwrap_or_default()
    }

    /// The solution just found.
    pub fn solution(&self) -> Solution {
        let objective = self.problem.objective.as_ref().and_then(|objective| objective.best());
        Solution::new(&self.problem.variables, self.values(), objective)
    }

    /// Searches on, and says whether it found another solution.
    pub fn advance(&mut self, observer: &mut Observer<'_>) -> bool {
        while self.end.is_none() {
            if !self.budget.wants_solution() {
                self.end = Some(State::Stopped(Limit::Solutions));
            } else if let Some((number, state)) = self.take_report() {
                self.finder = number;
                if state != State::Solved {
                    self.end = Some(state);
                } else if self.admits_solution() {
                    return self.budget.take_solution().is_ok();
                }
            } else {
                self.narrow();
                self.run(observer);
            }
        }
        false
    }

    /// The most useful report that is unread: a solution, then a proof, and then a limit.
    fn take_report(&mut self) -> Option<(usize, State)> {
        let reporting = self.members.iter().enumerate().filter(|(_, member)| member.has_report);
        let states = reporting
            .filter_map(|(number, member)| Some((number, member.search.as_ref()?.space().state)));
        let report =
            states.min_by_key(|&(_, state)| (state != State::Solved, state != State::Exhausted))?;
        self.members[report.0].has_report = false;
        Some(report)
    }

    /// Takes note of the finder's solution, and says whether it is one to pass on.
    fn admits_solution(&mut self) -> bool {
        let is_shared = self.size > 1;
        if !is_shared
            && !self.is_repetitive
            && self.given.is_empty()
            && self.problem.objective.is_none()
        {
            return true;
        }
        let values = self.values();
        if let Some(objective) = &mut self.problem.objective {
            if !objective.hear(&values) {
                return false;
            }
            self.known.latest.clear();
        } else {
            let key: Box<[i64]> = self.telling.iter().map(|var| values[var.index()]).collect();
            let is_new = if is_shared || self.is_repetitive {
                self.given.insert(key)
            } else {
                !self.given.remove(&key)
            };
            if !is_new || !is_shared {
                return is_new;
            }
        }
        // One that is behind hears of its own solution again, which does no harm.
        let finder = &mut self.members[self.finder];
        finder.heard += usize::from(finder.heard == self.known.count);
        self.known.latest.push(values);
        self.known.count += 1;
        true
    }

    /// Leaves many solutions to the first member alone, as the others would only repeat them.
    fn narrow(&mut self) {
        let has_many = self.known.count >= self.options.tuning.max_blocking_clauses;
        if self.size > 1 && self.problem.objective.is_none() && has_many {
            let leaving = self.members.drain(1..).filter_map(|member| member.search);
            leaving.for_each(|search| self.departed += search.space().stats);
            self.size = 1;
        }
    }
}
