//! Branch and bound: each solution must be better than the last.
//!
//! On a wide range that alone can take a solution for every value. So after a streak of cheap
//! improvements the search restarts with an objective probe: a first decision that the objective
//! gain twice as much as last time. A probe is abandoned if it is neither met nor refuted cheaply.
//! An observer sees it as [`Event::ObjectiveProbe`](crate::Event::ObjectiveProbe).

use std::sync::Arc;

use super::Costs;
use crate::ValueOrder;
use crate::model::{Node, Variables};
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
    /// Empty until presolve.
    pub costs: Arc<Costs>,
    /// The objective times this is a cost, which is minimised.
    sign: i64,
    best_cost: Option<i64>,
    /// No solution that beats the incumbent costs less.
    least_cost: i64,
    gain: i64,
    streak: u32,
    /// Doubles when a probe is dropped, to bound the work that probes waste.
    streak_needed: u32,
    /// The count of backtracks past which the next improvement is not cheap.
    cheap_until: u64,
}

impl Objective {
    pub fn new(view: View, definitions: Vec<Node>, sense: Sense, variables: &Variables) -> Self {
        let (sign, (min, max)) = (sense as i64, variables.bounds(view));
        Self {
            view,
            definitions,
            sign,
            costs: Arc::default(),
            best_cost: None,
            least_cost: if sign > 0 { min } else { -max } as i64,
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

    pub fn sign(&self) -> i64 {
        self.sign
    }

    pub fn best_cost(&self) -> Option<i64> {
        self.best_cost
    }

    /// No solution costs less.
    pub fn least_cost(&self) -> i64 {
        self.best_cost.map_or(self.least_cost, |best| best.min(self.least_cost))
    }

    /// The same bound on the objective.
    pub fn proved(&self) -> i64 {
        self.sign * self.least_cost()
    }

    /// Takes `cost` as the least if it is higher, and says whether it is.
    pub fn raise_least_cost(&mut self, cost: i64) -> bool {
        let is_higher = cost > self.least_cost;
        self.least_cost = cost.max(self.least_cost);
        is_higher
    }

    pub fn cost_bounds(&self, store: &Store) -> (i64, i64) {
        let (min, max) = store.bounds(self.view);
        if self.sign > 0 { (min, max) } else { (-max, -min) }
    }

    pub fn costing_at_most(&self, cost: i64) -> Atom {
        let relation = if self.sign > 0 { Relation::Le } else { Relation::Ge };
        Atom { var: self.view.var, relation, value: self.sign * cost - self.view.offset }
    }

    /// What the next solution must satisfy.
    pub fn bound(&self) -> Option<Atom> {
        self.best_cost.map(|cost| self.costing_at_most(cost - 1))
    }

    pub fn cost_of(&self, values: &[i64]) -> i64 {
        self.sign * self.view.value_in(values)
    }

    /// Imports another search's solution, and says whether it is the new incumbent.
    pub fn import_solution(&mut self, values: &[i64]) -> bool {
        let cost = self.cost_of(values);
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
        let (least, most) = self.cost_bounds(store);
        let cost = (most - 2 * self.gain).max(least + (most - least) / 2);
        (cost < most).then(|| (self.costing_at_most(cost), self.sign * cost))
    }

    pub fn abandon_probe(&mut self) {
        self.streak_needed = self.streak_needed.saturating_mul(2);
    }
}
