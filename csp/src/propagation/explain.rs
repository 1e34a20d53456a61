//! The reason for any change or conflict, whoever caused it.

use super::{Network, Reason};
use crate::Limit;
use crate::budget::Budget;
use crate::store::{Atom, Cause, Fact, Moment, Run, Store, VarId};

impl Network {
    /// Appends facts that, with the constraints, imply `goal`. That is the change at `moment`, or
    /// a weaker bound.
    #[inline]
    pub fn explain(&mut self, goal: Atom, moment: Moment, store: &Store, facts: &mut Vec<Fact>) {
        let change = store.change(moment);
        self.ask(change.cause, change.note, Some(goal), moment, store, facts);
    }

    /// Appends facts that cannot all hold, after propagation has met a conflict.
    pub fn explain_conflict(&mut self, store: &Store, facts: &mut Vec<Fact>) {
        let Run { cause, note, .. } = store.run;
        self.ask(cause, note, store.refused, store.now(), store, facts);
        facts.extend(store.refused.map(|atom| store.fact(!atom)));
    }

    /// Accounts for the explanations since the last call.
    #[inline]
    pub fn charge(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        budget.spend_units(std::mem::take(&mut self.facts_given))
    }

    #[inline]
    fn ask(
        &mut self,
        cause: Cause,
        note: u32,
        goal: Option<Atom>,
        moment: Moment,
        store: &Store,
        facts: &mut Vec<Fact>,
    ) {
        let before = facts.len();
        match cause {
            Cause::Clause(place) => {
                let failed = self.clauses.literals(place).filter(|l| store.signs()[l.index()] < 0);
                facts.extend(failed.map(|literal| store.meaning(!literal)));
            }
            Cause::Difference(_) => {
                let var = VarId::new(note as usize);
                facts.push(store.fact(Atom::is(var, store.min(var))));
            }
            Cause::Propagator(id) => {
                let (past, scope) = (store.before(moment), &self.scopes[id as usize]);
                self.atoms.clear();
                let mut reason = Reason { goal, note, past, scope, atoms: &mut self.atoms };
                self.propagators[id as usize].propagator.explain(&mut reason);
                facts.extend(self.atoms.iter().map(|&atom| store.fact(atom)));
            }
            Cause::Search | Cause::Rule(_) | Cause::Decisions => {
                facts.extend(store.decisions(store.depth()).take_while(|fact| fact.since < moment));
            }
        }
        self.facts_given += 1 + facts.len() - before;
    }
}
