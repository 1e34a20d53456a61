//! Depth-first search with binary branching and chronological backtracking.
//!
//! The store has a decision level for each decision on the way to the current node. A finished
//! branch leaves the negation of its decision one level up.

use super::{CompleteSearch, GuidingPath, Problem, RestartSchedule, Space, State};
use crate::budget::Budget;
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::store::{Atom, Relation, Store, VarId};
use crate::{Event, Limit, Options, Pruning, Restarts, Stats};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Probe {
    None,
    /// The next decision is to be a probe.
    Due,
    /// The first decision is a probe.
    Taken,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Impacts {
    Unused,
    /// The search is to restart with them at this many conflicts.
    Waiting(u64),
    /// It has restarted, and the root is yet to be probed.
    Due,
    Used,
}

pub(crate) struct DepthFirstSearch {
    pub(super) space: Space,
    pub(super) path: GuidingPath,
    schedule: RestartSchedule,
    probe: Probe,
    impacts: Impacts,
    /// Whether a variable's values are all tried before another variable is chosen.
    textbook: bool,
    /// The variable whose next value is due.
    pub(super) retry: Option<VarId>,
}

impl DepthFirstSearch {
    pub fn new(problem: &Problem, options: &Options, budget: Budget) -> Self {
        let space = Space::new(problem, problem.variables.store(), options, budget);
        let open =
            || problem.variables.declared().filter(|&var| !space.store.is_fixed(var)).count();
        let suits_impacts = options.leaves_branching_open()
            && space.engine.bitwise.as_ref().is_some_and(|it| it.open(&space.store) == open());
        Self {
            space,
            impacts: if suits_impacts {
                Impacts::Waiting(options.tuning.conflicts_before_impacts)
            } else {
                Impacts::Unused
            },
            path: GuidingPath::default(),
            schedule: RestartSchedule::new(options.restarts.unwrap_or_default()),
            probe: Probe::None,
            textbook: options.pruning != Pruning::Full,
            retry: None,
        }
    }

    /// Propagates the constraints alone, and gives the domains that they leave, unless a conflict
    /// or a limit comes first.
    pub fn into_pruned_store(self) -> Option<Store> {
        let mut space = self.space;
        let pruned = space.state == State::Open && space.propagate(&mut Observer::none()).is_ok();
        pruned.then_some(space.store)
    }

    fn propagate(&mut self, observer: &mut Observer<'_>) -> Result<(), Halt> {
        self.space.assert_bound(observer)?;
        self.space.propagate(observer)?;
        if let (Impacts::Due, Some(bitwise)) = (self.impacts, &mut self.space.engine.bitwise) {
            self.impacts = Impacts::Used;
            bitwise.probe(&mut self.space.store)?;
            self.space.propagate(observer)?;
        }
        Ok(())
    }

    /// Makes the next decision, unless every variable has its value.
    fn branch(&mut self, observer: &mut Observer<'_>) -> Result<State, Limit> {
        if let Some(decision) = self.space.hinted_decision().filter(|_| self.retry.is_none()) {
            self.space.budget.take_node()?;
            observer.decided(decision, &self.space.problem.variables);
            return Ok(self.decide(decision));
        }
        let Space { problem, store, engine, brancher, budget, .. } = &mut self.space;
        if self.probe == Probe::Due {
            self.probe = Probe::None;
            if let Some((decision, value)) = problem.objective.as_ref().and_then(|o| o.probe(store))
            {
                budget.take_node()?;
                self.probe = Probe::Taken;
                observer.notify(Event::ObjectiveProbe(value));
                return Ok(self.decide(decision));
            }
        }
        if let Some(decision) = engine.decision_by_impact() {
            budget.take_node()?;
            return Ok(self.decide(decision));
        }
        let choose = || brancher.choose_variable(store, engine.weights());
        let Some(var) = self.retry.take().or_else(choose) else { return Ok(self.accept(observer)) };
        budget.take_node()?;
        let decision = brancher.choose_decision(var, store);
        observer.decided(decision, &problem.variables);
        Ok(self.decide(decision))
    }

    fn decide(&mut self, decision: Atom) -> State {
        let Space { store, stats, .. } = &mut self.space;
        stats.nodes += 1;
        self.path.push(decision);
        store.new_decision_level();
        if decision.relation == Relation::Eq {
            store.instantiate(decision.var, decision.value);
        } else {
            store.apply_unchecked(decision);
        }
        State::Open
    }

    fn accept(&mut self, observer: &mut Observer<'_>) -> State {
        let Space { problem, store, stats, .. } = &mut self.space;
        if let Some(objective) = &mut problem.objective {
            let probe = objective.improve(store, stats.backtracks, self.path.depth());
            self.probe = if probe && !self.textbook { Probe::Due } else { Probe::None };
        } else {
            // A restart would find this solution again.
            self.schedule = RestartSchedule::new(Restarts::Never);
            if let Impacts::Waiting(_) = self.impacts {
                self.impacts = Impacts::Unused;
            }
        }
        observer.notify(Event::Solution);
        State::Solved
    }

    fn undo(&mut self, observer: &mut Observer<'_>) -> Option<Atom> {
        let decision = self.path.pop()?;
        self.space.undo(self.space.store.decision_level() - 1, observer);
        self.retry = None;
        Some(decision)
    }

    /// Backtracks past the decisions whose other branches could only repeat this solution.
    fn leave_solution(&mut self, observer: &mut Observer<'_>) -> State {
        while self.space.problem.objective.is_none()
            && self.path.last().is_some_and(|last| self.space.brancher.is_hidden(last.var))
        {
            self.undo(observer);
        }
        self.backtrack(observer)
    }

    /// Takes back the last decision, and then asserts its negation or restarts.
    fn backtrack(&mut self, observer: &mut Observer<'_>) -> State {
        let Some(decision) = self.undo(observer) else { return State::Exhausted };
        if self.path.depth() > 0 && self.wants_restart() {
            while self.undo(observer).is_some() {}
            self.schedule.begin_run(self.space.stats.backtracks);
            self.space.stats.restarts += 1;
            observer.notify(Event::Restart);
            return State::Open;
        }
        if self.path.depth() == 0 && self.probe == Probe::Taken {
            self.probe = Probe::None;
        }
        self.path.exclude(!decision, self.space.store.bounds(decision.var));
        if self.space.assert(!decision, observer).is_err() {
            return State::Failed;
        }
        if self.textbook {
            self.space.store.skip_changes();
            self.retry = Some(decision.var);
        }
        State::Open
    }

    fn wants_restart(&mut self) -> bool {
        let Stats { backtracks, conflicts, .. } = self.space.stats;
        if matches!(self.impacts, Impacts::Waiting(enough) if conflicts >= enough) {
            self.impacts = Impacts::Due;
            return true;
        }
        match (self.probe, &mut self.space.problem.objective) {
            (Probe::Due, _) => true,
            (Probe::Taken, Some(objective)) if !objective.is_cheap(backtracks) => {
                objective.abandon_probe();
                self.probe = Probe::None;
                true
            }
            (Probe::Taken, _) => false,
            (Probe::None, _) => self.schedule.is_due(backtracks),
        }
    }
}

impl CompleteSearch for DepthFirstSearch {
    fn space(&self) -> &Space {
        &self.space
    }

    /// Propagates and branches, or else backtracks.
    #[inline]
    fn step(&mut self, observer: &mut Observer<'_>) -> State {
        self.space.state = match self.space.state {
            state @ (State::Exhausted | State::Stopped(_)) => state,
            State::Solved => self.leave_solution(observer),
            State::Failed => self.backtrack(observer),
            State::Open => match self.propagate(observer) {
                Ok(()) => self.branch(observer).unwrap_or_else(State::Stopped),
                Err(Halt::Limit(limit)) => State::Stopped(limit),
                Err(Halt::Conflict) => self.space.fail(observer),
            },
        };
        self.space.state
    }

    fn import_solution(&mut self, values: &[i64], _: &mut Observer<'_>) {
        if let Some(objective) = &mut self.space.problem.objective {
            objective.import_solution(values);
        }
    }
}
