//! Truncating division and its remainder, pruned at their bounds.

use super::element::ConstElement;
use super::intervals::{
    EMPTY, Image, Interval, Intervals, corners, hull, is_empty, magnitude, meet,
};
use crate::model::{Bounds, Call, Function, Node, Notation, Operator, Tree};
use crate::propagation::{Engine, Propagate, ReasonBuilder};
use crate::relaxation::Linearizer;
use crate::store::{Atom, Conflict, Events, Relation, Store, View};
use crate::{Constraint, Expr};

/// The remainder by a constant is pruned value by value if the dividend's bounds are this close.
const MOST_TO_LIST: i64 = 256;

pub(crate) fn quotient(a: Expr, b: Expr) -> Expr {
    let args = vec![a.tree, b.tree];
    Expr::new(Call::partial(Notation::infix("/"), Division::Quotient, args, precondition))
}

pub(crate) fn remainder(a: Expr, b: Expr) -> Expr {
    let args = vec![a.tree, b.tree];
    Expr::new(Call::partial(Notation::infix("%"), Division::Remainder, args, precondition))
}

fn precondition(args: &[Tree], bounds: &[Bounds]) -> Option<Constraint> {
    (bounds[1].0 <= 0 && 0 <= bounds[1].1).then(|| Expr::<i64>::new(args[1].clone()).ne(0))
}

#[derive(Clone, Copy)]
enum Division {
    Quotient,
    Remainder,
}

impl Division {
    fn image(self) -> Image {
        Image(match self {
            Self::Quotient => quotients,
            Self::Remainder => remainders,
        })
    }
}

impl Operator for Division {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let result = match self {
            Self::Quotient => args[0].checked_div(args[1]),
            Self::Remainder => args[0].checked_rem(args[1]),
        };
        result.unwrap_or(0)
    }

    fn function(&self) -> Option<Function> {
        Some(match self {
            Self::Quotient => Function::Quotient,
            Self::Remainder => Function::Remainder,
        })
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        self.image().bounds(args)
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let (dividend, divisor) = (node.args[0], rows.store.value(node.args[1]));
        if let (Self::Quotient, Some(divisor @ 1..)) = (self, divisor) {
            let terms = [(1, dividend), (-divisor, node.result)];
            rows.at_least(terms, if rows.store.min(dividend) < 0 { 1 - divisor } else { 0 });
            rows.at_most(terms, divisor - 1);
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (dividend, divisor) = (node.args[0], node.args[1]);
        let (min, max) = store.bounds(dividend);
        match (self, store.value(divisor)) {
            (Self::Remainder, Some(divisor)) if divisor != 0 && max - min < MOST_TO_LIST => {
                let index = View { offset: dividend.offset - min, ..dividend };
                let list = (min..=max).map(|value| value % divisor).collect();
                ConstElement::post(list, index, node.result, engine, store);
            }
            (Self::Quotient, Some(divisor)) if divisor > 0 => {
                let watches = [dividend, node.result].map(|view| (view.var, Events::BOUNDS));
                engine.add(ByConstant { dividend, divisor, quotient: node.result }, watches);
            }
            _ => Intervals::post(self.image(), node, engine),
        }
        Ok(())
    }
}

/// The quotient by a positive constant, each of whose bounds stands for one of the dividend.
struct ByConstant {
    dividend: View,
    divisor: i64,
    quotient: View,
}

/// The reason data of a change to the dividend, as against the quotient.
const DIVIDEND: u32 = 1;

impl ByConstant {
    /// The least dividend that gives `quotient`.
    fn least(&self, quotient: i64) -> i64 {
        quotient * self.divisor - if quotient > 0 { 0 } else { self.divisor - 1 }
    }
}

impl Propagate for ByConstant {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (min, max) = store.bounds(self.dividend);
        store.tighten_bounds(self.quotient, min / self.divisor, max / self.divisor)?;
        let (min, max) = store.bounds(self.quotient);
        store.set_reason_data(DIVIDEND);
        store.tighten_bounds(self.dividend, self.least(min), -self.least(-max))
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let Some(goal) = reason.goal else { return reason.add_everything() };
        let sign = if goal.relation == Relation::Ge { 1 } else { -1 };
        let (view, bound) = if reason.data == DIVIDEND {
            // The value just short of the goal has a quotient that was ruled out.
            (self.quotient, (sign * (goal.value + self.dividend.offset) - 1) / self.divisor + 1)
        } else {
            (self.dividend, self.least(sign * (goal.value + self.quotient.offset)))
        };
        reason.add(if sign > 0 {
            Atom::at_least(view, bound)
        } else {
            Atom::at_most(view, -bound)
        });
    }
}

/// The parts of `values` below 0 and above it, where there are any.
fn by_sign(values: Interval) -> impl Iterator<Item = Interval> {
    [(values.0, values.1.min(-1)), (values.0.max(1), values.1)]
        .into_iter()
        .filter(|&p| !is_empty(p))
}

/// Division by 0 is taken to give 0, so that a disjunction can hold although it is undefined.
fn by_zero((min, max): Interval) -> Interval {
    if min <= 0 && 0 <= max { (0, 0) } else { EMPTY }
}

fn quotients(dividends: Interval, divisors: Interval) -> Interval {
    by_sign(divisors)
        .map(|part| corners(dividends, part, |a, b| a / b))
        .fold(by_zero(divisors), hull)
}

fn remainders(dividends: Interval, divisors: Interval) -> Interval {
    let of_part = |part| {
        let most = magnitude(part).1 - 1;
        let signed = meet((-most, most), hull(dividends, (0, 0)));
        match corners(dividends, part, |a, b| a / b) {
            (q, greatest) if q == greatest => {
                meet(signed, corners(dividends, part, |a, b| a - q * b))
            }
            _ => signed,
        }
    };
    by_sign(divisors).map(of_part).fold(by_zero(divisors), hull)
}
