//! The absolute value, to domain consistency where the domains are small enough to list.

use super::intervals::{Interval, Intervals, Narrow, magnitude, with_magnitude};
use super::value_index::DomainReader;
use crate::Expr;
use crate::model::{Bounds, Call, Function, Node, Notation, Operator, Parameter};
use crate::propagation::{Engine, Propagate, ReasonBuilder};
use crate::relaxation::Linearizer;
use crate::store::{Atom, Conflict, Events, Store, View};

/// The reason data of a value removed from the argument, and from the result. That of a bound is
/// lower.
const SIGNED: u32 = 2;
const RESULT: u32 = 3;

pub(crate) fn absolute(expr: Expr) -> Expr {
    Expr::new(Call::of(Notation::new("abs", [Parameter::One]), Absolute, vec![expr.tree]))
}

#[derive(Clone)]
struct Absolute;

impl Operator for Absolute {
    fn evaluate(&self, args: &[i64]) -> i64 {
        args[0].abs()
    }

    fn function(&self) -> Option<Function> {
        Some(Function::Absolute)
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        let (min, max) = args[0];
        (min.max(-max).max(0), max.max(-min))
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let (signed, result) = (node.args[0], node.result);
        let (min, max) = rows.store.bounds(signed);
        for sign in [1, -1] {
            rows.at_most([(sign, signed), (-1, result)], 0);
        }
        // The secant.
        let [run, rise] = [(signed, min), (result, min.abs())]
            .map(|(it, start)| View { offset: it.offset - start, ..it });
        rows.at_most([(max - min, rise), (min.abs() - max.abs(), run)], 0);
    }

    fn post(&self, node: &Node, engine: &mut Engine, _: &mut Store) -> Result<(), Conflict> {
        let magnitude = Magnitude(Intervals { rule: Self, views: [node.args[0], node.result] });
        engine.add(magnitude, node.watches(Events::DOMAIN));
        Ok(())
    }
}

impl Narrow<2> for Absolute {
    #[inline]
    fn narrow(&self, target: usize, [signed, result]: [Interval; 2]) -> Interval {
        if target == 0 { with_magnitude(signed, result) } else { magnitude(signed) }
    }
}

struct Magnitude(Intervals<Absolute, 2>);

impl Propagate for Magnitude {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let [signed, result] = self.0.views;
        self.0.propagate(store)?;
        // With no holes to carry across, and none due about zero, the bounds say it all.
        if let (Some((min, max)), Some((least, _))) = (store.range(signed), store.range(result))
            && (least == 0 || min > 0 || max < 0)
        {
            return Ok(());
        }
        store.set_reason_data(SIGNED);
        store.retain_if_few(signed, |store, value| store.contains(result, value.abs()))?;
        store.set_reason_data(RESULT);
        store.retain_if_few(result, |store, value| {
            store.contains(signed, value) || store.contains(signed, -value)
        })
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let [signed, result] = self.0.views;
        match (reason.data, reason.goal) {
            (SIGNED, Some(goal)) => {
                reason.add(Atom::is_not(result, (goal.value + signed.offset).abs()));
            }
            (RESULT, Some(goal)) => {
                let value = goal.value + result.offset;
                reason.add(Atom::is_not(signed, value));
                reason.add(Atom::is_not(signed, -value));
            }
            _ => self.0.explain(reason),
        }
    }
}
