//! One search of the portfolio, and the solutions that it must catch up with.

use super::setup::Role;
use crate::observer::Observer;
use crate::search::{CompleteSearch, Objective, State};

/// The solutions for workers to import.
#[derive(Default)]
pub(super) struct SharedSolutions {
    /// Each variable's value in each. With an objective, only the best is kept.
    pub latest: Vec<Vec<i64>>,
    /// How many there have been.
    pub count: usize,
    /// The least cost that is worth a report.
    pub wanted_bound: i64,
}

pub(super) struct Worker {
    pub thread: usize,
    pub role: Role,
    /// Made when it is first needed.
    pub search: Option<Box<dyn CompleteSearch>>,
    /// How many of the shared solutions it has imported or found, and how many it has found.
    pub imported: usize,
    pub found: usize,
    /// Whether its state is one that the portfolio has yet to read.
    pub has_report: bool,
    /// Its work, with each time slice divided by its share of the thread at the time.
    pub pass: f64,
    /// The work that its thread had done when it began, or when it last found a solution.
    pub last_success: u64,
    /// Each rise in its bound: its own work by then, and the new bound.
    rises: Vec<(u64, i64)>,
}

impl Worker {
    pub fn new((thread, role): (usize, Role)) -> Self {
        let (imported, found, has_report, pass, last_success, rises) = Default::default();
        Self { thread, role, search: None, imported, found, has_report, pass, last_success, rises }
    }

    pub fn spent(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.space().budget.spent())
    }

    /// How many times longer than usual the other searches wait for it. Bitwise propagation is many
    /// times quicker than theirs.
    pub fn delay(&self) -> u64 {
        if self.is_bitwise() { 32 } else { 1 }
    }

    pub fn is_bitwise(&self) -> bool {
        self.search.as_ref().is_some_and(|search| search.space().engine.bitwise.is_some())
    }

    /// What it has proved that no better solution costs less than.
    pub fn least_cost(&self) -> i64 {
        let objective = self.search.as_ref().and_then(|it| it.space().problem.objective.as_ref());
        objective.map_or(i64::MIN, Objective::least_cost)
    }

    /// Its bound when it had done half of its work.
    pub fn earlier_least_cost(&self) -> i64 {
        let later = self.rises.partition_point(|rise| rise.0 <= self.spent() / 2);
        self.rises.get(later.saturating_sub(1)).map_or(i64::MIN, |rise| rise.1)
    }

    pub fn has_news(&self, shared: &SharedSolutions) -> bool {
        self.has_report || self.least_cost() >= shared.wanted_bound
    }

    pub fn run_until(&mut self, spent: u64, shared: &SharedSolutions, observer: &mut Observer<'_>) {
        let Some(search) = &mut self.search else { return };
        let pending = shared.latest.len().min(shared.count - self.imported);
        for values in &shared.latest[shared.latest.len() - pending..] {
            search.import_solution(values, observer);
        }
        self.imported = shared.count;
        let state = search.run_until(spent, observer);
        self.found += usize::from(state == State::Solved);
        self.has_report = !state.is_busy();
        if self.rises.last().is_none_or(|last| last.1 < self.least_cost()) {
            self.rises.push((self.spent(), self.least_cost()));
        }
    }
}
