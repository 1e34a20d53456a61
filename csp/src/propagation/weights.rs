//! The weighted degrees of dom/wdeg (Boussemart, Hemery, Lecoutre and Saïs, 2004): how many
//! constraints each variable is in, plus how often they have failed.

use crate::store::VarId;

#[derive(Default)]
pub(crate) struct Weights {
    by_variable: Vec<u64>,
    /// The variable that takes each one's weight, which is most often itself.
    representatives: Vec<VarId>,
    /// The variables whose weights rose since this was last asked, as a list and as flags.
    bumped: Vec<VarId>,
    is_bumped: Vec<bool>,
    /// The rules' variables, one rule after another.
    scopes: Vec<VarId>,
    rules: Vec<RuleWeight>,
    /// The rules with bumps not yet added to their variables. That is lazy, as many searches never
    /// read the weights.
    dirty: Vec<u32>,
}

struct RuleWeight {
    /// Where the rule's variables end.
    end: usize,
    pending: u64,
}

impl Weights {
    pub fn grow(&mut self, variables: usize) {
        self.representatives.extend((self.by_variable.len()..variables).map(VarId::new));
        self.by_variable.resize(variables, 0);
        self.is_bumped.resize(variables, false);
    }

    pub fn by_variable(&mut self) -> &[u64] {
        self.flush();
        &self.by_variable
    }

    pub fn take_bumped(&mut self) -> impl Iterator<Item = VarId> {
        self.flush();
        self.bumped.drain(..).inspect(|var| self.is_bumped[var.index()] = false)
    }

    fn flush(&mut self) {
        while let Some(rule) = self.dirty.pop().map(|rule| rule as usize) {
            let start = rule.checked_sub(1).map_or(0, |before| self.rules[before].end);
            let pending = std::mem::take(&mut self.rules[rule].pending);
            (start..self.rules[rule].end).for_each(|index| self.bump(self.scopes[index], pending));
        }
    }

    fn bump(&mut self, var: VarId, by: u64) {
        let var = self.representatives[var.index()];
        self.by_variable[var.index()] += by;
        if !std::mem::replace(&mut self.is_bumped[var.index()], true) {
            self.bumped.push(var);
        }
    }

    /// Sends the future weight of `var`, which only reifies an atom, to the atom's variable.
    pub fn redirect(&mut self, var: VarId, representative: VarId) {
        self.representatives[var.index()] = representative;
    }

    pub fn add_rule(&mut self, scope: Vec<VarId>) {
        self.scopes.extend(scope);
        self.rules.push(RuleWeight { end: self.scopes.len(), pending: 0 });
        self.bump_rule(self.last_rule());
    }

    pub fn last_rule(&self) -> u32 {
        self.rules.len() as u32 - 1
    }

    #[inline]
    pub fn bump_rule(&mut self, rule: u32) {
        let weight = &mut self.rules[rule as usize];
        weight.pending += 1;
        if weight.pending == 1 {
            self.dirty.push(rule);
        }
    }

    /// Bumps the two variables of a failed not-equal, and not the rest of their all-different.
    pub fn bump_pair(&mut self, pair: [VarId; 2]) {
        for var in pair {
            self.bump(var, 1);
        }
    }
}
