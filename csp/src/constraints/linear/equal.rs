//! `x + c = y` under a condition, to domain consistency where the domains are small enough to list.

use super::precedence::Precedence;
use crate::propagation::{Engine, Inequality, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Store, View, bits};

/// The reason data of a side's change, as against the condition's.
const PRUNED: u32 = 1;

pub(super) struct Equal {
    sides: [View; 2],
    condition: Atom,
}

/// The values of `side` as bits counted from `base`, where all that lie beyond count as absent.
#[inline]
fn window(store: &Store, side: View, base: i64) -> u64 {
    let min = store.min(side);
    let word = store.word(side, min);
    if min >= base { word << (min - base) } else { word >> (base - min) }
}

impl Equal {
    pub fn post(sides: [View; 2], condition: Atom, engine: &mut Engine) {
        let [x, y] = sides.map(|side| (side.var, Events::DOMAIN));
        engine.add(Self { sides, condition }, [x, y, condition.watch()]);
    }

    /// Whether the two sides may yet be equal, by a constant-time test.
    #[inline]
    fn may_meet(&self, store: &Store) -> bool {
        let [x, y] = self.sides;
        let ((x_min, x_max), (y_min, y_max)) = (store.bounds(x), store.bounds(y));
        if x_min > y_max || y_min > x_max {
            false
        } else if x_max - x_min < 64 && y_max - y_min < 64 {
            store.word(x, x_min) & window(store, y, x_min) != 0
        } else {
            (x_min < x_max || store.contains(y, x_min))
                && (y_min < y_max || store.contains(x, y_min))
        }
    }

    fn make_equal(&self, store: &mut Store) -> Result<(), Conflict> {
        let [x, y] = self.sides;
        for (side, other) in [(x, y), (y, x)] {
            if let Some(value) = store.value(other) {
                store.set_entailed();
                return store.assign(side, value);
            }
        }
        for (side, other) in [(x, y), (y, x)] {
            store.tighten_bounds(side, store.min(other), store.max(other))?;
        }
        let (min, max) = store.bounds(x);
        if store.bounds(y) != (min, max) {
            store.reschedule();
        } else if max - min < 64 {
            let (xs, ys) = (store.word(x, min), store.word(y, min));
            for bit in bits(xs ^ ys) {
                store.remove(if xs >> bit & 1 != 0 { x } else { y }, min + bit as i64)?;
            }
        } else {
            for (side, other) in [(x, y), (y, x)] {
                if store.size(other) <= max.abs_diff(min) {
                    store.retain_if_few(side, |store, value| store.contains(other, value))?;
                }
            }
        }
        Ok(())
    }

    /// Says why the sides share no value.
    fn explain_disjoint(&self, reason: &mut ReasonBuilder) {
        let ([x, y], past) = (self.sides, reason.past);
        for (side, other) in [(x, y), (y, x)] {
            if let Some(value) = past.value(side) {
                reason.add(Atom::is(side, value));
                return reason.add(Atom::is_not(other, value));
            }
        }
        for (lesser, greater) in [(x, y), (y, x)] {
            if past.min(lesser) > past.max(greater) {
                return Precedence { lesser, greater, condition: self.condition }.explain(reason);
            }
        }
        let (low, high) = (past.min(x).max(past.min(y)), past.max(x).min(past.max(y)));
        reason.add_min(if past.min(x) == low { x } else { y });
        reason.add_max(if past.max(x) == high { x } else { y });
        for value in low..=high {
            reason.add(Atom::is_not(if past.contains(x, value) { y } else { x }, value));
        }
    }
}

impl Propagate for Equal {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        match store.truth(self.condition) {
            Some(true) => {
                store.set_reason_data(PRUNED);
                self.make_equal(store)
            }
            None if self.may_meet(store) => Ok(()),
            _ => {
                store.set_entailed();
                store.apply(!self.condition)
            }
        }
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let Some(goal) = reason.goal.filter(|_| reason.data == PRUNED) else {
            return self.explain_disjoint(reason);
        };
        let [x, y] = self.sides;
        let (side, other) = if goal.var == x.var { (x, y) } else { (y, x) };
        reason.add(Atom { var: other.var, value: goal.value + side.offset - other.offset, ..goal });
        reason.add(self.condition);
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn inequalities(&self, store: &Store, found: &mut Vec<Inequality>) {
        let [x, y] = self.sides;
        for (lesser, greater) in [(x, y), (y, x)] {
            Precedence { lesser, greater, condition: self.condition }.inequalities(store, found);
        }
    }
}
