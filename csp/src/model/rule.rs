//! Constraints as the solving methods see them.

use std::sync::Arc;

use crate::propagation::{Network, Revise};
use crate::store::{Conflict, Store, Term};

/// A function of integers. A relation is one that gives 1 where it holds and 0 elsewhere.
///
/// The definition is enough for every solving method; the rest makes them faster.
pub(crate) trait Operator: Send + Sync + 'static {
    /// The plain definition.
    fn evaluate(&self, args: &[i64]) -> i64;

    /// Adds propagators for `node`, which applies this operator. They must fix its result once
    /// its arguments are fixed.
    fn post(&self, node: &Node, network: &mut Network, _: &mut Store) -> Result<(), Conflict> {
        Revise::post_default(node, network);
        Ok(())
    }

    /// Whether the operator says exactly that no two of its arguments are equal.
    fn is_all_different(&self) -> bool {
        false
    }
}

/// The statement `result = operator(args)`.
#[derive(Clone)]
pub(crate) struct Node {
    pub operator: Arc<dyn Operator>,
    pub args: Arc<[Term]>,
    pub result: Term,
}

/// One constraint of the user's.
#[derive(Clone)]
pub(crate) struct Rule {
    /// Its result is [`Term::TRUE`].
    pub root: Node,
}
