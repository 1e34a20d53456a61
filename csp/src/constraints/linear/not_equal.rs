//! `sum != 0` under a condition. There is nothing to do until one variable at most is open.

use super::sum::{Sum, solve_for};
use crate::propagation::{Engine, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Store};

/// The reason data of a term's change, as against the condition's.
const PRUNED: u32 = 1;

pub(super) struct LinearNotEqual(Sum);

impl LinearNotEqual {
    pub fn post(sum: Sum, engine: &mut Engine) {
        let watches = sum.terms.iter().map(|term| (term.1, Events::FIXED));
        let watches: Vec<_> = watches.chain([sum.condition.watch()]).collect();
        engine.add(Self(sum), watches);
    }
}

impl Propagate for LinearNotEqual {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Sum { terms, constant, condition } = &mut self.0;
        let truth = store.truth(*condition);
        if truth == Some(false) {
            store.set_entailed();
            return Ok(());
        }
        let (mut rest, mut open) = (*constant, 0);
        for index in 0..terms.len() {
            let (a, var) = terms[index];
            if let Some(value) = store.value(var) {
                rest += a * value;
                continue;
            }
            // Open terms go to the front, where the next run finds them at once.
            terms.swap(open, index);
            open += 1;
            if open == 2 {
                return Ok(());
            }
        }
        let (a, var) = terms[0];
        match (open, solve_for(a, rest)) {
            (0, _) if rest == 0 => store.apply(!*condition),
            (1, Some(value)) if truth.is_some() => {
                store.set_reason_data(PRUNED);
                store.set_entailed();
                store.remove(var, value)
            }
            _ => Ok(()),
        }
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let pruned = reason.goal.filter(|_| reason.data == PRUNED).map(|goal| goal.var);
        for &(_, var) in self.0.terms.iter().filter(|term| Some(term.1) != pruned) {
            reason.add(Atom::is(var, reason.past.min(var)));
        }
        if pruned.is_some() {
            reason.add(self.0.condition);
        }
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
