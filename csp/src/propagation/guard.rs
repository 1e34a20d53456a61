//! Lets a propagator for a required constraint serve where the constraint is only a condition.

use super::{Cost, Network, Propagate, Reason};
use crate::model::Node;
use crate::store::{Conflict, Events, Store, Term};

struct Guarded<P> {
    truth: Term,
    propagator: P,
}

impl Network {
    /// Adds `propagator`, to run only while `node` is known to hold.
    pub fn add_when_true(
        &mut self,
        node: &Node,
        propagator: impl Propagate + 'static,
        events: Events,
    ) {
        self.add(Guarded { truth: node.result, propagator }, node.watches(events));
    }
}

impl<P: Propagate> Propagate for Guarded<P> {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if store.min(self.truth) == 1 { self.propagator.propagate(store) } else { Ok(()) }
    }

    fn explain(&mut self, reason: &mut Reason) {
        reason.add_min(self.truth);
        self.propagator.explain(reason);
    }

    fn cost(&self) -> Cost {
        self.propagator.cost()
    }

    fn is_idempotent(&self) -> bool {
        self.propagator.is_idempotent()
    }
}
