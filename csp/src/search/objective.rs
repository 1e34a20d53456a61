//! Branch and bound: each solution must be better than the last.
//!
//! On a wide range that alone can take a solution for every value. So after a streak of cheap
//! improvements the search restarts with an objective probe: a first decision that the objective
//! gain twice as much as last time. A probe is abandoned if it is neither met nor refuted cheaply.
//! An observer sees it as [`Event::ObjectiveProbe`](crate::Event::ObjectiveProbe).

use crate::ValueOrder;
use crate::model::Node;
use crate::store::{Atom, Relation, Store, View};

/// An improvement is cheap if it takes this many backtracks, beside leaving the last solution.
const CHEAP: u64 = 100;

#[derive(Clone, Copy)]
pub(crate) enum Sense {
    Minimise = 1,
    Maximise = -1,
}

#[derive(Clone)]
pub(crate) struct Objective {
    pub view: View,
    pub definitions: Vec<Node>,
    /// The objective times this is a cost, which is minimised.
    sign: i64,
    best_cost: Option<i64>,
    gain: i64,
    streak: u32,
    /// Doubles when a probe is dropped, to bound the work that probes waste.
    streak_needed: u32,
    /// The count of backtracks past which the next improvement is not cheap.
    cheap_until: u64,
}

impl Objective {
    pub fn new(view: View, definitions: Vec<Node>, sense: Sense) -> Self {
        let sign = sense as i64;
        Self {
            view,
            definitions,
            sign,
            best_cost: None,
            gain: 0,
            streak: 0,
            streak_needed: 8,
            cheap_until: 0,
        }
    }

    pub fn best(&self) -> Option<i64> {
        self.best_cost.map(|cost| self.sign * cost)
    }

    pub fn best_first(&self) -> ValueOrder {
        if self.sign > 0 { ValueOrder::Ascending } else { ValueOrder::Descending }
    }

    fn costing_at_most(&self, cost: i64) -> Atom {
        let relation = if self.sign > 0 { Relation::Le } else { Relation::Ge };
        Atom { var: self.view.var, relation, value: self.sign * cost - self.view.offset }
    }

    /// What the next solution must satisfy.
    pub fn bound(&self) -> Option<Atom> {
        self.best_cost.map(|cost| self.costing_at_most(cost - 1))
    }

    /// That the cost is at least `gain` below the incumbent's, if there is one.
    pub fn gaining(&self, gain: i64) -> Atom {
        self.best_cost.map_or(Atom::TRUE, |cost| self.costing_at_most(cost - gain))
    }

    /// How far the cost of the solution `values` is below the incumbent's.
    pub fn gain_of(&self, values: &[i64]) -> i64 {
        self.best_cost.map_or(0, |cost| cost - self.sign * self.view.value_in(values))
    }

    pub fn without_incumbent(self) -> Self {
        Self { best_cost: None, ..self }
    }

    /// Imports another search's solution, and says whether it is the new incumbent.
    pub fn import_solution(&mut self, values: &[i64]) -> bool {
        let cost = self.sign * self.view.value_in(values);
        let is_best = self.best_cost.is_none_or(|best| cost < best);
        if is_best {
            self.best_cost = Some(cost);
        }
        is_best
    }

    /// Makes the solution in `store` the incumbent, and says whether a probe is due.
    pub fn improve(&mut self, store: &Store, backtracks: u64, depth: usize) -> bool {
        let cost = self.sign * store.min(self.view);
        self.gain = self.best_cost.replace(cost).map_or(0, |before| before - cost);
        self.streak = if self.is_cheap(backtracks) { self.streak + 1 } else { 0 };
        self.cheap_until = backtracks + depth as u64 + CHEAP;
        self.streak >= self.streak_needed
    }

    pub fn is_cheap(&self, backtracks: u64) -> bool {
        backtracks <= self.cheap_until
    }

    /// The probe's decision, and the worst objective value that it allows.
    pub fn probe(&self, store: &Store) -> Option<(Atom, i64)> {
        let (min, max) = store.bounds(self.view);
        let (least, most) = if self.sign > 0 { (min, max) } else { (-max, -min) };
        let cost = (most - 2 * self.gain).max(least + (most - least) / 2);
        (cost < most).then(|| (self.costing_at_most(cost), self.sign * cost))
    }

    pub fn abandon_probe(&mut self) {
        self.streak_needed = self.streak_needed.saturating_mul(2);
    }
}
