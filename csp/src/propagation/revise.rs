//! Prunes for any constraint from its definition alone, by looking for each value's support.
//!
//! This is REVISE of Mackworth's "Consistency in networks of relations" (1977). The textbook levels
//! differ only in when they call it, and it is the default for operators with no propagator.

use std::sync::Arc;

use super::{Cost, Network, Propagator};
use crate::Pruning;
use crate::model::Node;
use crate::store::{Conflict, Events, Store, Term, VarId};

/// A domain larger than this is left to the search, not tried value by value.
const MOST_VALUES: u64 = 1 << 16;
/// Arc consistency waits until a constraint has at most this many combinations of values.
const MOST_TUPLES_FOR_AC3: u64 = 1 << 20;
/// The same where the aim is speed, not a textbook's counts.
const MOST_TUPLES_BY_DEFAULT: u64 = 1 << 10;

/// When values are tested.
#[derive(Clone, Copy)]
enum Policy {
    /// Once all variables are placed.
    Check,
    /// Once all but one are placed.
    Forward,
    /// Once all but one are fixed, or there are at most this many combinations.
    Supports(u64),
}

pub(crate) struct Revise {
    policy: Policy,
    /// The distinct variables that the node reads.
    scope: Vec<VarId>,
    /// The node, whose arguments are renumbered to index `values`.
    node: Node,
    /// The combination of values on trial, in the order of `scope`.
    values: Vec<i64>,
    args: Vec<i64>,
}

impl Revise {
    pub fn post_default(node: &Node, network: &mut Network) {
        Self::post(node, Policy::Supports(MOST_TUPLES_BY_DEFAULT), Events::DOMAIN, network);
    }

    pub(super) fn post_textbook(node: &Node, pruning: Pruning, network: &mut Network) {
        let (policy, events) = match pruning {
            Pruning::None => (Policy::Check, Events::PLACED),
            Pruning::ForwardChecking => (Policy::Forward, Events::PLACED),
            Pruning::AcFc => (Policy::Supports(0), Events::FIXED),
            Pruning::Ac3 | Pruning::Full => (Policy::Supports(MOST_TUPLES_FOR_AC3), Events::DOMAIN),
        };
        Self::post(node, policy, events, network);
    }

    fn post(node: &Node, policy: Policy, events: Events, network: &mut Network) {
        let mut scope: Vec<VarId> = node.args.iter().map(|arg| arg.var).collect();
        scope.sort_unstable();
        scope.dedup();
        let slot = |var| VarId::new(scope.partition_point(|&other| other < var));
        let args: Arc<[Term]> =
            node.args.iter().map(|&arg| Term { var: slot(arg.var), ..arg }).collect();

        let watches: Vec<_> = scope.iter().map(|&var| (var, events)).collect();
        let (values, node) = (vec![0; scope.len()], Node { args, ..node.clone() });
        network.add(Self { policy, scope, node, values, args: Vec::new() }, watches);
    }

    fn is_due(&self, store: &Store) -> bool {
        let unplaced = || self.scope.iter().filter(|&&var| !store.is_placed(var)).count();
        let sizes = || self.scope.iter().map(|&var| store.size(var)).filter(|&size| size > 1);
        let due = match self.policy {
            Policy::Check => unplaced() == 0,
            Policy::Forward => unplaced() <= 1,
            Policy::Supports(most) => {
                sizes().count() <= 1 || sizes().fold(1, u64::saturating_mul) <= most
            }
        };
        due && sizes().all(|size| size <= MOST_VALUES)
    }

    fn evaluate(&mut self) -> i64 {
        self.args.clear();
        self.args.extend(self.node.args.iter().map(|arg| arg.value_in(&self.values)));
        self.node.operator.evaluate(&self.args)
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
        while !store.contains(self.node.result, self.evaluate()) {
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

impl Propagator for Revise {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.is_due(store) {
            return Ok(());
        }
        if self.scope.iter().all(|&var| store.is_fixed(var)) {
            self.reset(store);
            return store.assign(self.node.result, self.evaluate());
        }
        for slot in 0..self.scope.len() {
            let var = self.scope[slot];
            let mut next = (!store.is_fixed(var)).then(|| store.min(var));
            while let Some(value) = next {
                if !self.is_supported(slot, value, store) {
                    store.remove(var, value)?;
                }
                next = store.next_above(var, value);
            }
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
