//! Large-neighbourhood search (Shaw, 1998): keeps most variables as they are in the incumbent, and
//! has CDCL look for a better solution among the rest, for a few conflicts.
//!
//! It has a solver of its own, with no bound on the cost at its root. So it can [walk] through solutions
//! that are not the best, and it disturbs no other search's activities.

mod arms;
mod neighbourhood;
mod walk;

use arms::{Arm, Arms, Ending};
use neighbourhood::{Kind, Neighbourhoods};
use walk::{Point, Walk};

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
const FAILURES_PER_CONFLICT: u64 = 4;
/// A kept value that meets a conflict is freed too, up to this many times.
const MOST_TO_FREE: usize = 10;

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
    arms: Arms,
    walk: Walk,
    round: Option<Round>,
    /// The incumbent's cost when feasibility jump last started from it.
    jumped_from: Option<i64>,
    random: Random,
}

impl LargeNeighbourhoodSearch {
    /// Takes each variable's value in the `first` solution that any search found.
    pub fn new(
        problem: &Problem,
        objective: Objective,
        first: &[i64],
        options: &Options,
        budget: Budget,
    ) -> Self {
        Self {
            cdcl: CdclSearch::new(problem, options, budget, None),
            neighbourhoods: Neighbourhoods::new(problem, options, objective.view.var),
            arms: Arms::new(),
            walk: Walk::new(Point { values: first.to_vec(), cost: objective.cost_of(first) }),
            objective,
            round: None,
            jumped_from: None,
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

    /// Goes back to the root, and brings that up to date.
    fn restart(&mut self) -> Result<(), Halt> {
        let none = &mut Observer::none();
        self.cdcl.backtrack_level = 0;
        self.cdcl.backtrack_to(0, none);
        self.propagate()?;
        while self.cdcl.simplify(none)? {
            self.propagate()?;
        }
        Ok(())
    }

    fn begin_round(&mut self) -> Result<State, Halt> {
        let spent = self.cdcl.space.budget.spent();
        self.restart()?;
        let (arm, Arm { kind, uses_relaxation, size, .. }) = self.arms.choose();
        self.cdcl.use_relaxation(uses_relaxation);
        if uses_relaxation || kind.is_none() {
            self.cdcl.build_relaxation()?;
        }
        if uses_relaxation && self.cdcl.run_relaxation()? {
            self.arms.charge(arm, self.cdcl.space.budget.spent() - spent);
            return Ok(State::Open);
        }
        let most_cost = self.walk.most_cost(kind.is_some(), &mut self.random);
        if !self.try_decision(self.objective.costing_at_most(most_cost))? {
            self.walk.fail();
            let is_optimal = most_cost + 1 >= self.walk.best_cost();
            return Ok(if is_optimal { State::Exhausted } else { State::Open });
        }
        let is_open = match kind {
            Some(kind) => self.keep_values(kind, size, most_cost >= self.walk.incumbent.cost)?,
            None => self.jump(),
        };
        if !is_open {
            self.end_round(arm, spent, Ending::Exhausted);
            return Ok(State::Open);
        }

        let Space { store, stats, state, .. } = &mut self.cdcl.space;
        let last_conflict =
            stats.conflicts + CONFLICTS + self.walk.failures / FAILURES_PER_CONFLICT;
        self.round = Some(Round { arm, levels: store.decision_level(), spent, last_conflict });
        (*state, self.cdcl.backtrack_level) = (State::Open, store.decision_level());
        self.cdcl.follows_phases = self.random.one_in(3);
        self.cdcl.best.clone_from(&self.walk.incumbent.values);
        if self.random.one_in(2) {
            self.cdcl.best.clear();
        }
        Ok(State::Open)
    }

    /// Decides the incumbent's values outside a neighbourhood, and says whether most of them held.
    fn keep_values(&mut self, kind: Kind, size: f32, must_differ: bool) -> Result<bool, Halt> {
        let Self { cdcl, neighbourhoods, walk, random, .. } = self;
        if let (Kind::Relaxed, Some(relaxed)) = (kind, &cdcl.relaxed) {
            neighbourhoods.set_disputed(relaxed.relaxation.disagreements(&walk.incumbent.values));
        }
        let (freed, kept) = neighbourhoods.split(kind, size, &walk.incumbent.values, random);
        cdcl.space.budget.charge((freed.len() + kept.len()) as u64 / 2);
        if let Some(&var) = freed.first().filter(|_| must_differ) {
            self.try_decision(Atom::is_not(var, self.walk.incumbent.values[var.index()]))?;
        }
        let mut refusals = 0;
        for var in kept {
            let atom = Atom::is(var, self.walk.incumbent.values[var.index()]);
            if self.cdcl.space.store.status(atom).is_none() && !self.try_decision(atom)? {
                refusals += 1;
            }
            if refusals > MOST_TO_FREE {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Has feasibility jump go on, from the incumbent if that is new, and says whether it has a plan.
    fn jump(&mut self) -> bool {
        let Point { values, cost } = &self.walk.incumbent;
        let is_new = self.jumped_from.replace(*cost) != Some(*cost);
        self.cdcl.jump(if is_new { values } else { &[] })
    }

    fn end_round(&mut self, arm: usize, spent: u64, ending: Ending) {
        self.arms.record(arm, ending);
        self.arms.charge(arm, self.cdcl.space.budget.spent() - spent);
        if ending != Ending::Improved {
            self.walk.fail();
        }
        self.round = None;
    }

    fn continue_round(&mut self, Round { arm, levels, spent, last_conflict }: Round) -> State {
        let state = self.cdcl.step(&mut Observer::none());
        if state == State::Solved {
            let values = self.cdcl.space.values();
            let cost = self.objective.cost_of(&values);
            let is_best = cost < self.walk.best_cost();
            let is_record = self.walk.move_to(Point { values, cost });
            self.end_round(arm, spent, if is_record { Ending::Improved } else { Ending::Moved });
            return if is_best { State::Solved } else { State::Open };
        } else if self.cdcl.backtrack_level < levels {
            self.end_round(arm, spent, Ending::Exhausted);
        } else if self.cdcl.space.stats.conflicts >= last_conflict {
            self.end_round(arm, spent, Ending::OutOfConflicts);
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
        let cost = self.objective.cost_of(values);
        if cost < self.walk.best_cost() {
            self.walk.move_to(Point { values: values.to_vec(), cost });
            self.round = None;
        }
    }
}
