//! The product of two expressions, pruned at its bounds.

use super::intervals::{Interval, Intervals, Narrow, corners, magnitude, with_magnitude};
use crate::Expr;
use crate::model::{Bounds, Call, Function, Node, Notation, Operator};
use crate::propagation::Engine;
use crate::relaxation::Linearizer;
use crate::store::{Conflict, Events, Store, View};

/// The lines under a square in the linear relaxation.
const MOST_TANGENTS: usize = 16;

pub(crate) fn product(a: Expr, b: Expr) -> Expr {
    Expr::new(Call::of(Notation::infix("*"), Product, vec![a.tree, b.tree]))
}

#[derive(Clone)]
struct Product;

impl Operator for Product {
    fn evaluate(&self, args: &[i64]) -> i64 {
        args[0] * args[1]
    }

    fn function(&self) -> Option<Function> {
        Some(Function::Product)
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        corners(args[0], args[1], |a, b| a * b)
    }

    /// McCormick's envelope: each factor's distance from a bound has a known sign, and so has their
    /// product.
    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let (a, b) = (node.args[0], node.args[1]);
        let ends = |view| [(1, rows.store.min(view)), (-1, rows.store.max(view))];
        let mut corners =
            Vec::from_iter(ends(a).into_iter().flat_map(|of_a| ends(b).map(|of_b| (of_a, of_b))));
        if a == b {
            let (min, max) = rows.store.bounds(a);
            // No integer lies between two neighbours.
            let steps = (min..max).step_by(1 + (max - min) as usize / MOST_TANGENTS);
            corners.extend(steps.map(|value| ((1, value), (1, value + 1))));
        }
        for ((a_sign, a_end), (b_sign, b_end)) in corners {
            let (sign, distance) = (a_sign * b_sign, View { offset: a.offset - a_end, ..a });
            rows.at_least([(sign, node.result), (-sign * b_end, distance), (-sign * a_end, b)], 0);
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, _: &mut Store) -> Result<(), Conflict> {
        if node.args[0] == node.args[1] {
            let views = [node.args[0], node.result];
            engine.add(Intervals { rule: Square, views }, node.watches(Events::BOUNDS));
        } else {
            Intervals::post(Self, node, engine);
        }
        Ok(())
    }
}

impl Narrow<3> for Product {
    #[inline]
    fn narrow(&self, target: usize, [a, b, result]: [Interval; 3]) -> Interval {
        match target {
            0 => factor(a, b, result),
            1 => factor(b, a, result),
            _ => corners(a, b, |a, b| a * b),
        }
    }
}

/// Bounds on `own`, given `own * other = result`.
#[inline]
fn factor(own: Interval, other: Interval, result: Interval) -> Interval {
    if own.0 >= 0 && other.0 >= 0 && result.0 >= 0 && other.1 > 0 {
        // The usual case, which divides only where a bound moves.
        let is_low = own.0 * other.1 < result.0;
        let is_high = own.1 * other.0 > result.1;
        let min = if is_low { (result.0 - 1) / other.1 + 1 } else { own.0 };
        (min, if is_high { result.1 / other.0 } else { own.1 })
    } else if other.0 > 0 || other.1 < 0 {
        let floor = |a: i64, b: i64| (a * b.signum()).div_euclid(b.abs());
        (corners(result, other, |a, b| -floor(-a, b)).0, corners(result, other, floor).1)
    } else if result.0 > 0 || result.1 < 0 {
        with_magnitude(own, (1, magnitude(result).1))
    } else {
        own
    }
}

struct Square;

impl Narrow<2> for Square {
    #[inline]
    fn narrow(&self, target: usize, [root, (min, max)]: [Interval; 2]) -> Interval {
        if target == 0 {
            let least = if min <= 0 { 0 } else { (min - 1).isqrt() + 1 };
            return with_magnitude(root, (least, max.max(0).isqrt()));
        }
        let (least, most) = magnitude(root);
        (least * least, most * most)
    }
}
