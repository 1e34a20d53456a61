//! One search of the portfolio, and the solutions that it must catch up with.

use super::setup::Role;
use crate::observer::Observer;
use crate::search::{CompleteSearch, State};

/// The solutions for workers to import.
#[derive(Default)]
pub(super) struct SharedSolutions {
    /// Each variable's value in each. With an objective, only the best is kept.
    pub latest: Vec<Vec<i64>>,
    /// How many there have been.
    pub count: usize,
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
}

impl Worker {
    pub fn new((thread, role): (usize, Role)) -> Self {
        let (imported, found, has_report, pass, last_success) = Default::default();
        Self { thread, role, search: None, imported, found, has_report, pass, last_success }
    }

    pub fn spent(&self) -> u64 {
        self.search.as_ref().map_or(0, |search| search.space().budget.spent())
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
    }
}
