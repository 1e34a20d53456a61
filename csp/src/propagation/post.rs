//! Builds the network that gives rules the chosen level of pruning.

use std::sync::Arc;

use super::{Differences, Halt, Network, Queue, Revise, Weights};
use crate::Pruning;
use crate::model::{Node, Rule, inputs, needed_by};
use crate::search::Budget;
use crate::store::{Conflict, Store, VarId};

/// A longer all-different of expressions is not split into pairs.
const MOST_TO_PAIR: usize = 256;

impl Network {
    pub fn new(variables: usize, pruning: Pruning) -> Self {
        Self {
            differences: Differences::new(variables, pruning),
            propagators: Vec::new(),
            watches: vec![Vec::new(); variables],
            queue: Queue::default(),
            weights: Weights::new(variables),
        }
    }

    /// Adds a rule. A conflict means that it cannot hold.
    pub fn post(
        &mut self,
        rule: &Rule,
        pruning: Pruning,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        if pruning == Pruning::Full {
            return self.post_nodes(rule.nodes(), store);
        }
        self.weights.add_rule(inputs(rule.nodes()));
        match rule.root().distinct_terms() {
            Some(terms) if rule.definitions().is_empty() => self.add_difference(&terms),
            Some(terms) if (3..=MOST_TO_PAIR).contains(&terms.len()) => {
                for (index, &later) in terms.iter().enumerate() {
                    for &earlier in &terms[..index] {
                        let pair = Node { args: Arc::new([earlier, later]), ..rule.root().clone() };
                        Revise::post_textbook(&needed_by(pair, rule.definitions()), pruning, self);
                    }
                }
            }
            _ => Revise::post_textbook(rule.nodes(), pruning, self),
        }
        Ok(())
    }

    /// Adds each node's own propagators, as one rule.
    pub fn post_nodes(&mut self, nodes: &[Node], store: &mut Store) -> Result<(), Conflict> {
        self.weights.add_rule(inputs(nodes));
        // What is required is known at the root, so pruning starts there.
        nodes.iter().rev().try_for_each(|node| node.operator.post(node, self, store))
    }

    /// Announces the variables that were declared with one value, as no change will.
    pub fn start(&mut self, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        for var in (0..store.len()).map(VarId::new) {
            if store.is_placed(var) {
                self.strike(var, store, budget)?;
            }
        }
        Ok(())
    }
}
