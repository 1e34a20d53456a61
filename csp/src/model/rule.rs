//! Flattened constraints, which are all that the solving methods see.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Application, Bounds, Constraint, Tree};
use crate::Error;
use crate::constraints::{Comparison, Linear};
use crate::propagation::{Engine, Revise};
use crate::store::{Conflict, Events, Store, VarId, View};

/// Gives a new view that has the value of an application.
pub(crate) type Define<'d> = dyn FnMut(Application) -> Result<View, Error> + 'd;

/// A function of integers. A relation is one that gives 1 where it holds and 0 elsewhere.
///
/// The definition is enough for every solving method; the rest makes them faster.
pub(crate) trait Operator: Send + Sync + 'static {
    /// The plain definition.
    fn evaluate(&self, args: &[i64]) -> i64;

    /// Bounds on the result, given those of the arguments. The default suits a relation.
    fn bounds(&self, _args: &[Bounds]) -> Bounds {
        (0, 1)
    }

    /// What `args` must satisfy for the function to mean anything, unless their `bounds` see to it.
    /// Outside a disjunction, it becomes a rule of its own.
    fn precondition(&self, _args: &[Tree], _bounds: &[Bounds]) -> Option<Constraint> {
        None
    }

    /// If [`Self::post`] relies on the precondition, replaces `args` by views that always meet it,
    /// and that equal them where they do.
    fn make_total(&self, _args: &mut [View], _define: &mut Define<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Adds propagators for `node`, which applies this operator. They must fix its result once
    /// its arguments are fixed. The result is none of the arguments, lies within [`Self::bounds`],
    /// and may have an offset. Clauses and comparisons are posted by their polarity instead.
    fn post(&self, node: &Node, engine: &mut Engine, _: &mut Store) -> Result<(), Conflict> {
        Revise::post_default(node, engine);
        Ok(())
    }

    fn structure(&self) -> Structure<'_> {
        Structure::Opaque
    }

    /// The truth that is wanted of each argument, if this is a disjunction.
    fn as_clause(&self) -> Option<&[bool]> {
        None
    }
}

/// The operators that a solving method may take apart.
pub(crate) enum Structure<'o> {
    Opaque,
    AllDifferent,
    Sum(&'o Linear),
    Comparison(&'o Comparison),
}

impl<'o> Structure<'o> {
    /// The sum that is taken or compared.
    pub fn sum(&self) -> Option<&'o Linear> {
        match *self {
            Self::Sum(sum) | Self::Comparison(Comparison { sum, .. }) => Some(sum),
            Self::Opaque | Self::AllDifferent => None,
        }
    }
}

/// The statement `result = operator(args)`.
#[derive(Clone)]
pub(crate) struct Node {
    pub operator: Arc<dyn Operator>,
    pub args: Arc<[View]>,
    pub result: View,
}

impl Node {
    /// What a propagator watches if `events` on any argument, or on the result, concern it.
    pub fn watches(&self, events: Events) -> impl Iterator<Item = (VarId, Events)> {
        self.args.iter().chain([&self.result]).map(move |view| (view.var, events))
    }

    /// The views that must all differ, if that is exactly what the node says.
    pub fn distinct_views(&self) -> Option<Arc<[View]>> {
        match self.operator.structure() {
            Structure::AllDifferent if self.result == View::constant(1) => Some(self.args.clone()),
            Structure::Comparison(comparison) if self.result == View::constant(0) => {
                comparison.equated_views(&self.args).map(Arc::from)
            }
            _ => None,
        }
    }
}

/// One constraint of the user's.
#[derive(Clone)]
pub(crate) struct Rule {
    pub name: Option<Arc<str>>,
    /// Whether pruning value by value was [asked for](crate::Constraint::by_value).
    pub by_value: bool,
    nodes: Nodes,
}

/// Most rules are a root alone, which needs no allocation.
#[derive(Clone)]
enum Nodes {
    Root(Node),
    Several(Arc<[Node]>),
}

impl Rule {
    pub(super) fn new(name: Option<Arc<str>>, mut definitions: Vec<Node>, root: Node) -> Self {
        let nodes = if definitions.is_empty() {
            Nodes::Root(root)
        } else {
            definitions.push(root);
            Nodes::Several(definitions.into())
        };
        Self { name, by_value: false, nodes }
    }

    /// The definitions, and then the root.
    pub fn nodes(&self) -> &[Node] {
        match &self.nodes {
            Nodes::Root(root) => std::slice::from_ref(root),
            Nodes::Several(nodes) => nodes,
        }
    }

    /// Each defines a new auxiliary variable from earlier ones, and one later node uses it.
    pub fn definitions(&self) -> &[Node] {
        let nodes = self.nodes();
        &nodes[..nodes.len() - 1]
    }

    /// Its result is the constant 1 or 0.
    pub fn root(&self) -> &Node {
        let nodes = self.nodes();
        &nodes[nodes.len() - 1]
    }
}

/// The variables that `nodes` read and do not define, in order and each once.
pub(crate) fn inputs(nodes: &[Node]) -> Vec<VarId> {
    // Results are numbered one after another, after every variable that they depend on.
    let first_defined = nodes.first().map(|node| node.result.var).filter(|_| nodes.len() > 1);
    let args = nodes.iter().flat_map(|node| node.args.iter().map(|arg| arg.var));
    let mut inputs: Vec<VarId> =
        args.filter(|&var| first_defined.is_none_or(|first| var < first)).collect();
    inputs.sort_unstable();
    inputs.dedup();
    inputs
}

/// Those of `definitions` that `root` depends on, and then `root`.
pub(crate) fn needed_by(root: Node, definitions: &[Node]) -> Vec<Node> {
    let mut wanted: HashSet<VarId> = root.args.iter().map(|arg| arg.var).collect();
    let mut nodes = vec![root];
    for node in definitions.iter().rev() {
        if wanted.contains(&node.result.var) {
            wanted.extend(node.args.iter().map(|arg| arg.var));
            nodes.push(node.clone());
        }
    }
    nodes.reverse();
    nodes
}
