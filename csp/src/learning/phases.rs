//! Target phases (Biere and Fleury, 2020): stable mode steers toward the largest assignment that
//! had no conflict.
//!
//! Focused mode uses plain phase saving (Pipatsrisawat and Darwiche, 2007), which the store keeps.

use crate::store::{Literal, Store};

#[derive(Default)]
pub(super) struct TargetPhases {
    /// Indexed by Boolean variable.
    literals: Vec<Option<Literal>>,
    /// How many literals the largest assignment had.
    size: usize,
}

impl TargetPhases {
    /// Takes the assignment up to decision level `level` as the target, if it is the largest yet.
    pub fn offer(&mut self, level: usize, store: &Store) {
        let assigned = store.literals_up_to(level);
        if assigned.len() > self.size {
            self.size = assigned.len();
            self.literals.resize(store.bool_var_count(), None);
            assigned.iter().for_each(|&literal| self.literals[literal.bool_var()] = Some(literal));
        }
    }

    /// Lets the next offer replace the target, whatever its size.
    pub fn reset(&mut self) {
        self.size = 0;
    }

    pub fn phase(&self, bool_var: usize) -> Option<Literal> {
        *self.literals.get(bool_var)?
    }
}
