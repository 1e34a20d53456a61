//! Conflict-driven clause learning (CDCL) over propagators: lazy clause generation (Ohrimenko,
//! Stuckey and Codish, 2009).
//!
//! It runs the same propagators as depth-first search, and asks them for reasons only in conflict
//! analysis. A nogood is the negation of a learnt clause. Each learnt clause holds in every
//! solution that is yet to be found.

mod analysis;
mod decide;
mod minimise;
mod phases;
mod reduce;
mod restarts;
mod saving;
mod vsids;

use analysis::ConflictAnalysis;
use phases::TargetPhases;
use reduce::Reducer;
use restarts::RestartPolicy;
use saving::SavingEstimator;
pub(crate) use saving::logarithm;
use vsids::Vsids;

use crate::budget::Budget;
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::search::{CompleteSearch, Problem, Space, State};
use crate::store::{Atom, Conflict, Literal, Reason, VarId};
use crate::{Event, Limit, Options, Pruning};

/// The work of the simplest analysis, in runs of a cheap propagator.
const ANALYSIS_WORK: u64 = 30;

pub(crate) struct CdclSearch {
    space: Space,
    analysis: ConflictAnalysis,
    vsids: Vsids,
    restart_policy: RestartPolicy,
    estimator: SavingEstimator,
    target: TargetPhases,
    reducer: Reducer,
    /// Whether the user's search phases, and then the user's ordering, come before VSIDS.
    follows_phases: bool,
    follows_ordering: bool,
    /// Free search: whether restarts alternate between following the search phases and ignoring
    /// them.
    is_free: bool,
    /// The decision levels that came from the search phases. A restart keeps them, as it would
    /// repeat them.
    phase_levels: usize,
    /// The best solution so far, for solution-guided phase saving.
    best: Vec<i64>,
    is_probing: bool,
    /// How many blocking clauses have been added, and how many may be.
    blocked: usize,
    max_blocked: usize,
    /// No backjump goes below this level. Past `max_blocked` solutions, enumeration flips decisions
    /// instead of adding clauses, and these levels record the finished branches (Gebser, Kaufmann,
    /// Neumann and Schaub, 2007).
    backtrack_level: usize,
    /// Scratch.
    literals: Vec<Literal>,
}

impl CdclSearch {
    pub fn new(problem: &Problem, options: &Options, budget: Budget) -> Self {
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
            follows_phases: true,
            follows_ordering: options.ordering.is_some(),
            is_free: options.is_free,
            phase_levels: 0,
            best: Vec::new(),
            is_probing: false,
            blocked: 0,
            max_blocked: options.tuning.max_blocking_clauses,
            backtrack_level: 0,
            literals: Vec::new(),
        }
    }

    fn advance(&mut self, observer: &mut Observer<'_>) -> Result<State, Halt> {
        self.space.propagate(observer)?;
        #[cfg(test)]
        crate::harness::audit(&mut self.space, None);
        if self.restart_if_due(observer) {
            return Ok(State::Open);
        }
        let Space { store, engine, stats, .. } = &mut self.space;
        self.reducer.reduce_if_due(stats.conflicts, engine, store);
        if self.decide(observer).map_err(Halt::Limit)? {
            return Ok(State::Open);
        }
        observer.notify(Event::Solution);
        Ok(State::Solved)
    }

    fn backtrack_to(&mut self, level: usize, observer: &mut Observer<'_>) {
        self.space.undo(level, observer);
        self.vsids.backtrack_to(level);
        self.phase_levels = self.phase_levels.min(level);
    }

    /// Restarts if it is time, and says whether that undid anything.
    fn restart_if_due(&mut self, observer: &mut Observer<'_>) -> bool {
        let Space { problem, stats, store, .. } = &mut self.space;
        let mut kept = self.backtrack_level;
        if let Some(objective) =
            problem.objective.as_mut().filter(|o| self.is_probing && !o.is_cheap(stats.conflicts))
        {
            objective.abandon_probe();
            self.is_probing = false;
        } else if !self.restart_policy.should_restart(stats.conflicts) {
            return false;
        } else if self.is_free && self.blocked < self.max_blocked {
            self.follows_phases = !self.follows_phases;
        } else if !self.restart_policy.is_user_schedule() {
            kept = if self.follows_ordering {
                store.decision_level()
            } else {
                kept.max(self.phase_levels)
            };
        }
        if kept >= store.decision_level() {
            return false;
        }
        stats.restarts += 1;
        self.backtrack_to(kept, observer);
        if kept == 0 {
            observer.notify(Event::Restart);
        }
        true
    }

    /// Analyses the conflict, learns the first-UIP clause, backjumps, and asserts the clause.
    fn learn(&mut self, observer: &mut Observer<'_>) -> Result<State, Limit> {
        let Space { store, engine, budget, stats, .. } = &mut self.space;
        let level = self.analysis.begin(store, engine);
        if level <= self.backtrack_level {
            return Ok(self.flip_decision(level, observer));
        }
        if self.restart_policy.is_stable() {
            self.target.offer(level - 1, store);
        } else {
            self.target.reset();
        }
        self.analysis.resolve(level, store, engine, budget)?;
        self.analysis.minimise(store, engine, budget)?;
        reduce::bump_clauses(&mut self.analysis, &mut engine.clauses, store);

        let mut nogood = std::mem::take(&mut self.analysis.nogood);
        let lbd = self.analysis.lbd(nogood.iter().map(|fact| fact.trail_pos), store);
        // The second watch is the literal of the highest remaining level, which is the backjump
        // level.
        if let Some(second) = (1..nogood.len()).max_by_key(|&index| nogood[index].trail_pos) {
            nogood.swap(1, second);
        }
        let backjump_level = nogood.get(1).map_or(0, |fact| store.level_of(fact.trail_pos));
        self.literals.clear();
        self.literals.extend(nogood.iter().map(|fact| !store.literal(fact.atom)));
        self.analysis.nogood = nogood;

        let uses_activity =
            !self.follows_ordering && (self.is_free || self.phase_levels < store.decision_level());
        for &fact in self.analysis.involved.iter().filter(|_| uses_activity) {
            // A literal for every bound of a wide domain would cost too much.
            let (min, max) = store.root().bounds(fact.atom.var);
            let literal = if max - min < 64 {
                Some(store.literal(fact.atom))
            } else {
                store.find_literal(fact.atom)
            };
            if let Some(literal) = literal {
                self.vsids.bump(literal.bool_var());
            }
        }
        self.vsids.decay(self.restart_policy.decay());
        self.restart_policy.update(lbd, stats.conflicts);
        let proof_size = self.estimator.update(
            &self.analysis.clauses,
            &engine.clauses,
            level - backjump_level - 1,
        );
        stats.nogoods += 1;
        budget.charge(ANALYSIS_WORK + 2 * self.analysis.to_clear.len() as u64);

        let reason = match self.literals[..] {
            [_] => Reason::AllDecisions,
            _ => Reason::Clause(engine.clauses.add(
                &self.literals,
                None,
                reduce::meta(lbd, proof_size),
            )),
        };
        self.backtrack_to(backjump_level.max(self.backtrack_level), observer);
        self.space.store.set_reason(reason);
        self.space.store.apply_unchecked(!self.analysis.nogood[0].atom);
        Ok(State::Open)
    }

    /// Backtracks chronologically: undoes decision `level`, whose subtree is finished, and asserts
    /// its negation.
    fn flip_decision(&mut self, level: usize, observer: &mut Observer<'_>) -> State {
        let last = self.space.store.decisions(level).next_back();
        self.backtrack_level = level.saturating_sub(1);
        self.backtrack_to(self.backtrack_level, observer);
        let Some(decision) = last else { return State::Exhausted };
        self.space.store.set_reason(Reason::AllDecisions);
        self.space.store.apply_unchecked(!decision.atom);
        State::Open
    }

    fn leave_solution(&mut self, observer: &mut Observer<'_>) -> State {
        let Space { problem, store, brancher, stats, .. } = &mut self.space;
        if let Some(objective) = &mut problem.objective {
            self.is_probing = objective.improve(store, stats.conflicts, 0);
        } else if self.blocked >= self.max_blocked {
            let level = store
                .decisions(store.decision_level())
                .take_while(|d| !brancher.is_hidden(d.atom.var))
                .count();
            return self.flip_decision(level, observer);
        }
        let values = self.space.values();
        self.exclude_solution(&values, observer).map_or(State::Exhausted, |()| State::Open)
    }

    /// Backtracks to level 0, and excludes the solution `values` by an objective bound or a
    /// blocking clause.
    fn exclude_solution(
        &mut self,
        values: &[i64],
        observer: &mut Observer<'_>,
    ) -> Result<(), Conflict> {
        self.backtrack_level = 0;
        self.backtrack_to(0, observer);
        let Space { problem, store, engine, brancher, .. } = &mut self.space;
        if let Some(objective) = &mut problem.objective {
            objective.import_solution(values);
            self.best = values.to_vec();
            return self.space.assert_bound(observer);
        }
        self.blocked += 1;
        if self.blocked == self.max_blocked {
            (self.follows_phases, self.follows_ordering) = (true, true);
        }
        let projection = problem.variables.declared().filter(|&var| !brancher.is_hidden(var));
        store.set_reason(Reason::AllDecisions);
        engine.add_clause_of(
            None,
            projection.map(|var: VarId| Atom::is_not(var, values[var.index()])),
            store,
        )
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
        if self.space.state.is_busy() && self.exclude_solution(values, observer).is_err() {
            self.space.state = State::Exhausted;
        }
    }

    fn saving(&self) -> f32 {
        self.estimator.saving()
    }
}
