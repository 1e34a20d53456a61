//! Flattened constraints, which are all that the solving methods see.

use std::collections::HashSet;
use std::sync::Arc;

use super::Node;
use crate::store::VarId;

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

    /// Whether it has only clauses, comparisons and sums, which can be posted under a condition.
    pub fn is_logical(&self) -> bool {
        self.nodes().iter().all(|node| node.operator.structure().sum().is_some())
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
