//! Weighted degrees: how many constraints each variable is in, plus how often they have failed.

use crate::store::VarId;

pub(super) struct Weights {
    by_variable: Vec<u64>,
    /// Each rule's variables.
    scopes: Vec<Vec<VarId>>,
}

impl Weights {
    pub fn new(variables: usize) -> Self {
        Self { by_variable: vec![0; variables], scopes: Vec::new() }
    }

    pub fn by_variable(&self) -> &[u64] {
        &self.by_variable
    }

    pub fn add_rule(&mut self, scope: Vec<VarId>) {
        self.scopes.push(scope);
        self.blame_rule(self.last_rule());
    }

    pub fn last_rule(&self) -> u32 {
        self.scopes.len() as u32 - 1
    }

    pub fn blame_rule(&mut self, rule: u32) {
        for var in &self.scopes[rule as usize] {
            self.by_variable[var.index()] += 1;
        }
    }

    /// Blames two variables that had to differ, and not the rest of their all-different.
    pub fn blame_pair(&mut self, pair: [VarId; 2]) {
        for var in pair {
            self.by_variable[var.index()] += 1;
        }
    }
}
