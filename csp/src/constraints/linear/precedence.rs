//! `x + c <= y` under a condition: the commonest inequality, and the stuff of schedules.

use crate::propagation::{Inequality, Network, Propagate, Reason};
use crate::store::{Atom, Conflict, Events, Store, Term};

/// The note of a bound's change, as against the condition's.
const PRUNED: u32 = 1;

#[derive(Clone, Copy)]
pub(super) struct Precedence {
    pub lesser: Term,
    pub greater: Term,
    pub condition: Atom,
}

impl Precedence {
    pub fn post([lesser, greater]: [Term; 2], condition: Atom, network: &mut Network) {
        let watches = [(lesser.var, Events::MIN), (greater.var, Events::MAX), condition.watch()];
        network.add(Self { lesser, greater, condition }, watches);
    }
}

impl Propagate for Precedence {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { lesser, greater, condition } = *self;
        let (min, max) = (store.min(lesser), store.max(greater));
        match store.truth(condition) {
            Some(false) => store.retire(),
            _ if min > max => {
                store.retire();
                store.apply(!condition)?;
            }
            Some(true) => {
                store.note(PRUNED);
                store.at_least(greater, min)?;
                store.at_most(lesser, max)?;
                if store.max(lesser) <= store.min(greater) {
                    store.retire();
                }
            }
            None => {}
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason) {
        let (Self { lesser, greater, condition }, past) = (*self, reason.past);
        let Some(goal) = reason.goal.filter(|_| reason.note == PRUNED) else {
            // Any value from one bound to the other parts them. One that is free is best.
            let (min, max) = (past.min(lesser), past.max(greater));
            let middle = max + (min - max) / 2;
            let parting = match (past.root().min(lesser), past.root().max(greater)) {
                (_, most) if most < min => most,
                (least, _) if least > max => least - 1,
                _ => middle,
            };
            reason.add(Atom::at_least(lesser, parting + 1));
            return reason.add(Atom::at_most(greater, parting));
        };
        reason.add(condition);
        reason.add(if goal.var == greater.var {
            Atom::at_least(lesser, goal.value + greater.offset)
        } else {
            Atom::at_most(greater, goal.value + lesser.offset)
        });
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn inequalities(&self, store: &Store, found: &mut Vec<Inequality>) {
        let Self { lesser, greater, condition } = *self;
        if store.truth(condition) == Some(true) {
            let bound = greater.offset - lesser.offset;
            found.push(Inequality { terms: [(1, lesser.var), (-1, greater.var)], bound });
        }
    }
}
