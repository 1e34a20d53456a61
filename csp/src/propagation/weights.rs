//! Weighted degrees: how many constraints each variable is in, plus how often they have failed.

use crate::store::VarId;

pub(crate) struct Weights {
    by_variable: Vec<u64>,
    /// The variable that takes each one's weight, which is most often itself.
    bearers: Vec<VarId>,
    /// The variables whose weights rose since this was last asked, as a list and as flags.
    raised: Vec<VarId>,
    is_raised: Vec<bool>,
    /// The rules' variables, one rule after another.
    scopes: Vec<VarId>,
    rules: Vec<Account>,
    /// The rules with blame that is yet to be shared out, as many searches never ask for weights.
    owing: Vec<u32>,
}

struct Account {
    /// Where the rule's variables end.
    end: usize,
    blame: u64,
}

impl Weights {
    pub fn new(variables: usize) -> Self {
        Self {
            by_variable: vec![0; variables],
            bearers: (0..variables).map(VarId::new).collect(),
            raised: Vec::new(),
            is_raised: vec![false; variables],
            scopes: Vec::new(),
            rules: Vec::new(),
            owing: Vec::new(),
        }
    }

    pub fn by_variable(&mut self) -> &[u64] {
        self.share_out();
        &self.by_variable
    }

    pub fn take_raised(&mut self) -> impl Iterator<Item = VarId> {
        self.share_out();
        self.raised.drain(..).inspect(|var| self.is_raised[var.index()] = false)
    }

    fn share_out(&mut self) {
        while let Some(rule) = self.owing.pop().map(|rule| rule as usize) {
            let start = rule.checked_sub(1).map_or(0, |before| self.rules[before].end);
            let blame = std::mem::take(&mut self.rules[rule].blame);
            (start..self.rules[rule].end).for_each(|place| self.raise(self.scopes[place], blame));
        }
    }

    fn raise(&mut self, var: VarId, by: u64) {
        let var = self.bearers[var.index()];
        self.by_variable[var.index()] += by;
        if !std::mem::replace(&mut self.is_raised[var.index()], true) {
            self.raised.push(var);
        }
    }

    /// Gives to `bearer` the weight of `var`, which only says something about its value.
    pub fn pass_on(&mut self, var: VarId, bearer: VarId) {
        self.bearers[var.index()] = bearer;
    }

    pub fn add_rule(&mut self, scope: Vec<VarId>) {
        self.scopes.extend(scope);
        self.rules.push(Account { end: self.scopes.len(), blame: 0 });
        self.blame_rule(self.last_rule());
    }

    pub fn last_rule(&self) -> u32 {
        self.rules.len() as u32 - 1
    }

    #[inline]
    pub fn blame_rule(&mut self, rule: u32) {
        let account = &mut self.rules[rule as usize];
        account.blame += 1;
        if account.blame == 1 {
            self.owing.push(rule);
        }
    }

    /// Blames two variables that had to differ, and not the rest of their all-different.
    pub fn blame_pair(&mut self, pair: [VarId; 2]) {
        for var in pair {
            self.raise(var, 1);
        }
    }
}
