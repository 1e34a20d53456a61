//! The global cardinality constraint (GCC), by counting and by network flow.

mod flow;
mod network;
mod tally;
mod total;

use std::sync::Arc;

use crate::model::{Call, Node, Notation, Operator, Parameter};
use crate::propagation::{Engine, Revise};
use crate::relaxation::{Linearizer, Term};
use crate::store::{Conflict, Store};
use crate::{Constraint, Expr, MAX_VALUE};

/// The constraint that, for each `(value, count)` in `counts`, `count` of `items` equal `value`.
///
/// The items may take other values freely. The search rules out each value of an item that is in no
/// solution within the bounds of the counts, but eases off where that seldom decides anything,
/// unless you ask for it [by value](Constraint::by_value).
///
/// ```
/// use csp::{Model, global_cardinality};
///
/// // Each digit says how often its position occurs among the digits.
/// let mut model = Model::new();
/// let digits: Vec<_> = (0..7).map(|place| model.int(format!("digit {place}"), 0..=9)).collect();
/// model.add(global_cardinality(&digits, (0..).zip(&digits)));
/// assert_eq!(model.solve()?.unwrap().get(&digits)?, [3, 2, 1, 1, 0, 0, 0]);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn global_cardinality(
    items: impl IntoIterator<Item = impl Into<Expr>>,
    counts: impl IntoIterator<Item = (i64, impl Into<Expr>)>,
) -> Constraint {
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(value, _)| value);
    // No item can tell apart the values that none can take.
    let values = counts.iter().map(|(value, _)| *value.clamp(&(-MAX_VALUE - 1), &(MAX_VALUE + 1)));
    let operator = Cardinality { values: values.collect() };
    let mut args = Expr::trees(items);
    let values = Parameter::Numbers(counts.iter().map(|count| count.0).collect());
    let parameters = [Parameter::List(args.len()), values, Parameter::Rest];
    args.extend(Expr::trees(counts.into_iter().map(|(_, count)| count)));
    Constraint::new(Call::of(Notation::new("global_cardinality", parameters), operator, args))
}

/// Its arguments are the items, and then a count for each value.
#[derive(Clone)]
struct Cardinality {
    /// Sorted. They may repeat.
    values: Arc<[i64]>,
}

impl Operator for Cardinality {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let (items, counts) = args.split_at(args.len() - self.values.len());
        let mut items = items.to_vec();
        items.sort_unstable();
        let below = |value: i64| items.partition_point(|&item| item < value) as i64;
        let mut pairs = self.values.iter().zip(counts);
        pairs.all(|(&value, &count)| below(value + 1) - below(value) == count).into()
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        let (items, counts) = node.args.split_at(node.args.len() - self.values.len());
        if !rows.may_list(node) {
            return;
        }
        let takers = rows.takers(items);
        for (value, &count) in self.values.iter().zip(counts) {
            let atoms =
                takers.binary_search_by_key(value, |it| it.0).map_or(&[][..], |at| &takers[at].1);
            rows.equal(
                atoms.iter().map(|&atom| (1, Term::from(atom))).chain([(-1, count.into())]),
                0,
            );
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        if store.value(node.result) != Some(1) {
            Revise::post_default(node, engine);
        }
        tally::post(&self.values, node, engine, store);
        total::post(&self.values, node, engine, store);
        flow::post(&self.values, node, engine, store);
        Ok(())
    }
}
