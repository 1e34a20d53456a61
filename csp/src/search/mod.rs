//! Backtracking search, which pauses at each solution.
//!
//! The whole state is the store's trail: its decisions lead to the current node, and a branch
//! that is done leaves the negation of its decision one level up.

mod branching;
mod budget;

use std::time::{Duration, Instant};

use branching::Brancher;
pub(crate) use budget::Budget;
pub use budget::Limit;

use crate::propagation::{Cost, Halt, Network};
use crate::store::{Store, VarId};
use crate::{Model, Options, Pruning};

/// How much work a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The values tried, those that failed at once too.
    pub nodes: u64,
    /// The values tried and later taken back.
    pub backtracks: u64,
    /// The time spent searching.
    pub elapsed: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// The current node is yet to be propagated.
    Open,
    /// The current node has nothing more to give.
    Closed,
    Exhausted,
    Stopped(Limit),
}

pub(crate) struct Search {
    store: Store,
    network: Network,
    brancher: Brancher,
    budget: Budget,
    state: State,
    stats: Stats,
    solutions: u64,
    /// Whether a variable's values are all tried before another variable is chosen.
    textbook: bool,
    /// The variable whose next value is due.
    retry: Option<VarId>,
}

impl Search {
    pub fn new(model: &Model, options: &Options) -> Self {
        let (start, budget) = (Instant::now(), Budget::new(options));
        let mut store = model.variables.store();
        let mut network = Network::new(store.len(), options.pruning);
        let posted = network.post(model, options.pruning, &mut store);
        Self {
            brancher: Brancher::new(model, options, &store),
            store,
            network,
            budget,
            state: if posted.is_ok() { State::Open } else { State::Exhausted },
            stats: Stats { elapsed: start.elapsed(), ..Stats::default() },
            solutions: 0,
            textbook: options.pruning != Pruning::Full,
            retry: None,
        }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub fn limit_reached(&self) -> Option<Limit> {
        match self.state {
            State::Stopped(limit) => Some(limit),
            _ => None,
        }
    }

    /// Searches on to the next solution, which the store then holds.
    pub fn next_solution(&mut self) -> Option<&Store> {
        let start = Instant::now();
        let found = self.advance().unwrap_or_else(|limit| {
            self.state = State::Stopped(limit);
            false
        });
        self.stats.elapsed += start.elapsed();
        found.then_some(&self.store)
    }

    fn advance(&mut self) -> Result<bool, Limit> {
        loop {
            self.state = match self.state {
                State::Exhausted => return Ok(false),
                State::Stopped(limit) => return Err(limit),
                _ if !self.budget.allows_solution(self.solutions) => return Err(Limit::Solutions),
                State::Closed => self.backtrack(),
                State::Open => match self.network.propagate(&mut self.store, &mut self.budget) {
                    Err(Halt::Limit(limit)) => return Err(limit),
                    Err(Halt::Conflict) => State::Closed,
                    Ok(()) if self.branch()? => State::Open,
                    Ok(()) => {
                        self.solutions += 1;
                        self.state = State::Closed;
                        return Ok(true);
                    }
                },
            };
        }
    }

    /// Makes the next decision, unless every variable has its value.
    fn branch(&mut self) -> Result<bool, Limit> {
        let choose = || self.brancher.choose(&self.store, self.network.weights());
        let Some(var) = self.retry.take().or_else(choose) else { return Ok(false) };
        self.budget.spend(Cost::Medium)?;
        if !self.budget.allows_node(self.stats.nodes) {
            return Err(Limit::Nodes);
        }
        self.stats.nodes += 1;
        self.store.place(var, self.store.min(var));
        Ok(true)
    }

    /// Takes back the last decision and asserts its negation.
    fn backtrack(&mut self) -> State {
        let Some(decision) = self.store.backtrack() else { return State::Exhausted };
        self.stats.backtracks += 1;
        self.retry = None;
        if self.store.apply(!decision).is_err() {
            return State::Closed;
        }
        if self.textbook {
            self.store.skip_changes();
            self.retry = Some(decision.var);
        }
        State::Open
    }
}
