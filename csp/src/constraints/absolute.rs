//! The absolute value, to domain consistency where the domains are small enough to list.

use crate::Expr;
use crate::model::{Bounds, Call, Node, Operator};
use crate::propagation::{Network, Propagate};
use crate::store::{Conflict, Events, Store, Term};

pub(crate) fn absolute(expr: Expr) -> Expr {
    Expr::new(Call::of(Absolute, vec![expr.tree]))
}

#[derive(Clone)]
struct Absolute;

impl Operator for Absolute {
    fn evaluate(&self, args: &[i64]) -> i64 {
        args[0].abs()
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        let (min, max) = args[0];
        (min.max(-max).max(0), max.max(-min))
    }

    fn post(&self, node: &Node, network: &mut Network, _: &mut Store) -> Result<(), Conflict> {
        let magnitude = Magnitude { signed: node.args[0], result: node.result };
        network.add(magnitude, node.watches(Events::DOMAIN));
        Ok(())
    }
}

struct Magnitude {
    signed: Term,
    result: Term,
}

/// Keeps `signed` from `least` to `most` away from zero, as far as its bounds can say so.
pub(super) fn confine_magnitude(
    store: &mut Store,
    signed: Term,
    least: i64,
    most: i64,
) -> Result<(), Conflict> {
    store.confine(signed, -most, most)?;
    if store.min(signed) > -least {
        store.at_least(signed, least)?;
    }
    if store.max(signed) < least {
        store.at_most(signed, -least)?;
    }
    Ok(())
}

/// The bounds on the absolute value of `signed`.
pub(super) fn magnitude(store: &Store, signed: Term) -> (i64, i64) {
    let (min, max) = (store.min(signed), store.max(signed));
    (min.max(-max).max(0), max.max(-min))
}

impl Propagate for Magnitude {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { signed, result } = *self;
        let (least, most) = magnitude(store, signed);
        store.confine(result, least, most)?;
        confine_magnitude(store, signed, store.min(result), store.max(result))?;
        store.retain_if_few(signed, |store, value| store.contains(result, value.abs()))?;
        store.retain_if_few(result, |store, value| {
            store.contains(signed, value) || store.contains(signed, -value)
        })
    }
}
