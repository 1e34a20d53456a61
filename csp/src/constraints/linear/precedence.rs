//! The half-reified difference constraint `x + c <= y`.

use crate::propagation::{Engine, Inequality, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Store, View};

/// The reason data of a bound's change, as against the condition's.
const PRUNED: u32 = 1;

#[derive(Clone, Copy)]
pub(super) struct Precedence {
    pub lesser: View,
    pub greater: View,
    pub condition: Atom,
}

impl Precedence {
    pub fn post([lesser, greater]: [View; 2], condition: Atom, engine: &mut Engine) {
        let watches = [(lesser.var, Events::MIN), (greater.var, Events::MAX), condition.watch()];
        engine.add(Self { lesser, greater, condition }, watches);
    }
}

impl Propagate for Precedence {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { lesser, greater, condition } = *self;
        let (min, max) = (store.min(lesser), store.max(greater));
        match store.truth(condition) {
            Some(false) => store.set_entailed(),
            _ if min > max => {
                store.set_entailed();
                store.apply(!condition)?;
            }
            Some(true) => {
                store.set_reason_data(PRUNED);
                store.at_least(greater, min)?;
                store.at_most(lesser, max)?;
                if store.max(lesser) <= store.min(greater) {
                    store.set_entailed();
                }
            }
            None => {}
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (Self { lesser, greater, condition }, past) = (*self, reason.past);
        let Some(goal) = reason.goal.filter(|_| reason.data == PRUNED) else {
            // Any value between the bounds separates the sides. One that makes an atom true at the
            // root is best.
            let (min, max) = (past.min(lesser), past.max(greater));
            let middle = max + (min - max) / 2;
            let split = match (past.root().min(lesser), past.root().max(greater)) {
                (_, most) if most < min => most,
                (least, _) if least > max => least - 1,
                _ => middle,
            };
            reason.add(Atom::at_least(lesser, split + 1));
            return reason.add(Atom::at_most(greater, split));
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
