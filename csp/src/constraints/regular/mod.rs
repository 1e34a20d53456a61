//! The regular constraint: a sequence that an automaton accepts, to domain consistency.

mod automaton;
mod explain;
mod flow;
mod layers;

pub use automaton::Automaton;
use layers::LayeredGraph;

use crate::model::{Call, Node, Notation, Operator, Parameter};
use crate::propagation::{Engine, Revise};
use crate::relaxation::Linearizer;
use crate::store::{Conflict, Events, Store};
use crate::{Constraint, Expr};

/// The constraint that `automaton` accepts the values of `items`, read in order.
///
/// ```
/// use csp::{Automaton, Model, regular};
///
/// // Nobody works two nights running: 1 is a night on, and leads to a state that needs a rest.
/// let rested = Automaton::new(0, [0, 1], [(0, 0, 0), (0, 1, 1), (1, 0, 0)]);
/// let mut model = Model::new();
/// let nights: Vec<_> = (0..7).map(|day| model.int(format!("night {day}"), 0..=1)).collect();
/// model.add(regular(&nights, &rested));
/// assert_eq!(model.count()?, 34);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn regular(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    automaton: &Automaton,
) -> Constraint {
    let notation = Notation::new("regular", [Parameter::Rest, Parameter::Omitted]);
    Constraint::new(Call::of(notation, Regular(automaton.clone()), Expr::<i64>::trees(items)))
}

#[derive(Clone)]
struct Regular(Automaton);

impl Operator for Regular {
    fn evaluate(&self, args: &[i64]) -> i64 {
        self.0.graph.accepts(args).into()
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        if rows.may_list(node) {
            flow::relax(&self.0.graph, &node.args, rows);
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        if node.args.is_empty() {
            return store.assign(node.result, self.evaluate(&[]));
        }
        let layers = LayeredGraph::new(&node.args, &self.0.graph, engine.longest_run, store);
        if store.value(node.result) == Some(1) {
            engine.add(layers, node.watches(Events::DOMAIN));
        } else {
            Revise::post_default(node, engine);
            engine.add_half_reified(node, layers, Events::DOMAIN);
        }
        Ok(())
    }
}
