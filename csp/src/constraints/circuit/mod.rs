//! One tour through every node, after Francis and Stuckey, "Explaining circuit propagation" (2014).

mod graph;
mod prevent;
mod routes;
mod scc;
mod subcircuit;

use prevent::Prevent;
pub use routes::routes;
use scc::Scc;
pub use subcircuit::subcircuit;

use super::all_different;
use crate::model::{Call, Node, Notation, Operator};
use crate::propagation::{Engine, Revise};
use crate::relaxation::Linearizer;
use crate::store::{Conflict, Events, Store};
use crate::{Constraint, Expr};

/// The constraint that going from each node to its successor makes one tour of them all.
///
/// Nodes are numbered from 0. None is its own successor, so a lone node has no tour.
///
/// ```
/// use csp::{Model, circuit};
///
/// let mut model = Model::new();
/// let next: Vec<_> = (0..5).map(|town| model.int(format!("after {town}"), 0..5)).collect();
/// model.add(circuit(&next));
/// assert_eq!(model.count()?, 4 * 3 * 2);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn circuit(successors: impl IntoIterator<Item = impl Into<Expr>>) -> Constraint {
    let notation = || Notation::list("circuit");
    Call::decomposed(notation(), Expr::trees(successors), move |args| {
        // The tour comes first, as it narrows the domains that all-different is posted on.
        let tour = Constraint::new(Call::of(notation(), Circuit, args.trees.to_vec()));
        crate::all([tour, all_different::<i64>(args.trees.iter().cloned().map(Expr::<i64>::new))])
    })
}

#[derive(Clone)]
struct Circuit;

impl Operator for Circuit {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let next = |&node: &i64| args.get(usize::try_from(node).ok()?).copied();
        let mut walk = std::iter::successors(next(&0), next).take(args.len());
        let steps = walk.position(|node| node == 0).map_or(0, |last| last + 1);
        (steps == args.len() && steps != 1).into()
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        if rows.may_list(node) {
            rows.forbid_subtours(node.args.iter().copied().enumerate().collect(), false);
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        if store.value(node.result) == Some(1) {
            prevent::keep_to_other_nodes(&node.args, store)?;
        } else {
            Revise::post_default(node, engine);
        }
        engine.add_half_reified(node, Prevent::new(&node.args, store), Events::FIXED);
        engine.add_half_reified(node, Scc::new(&node.args, store), Events::DOMAIN);
        Ok(())
    }
}
