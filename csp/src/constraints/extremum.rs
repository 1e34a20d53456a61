//! The minimum and the maximum, to bounds consistency. Each is the other with the signs turned.

use crate::model::{Application, Bounds, Call, Define, Function, Node, Notation, Operator, Tree};
use crate::propagation::{Engine, Inequality, Propagate, ReasonBuilder};
use crate::relaxation::Linearizer;
use crate::store::{Atom, Conflict, Events, Past, Relation, Store, View};
use crate::{Error, Expr};

/// The least of `items`, of which there must be at least one.
pub fn min(items: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    extremum("min", -1, Expr::trees(items))
}

/// The greatest of `items`, of which there must be at least one.
pub fn max(items: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    extremum("max", 1, Expr::trees(items))
}

/// A view that has the value from `low` to `high` that is nearest to `view`.
pub(super) fn clamp(
    view: View,
    low: i64,
    high: i64,
    define: &mut Define<'_>,
) -> Result<View, Error> {
    let raised = define(Application::new(Extremum { sign: 1 }, [view, View::constant(low)]))?;
    define(Application::new(Extremum { sign: -1 }, [raised, View::constant(high)]))
}

fn extremum(name: &'static str, sign: i64, items: Vec<Tree>) -> Expr {
    if items.is_empty() {
        return Expr::new(Error::NoItems(name).into());
    }
    Expr::new(Call::of(Notation::list(name), Extremum { sign }, items))
}

/// The argument that is greatest once multiplied by `sign`.
#[derive(Clone, Copy)]
struct Extremum {
    sign: i64,
}

impl Extremum {
    fn of<T: Ord + Default>(self, values: impl Iterator<Item = T>) -> T {
        if self.sign > 0 { values.max() } else { values.min() }.unwrap_or_default()
    }

    /// The bounds of `sign * view`.
    fn bounds_of(self, store: &Store, view: View) -> (i64, i64) {
        let (min, max) = store.bounds(view);
        if self.sign > 0 { (min, max) } else { (-max, -min) }
    }

    /// The bounds that `sign * view` had.
    fn bounds_in(self, past: Past, view: View) -> (i64, i64) {
        let (min, max) = past.bounds(view);
        if self.sign > 0 { (min, max) } else { (-max, -min) }
    }

    /// That `sign * view` is at least `low`.
    fn reaches(self, view: View, low: i64) -> Atom {
        if self.sign > 0 { Atom::at_least(view, low) } else { Atom::at_most(view, -low) }
    }

    /// Keeps `sign * view` from `low` to `high`.
    fn tighten_bounds(
        self,
        store: &mut Store,
        view: View,
        low: i64,
        high: i64,
    ) -> Result<(), Conflict> {
        if self.sign > 0 {
            store.tighten_bounds(view, low, high)
        } else {
            store.tighten_bounds(view, -high, -low)
        }
    }
}

impl Operator for Extremum {
    fn evaluate(&self, args: &[i64]) -> i64 {
        self.of(args.iter().copied())
    }

    fn function(&self) -> Option<Function> {
        Some(if self.sign > 0 { Function::Maximum } else { Function::Minimum })
    }

    fn bounds(&self, args: &[Bounds]) -> Bounds {
        (self.of(args.iter().map(|arg| arg.0)), self.of(args.iter().map(|arg| arg.1)))
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let (sign, store) = (self.sign, rows.store);
        node.args.iter().for_each(|&arg| rows.at_most([(sign, arg), (-sign, node.result)], 0));
        // The result rises from its least by no more than all the arguments do from theirs.
        let rise = |view: View| View {
            offset: view.offset - sign * self.bounds_of(store, view).0,
            ..view
        };
        let rises = node.args.iter().map(|&arg| (sign, rise(arg)));
        rows.at_least(rises.chain([(-sign, rise(node.result))]), 0);
    }

    fn post(&self, node: &Node, engine: &mut Engine, _: &mut Store) -> Result<(), Conflict> {
        engine.add(Maximum { order: *self, node: node.clone() }, node.watches(Events::BOUNDS));
        Ok(())
    }
}

struct Maximum {
    order: Extremum,
    node: Node,
}

impl Propagate for Maximum {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (order, Node { args, result, .. }) = (self.order, &self.node);
        let bounds = args.iter().map(|&arg| order.bounds_of(store, arg));
        let (low, high) = bounds.fold((i64::MIN, i64::MIN), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        order.tighten_bounds(store, *result, low, high)?;

        let (low, high) = order.bounds_of(store, *result);
        let contenders = args.iter().filter(|&&arg| order.bounds_of(store, arg).1 >= low).count();
        for (&arg, number) in args.iter().zip(1..) {
            let (own_low, own_high) = order.bounds_of(store, arg);
            store.set_reason_data(number);
            let must_win = contenders == 1 && own_high >= low;
            order.tighten_bounds(store, arg, if must_win { low } else { own_low }, high)?;
        }
        Ok(())
    }

    /// The reason data is the number of the argument that was pruned, from 1, or 0 for the result.
    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (order, Node { args, result, .. }, past) = (self.order, &self.node, reason.past);
        let Some(goal) = reason.goal else { return reason.add_everything() };
        let pos = (reason.data as usize).checked_sub(1);
        let bound = order.sign * (goal.value + pos.map_or(*result, |pos| args[pos]).offset);
        let is_raised = (goal.relation == Relation::Ge) == (order.sign > 0);
        match (pos, is_raised) {
            (None, true) => {
                let highest = args.iter().max_by_key(|&&arg| order.bounds_in(past, arg).0);
                if let Some(&arg) = highest {
                    reason.add(order.reaches(arg, bound));
                }
            }
            (None, false) => {
                args.iter().for_each(|&arg| reason.add(!order.reaches(arg, bound + 1)))
            }
            (Some(_), false) => reason.add(!order.reaches(*result, bound + 1)),
            (Some(pos), true) => {
                let others = || args[..pos].iter().chain(&args[pos + 1..]);
                let beyond = others().map(|&arg| order.bounds_in(past, arg).1 + 1);
                let low = beyond.fold(bound, i64::max);
                reason.add(order.reaches(*result, low));
                others().for_each(|&arg| reason.add(!order.reaches(arg, low)));
            }
        }
    }

    fn inequalities(&self, _: &Store, found: &mut Vec<Inequality>) {
        let (sign, result) = (self.order.sign, self.node.result);
        found.extend(self.node.args.iter().map(|arg| Inequality {
            terms: [(sign, arg.var), (-sign, result.var)],
            bound: sign * (result.offset - arg.offset),
        }));
    }
}
