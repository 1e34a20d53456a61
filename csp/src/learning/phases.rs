//! Target phases (Biere and Fleury, 2020): the search steers toward the largest assignment that
//! had no conflict.
//!
//! What no target has had goes by phase saving (Pipatsrisawat and Darwiche, 2007), in the store.

use crate::store::{Literal, Store};

/// What each conflict multiplies the threshold by.
const DECAY: f64 = 1.0 - 1.0 / 15_000.0;

#[derive(Default)]
pub(super) struct TargetPhases {
    /// Indexed by Boolean variable.
    literals: Vec<Option<Literal>>,
    /// How many literals an assignment must have to become the target. It sinks with each conflict,
    /// so that the search leaves a target that it cannot better.
    threshold: f64,
}

impl TargetPhases {
    /// Takes the assignment up to decision level `level` as the target, if it is large enough.
    pub fn offer(&mut self, level: usize, store: &Store) {
        let assigned = store.literals_up_to(level);
        self.threshold *= DECAY;
        if assigned.len() as f64 > self.threshold {
            self.threshold = assigned.len() as f64 + 1.0;
            self.take(assigned, store);
        }
    }

    /// Takes `literals` as the target, and as one that is hard to better.
    pub fn set(&mut self, literals: &[Literal], store: &Store) {
        self.threshold = store.bool_var_count() as f64;
        self.take(literals, store);
    }

    fn take(&mut self, literals: &[Literal], store: &Store) {
        self.literals.resize(store.bool_var_count(), None);
        literals.iter().for_each(|&literal| self.literals[literal.bool_var()] = Some(literal));
    }

    pub fn phase(&self, bool_var: usize) -> Option<Literal> {
        *self.literals.get(bool_var)?
    }
}
