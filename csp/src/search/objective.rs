//! Branch and bound: each solution must be better than the last.
//!
//! On a wide range that alone can take a solution for every value. So after a streak of cheap
//! improvements the search restarts with an aim: a first decision that the objective gain twice as
//! much as last time. An aim is dropped if it is neither met nor refuted cheaply.

use crate::model::Node;
use crate::store::{Atom, Relation, Store, Term};

/// An improvement is cheap if it takes this many backtracks, beside leaving the last solution.
const CHEAP: u64 = 100;

#[derive(Clone, Copy)]
pub(crate) enum Sense {
    Minimise = 1,
    Maximise = -1,
}

pub(crate) struct Objective {
    term: Term,
    pub(super) definitions: Vec<Node>,
    /// The objective times this is a cost, which is minimised.
    sign: i64,
    best_cost: Option<i64>,
    gain: i64,
    streak: u32,
    /// Doubles when an aim is dropped, to bound the work that aims waste.
    streak_needed: u32,
    /// The count of backtracks past which the next improvement is not cheap.
    cheap_until: u64,
}

impl Objective {
    pub fn new(term: Term, definitions: Vec<Node>, sense: Sense) -> Self {
        let sign = sense as i64;
        Self {
            term,
            definitions,
            sign,
            best_cost: None,
            gain: 0,
            streak: 0,
            streak_needed: 8,
            cheap_until: 0,
        }
    }

    pub(super) fn best(&self) -> Option<i64> {
        self.best_cost.map(|cost| self.sign * cost)
    }

    fn costing_at_most(&self, cost: i64) -> Atom {
        let relation = if self.sign > 0 { Relation::Le } else { Relation::Ge };
        Atom { var: self.term.var, relation, value: self.sign * cost - self.term.offset }
    }

    /// What the next solution must satisfy.
    pub(super) fn bound(&self) -> Option<Atom> {
        self.best_cost.map(|cost| self.costing_at_most(cost - 1))
    }

    /// Takes note of the solution in `store`, and says whether it is time for an aim.
    pub(super) fn improve(&mut self, store: &Store, backtracks: u64, depth: usize) -> bool {
        let cost = self.sign * store.min(self.term);
        self.gain = self.best_cost.replace(cost).map_or(0, |before| before - cost);
        self.streak = if self.is_cheap(backtracks) { self.streak + 1 } else { 0 };
        self.cheap_until = backtracks + depth as u64 + CHEAP;
        self.streak >= self.streak_needed
    }

    pub(super) fn is_cheap(&self, backtracks: u64) -> bool {
        backtracks <= self.cheap_until
    }

    /// A decision that leaves out some of the objective's values, and the worst that it keeps.
    pub(super) fn aim(&self, store: &Store) -> Option<(Atom, i64)> {
        let (min, max) = store.bounds(self.term);
        let (least, most) = if self.sign > 0 { (min, max) } else { (-max, -min) };
        let cost = (most - 2 * self.gain).max(least + (most - least) / 2);
        (cost < most).then(|| (self.costing_at_most(cost), self.sign * cost))
    }

    pub(super) fn drop_aim(&mut self) {
        self.streak_needed = self.streak_needed.saturating_mul(2);
    }
}
