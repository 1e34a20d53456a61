//! Search that learns a nogood from each conflict: lazy clause generation (Ohrimenko, Stuckey and
//! Codish, 2009).
//!
//! It runs the same propagators as backtracking, and asks them for reasons only when it analyses a
//! conflict. Each nogood holds of every solution that is yet to be found.

mod activity;
mod analysis;
mod decide;
mod gauge;
mod minimise;
mod nogoods;
mod pace;
mod target;

use activity::Activity;
use analysis::Analysis;
use gauge::Gauge;
pub(crate) use gauge::logarithm;
use nogoods::Deletions;
use pace::Pace;
use target::Target;

use crate::budget::Budget;
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::search::{Problem, Search, Space, State};
use crate::store::{Atom, Cause, Conflict, Literal, VarId};
use crate::{Event, Limit, Options, Pruning};

/// The work of the simplest analysis, in runs of a cheap propagator.
const ANALYSIS: u64 = 30;

pub(crate) struct Learner {
    space: Space,
    analysis: Analysis,
    activity: Activity,
    pace: Pace,
    gauge: Gauge,
    target: Target,
    deletions: Deletions,
    /// Whether the user's phases, and then the user's ordering, come before activity.
    follows_phases: bool,
    follows_ordering: bool,
    /// Whether restarts take turns with the phases and without.
    is_free: bool,
    /// How many of the first decisions came from the phases, which a restart would only repeat.
    guided: usize,
    /// The values of the best solution so far, which decisions stay close to.
    best: Vec<i64>,
    is_aiming: bool,
    /// How many solutions have been ruled out by clauses.
    blocked: usize,
    max_blocked: usize,
    /// An orderly search takes solutions as backtracking does. These first levels record which
    /// branches are done, so no jump may leave them (Gebser, Kaufmann, Neumann and Schaub, 2007).
    floor: usize,
    /// Scratch.
    literals: Vec<Literal>,
}

impl Learner {
    pub fn new(problem: &Problem, options: &Options, budget: Budget) -> Self {
        let mut options = options.clone();
        // The weaker levels wait for the search to place a variable, and nogoods do not.
        if matches!(options.pruning, Pruning::None | Pruning::ForwardChecking) {
            options.pruning = Pruning::AcFc;
        }
        let mut store = problem.variables.store();
        store.keep_history();
        Self {
            space: Space::new(problem, store, &options, budget),
            analysis: Analysis::default(),
            activity: Activity::new(),
            pace: Pace::new(options.restarts),
            gauge: Gauge::new(),
            target: Target::default(),
            deletions: Deletions::new(options.tuning.first_reduction),
            follows_phases: true,
            follows_ordering: options.ordering.is_some(),
            is_free: options.is_free,
            guided: 0,
            best: Vec::new(),
            is_aiming: false,
            blocked: 0,
            max_blocked: options.tuning.max_blocking_clauses,
            floor: 0,
            literals: Vec::new(),
        }
    }

    fn advance(&mut self, observer: &mut Observer<'_>) -> Result<State, Halt> {
        self.space.propagate(observer)?;
        #[cfg(test)]
        crate::harness::audit(&mut self.space, None);
        if self.restarts(observer) {
            return Ok(State::Open);
        }
        let Space { store, network, stats, .. } = &mut self.space;
        self.deletions.run(stats.conflicts, network, store);
        if self.decide(observer).map_err(Halt::Limit)? {
            return Ok(State::Open);
        }
        observer.notify(Event::Solution);
        Ok(State::Solved)
    }

    fn go_back_to(&mut self, depth: usize, observer: &mut Observer<'_>) {
        self.space.take_back(depth, observer);
        self.activity.go_back_to(depth);
        self.guided = self.guided.min(depth);
    }

    /// Restarts if it is time, and says whether that undid anything.
    fn restarts(&mut self, observer: &mut Observer<'_>) -> bool {
        let Space { problem, stats, store, .. } = &mut self.space;
        let mut kept = self.floor;
        if let Some(objective) =
            problem.objective.as_mut().filter(|o| self.is_aiming && !o.is_cheap(stats.conflicts))
        {
            objective.drop_aim();
            self.is_aiming = false;
        } else if !self.pace.restarts(stats.conflicts) {
            return false;
        } else if self.is_free && self.blocked < self.max_blocked {
            self.follows_phases = !self.follows_phases;
        } else if !self.pace.is_given() {
            kept = if self.follows_ordering { store.depth() } else { kept.max(self.guided) };
        }
        if kept >= store.depth() {
            return false;
        }
        stats.restarts += 1;
        self.go_back_to(kept, observer);
        if kept == 0 {
            observer.notify(Event::Restart);
        }
        true
    }

    /// Learns from the conflict, jumps back to where the nogood first prunes, and has it do so.
    fn learn(&mut self, observer: &mut Observer<'_>) -> Result<State, Limit> {
        let Space { store, network, budget, stats, .. } = &mut self.space;
        let level = self.analysis.begin(store, network);
        if level <= self.floor {
            return Ok(self.leave_branch(level, observer));
        }
        if self.pace.is_steady() {
            self.target.offer(level - 1, store);
        } else {
            self.target.loosen();
        }
        self.analysis.resolve(level, store, network, budget)?;
        self.analysis.minimise(store, network, budget)?;
        nogoods::reward(&mut self.analysis, &mut network.clauses, store);

        let mut nogood = std::mem::take(&mut self.analysis.nogood);
        let glue = self.analysis.glue(nogood.iter().map(|fact| fact.since), store);
        // The second literal to be watched is the first that a jump could free.
        let second = (1..nogood.len()).max_by_key(|&index| nogood[index].since);
        second.into_iter().for_each(|second| nogood.swap(1, second));
        let jump = nogood.get(1).map_or(0, |fact| store.level(fact.since));
        self.literals.clear();
        self.literals.extend(nogood.iter().map(|fact| !store.literal(fact.atom)));
        self.analysis.nogood = nogood;

        let uses_activity = !self.follows_ordering && (self.is_free || self.guided < store.depth());
        for &fact in self.analysis.involved.iter().filter(|_| uses_activity) {
            // Naming every bound of a wide domain would cost more than it tells.
            let (min, max) = store.root().bounds(fact.atom.var);
            let literal = if max - min < 64 {
                Some(store.literal(fact.atom))
            } else {
                store.find_literal(fact.atom)
            };
            literal.into_iter().for_each(|literal| self.activity.raise(literal.proposition()));
        }
        self.activity.decay(self.pace.decay());
        self.pace.note(glue, stats.conflicts);
        let worth = self.gauge.note(&self.analysis.clauses, &network.clauses, level - jump - 1);
        stats.nogoods += 1;
        budget.owe(ANALYSIS + 2 * self.analysis.marked.len() as u64);

        let cause = match self.literals[..] {
            [_] => Cause::Decisions,
            _ => Cause::Clause(network.clauses.add(
                &self.literals,
                None,
                nogoods::merit(glue, worth),
            )),
        };
        self.go_back_to(jump.max(self.floor), observer);
        self.space.store.blame(cause);
        self.space.store.impose(!self.analysis.nogood[0].atom);
        Ok(State::Open)
    }

    /// Goes on to the other branch of decision number `level`, as this one has nothing more.
    fn leave_branch(&mut self, level: usize, observer: &mut Observer<'_>) -> State {
        let last = self.space.store.decisions(level).next_back();
        self.floor = level.saturating_sub(1);
        self.go_back_to(self.floor, observer);
        let Some(decision) = last else { return State::Exhausted };
        self.space.store.blame(Cause::Decisions);
        self.space.store.impose(!decision.atom);
        State::Open
    }

    fn leave_solution(&mut self, observer: &mut Observer<'_>) -> State {
        let Space { problem, store, brancher, stats, .. } = &mut self.space;
        if let Some(objective) = &mut problem.objective {
            self.is_aiming = objective.improve(store, stats.conflicts, 0);
        } else if self.blocked >= self.max_blocked {
            let level = store
                .decisions(store.depth())
                .take_while(|d| !brancher.is_hidden(d.atom.var))
                .count();
            return self.leave_branch(level, observer);
        }
        let values = self.space.values();
        self.rule_out(&values, observer).map_or(State::Exhausted, |()| State::Open)
    }

    /// Goes back to the root, and rules out the solution with these `values` and any that is worse.
    fn rule_out(&mut self, values: &[i64], observer: &mut Observer<'_>) -> Result<(), Conflict> {
        self.floor = 0;
        self.go_back_to(0, observer);
        let Space { problem, store, network, brancher, .. } = &mut self.space;
        if let Some(objective) = &mut problem.objective {
            objective.hear(values);
            self.best = values.to_vec();
            return self.space.assert_bound(observer);
        }
        self.blocked += 1;
        if self.blocked == self.max_blocked {
            (self.follows_phases, self.follows_ordering) = (true, true);
        }
        let telling = problem.variables.declared().filter(|&var| !brancher.is_hidden(var));
        store.blame(Cause::Decisions);
        network.add_clause_of(
            None,
            telling.map(|var: VarId| Atom::is_not(var, values[var.index()])),
            store,
        )
    }
}

impl Search for Learner {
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

    fn hear(&mut self, values: &[i64], observer: &mut Observer<'_>) {
        if self.space.state == State::Solved {
            self.space.state = self.leave_solution(observer);
        }
        if self.space.state.is_busy() && self.rule_out(values, observer).is_err() {
            self.space.state = State::Exhausted;
        }
    }

    fn saving(&self) -> f32 {
        self.gauge.saving()
    }
}
