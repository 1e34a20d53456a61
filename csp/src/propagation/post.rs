//! Builds the network that gives a model the chosen level of pruning.

use super::{Differences, Network, Queue, Revise};
use crate::model::Rule;
use crate::store::{Conflict, Store, VarId};
use crate::{Model, Pruning};

impl Network {
    pub fn new(variables: usize, pruning: Pruning) -> Self {
        Self {
            differences: Differences::new(variables, pruning),
            propagators: Vec::new(),
            watches: vec![Vec::new(); variables],
            queue: Queue::default(),
            weights: vec![0; variables],
        }
    }

    /// Adds all of a model's rules. A conflict means that it has no solution.
    pub fn post(
        &mut self,
        model: &Model,
        pruning: Pruning,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        for rule in &model.rules {
            match pruning {
                Pruning::Full => rule.root.operator.post(&rule.root, self, store)?,
                textbook => self.post_textbook(rule, textbook),
            }
        }
        // Variables declared with one value make no change that would announce it.
        for var in (0..store.len()).map(VarId::new) {
            if store.is_placed(var) {
                self.strike(var, store)?;
            }
        }
        Ok(())
    }

    fn post_textbook(&mut self, rule: &Rule, pruning: Pruning) {
        if rule.root.operator.is_all_different() {
            self.add_difference(&rule.root.args);
        } else {
            Revise::post_textbook(&rule.root, pruning, self);
        }
    }
}
