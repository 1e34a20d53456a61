//! A disjunction of literals, by unit propagation.

use std::sync::Arc;

use super::Comparison;
use crate::model::{Node, Operator, Structure};
use crate::propagation::{Network, Propagate};
use crate::store::{Conflict, Events, Store};

/// Holds if some argument has the value that is wanted of it.
pub(crate) struct Clause {
    wanted: Arc<[i64]>,
    /// The same as a sum, which local search keeps up to date.
    as_sum: Comparison,
}

impl Clause {
    pub fn new(wanted: impl IntoIterator<Item = bool>) -> Self {
        let wanted: Arc<[i64]> = wanted.into_iter().map(i64::from).collect();
        Self { as_sum: Comparison::some_bit_is(&wanted), wanted }
    }
}

impl Operator for Clause {
    fn evaluate(&self, args: &[i64]) -> i64 {
        args.iter().zip(self.wanted.iter()).any(|(arg, wanted)| arg == wanted).into()
    }

    fn post(&self, node: &Node, network: &mut Network, _: &mut Store) -> Result<(), Conflict> {
        network.add(
            Unit { wanted: self.wanted.clone(), node: node.clone() },
            node.watches(Events::FIXED),
        );
        Ok(())
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Comparison(&self.as_sum)
    }
}

struct Unit {
    wanted: Arc<[i64]>,
    node: Node,
}

impl Propagate for Unit {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut literals = self.node.args.iter().copied().zip(self.wanted.iter().copied());
        let result = self.node.result;
        if store.value(result) == Some(0) {
            return literals.try_for_each(|(arg, wanted)| store.remove(arg, wanted));
        }
        let (mut open, mut last) = (0, None);
        for (arg, wanted) in literals {
            match store.value(arg) {
                Some(value) if value == wanted => return store.assign(result, 1),
                Some(_) => {}
                None => (open, last) = (open + 1, Some((arg, wanted))),
            }
        }
        match last {
            None => store.assign(result, 0),
            Some((arg, wanted)) if open == 1 && store.is_fixed(result) => store.assign(arg, wanted),
            Some(_) => Ok(()),
        }
    }
}
