//! Generalised arc consistency for any constraint, by searching its definition for supports.
//!
//! This is REVISE of Mackworth's "Consistency in networks of relations" (1977). The textbook levels
//! differ only in when they call it, and it is the default for operators with no propagator.

use super::{Cost, Engine, Propagate};
use crate::Pruning;
use crate::model::{Node, inputs};
use crate::store::{Conflict, Events, MOST_VALUES, Store, VarId, View};

/// Arc consistency waits until a constraint has at most this many combinations of values.
const MOST_TUPLES_FOR_AC3: u64 = 1 << 20;
/// The same where the aim is speed, not a textbook's counts.
const MOST_TUPLES_BY_DEFAULT: u64 = 1 << 10;

/// When values are tested.
#[derive(Clone, Copy)]
enum Policy {
    /// Once all variables are fixed.
    Fixed,
    /// Once all are instantiated.
    Instantiated,
    /// Once all but one are instantiated.
    Forward,
    /// Once all but one are fixed, or there are at most this many combinations.
    Supports(u64),
}

pub(crate) struct Revise {
    policy: Policy,
    /// The distinct variables that the nodes read.
    scope: Vec<VarId>,
    /// Nodes whose arguments are renumbered to index `values`. The last gives `result`.
    nodes: Vec<Node>,
    result: View,
    /// The combination on trial, in the order of `scope`, and then each node's value.
    values: Vec<i64>,
    args: Vec<i64>,
}

impl Revise {
    pub fn post_default(node: &Node, engine: &mut Engine) {
        let policy = Policy::Supports(MOST_TUPLES_BY_DEFAULT);
        Self::post(std::slice::from_ref(node), policy, Events::DOMAIN, engine);
    }

    /// Only gives the node its result, once its arguments are fixed.
    pub fn post_check(node: &Node, engine: &mut Engine) {
        Self::post(std::slice::from_ref(node), Policy::Fixed, Events::FIXED, engine);
    }

    /// Takes definitions and their root as one constraint, with no auxiliary variables.
    pub(super) fn post_textbook(nodes: &[Node], pruning: Pruning, engine: &mut Engine) {
        let (policy, events) = match pruning {
            Pruning::None => (Policy::Instantiated, Events::INSTANTIATED),
            Pruning::ForwardChecking => (Policy::Forward, Events::INSTANTIATED),
            Pruning::AcFc => (Policy::Supports(0), Events::FIXED),
            Pruning::Ac3 | Pruning::Full => (Policy::Supports(MOST_TUPLES_FOR_AC3), Events::DOMAIN),
        };
        Self::post(nodes, policy, events, engine);
    }

    fn post(nodes: &[Node], policy: Policy, events: Events, engine: &mut Engine) {
        let (scope, (root, definitions)) =
            (inputs(nodes), (&nodes[nodes.len() - 1], &nodes[..nodes.len() - 1]));
        let slots: Vec<VarId> =
            scope.iter().copied().chain(definitions.iter().map(|node| node.result.var)).collect();
        let renumber = |arg: &View| View {
            var: VarId::new(slots.partition_point(|&var| var < arg.var)),
            ..*arg
        };
        let renumbered =
            |node: &Node| Node { args: node.args.iter().map(renumber).collect(), ..node.clone() };

        let watches: Vec<_> =
            scope.iter().chain([&root.result.var]).map(|&var| (var, events)).collect();
        let values = vec![0; scope.len() + nodes.len()];
        let (nodes, result) = (nodes.iter().map(renumbered).collect(), root.result);
        engine.add(Self { policy, scope, nodes, result, values, args: Vec::new() }, watches);
    }

    fn is_due(&self, store: &Store) -> bool {
        let uninstantiated =
            || self.scope.iter().filter(|&&var| !store.is_instantiated(var)).count();
        let sizes = || self.scope.iter().map(|&var| store.size(var)).filter(|&size| size > 1);
        let due = match self.policy {
            Policy::Fixed => sizes().next().is_none(),
            Policy::Instantiated => uninstantiated() == 0,
            Policy::Forward => uninstantiated() <= 1,
            Policy::Supports(most) => {
                sizes().count() <= 1 || sizes().fold(1, u64::saturating_mul) <= most
            }
        };
        due && sizes().all(|size| size <= MOST_VALUES)
    }

    fn evaluate(&mut self) -> i64 {
        for (slot, node) in (self.scope.len()..).zip(&self.nodes) {
            self.args.clear();
            self.args.extend(node.args.iter().map(|arg| arg.value_in(&self.values)));
            self.values[slot] = node.operator.evaluate(&self.args);
        }
        self.values[self.values.len() - 1]
    }

    fn reset(&mut self, store: &Store) {
        for (value, &var) in self.values.iter_mut().zip(&self.scope) {
            *value = store.min(var);
        }
    }

    /// Whether some combination of the other variables' values allows `value` at `slot`.
    fn is_supported(&mut self, slot: usize, value: i64, store: &Store) -> bool {
        self.reset(store);
        self.values[slot] = value;
        while !store.contains(self.result, self.evaluate()) {
            // Turn the other slots like an odometer.
            let turned = (0..self.scope.len()).filter(|&other| other != slot).any(|other| {
                let next = store.next_above(self.scope[other], self.values[other]);
                self.values[other] = next.unwrap_or_else(|| store.min(self.scope[other]));
                next.is_some()
            });
            if !turned {
                return false;
            }
        }
        true
    }
}

impl Propagate for Revise {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.is_due(store) {
            return Ok(());
        }
        if self.scope.iter().all(|&var| store.is_fixed(var)) {
            self.reset(store);
            return store.assign(self.result, self.evaluate());
        }
        // While either result will do, so will any value.
        if !store.is_fixed(self.result) {
            return Ok(());
        }
        for slot in 0..self.scope.len() {
            let var = self.scope[slot];
            if !store.is_fixed(var) {
                store.retain(var, |store, value| self.is_supported(slot, value, store))?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        match self.policy {
            Policy::Fixed | Policy::Instantiated => Cost::Medium,
            Policy::Forward | Policy::Supports(_) => Cost::High,
        }
    }
}
