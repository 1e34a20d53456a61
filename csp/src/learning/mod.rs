//! Conflict-driven clause learning (CDCL) over propagators: lazy clause generation (Ohrimenko,
//! Stuckey and Codish, 2009).
//!
//! It runs the same propagators as depth-first search, and asks them for reasons only in conflict
//! analysis. A nogood is the negation of a learnt clause. Each learnt clause holds in every
//! solution that is yet to be found.

mod analysis;
mod assumptions;
mod beliefs;
mod cores;
mod decide;
mod enumerate;
mod exchange;
mod inprocess;
mod learn;
mod lns;
mod minimise;
mod phases;
mod reduce;
mod relaxed;
mod restarts;
mod saving;
mod vsids;

use analysis::ConflictAnalysis;
use assumptions::Assumptions;
use beliefs::BeliefPropagation;
pub(crate) use cores::CoreGuidedSearch;
pub(crate) use exchange::{Exchange, Port};
use inprocess::Inprocessor;
pub(crate) use lns::LargeNeighbourhoodSearch;
use phases::TargetPhases;
use reduce::Reducer;
use relaxed::Relaxed;
use restarts::RestartPolicy;
use saving::SavingEstimator;
pub(crate) use saving::logarithm;
use vsids::Vsids;

use crate::budget::Budget;
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::search::{CompleteSearch, Problem, Space, State};
use crate::store::{Atom, Conflict, Literal};
use crate::{Event, Options, Pruning};

pub(crate) struct CdclSearch {
    space: Space,
    options: Options,
    analysis: ConflictAnalysis,
    vsids: Vsids,
    restart_policy: RestartPolicy,
    estimator: SavingEstimator,
    target: TargetPhases,
    reducer: Reducer,
    inprocessor: Inprocessor,
    assumptions: Assumptions,
    beliefs: Option<BeliefPropagation>,
    /// Built when it is first used.
    relaxed: Option<Box<Relaxed>>,
    uses_relaxation: bool,
    /// The decisions that the relaxation or local search has asked for, with the next one last.
    plan: Vec<Atom>,
    /// Where nogoods go to and come from other threads.
    port: Option<Port>,
    /// Whether the native variables have been chosen since the last rule was posted.
    is_encoded: bool,
    /// Whether the user's search phases, and then the user's ordering, come before VSIDS. In free
    /// search, restarts alternate between following the phases and ignoring them.
    follows_phases: bool,
    follows_ordering: bool,
    /// The decision levels that came from the search phases. A restart keeps them, as it would
    /// repeat them.
    phase_levels: usize,
    /// The best solution so far, for solution-guided phase saving.
    best: Vec<i64>,
    is_probing: bool,
    /// How many blocking clauses have been added.
    blocked: usize,
    /// No backjump goes below this level. Past the limit on blocking clauses, enumeration flips
    /// decisions instead, and these levels record the finished branches (Gebser, Kaufmann, Neumann
    /// and Schaub, 2007).
    backtrack_level: usize,
    /// Scratch.
    literals: Vec<Literal>,
}

impl CdclSearch {
    pub fn new(problem: &Problem, options: &Options, budget: Budget, port: Option<Port>) -> Self {
        let mut options = options.clone();
        // Weaker pruning waits for a variable to be instantiated, which unit propagation never
        // does.
        if matches!(options.pruning, Pruning::None | Pruning::ForwardChecking) {
            options.pruning = Pruning::AcFc;
        }
        let mut store = problem.variables.store();
        store.keep_history();
        Self {
            space: Space::new(problem, store, &options, budget),
            analysis: ConflictAnalysis::default(),
            vsids: Vsids::new(),
            restart_policy: RestartPolicy::new(options.restarts),
            estimator: SavingEstimator::new(),
            target: TargetPhases::default(),
            reducer: Reducer::new(options.tuning.first_reduction),
            inprocessor: Inprocessor::new(options.tuning.first_reduction / 2),
            assumptions: Assumptions::default(),
            beliefs: None,
            relaxed: None,
            uses_relaxation: false,
            plan: Vec::new(),
            port,
            is_encoded: false,
            follows_phases: true,
            follows_ordering: options.ordering.is_some(),
            phase_levels: 0,
            best: Vec::new(),
            is_probing: false,
            blocked: 0,
            backtrack_level: 0,
            literals: Vec::new(),
            options,
        }
    }

    fn advance(&mut self, observer: &mut Observer<'_>) -> Result<State, Halt> {
        self.space.propagate(observer)?;
        #[cfg(test)]
        crate::harness::audit(&mut self.space, None);
        if self.space.store.decision_level() == 0 && self.simplify(observer)? {
            return Ok(State::Open);
        }
        if self.restart_if_due(observer)
            || self.propagate_beliefs(observer).map_err(Halt::Limit)?
            || self.propagate_relaxation()?
        {
            return Ok(State::Open);
        }
        let Space { store, engine, stats, .. } = &mut self.space;
        self.reducer.reduce_if_due(stats.conflicts, engine, store);
        self.decide(observer).map_err(Halt::Limit)
    }

    /// Whether the search is free to encode and rewrite the problem. An observer, an ordering or a
    /// textbook pruning asks for it as it was stated.
    fn may_simplify(&self, observer: &Observer<'_>) -> bool {
        observer.is_none()
            && self.options.ordering.is_none()
            && self.options.pruning == Pruning::Full
    }

    /// Does the work that waits for decision level 0, and says whether there was any.
    fn simplify(&mut self, observer: &Observer<'_>) -> Result<bool, Halt> {
        let may_simplify = self.may_simplify(observer);
        let Space { problem, store, engine, stats, .. } = &mut self.space;
        if !std::mem::replace(&mut self.is_encoded, true) && may_simplify {
            let phased = self.options.phases.iter().flat_map(|phase| &phase.handles);
            let objective = problem.objective.as_ref().map(|objective| objective.view.var);
            engine.encode(phased.map(|handle| handle.var).chain(objective), store)?;
        } else if let Some(port) = self.port.as_mut().filter(|port| port.has_news()) {
            port.import(engine, store)?;
        } else if may_simplify && self.inprocessor.is_due(stats.conflicts) {
            if !self.inprocessor.has_run() {
                self.look_for_cover();
            }
            self.inprocessor.run(&mut self.space, &mut self.analysis, &self.vsids)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn backtrack_to(&mut self, level: usize, observer: &mut Observer<'_>) {
        self.space.undo(level, observer);
        self.vsids.backtrack_to(level);
        self.plan.clear();
        self.assumptions.backtrack_to(level);
        self.phase_levels = self.phase_levels.min(level);
    }

    /// Restarts if it is time, and says whether that undid anything.
    fn restart_if_due(&mut self, observer: &mut Observer<'_>) -> bool {
        let Space { problem, stats, .. } = &mut self.space;
        let abandoned =
            problem.objective.as_mut().filter(|o| self.is_probing && !o.is_cheap(stats.conflicts));
        let kept = if let Some(objective) = abandoned {
            objective.abandon_probe();
            self.is_probing = false;
            0
        } else if self.restart_policy.should_restart(stats.conflicts) {
            self.levels_to_keep(observer)
        } else {
            return false;
        };
        let kept = kept.max(self.backtrack_level);
        if kept >= self.space.store.decision_level() {
            return false;
        }
        self.space.stats.restarts += 1;
        self.backtrack_to(kept, observer);
        if kept == 0 {
            observer.notify(Event::Restart);
        }
        true
    }

    /// The decision levels that a restart would only repeat.
    fn levels_to_keep(&mut self, observer: &Observer<'_>) -> usize {
        let alternates = self.options.is_free && !self.is_flipping();
        self.follows_phases ^= alternates;
        let needs_root = self.port.as_ref().is_some_and(Port::has_news)
            || self.may_simplify(observer) && self.inprocessor.is_due(self.space.stats.conflicts);
        if needs_root && !self.is_flipping() {
            0
        } else if alternates || self.restart_policy.is_user_schedule() {
            self.assumptions.levels()
        } else if self.follows_ordering {
            self.space.store.decision_level()
        } else {
            self.phase_levels.max(self.assumptions.levels())
        }
    }
}

impl CompleteSearch for CdclSearch {
    fn space(&self) -> &Space {
        &self.space
    }

    fn step(&mut self, observer: &mut Observer<'_>) -> State {
        self.space.state = match self.space.state {
            state @ (State::Exhausted | State::Stopped(_)) => state,
            State::Solved => self.leave_solution(observer),
            State::Open | State::Failed => match self.advance(observer) {
                Ok(state) => state,
                Err(Halt::Limit(limit)) => State::Stopped(limit),
                Err(Halt::Conflict) => {
                    #[cfg(test)]
                    crate::harness::audit(&mut self.space, Some(Conflict));
                    self.space.fail(observer);
                    self.learn(observer).unwrap_or_else(State::Stopped)
                }
            },
        };
        self.space.state
    }

    fn import_solution(&mut self, values: &[i64], observer: &mut Observer<'_>) {
        if self.space.state == State::Solved {
            self.space.state = self.leave_solution(observer);
        }
        if self.space.state.is_busy() && self.exclude_solution(values, observer) == Err(Conflict) {
            self.space.state = State::Exhausted;
        }
    }

    fn saving(&self) -> f32 {
        self.estimator.saving()
    }
}
