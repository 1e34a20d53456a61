//! Half reification of any propagator: it runs only once its control variable is true.

use super::{Cost, Engine, Propagate, ReasonBuilder};
use crate::model::Node;
use crate::store::{Conflict, Events, Store, View};

struct HalfReified<P> {
    truth: View,
    propagator: P,
}

impl Engine {
    /// Adds `propagator`, to run only while `node` is known to hold.
    pub fn add_half_reified(
        &mut self,
        node: &Node,
        propagator: impl Propagate + 'static,
        events: Events,
    ) {
        self.add(HalfReified { truth: node.result, propagator }, node.watches(events));
    }
}

impl<P: Propagate> Propagate for HalfReified<P> {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if store.min(self.truth) == 1 { self.propagator.propagate(store) } else { Ok(()) }
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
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
