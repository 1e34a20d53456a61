//! Which way to decide a proposition.
//!
//! By default it goes the way that it last went (Pipatsrisawat and Darwiche, 2007). A steady search
//! goes back to the fullest assignment that had no conflict (Biere and Fleury, 2020).

use crate::store::{Literal, Store};

#[derive(Default)]
pub(super) struct Target {
    /// Indexed by proposition.
    literals: Vec<Option<Literal>>,
    /// How many literals the fullest assignment had.
    size: usize,
}

impl Target {
    /// Takes the first `depth` levels as the target, if they are the fullest yet.
    pub fn offer(&mut self, depth: usize, store: &Store) {
        let settled = store.literals_within(depth);
        if settled.len() > self.size {
            self.size = settled.len();
            self.literals.resize(store.propositions(), None);
            settled
                .iter()
                .for_each(|&literal| self.literals[literal.proposition()] = Some(literal));
        }
    }

    /// Lets the next offer stand, so that the target follows the search.
    pub fn loosen(&mut self) {
        self.size = 0;
    }

    pub fn phase(&self, proposition: usize) -> Option<Literal> {
        *self.literals.get(proposition)?
    }
}
