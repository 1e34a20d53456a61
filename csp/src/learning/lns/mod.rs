//! Large-neighbourhood search (Shaw, 1998): keeps most variables as they are in the incumbent, and
//! has CDCL look for a better solution among the rest, for a few conflicts.
//!
//! It has a solver of its own, whose root allows the incumbent's cost. So it can move to an equally
//! good solution, and it disturbs no other search's activities. As in CP-SAT, each kind of
//! neighbourhood grows when it is searched to the end, and shrinks when it is not.

mod neighbourhood;

use neighbourhood::{Kind, Neighbourhoods};

use super::CdclSearch;
use crate::Options;
use crate::budget::Budget;
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::random::Random;
use crate::search::{CompleteSearch, Objective, Problem, Space, State};
use crate::store::{Atom, Reason};

/// The conflicts that a neighbourhood gets. It gets one more for every few failures in a row.
const CONFLICTS: u64 = 50;
const FAILURES_PER_CONFLICT: u64 = 2;
/// A kept value that meets a conflict is freed too, up to this many times.
const MOST_TO_FREE: usize = 10;
/// What a neighbourhood's size is multiplied or divided by.
const GROWTH: f32 = 1.15;
/// What each round multiplies the record of earlier ones by.
const DECAY: f32 = 0.99;

/// The record of one kind of neighbourhood.
struct Arm {
    kind: Kind,
    /// The share of the variables that it frees.
    size: f32,
    work: f32,
    improvements: f32,
}

/// The neighbourhood that is being searched.
#[derive(Clone, Copy)]
struct Round {
    arm: usize,
    /// The decision levels that its kept values take.
    levels: usize,
    /// The work done when it began, and the count of conflicts at which it ends.
    spent: u64,
    last_conflict: u64,
}

pub(crate) struct LargeNeighbourhoodSearch {
    cdcl: CdclSearch,
    objective: Objective,
    neighbourhoods: Neighbourhoods,
    arms: Vec<Arm>,
    round: Option<Round>,
    /// Each variable's value in a solution of the best cost so far.
    incumbent: Vec<i64>,
    /// The gain that the next round asks for. It doubles with success, so that a wide range of costs
    /// is crossed in few rounds.
    step: i64,
    /// The rounds since the last improvement.
    failures: u64,
    random: Random,
}

impl LargeNeighbourhoodSearch {
    /// It must [import](CompleteSearch::import_solution) a solution before its first step.
    pub fn new(problem: &Problem, objective: Objective, options: &Options, budget: Budget) -> Self {
        let arm = |kind| Arm { kind, size: 0.1, work: 0.0, improvements: 0.0 };
        Self {
            cdcl: CdclSearch::new(problem, options, budget, None),
            neighbourhoods: Neighbourhoods::new(problem, options, objective.view.var),
            objective: objective.without_incumbent(),
            arms: Kind::ALL.into_iter().map(arm).collect(),
            round: None,
            incumbent: Vec::new(),
            step: 1,
            failures: 0,
            random: Random::new(options.seed),
        }
    }

    fn propagate(&mut self) -> Result<(), Halt> {
        self.cdcl.space.propagate(&mut Observer::none())
    }

    /// Decides `atom` unless it is known to be false or meets a conflict, and says whether it holds.
    fn try_decision(&mut self, atom: Atom) -> Result<bool, Halt> {
        let store = &mut self.cdcl.space.store;
        if let Some(truth) = store.status(atom) {
            return Ok(truth);
        }
        store.new_decision_level();
        store.enqueue_atom(atom, Reason::Branching);
        match self.propagate() {
            Err(Halt::Conflict) => self.cdcl.space.store.backtrack(),
            other => return other.map(|()| true),
        }
        Ok(false)
    }

    /// Goes back to the root, and brings that up to date. A conflict proves the incumbent optimal.
    fn restart(&mut self) -> Result<(), Halt> {
        let none = &mut Observer::none();
        self.cdcl.backtrack_level = 0;
        self.cdcl.backtrack_to(0, none);
        self.cdcl.space.assert(self.objective.gaining(0), none)?;
        self.propagate()?;
        while self.cdcl.simplify(none)? {
            self.propagate()?;
        }
        Ok(())
    }

    fn begin_round(&mut self) -> Result<State, Halt> {
        let spent = self.cdcl.space.budget.spent();
        self.restart()?;
        let is_sideways = self.failures > 2 * self.arms.len() as u64 && self.random.one_in(3);
        if !is_sideways && !self.try_decision(self.objective.gaining(self.step))? {
            let is_optimal = self.step == 1;
            self.step = (self.step / 2).max(1);
            return Ok(if is_optimal { State::Exhausted } else { State::Open });
        }

        let cost = |arm: &Arm| arm.work / (1.0 + arm.improvements);
        let arms = self.arms.iter().enumerate();
        let arm = arms.min_by(|a, b| cost(a.1).total_cmp(&cost(b.1))).map_or(0, |best| best.0);
        let Arm { kind, size, .. } = self.arms[arm];
        let (freed, kept) =
            self.neighbourhoods.split(kind, size, &self.incumbent, &mut self.random);
        self.cdcl.space.budget.charge((freed.len() + kept.len()) as u64 / 2);
        if let Some(&var) = freed.first().filter(|_| is_sideways) {
            self.try_decision(Atom::is_not(var, self.incumbent[var.index()]))?;
        }
        let mut refusals = 0;
        for var in kept {
            let atom = Atom::is(var, self.incumbent[var.index()]);
            if self.cdcl.space.store.status(atom).is_none() && !self.try_decision(atom)? {
                refusals += 1;
            }
            if refusals > MOST_TO_FREE {
                self.end_round(arm, spent, GROWTH, 0);
                return Ok(State::Open);
            }
        }

        let Space { store, stats, state, .. } = &mut self.cdcl.space;
        let last_conflict = stats.conflicts + CONFLICTS + self.failures / FAILURES_PER_CONFLICT;
        self.round = Some(Round { arm, levels: store.decision_level(), spent, last_conflict });
        (*state, self.cdcl.backtrack_level) = (State::Open, store.decision_level());
        self.cdcl.follows_phases = self.random.one_in(3);
        self.cdcl.best.clone_from(&self.incumbent);
        if self.random.one_in(2) {
            self.cdcl.best.clear();
        }
        Ok(State::Open)
    }

    fn end_round(&mut self, arm: usize, spent: u64, growth: f32, gain: i64) {
        for arm in &mut self.arms {
            (arm.work, arm.improvements) = (arm.work * DECAY, arm.improvements * DECAY);
        }
        let arm = &mut self.arms[arm];
        arm.size = (arm.size * growth).clamp(0.001, 1.0);
        arm.work += (self.cdcl.space.budget.spent() - spent + 1) as f32;
        arm.improvements += f32::from(gain > 0);
        self.step =
            if gain > 0 { gain.min(self.step).saturating_mul(2) } else { self.step / 4 }.max(1);
        self.failures = if gain > 0 { 0 } else { self.failures + 1 };
        self.round = None;
    }

    fn continue_round(&mut self, Round { arm, levels, spent, last_conflict }: Round) -> State {
        let state = self.cdcl.step(&mut Observer::none());
        if state == State::Solved {
            self.incumbent = self.cdcl.space.values();
            let gain = self.objective.gain_of(&self.incumbent);
            self.objective.import_solution(&self.incumbent);
            self.end_round(arm, spent, 1.0, gain);
            return if gain > 0 { State::Solved } else { State::Open };
        } else if self.cdcl.backtrack_level < levels {
            self.end_round(arm, spent, GROWTH, 0);
        } else if self.cdcl.space.stats.conflicts >= last_conflict {
            self.end_round(arm, spent, 1.0 / GROWTH, 0);
        }
        state
    }
}

impl CompleteSearch for LargeNeighbourhoodSearch {
    fn space(&self) -> &Space {
        &self.cdcl.space
    }

    fn step(&mut self, _: &mut Observer<'_>) -> State {
        self.cdcl.space.state = match (self.cdcl.space.state, self.round) {
            (state @ (State::Exhausted | State::Stopped(_)), _) => state,
            (_, Some(round)) => self.continue_round(round),
            (_, None) => self.begin_round().unwrap_or_else(|halt| State::after(Err(halt))),
        };
        self.cdcl.space.state
    }

    fn import_solution(&mut self, values: &[i64], _: &mut Observer<'_>) {
        if self.objective.import_solution(values) {
            self.incumbent = values.to_vec();
            (self.round, self.failures) = (None, 0);
        }
    }
}
