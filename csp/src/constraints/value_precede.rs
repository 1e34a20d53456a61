//! Value precedence (Law and Lee, 2004), to domain consistency in two passes, after Gange and
//! Stuckey, "Sequential precede chain for value symmetry elimination" (2018).
//!
//! The rank of a value is its place in the chain, from 1, and that of any other value is 0. No item
//! is more than one rank above all those before it. A pass forward finds the highest rank that the
//! items can have reached at each place, and a pass backward the lowest that they must have.

use std::collections::HashMap;
use std::sync::Arc;

use super::value_index::shares_variable;
use crate::model::{Call, Node, Notation, Operator, Parameter};
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder, Revise};
use crate::store::{Atom, Conflict, Events, Past, Relation, Store, Trailed, View};
use crate::{Constraint, Expr, MAX_VALUE};

/// A run that has removed this many values lets the engine read the clock.
const MOST_PER_RUN: usize = 1 << 16;

/// The constraint that each of `values` occurs among `items` only after the one before it has.
///
/// The items may take other values freely. Where values are interchangeable, such as colours or
/// identical bins, this keeps one of each set of solutions that differ only in their names.
///
/// ```
/// use csp::{Model, value_precede_chain};
///
/// // The ways to seat four guests at up to three identical tables.
/// let mut model = Model::new();
/// let tables = ["Ann", "Bo", "Cy", "Di"].map(|guest| model.int(guest, 1..=3));
/// model.add(value_precede_chain(1..=3, tables));
/// assert_eq!(model.count()?, 14);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn value_precede_chain(
    values: impl IntoIterator<Item = i64>,
    items: impl IntoIterator<Item = impl Into<Expr>>,
) -> Constraint {
    let values = Vec::from_iter(values);
    let last: HashMap<i64, usize> = values.iter().copied().zip(0..).collect();
    let is_possible = |value: i64| (-MAX_VALUE..=MAX_VALUE).contains(&value);
    // A value that repeats would have to precede itself, so the chain never gets that far.
    let usable = (0..values.len()).take_while(|&at| last[&values[at]] == at);
    let usable = usable.take_while(|&at| is_possible(values[at])).count();
    let mut kept = values.clone();
    kept.retain(|&value| is_possible(value));
    let mut ranks: Vec<(i64, usize)> = kept.iter().copied().zip(1..).collect();
    ranks.sort_unstable();
    let chain = Chain { values: kept.into(), ranks: ranks.into(), usable };
    let parameters = [Parameter::Numbers(values.into()), Parameter::Rest];
    let notation = Notation::new("value_precede_chain", parameters);
    Constraint::new(Call::of(notation, chain, Expr::<i64>::trees(items)))
}

#[derive(Clone)]
struct Chain {
    values: Arc<[i64]>,
    /// The values upward, with their ranks.
    ranks: Arc<[(i64, usize)]>,
    /// The highest rank that can ever occur.
    usable: usize,
}

impl Chain {
    #[inline]
    fn rank(&self, value: i64) -> usize {
        let at = self.ranks.binary_search_by_key(&value, |&(value, _)| value);
        at.map_or(0, |at| self.ranks[at].1)
    }

    /// The highest rank that may follow items that have reached `rank`.
    #[inline]
    fn after(&self, rank: usize) -> usize {
        self.usable.min(rank + 1)
    }

    /// The lowest rank among `values`, or `floor` if that is higher.
    #[inline]
    fn lowest(&self, values: impl Iterator<Item = i64>, floor: usize) -> usize {
        let mut ranks = values.map(|value| self.rank(value));
        ranks
            .try_fold(usize::MAX, |low, rank| (rank > floor).then(|| low.min(rank)))
            .unwrap_or(floor)
    }
}

impl Operator for Chain {
    fn evaluate(&self, args: &[i64]) -> i64 {
        let mut ranks = args.iter().map(|&value| self.rank(value));
        let step = |reached, rank: usize| (rank <= self.after(reached)).then(|| rank.max(reached));
        ranks.try_fold(0, step).is_some().into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        if store.value(node.result) != Some(1) {
            Revise::post_default(node, engine);
        }
        let is_below = |&last: &i64| node.args.iter().all(|&item| store.max(item) <= last);
        let is_range = self.values.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let propagator = ValuePrecedence {
            chain: self.clone(),
            items: node.args.clone(),
            has_bounds: is_range && self.values.last().is_some_and(is_below),
            is_plain: !shares_variable(&node.args),
            ceilings: node.args.iter().map(|_| store.new_trailed(self.values.len())).collect(),
            reached: Vec::new(),
        };
        engine.add_half_reified(node, propagator, Events::DOMAIN);
        Ok(())
    }
}

/// Its reason data is the index of the pruned item.
struct ValuePrecedence {
    chain: Chain,
    items: Arc<[View]>,
    /// Whether a limit on an item's rank is an upper bound on its value.
    has_bounds: bool,
    is_plain: bool,
    /// For each item, the highest rank that has not been taken from it.
    ceilings: Box<[Trailed]>,
    /// Scratch: the highest rank that can be reached before each item.
    reached: Vec<usize>,
}

impl ValuePrecedence {
    /// Removes the ranks that cannot be reached in time. Says whether it came to the end.
    fn forward(&mut self, store: &mut Store) -> Result<bool, Conflict> {
        let (values, mut reached, mut removed) = (&self.chain.values, 0, 0);
        self.reached.clear();
        for (pos, (&item, &cell)) in self.items.iter().zip(&self.ceilings).enumerate() {
            let (next, ceiling) = (self.chain.after(reached), store.trailed(cell));
            if next < ceiling {
                store.set_trailed(cell, next);
                store.set_reason_data(pos as u32);
                if self.has_bounds {
                    store.at_most(item, values[next] - 1)?;
                } else {
                    values[next..ceiling]
                        .iter()
                        .try_for_each(|&value| store.remove(item, value))?;
                    removed += ceiling - next;
                }
                if removed > MOST_PER_RUN {
                    return Ok(false);
                }
            }
            self.reached.push(reached);
            reached += usize::from(next > reached && store.contains(item, values[reached]));
        }
        Ok(true)
    }

    /// Fixes each item that is both the first and the last that can bring a needed rank. Says
    /// whether there was one.
    fn backward(&self, store: &mut Store) -> Result<bool, Conflict> {
        let (mut needed, mut has_fixed) = (0, false);
        for (pos, (&item, &reached)) in self.items.iter().zip(&self.reached).enumerate().rev() {
            let own = self.chain.lowest(store.values(item), needed);
            if own == needed && needed > reached {
                has_fixed |= !store.is_fixed(item);
                store.set_reason_data(pos as u32);
                store.assign(item, self.chain.values[needed - 1])?;
            }
            needed = own - usize::from(own > 0 && store.contains(item, self.chain.values[own - 1]));
        }
        Ok(has_fixed)
    }

    /// Says that none of the items before `end` could have `rank`, which is not 0.
    fn explain_before(&self, end: usize, rank: usize, reason: &mut ReasonBuilder) {
        let (value, past) = (self.chain.values[rank - 1], reason.past);
        self.items[..end].iter().for_each(|&item| reason.add(self.lacks(item, value, past)));
    }

    /// An atom that held, and that keeps `value` from `item`.
    fn lacks(&self, item: View, value: i64, past: Past) -> Atom {
        if self.has_bounds && past.max(item) < value {
            Atom::at_most(item, value - 1)
        } else {
            Atom::is_not(item, value)
        }
    }

    /// Says that the items after `start` needed `rank` to be reached before them.
    fn explain_after(&self, start: usize, rank: usize, reason: &mut ReasonBuilder) {
        let (past, values, mut needed) = (reason.past, &self.chain.values, rank);
        for &item in &self.items[start + 1..] {
            // Without `rank`, the highest that this item can have is `needed`.
            if self.chain.lowest(past.values(item), needed) > needed {
                return if self.has_bounds {
                    reason.add(Atom::at_least(item, values[needed]));
                } else {
                    reason.add_domain(item);
                };
            }
            if needed <= values.len() && past.contains(item, values[needed - 1]) {
                needed += 1;
            } else if let Some(&value) = values.get(needed - 1) {
                reason.add(self.lacks(item, value, past));
            }
        }
        debug_assert!(false, "no item needs the rank");
        reason.add_everything();
    }
}

impl Propagate for ValuePrecedence {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.forward(store)? || self.backward(store)? {
            store.reschedule();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (pos, Some(goal)) = (reason.data as usize, reason.goal) else { return };
        let value = goal.value + self.items[pos].offset;
        let rank = self.chain.rank(value + i64::from(goal.relation == Relation::Le));
        if goal.relation == Relation::Eq {
            self.explain_before(pos, rank, reason);
            self.explain_after(pos, rank, reason);
        } else if rank <= self.chain.usable {
            self.explain_before(pos, rank - 1, reason);
        }
    }

    fn cost(&self) -> Cost {
        if self.items.len() <= 256 { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        self.is_plain
    }
}
