//! Backtracking search, which can pause after any step.
//!
//! The store has a level for each decision on the way to the current node. A branch that is done
//! leaves the negation of its decision one level up.

mod branching;
mod budget;
mod objective;
mod parallel;
mod path;
mod restarts;
mod tournament;

use std::sync::Arc;

use branching::Brancher;
pub(crate) use budget::Budget;
pub use budget::{Cancel, Limit};
pub(crate) use objective::{Objective, Sense};
pub(crate) use parallel::in_parallel;
use path::{Cube, Path};
use restarts::Schedule;
use tournament::Tournament;

use crate::model::{Rule, Variables};
use crate::observer::Observer;
use crate::propagation::{Cost, Halt, Network};
use crate::store::{Atom, Cause, Conflict, Relation, Store, VarId};
use crate::{Event, Options, Pruning, Restarts, Solution, Stats};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    /// The current node is yet to be propagated.
    Open,
    /// The current node has no solution.
    Failed,
    /// The store holds a solution.
    Solved,
    Exhausted,
    Stopped(Limit),
}

impl State {
    pub fn limit(self) -> Option<Limit> {
        if let Self::Stopped(limit) = self { Some(limit) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    None,
    /// The next decision is to be an aim.
    Due,
    /// The first decision is an aim.
    Taken,
}

pub(crate) struct Search {
    variables: Variables,
    /// Each rule's name, in the order of posting.
    names: Vec<Option<Arc<str>>>,
    store: Store,
    network: Network,
    brancher: Brancher,
    path: Path,
    budget: Budget,
    schedule: Schedule,
    objective: Option<Objective>,
    aim: Aim,
    /// Whether a variable's values are all tried before another variable is chosen.
    textbook: bool,
    /// The variable whose next value is due.
    retry: Option<VarId>,
    state: State,
    stats: Stats,
}

impl Search {
    pub fn new<'r>(
        variables: &Variables,
        rules: impl IntoIterator<Item = &'r Rule>,
        objective: Option<Objective>,
        options: &Options,
        mut budget: Budget,
    ) -> Self {
        let mut store = variables.store();
        let mut network = Network::new(store.len(), options.pruning);
        let mut names = Vec::new();
        let post = || {
            for rule in rules {
                budget.spend(Cost::Low).map_err(Halt::Limit)?;
                names.push(rule.name.clone());
                network.post(rule, options.pruning, &mut store)?;
            }
            if let Some(objective) = &objective {
                names.push(None);
                network.post_nodes(&objective.definitions, &mut store)?;
            }
            network.start(&mut store, &mut budget)
        };
        let state = match post() {
            Ok(()) => State::Open,
            Err(Halt::Conflict) => State::Exhausted,
            Err(Halt::Limit(limit)) => State::Stopped(limit),
        };
        Self {
            variables: variables.clone(),
            names,
            brancher: Brancher::new(variables, options, &mut store),
            store,
            network,
            path: Path::default(),
            budget,
            schedule: Schedule::new(options.restarts),
            objective,
            aim: Aim::None,
            textbook: options.pruning != Pruning::Full,
            retry: None,
            state,
            stats: Stats::default(),
        }
    }

    /// The nodes and backtracks so far. The caller keeps the time.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// The solution just found.
    pub fn solution(&self) -> Solution {
        let values = self.variables.ids().map(|var| self.store.min(var)).collect();
        Solution::new(&self.variables, values, self.objective.as_ref().and_then(Objective::best))
    }

    /// Searches on, and says whether it found another solution.
    pub fn advance(&mut self, observer: &mut Observer<'_>) -> bool {
        while matches!(self.step(observer), State::Open | State::Failed) {}
        self.state == State::Solved
    }

    /// Propagates and branches, or else backtracks.
    fn step(&mut self, observer: &mut Observer<'_>) -> State {
        self.state = match self.state {
            State::Exhausted | State::Stopped(_) => self.state,
            _ if !self.budget.wants_solution() => State::Stopped(Limit::Solutions),
            State::Failed | State::Solved => self.backtrack(observer),
            State::Open => match self.propagate(observer) {
                Ok(()) => self.branch(observer).unwrap_or_else(State::Stopped),
                Err(Halt::Limit(limit)) => State::Stopped(limit),
                Err(Halt::Conflict) => {
                    observer.notify(Event::Conflict);
                    State::Failed
                }
            },
        };
        self.state
    }

    /// Propagates the constraints alone, and gives the domains that they leave, unless a conflict
    /// or a limit comes first.
    pub fn into_pruned_store(mut self) -> Option<Store> {
        let pruned = self.state == State::Open && self.propagate(&mut Observer::none()).is_ok();
        pruned.then_some(self.store)
    }

    fn propagate(&mut self, observer: &mut Observer<'_>) -> Result<(), Halt> {
        if let Some(bound) = self.objective.as_ref().and_then(Objective::bound) {
            self.assert(bound, observer)?;
        }
        let Self { network, store, budget, variables, names, .. } = self;
        if observer.is_none() {
            return network.propagate(store, budget, |_, _, _| {});
        }
        network.propagate(store, budget, |network, store, change| {
            if let Some(rule) = network.rule_of(change.cause) {
                observer.pruned(change, names[rule].as_deref(), store, variables);
            }
        })
    }

    /// Makes `atom` true, on the search's own account.
    fn assert(&mut self, atom: Atom, observer: &mut Observer<'_>) -> Result<(), Conflict> {
        let size = self.store.size(atom.var);
        self.store.cause = Cause::Search;
        self.store.apply(atom)?;
        if self.store.size(atom.var) < size {
            observer.excluded(atom, &self.variables);
        }
        Ok(())
    }

    /// Makes the next decision, unless every variable has its value.
    fn branch(&mut self, observer: &mut Observer<'_>) -> Result<State, Limit> {
        if self.aim == Aim::Due {
            self.aim = Aim::None;
            if let Some((decision, value)) =
                self.objective.as_ref().and_then(|o| o.aim(&self.store))
            {
                self.budget.take_node()?;
                self.aim = Aim::Taken;
                observer.notify(Event::Aim(value));
                return Ok(self.decide(decision));
            }
        }
        let choose = || self.brancher.choose_variable(&mut self.store, self.network.weights());
        let Some(var) = self.retry.take().or_else(choose) else { return self.accept(observer) };
        self.budget.take_node()?;
        let decision = self.brancher.choose_decision(var, &self.store);
        observer.decided(decision, &self.variables);
        Ok(self.decide(decision))
    }

    fn decide(&mut self, decision: Atom) -> State {
        self.stats.nodes += 1;
        self.path.push(decision);
        self.store.open_level();
        if decision.relation == Relation::Eq {
            self.store.place(decision.var, decision.value);
            return State::Open;
        }
        self.store.apply(decision).map_or(State::Failed, |()| State::Open)
    }

    fn accept(&mut self, observer: &mut Observer<'_>) -> Result<State, Limit> {
        self.budget.take_solution()?;
        if let Some(objective) = &mut self.objective {
            let aim = objective.improve(&self.store, self.stats.backtracks, self.path.depth());
            self.aim = if aim && !self.textbook { Aim::Due } else { Aim::None };
        } else {
            // A restart would find this solution again.
            self.schedule = Schedule::new(Restarts::Never);
        }
        observer.notify(Event::Solution);
        Ok(State::Solved)
    }

    fn take_back(&mut self, observer: &mut Observer<'_>) -> Option<Atom> {
        let decision = self.path.pop()?;
        self.store.close_level();
        self.stats.backtracks += 1;
        self.retry = None;
        observer.notify(Event::Backtrack);
        Some(decision)
    }

    /// Takes back the last decision, and then asserts its negation or restarts.
    fn backtrack(&mut self, observer: &mut Observer<'_>) -> State {
        let Some(decision) = self.take_back(observer) else { return State::Exhausted };
        if self.path.depth() > 0 && self.wants_restart() {
            while self.take_back(observer).is_some() {}
            self.schedule.begin_run(self.stats.backtracks);
            observer.notify(Event::Restart);
            return State::Open;
        }
        if self.path.depth() == 0 && self.aim == Aim::Taken {
            self.aim = Aim::None;
        }
        self.path.exclude(!decision, self.store.bounds(decision.var));
        if self.assert(!decision, observer).is_err() {
            return State::Failed;
        }
        if self.textbook {
            self.store.skip_changes();
            self.retry = Some(decision.var);
        }
        State::Open
    }

    fn wants_restart(&mut self) -> bool {
        match (self.aim, &mut self.objective) {
            (Aim::Due, _) => true,
            (Aim::Taken, Some(objective)) if !objective.is_cheap(self.stats.backtracks) => {
                objective.drop_aim();
                self.aim = Aim::None;
                true
            }
            (Aim::Taken, _) => false,
            (Aim::None, _) => self.schedule.is_due(self.stats.backtracks),
        }
    }
}
