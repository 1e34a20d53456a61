//! CDCL with the linear [relaxation](crate::relaxation): when that runs, and the plan of decisions
//! that it gives.

use super::CdclSearch;
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::random::Random;
use crate::relaxation::{FeasibilityJump, Relaxation};
use crate::search::{CompleteSearch, Space, State};
use crate::store::Atom;

/// The work of one run of feasibility jump. Until there is a solution, it gets one part in so many.
const JUMP_WORK: u64 = 1 << 14;
const JUMP_SHARE: u64 = 4;
/// An objective probe allows one part in so many of the gap.
const PROBE_SHARE: i64 = 8;

pub(super) struct Relaxed {
    pub relaxation: Relaxation,
    pub jump: Option<FeasibilityJump>,
    /// The work that feasibility jump has had.
    jumped: u64,
    random: Random,
}

impl CdclSearch {
    /// Has the search use the relaxation or not. Its options must have allowed one.
    pub fn use_relaxation(&mut self, is_used: bool) {
        self.uses_relaxation = is_used;
    }

    /// Searches until there is an answer. If that takes a while, every other turn has the relaxation,
    /// and the way that answered starts the next time.
    pub fn run_by_turns(&mut self) -> State {
        let mut turn = self.options.tuning.bounds_after;
        loop {
            let work = if self.uses_relaxation { turn / 2 } else { turn };
            let state = self.run_until(self.space.budget.spent() + work, &mut Observer::none());
            if !state.is_busy() {
                return state;
            }
            self.uses_relaxation ^= self.options.may_relax;
            if self.uses_relaxation && self.relaxed.is_none() {
                self.backtrack_to(0, &mut Observer::none());
            }
            turn += 1 + turn / 8;
        }
    }

    /// Call it at the fixpoint of decision level 0.
    pub(super) fn build_relaxation(&mut self) -> Result<(), Halt> {
        if self.relaxed.is_none() {
            let mut random = Random::new(self.options.seed);
            let relaxation =
                Relaxation::new(&mut self.space, self.options.tuning.most_cut_rounds, &mut random)?;
            self.relaxed = Some(Box::new(Relaxed { relaxation, jump: None, jumped: 0, random }));
        }
        Ok(())
    }

    /// Says whether there is more to do before the next decision.
    pub(super) fn propagate_relaxation(&mut self) -> Result<bool, Halt> {
        let store = &self.space.store;
        while let Some(truth) = self.plan.last().and_then(|&atom| store.status(atom)) {
            self.plan.truncate(if truth { self.plan.len() - 1 } else { 0 });
        }
        if !self.uses_relaxation || !self.plan.is_empty() || self.assumptions.is_pending(store) {
            return Ok(false);
        }
        if store.decision_level() == 0 {
            self.build_relaxation()?;
            let jumped = self.relaxed.as_ref().map_or(0, |relaxed| relaxed.jumped);
            let is_due = JUMP_SHARE * (jumped + JUMP_WORK) < self.space.budget.spent();
            let has_incumbent =
                self.space.problem.objective.as_ref().is_some_and(|it| it.best().is_some());
            if is_due && !has_incumbent && self.assumptions.is_empty() && self.jump(&[]) {
                return Ok(false);
            }
        }
        self.run_relaxation()
    }

    pub(super) fn run_relaxation(&mut self) -> Result<bool, Halt> {
        let relaxed = self.relaxed.as_mut();
        relaxed.map_or(Ok(false), |relaxed| relaxed.relaxation.propagate(&mut self.space))
    }

    /// Runs feasibility jump, from the values `start` if there are any. Says whether that gave a plan.
    pub(super) fn jump(&mut self, start: &[i64]) -> bool {
        let Some(Relaxed { relaxation, jump, jumped, random }) = self.relaxed.as_deref_mut() else {
            return false;
        };
        *jumped += JUMP_WORK;
        let jump = jump.get_or_insert_with(|| FeasibilityJump::new(relaxation));
        jump.move_to(start, relaxation);
        self.plan = jump.run(relaxation, &mut self.space, JUMP_WORK, random).unwrap_or_default();
        !self.plan.is_empty()
    }

    /// That the cost is close to its lower bound. Reduced costs then prune much, and a refutation raises
    /// the bound.
    fn probe_near_bound(&self) -> Option<Atom> {
        let Space { problem, store, .. } = &self.space;
        let objective = problem.objective.as_ref().filter(|it| it.best().is_some())?;
        let (least, most) = objective.cost_bounds(store);
        let is_due = store.decision_level() == 0 && least < most;
        is_due.then(|| objective.costing_at_most(least + (most - least) / PROBE_SHARE))
    }

    /// Runs take turns: one dives for a solution, and the next works on the bound.
    pub(super) fn planned_decision(&mut self) -> Option<Atom> {
        // Flipping decisions needs them in the brancher's order.
        if self.is_flipping() {
            return None;
        }
        if self.uses_relaxation && self.plan.is_empty() {
            let is_diving = self.space.stats.restarts.is_multiple_of(2);
            self.plan = match self.probe_near_bound().filter(|_| !is_diving) {
                Some(probe) => vec![probe],
                None => self.relaxed.as_mut()?.relaxation.decisions(&mut self.space, is_diving),
            };
        }
        self.plan.pop()
    }
}
