//! One expression to the power of another, pruned at its bounds.

use super::intervals::{EMPTY, Image, Interval, Intervals, hull};
use crate::model::{Bounds, Call, Function, Node, Notation, Operator, Parameter, Tree};
use crate::propagation::Engine;
use crate::store::{Conflict, Store};
use crate::{Constraint, Expr};

pub(crate) fn power(base: Expr, exponent: Expr) -> Expr {
    let notation = Notation::new("pow", [Parameter::One, Parameter::One]);
    Expr::new(Call::partial(notation, Power, vec![base.tree, exponent.tree], precondition))
}

fn precondition(args: &[Tree], bounds: &[Bounds]) -> Option<Constraint> {
    (bounds[0].0 <= 0 && 0 <= bounds[0].1 && bounds[1].0 < 0).then(|| {
        let [base, exponent] = [0, 1].map(|at| Expr::<i64>::new(args[at].clone()));
        base.ne(0) | exponent.ge(0)
    })
}

#[derive(Clone)]
struct Power;

impl Operator for Power {
    fn evaluate(&self, args: &[i64]) -> i64 {
        raise(args[0], args[1])
    }

    fn function(&self) -> Option<Function> {
        Some(Function::Power)
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        Image(powers).bounds(args)
    }

    fn post(&self, node: &Node, engine: &mut Engine, _: &mut Store) -> Result<(), Conflict> {
        Intervals::post(Image(powers), node, engine);
        Ok(())
    }
}

/// Saturates, so that an overflow shows in the bounds.
fn raise(base: i64, exponent: i64) -> i64 {
    if exponent < 0 && base.abs() != 1 {
        return 0;
    }
    // Past 64, only the parity of the exponent matters.
    base.saturating_pow(exponent.abs().min(64 + (exponent & 1)) as u32)
}

/// The extremes lie at the ends of the ranges, with an exponent of either parity, or about zero.
fn powers(bases: Interval, exponents: Interval) -> Interval {
    let among = |(min, max): Interval, inner: [i64; 3]| {
        let inner = inner.into_iter().filter(move |&value| min < value && value < max);
        inner.chain([min]).chain((min < max).then_some(max))
    };
    let of_base = |base| among(exponents, [0, 1, exponents.1 - 1]).map(move |e| raise(base, e));
    among(bases, [-1, 0, 1]).flat_map(of_base).map(|value| (value, value)).fold(EMPTY, hull)
}
