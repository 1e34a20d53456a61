//! Weighted degrees: how many constraints each variable is in, plus how often they have failed.

use crate::store::VarId;

pub(crate) struct Weights {
    by_variable: Vec<u64>,
    /// The variables whose weights rose since this was last asked, as a list and as flags.
    raised: Vec<VarId>,
    is_raised: Vec<bool>,
    /// Each rule's variables.
    scopes: Vec<Vec<VarId>>,
}

impl Weights {
    pub fn new(variables: usize) -> Self {
        Self {
            by_variable: vec![0; variables],
            raised: Vec::new(),
            is_raised: vec![false; variables],
            scopes: Vec::new(),
        }
    }

    pub fn by_variable(&self) -> &[u64] {
        &self.by_variable
    }

    pub fn take_raised(&mut self) -> impl Iterator<Item = VarId> {
        self.raised.drain(..).inspect(|var| self.is_raised[var.index()] = false)
    }

    fn raise(&mut self, var: VarId) {
        self.by_variable[var.index()] += 1;
        if !std::mem::replace(&mut self.is_raised[var.index()], true) {
            self.raised.push(var);
        }
    }

    pub fn add_rule(&mut self, scope: Vec<VarId>) {
        self.scopes.push(scope);
        self.blame_rule(self.last_rule());
    }

    pub fn last_rule(&self) -> u32 {
        self.scopes.len() as u32 - 1
    }

    pub fn blame_rule(&mut self, rule: u32) {
        for position in 0..self.scopes[rule as usize].len() {
            self.raise(self.scopes[rule as usize][position]);
        }
    }

    /// Blames two variables that had to differ, and not the rest of their all-different.
    pub fn blame_pair(&mut self, pair: [VarId; 2]) {
        for var in pair {
            self.raise(var);
        }
    }
}
