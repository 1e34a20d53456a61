//! `sum <= 0` or `sum = 0` under a condition, to bounds consistency.

use super::strategy::{Extent, SumStrategy};
use super::sum::Sum;
use crate::propagation::{Engine, Inequality, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Store, VarId};

/// Longer sums are not searched for pairs of terms that may lie on a cycle.
const MOST_TERMS_ON_CYCLES: usize = 8;
/// After this many passes an equation lets others run, and the clock be read.
const PASSES: usize = 8;

/// The bits of the reason data: the sum was too low, not too high; and a term was pruned, not the
/// condition.
const TOO_LOW: u32 = 1;
const PRUNED: u32 = 2;

pub(super) struct LinearBounds<const EQUAL: bool> {
    sum: Sum,
    strategy: SumStrategy,
}

impl<const EQUAL: bool> LinearBounds<EQUAL> {
    pub fn post(mut sum: Sum, engine: &mut Engine, store: &mut Store) {
        let events = |a: i64| match EQUAL {
            true => Events::BOUNDS,
            false if a > 0 => Events::MIN,
            false => Events::MAX,
        };
        let watches = sum.terms.iter().map(|&(a, var)| (var, events(a)));
        let watches: Vec<_> = watches.chain([sum.condition.watch()]).collect();
        let strategy = SumStrategy::new(&mut sum, store);
        engine.add(Self { sum, strategy }, watches);
    }

    /// The least that `sign` times the sum can be.
    fn least(&self, sign: i64, store: &Store) -> i64 {
        let terms = self.sum.terms.iter().map(|&(a, var)| least(sign * a, store.bounds(var)));
        sign * self.sum.constant + terms.sum::<i64>()
    }
}

#[inline]
fn least(coefficient: i64, (min, max): (i64, i64)) -> i64 {
    coefficient * if coefficient > 0 { min } else { max }
}

/// Keeps `a * var` within `slack` of the least that `bounds` allow.
#[inline]
fn limit(
    (a, var): (i64, VarId),
    (min, max): (i64, i64),
    slack: i64,
    store: &mut Store,
) -> Result<(), Conflict> {
    let steps = if slack < a.abs() {
        0
    } else if a.abs() == 1 {
        slack
    } else {
        slack / a.abs()
    };
    if a > 0 { store.at_most(var, min + steps) } else { store.at_least(var, max - steps) }
}

impl<const EQUAL: bool> Propagate for LinearBounds<EQUAL> {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let truth = store.truth(self.sum.condition);
        if truth == Some(false) {
            store.set_entailed();
            return Ok(());
        }
        for _ in 0..PASSES {
            let slack = |low: i64, high| if EQUAL { (-low).min(high) } else { -low };
            let Extent { low, high, candidates } = self.strategy.read(&mut self.sum, store, slack);
            if low > 0 || EQUAL && high < 0 {
                store.set_reason_data(if low > 0 { 0 } else { TOO_LOW });
                return store.apply(!self.sum.condition);
            }
            if !EQUAL && high <= 0 {
                store.set_entailed();
            }
            if truth.is_none() || candidates.is_empty() {
                return Ok(());
            }
            for &(a, var) in &self.sum.terms[candidates] {
                let (min, max) = store.bounds(var);
                let width = a.abs() * (max - min);
                if width > -low {
                    store.set_reason_data(PRUNED);
                    limit((a, var), (min, max), -low, store)?;
                }
                if EQUAL && width > high {
                    store.set_reason_data(PRUNED | TOO_LOW);
                    limit((-a, var), (min, max), high, store)?;
                }
            }
            if !EQUAL {
                return Ok(());
            }
        }
        store.reschedule();
        Ok(())
    }

    /// Names the other terms' bounds, each weakened as far as the sum's excess allows.
    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (past, sign) = (reason.past, if reason.data & TOO_LOW == 0 { 1 } else { -1 });
        let pruned = reason.goal.filter(|_| reason.data & PRUNED != 0).map(|goal| !goal);
        let bounds = |var| match pruned {
            Some(atom) if atom.var == var => (atom.value, atom.value),
            _ => past.bounds(var),
        };
        let terms = || self.sum.terms.iter().map(|&(a, var)| (sign * a, var));
        let total: i64 = terms().map(|(a, var)| least(a, bounds(var))).sum();
        let mut excess = sign * self.sum.constant + total - 1;
        for (a, var) in terms().filter(|term| pruned.is_none_or(|atom| atom.var != term.1)) {
            let (min, max) = past.bounds(var);
            let gained = if excess < a.abs() {
                0
            } else {
                least(a, (min, max)) - least(a, past.root().bounds(var))
            };
            let steps = if gained == 0 { 0 } else { gained.min(excess) / a.abs() };
            excess -= steps * a.abs();
            reason.add(if a > 0 {
                Atom::at_least(var, min - steps)
            } else {
                Atom::at_most(var, max + steps)
            });
        }
        if pruned.is_some() {
            reason.add(self.sum.condition);
        }
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn inequalities(&self, store: &Store, found: &mut Vec<Inequality>) {
        let open: Vec<_> = self.sum.terms.iter().filter(|term| !store.is_fixed(term.1)).collect();
        if open.len() > MOST_TERMS_ON_CYCLES || store.truth(self.sum.condition) != Some(true) {
            return;
        }
        for sign in [1, -1].into_iter().take(1 + usize::from(EQUAL)) {
            let slack = -self.least(sign, store);
            for (i, &&(a, x)) in open.iter().enumerate() {
                for &&(b, y) in open[..i].iter().filter(|other| other.0.abs() == a.abs()) {
                    let (unit_a, unit_b) = (sign * a.signum(), sign * b.signum());
                    let base = least(unit_a, store.bounds(x)) + least(unit_b, store.bounds(y));
                    let bound = base.saturating_add(slack.div_euclid(a.abs()));
                    found.push(Inequality { terms: [(unit_a, x), (unit_b, y)], bound });
                }
            }
        }
    }
}
