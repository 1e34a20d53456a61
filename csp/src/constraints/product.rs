//! The product of two expressions, pruned at its bounds.

use super::absolute::{confine_magnitude, magnitude};
use crate::Expr;
use crate::model::{Bounds, Call, Node, Operator};
use crate::propagation::{Network, Propagate};
use crate::store::{Conflict, Events, Store, Term};

pub(crate) fn product(a: Expr, b: Expr) -> Expr {
    Expr::new(Call::of(Product, vec![a.tree, b.tree]))
}

#[derive(Clone)]
struct Product;

/// The least and greatest of `f` at the four corners of a rectangle.
fn corners<T: Copy + Ord>(a: (T, T), b: (T, T), f: impl Fn(T, T) -> T) -> (T, T) {
    let [p, q, r, s] = [f(a.0, b.0), f(a.0, b.1), f(a.1, b.0), f(a.1, b.1)];
    (p.min(q).min(r).min(s), p.max(q).max(r).max(s))
}

impl Operator for Product {
    fn evaluate(&self, args: &[i64]) -> i64 {
        args[0] * args[1]
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        corners(args[0], args[1], |a, b| a * b)
    }

    fn post(&self, node: &Node, network: &mut Network, _: &mut Store) -> Result<(), Conflict> {
        let (a, b, result) = (node.args[0], node.args[1], node.result);
        if a == b {
            network.add(Square { root: a, result }, node.watches(Events::BOUNDS));
        } else {
            network.add(Multiply { a, b, result }, node.watches(Events::BOUNDS));
        }
        Ok(())
    }
}

struct Multiply {
    a: Term,
    b: Term,
    result: Term,
}

impl Propagate for Multiply {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (min, max) = corners(store.bounds(self.a), store.bounds(self.b), |a, b| a * b);
        store.confine(self.result, min, max)?;
        divide(store, self.result, self.a, self.b)?;
        divide(store, self.result, self.b, self.a)
    }
}

/// Prunes `quotient`, given `dividend = divisor * quotient`.
fn divide(
    store: &mut Store,
    dividend: Term,
    divisor: Term,
    quotient: Term,
) -> Result<(), Conflict> {
    let (dividends, divisors) = (store.bounds(dividend), store.bounds(divisor));
    if divisors.0 > 0 || divisors.1 < 0 {
        let floor = |a: i64, b: i64| (a * b.signum()).div_euclid(b.abs());
        let min = corners(dividends, divisors, |a, b| -floor(-a, b)).0;
        store.confine(quotient, min, corners(dividends, divisors, floor).1)
    } else if store.contains(dividend, 0) {
        Ok(())
    } else {
        confine_magnitude(store, quotient, 1, magnitude(store, dividend).1)
    }
}

struct Square {
    root: Term,
    result: Term,
}

impl Propagate for Square {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (least, most) = magnitude(store, self.root);
        store.confine(self.result, least * least, most * most)?;
        let (min, max) = store.bounds(self.result);
        let least = if min == 0 { 0 } else { (min - 1).isqrt() + 1 };
        confine_magnitude(store, self.root, least, max.isqrt())
    }
}
