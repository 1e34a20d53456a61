//! Turns the [`Reason`] of a change or a conflict into facts, for conflict analysis.

use super::{Engine, ReasonBuilder};
use crate::Limit;
use crate::budget::Budget;
use crate::store::{Atom, Context, Fact, Literal, Reason, Store, TrailPos, VarId};

impl Engine {
    /// Appends facts that, with the constraints, imply `goal`. That is the entry at `pos`, or
    /// a weaker bound.
    #[inline]
    pub fn explain(&mut self, goal: Atom, pos: TrailPos, store: &Store, facts: &mut Vec<Fact>) {
        let entry = store.entry(pos);
        self.explain_reason(entry.reason, entry.data, Some(goal), pos, store, facts);
    }

    /// Appends facts that cannot all hold, after propagation has met a conflict.
    pub fn explain_conflict(&mut self, store: &Store, facts: &mut Vec<Fact>) {
        let Context { reason, data, .. } = store.context;
        if let Reason::Implication(_) = reason {
            return facts.extend(self.clauses.violation.map(|literal| store.fact_of(literal)));
        }
        self.explain_reason(reason, data, store.failed_atom, store.next_pos(), store, facts);
        facts.extend(store.failed_atom.map(|atom| store.fact(!atom)));
    }

    /// The length of the explanations since the last [charge](Self::charge).
    #[inline]
    pub fn uncharged_work(&self) -> usize {
        self.explanation_work
    }

    /// Makes `atoms`, which hold, the reason for the changes or the conflict that follow.
    pub fn set_listed_reason(&mut self, atoms: impl Into<Vec<Atom>>, store: &mut Store) -> Reason {
        let index = store.trailed(self.listed_len);
        self.listed.truncate(index);
        self.listed.push(atoms.into());
        store.set_trailed(self.listed_len, index + usize::from(store.decision_level() > 0));
        store.set_reason(Reason::Listed(index as u32));
        store.context.reason
    }

    /// Charges `budget` for the explanations since the last call.
    #[inline]
    pub fn charge(&mut self, budget: &mut Budget) -> Result<(), Limit> {
        budget.spend_units(std::mem::take(&mut self.explanation_work))
    }

    #[inline]
    fn explain_reason(
        &mut self,
        reason: Reason,
        data: u32,
        goal: Option<Atom>,
        pos: TrailPos,
        store: &Store,
        facts: &mut Vec<Fact>,
    ) {
        let before = facts.len();
        match reason {
            Reason::Clause(cref) => {
                let failed = self.clauses.literals(cref).filter(|l| store.assigns()[l.index()] < 0);
                facts.extend(failed.map(|literal| store.fact_of(!literal)));
            }
            Reason::Implication(_) => facts.push(store.fact_of(Literal(data))),
            Reason::NotEqual(_) => {
                let var = VarId::new(data as usize);
                facts.push(store.fact(Atom::is(var, store.min(var))));
            }
            Reason::Propagator(id) => {
                let (past, scope) = (store.before(pos), &self.scopes[id as usize]);
                self.atoms.clear();
                let mut builder = ReasonBuilder { goal, data, past, scope, atoms: &mut self.atoms };
                self.propagators[id as usize].propagator.explain(&mut builder);
                facts.extend(self.atoms.iter().map(|&atom| store.fact(atom)));
            }
            Reason::Listed(index) => {
                facts.extend(self.listed[index as usize].iter().map(|&atom| store.fact(atom)));
            }
            Reason::Branching | Reason::Rule(_) | Reason::AllDecisions => {
                facts.extend(
                    store.decisions(store.decision_level()).take_while(|fact| fact.pos() < pos),
                );
            }
        }
        self.explanation_work += 1 + facts.len() - before;
    }
}
