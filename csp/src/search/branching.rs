//! Which variable to try next.

use crate::store::{Store, VarId};
use crate::{Model, Options, Ordering, Pruning};

pub(super) struct Brancher {
    /// The user's variables that have a choice of values, in declaration order.
    variables: Vec<VarId>,
    ordering: Ordering,
    /// Whether a variable with one value left has still to be placed.
    places_all: bool,
}

impl Brancher {
    pub fn new(model: &Model, options: &Options, store: &Store) -> Self {
        let variables = model.variables.declared().filter(|&var| !store.is_placed(var)).collect();
        Self { variables, ordering: options.ordering, places_all: options.pruning != Pruning::Full }
    }

    pub fn choose(&self, store: &Store, weights: &[u64]) -> Option<VarId> {
        let mut open = self.variables.iter().copied().filter(|&var| {
            if self.places_all { !store.is_placed(var) } else { !store.is_fixed(var) }
        });
        match self.ordering {
            Ordering::None => open.next(),
            Ordering::Mrv => open.min_by_key(|&var| store.size(var)),
            Ordering::DomWdeg => {
                // Compares size / weight without dividing.
                let cross =
                    |a: VarId, b: VarId| u128::from(store.size(a)) * u128::from(weights[b.index()]);
                open.min_by(|&a, &b| cross(a, b).cmp(&cross(b, a)))
            }
        }
    }
}
