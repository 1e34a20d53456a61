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
    /// Whether a root whose result is a variable must be false where that is 0, and true where it
    /// is 1. Only a clause or a comparison makes use of less than both.
    pub polarity: [bool; 2],
    nodes: Nodes,
}

/// Most rules are a root alone, which needs no allocation.
#[derive(Clone)]
enum Nodes {
    Root(Node),
    Several(Arc<[Node]>),
}

impl Rule {
    pub fn new(name: Option<Arc<str>>, mut definitions: Vec<Node>, root: Node) -> Self {
        let nodes = if definitions.is_empty() {
            Nodes::Root(root)
        } else {
            definitions.push(root);
            Nodes::Several(definitions.into())
        };
        Self { name, by_value: false, polarity: [true; 2], nodes }
    }

    /// The definitions, and then the root.
    pub fn nodes(&self) -> &[Node] {
        match &self.nodes {
            Nodes::Root(root) => std::slice::from_ref(root),
            Nodes::Several(nodes) => nodes,
        }
    }

    /// Each defines an auxiliary variable that one other node uses. They stand in the order of their
    /// results, and until presolve each comes after those that it depends on.
    pub fn definitions(&self) -> &[Node] {
        let nodes = self.nodes();
        &nodes[..nodes.len() - 1]
    }

    /// Whether it has only clauses, comparisons and sums, which can be posted under a condition.
    pub fn is_logical(&self) -> bool {
        self.nodes().iter().all(|node| node.operator.structure().sum().is_some())
    }

    /// Its result is the constant 1 or 0, or after presolve an auxiliary variable that rules share.
    pub fn root(&self) -> &Node {
        let nodes = self.nodes();
        &nodes[nodes.len() - 1]
    }
}

/// Where `var` is defined among a rule's `definitions`.
pub(crate) fn position_of(var: VarId, definitions: &[Node]) -> Option<usize> {
    definitions.binary_search_by_key(&var, |node| node.result.var).ok()
}

/// The variables that `nodes` read and do not define, in order and each once.
pub(crate) fn inputs(nodes: &[Node]) -> Vec<VarId> {
    let definitions = &nodes[..nodes.len().saturating_sub(1)];
    let mut inputs = Vec::new();
    nodes.iter().for_each(|node| inputs.extend(node.args.iter().map(|arg| arg.var)));
    if !definitions.is_empty() {
        inputs.retain(|&var| position_of(var, definitions).is_none());
    }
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
