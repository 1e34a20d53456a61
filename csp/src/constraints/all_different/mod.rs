//! All-different: domain consistency by matching (Régin, "A filtering algorithm for constraints of
//! difference in CSPs", 1994).
//!
//! The engine's not-equals remove the value of each fixed variable from the others. What remains is
//! to find the Hall sets, `k` unfixed variables with only `k` values among them, and to remove
//! those values from the rest. Where the values do not fit in a word, Hall intervals come first, as
//! they are quicker to find and have shorter reasons.

mod bounds;
mod explain;
mod general;
mod graph;
mod hall;
mod lazy;
mod reader;
mod word;

use bounds::add_bounds;
use general::GeneralMatching;
use hall::HallSets;
pub(super) use lazy::{add_lazy, add_passed, few_values};
use word::WordMatching;

use smallvec::SmallVec;

use super::credit::Effort;
use crate::model::{Call, Node, Notation, Operator, Structure};
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder, Revise};
use crate::relaxation::Linearizer;
use crate::store::{Atom, Conflict, Events, Store, View};
use crate::{Constraint, Expr};

/// A longer permutation would need too many literals for a clause on each value.
const MOST_FOR_CLAUSES: usize = 256;

/// The constraint that no two of `items` have the same value.
///
/// An item that is a variable plus a constant costs no more than a variable. The search rules out
/// every value that is in no solution of this constraint, but eases off where that seldom decides
/// anything, unless you ask for it [by value](Constraint::by_value). A list of over 3,000 items
/// with as many values each is pruned less, so that it fits in memory.
///
/// ```
/// use csp::{Model, all_different};
///
/// let mut model = Model::new();
/// let queens: Vec<_> = (0..8).map(|file| model.int(format!("queen {file}"), 1..=8)).collect();
/// for slope in [-1, 0, 1] {
///     model.add(all_different(queens.iter().zip(0..).map(|(rank, file)| rank + slope * file)));
/// }
/// assert_eq!(model.count()?, 92);
/// # Ok::<(), csp::Error>(())
/// ```
pub fn all_different<T>(items: impl IntoIterator<Item = impl Into<Expr<T>>>) -> Constraint {
    Constraint::new(Call::of(Notation::list("all_different"), AllDifferent, Expr::trees(items)))
}

#[derive(Clone)]
struct AllDifferent;

pub(super) fn has_repeat<T: Ord + Clone>(items: &[T]) -> bool {
    if items.is_sorted_by(|a, b| a < b) {
        return false;
    }
    let mut sorted = items.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

impl Operator for AllDifferent {
    fn evaluate(&self, args: &[i64]) -> i64 {
        (!has_repeat(args)).into()
    }

    fn relax(&self, node: &Node, rows: &mut Linearizer) {
        if rows.may_list(node) {
            relax_distinct(&node.args, rows);
        }
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        if has_repeat(&node.args) {
            return store.assign(node.result, 0);
        }
        if is_long(&node.args, engine, store) {
            return post_long(node, engine, store);
        }
        if store.value(node.result) != Some(1) {
            engine.add_half_reified(node, Pairwise(node.clone()), Events::FIXED);
            Revise::post_default(node, engine);
            return Ok(());
        }
        engine.add_not_equal(&node.args);
        let effort = if engine.by_value { Effort::Always } else { Effort::Adaptive };
        let has_clauses = store.is_learning() && require_every_value(&node.args, engine, store)?;
        let mut add_hall_sets = |engine: &mut Engine| {
            if node.args.len() > 2 && WordMatching::base(&node.args, store).is_none() {
                add_bounds(&node.args, i64::MAX, engine, store);
            }
            add_matching(&node.args, effort, engine, store);
        };
        if has_clauses && effort == Effort::Adaptive {
            engine.add_optional(add_hall_sets);
        } else {
            add_hall_sets(engine);
        }
        Ok(())
    }

    fn structure(&self) -> Structure<'_> {
        Structure::AllDifferent
    }
}

/// Whether `views` must be kept apart by [`add_lazy`], as the trail could not hold the removal of
/// each one's value from the others.
pub(super) fn is_long(views: &[View], engine: &Engine, store: &Store) -> bool {
    let removals = views.iter().map(|&view| store.size(view).min(views.len() as u64));
    removals.sum::<u64>() > engine.most_removals
}

/// The assignment polytope: each value has one taker at most, and in a permutation, exactly.
fn relax_distinct(views: &[View], rows: &mut Linearizer) {
    let takers = rows.takers(views);
    let is_permutation = takers.len() == views.len();
    for atoms in takers.into_iter().map(|(_, atoms)| atoms.into_iter().map(|atom| (1, atom))) {
        if is_permutation { rows.equal(atoms, 1) } else { rows.at_most(atoms, 1) }
    }
}

fn post_long(node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
    add_lazy(&node.args, node, engine, store);
    if store.value(node.result) != Some(1) {
        Revise::post_default(node, engine);
    } else {
        add_bounds(&node.args, few_values(node.args.len(), engine) as i64, engine, store);
    }
    Ok(())
}

/// Says of each value that some view has it, if there are only as many values as views. That gives
/// much shorter reasons than the Hall set of all the other views does. Returns whether it did.
fn require_every_value(
    views: &[View],
    engine: &mut Engine,
    store: &mut Store,
) -> Result<bool, Conflict> {
    if views.len() > MOST_FOR_CLAUSES || views.iter().any(|&t| store.size(t) > views.len() as u64) {
        return Ok(false);
    }
    let mut values: Vec<i64> = views.iter().flat_map(|&view| store.values(view)).collect();
    values.sort_unstable();
    values.dedup();
    if values.len() != views.len() {
        return Ok(false);
    }
    let takers = |value| views.iter().map(move |&view| Atom::is(view, value));
    values.into_iter().try_for_each(|value| engine.add_clause(takers(value), store))?;
    Ok(true)
}

/// Adds the search for Hall sets among `views`. Removing fixed values is left to the caller.
pub(super) fn add_matching(views: &[View], effort: Effort, engine: &mut Engine, store: &Store) {
    let mut open = views.to_vec();
    open.retain(|&view| !store.is_fixed(view));
    // Two open views can always differ.
    if open.len() > 2 {
        let watches: SmallVec<[_; 32]> =
            open.iter().map(|view| (view.var, Events::DOMAIN)).collect();
        match WordMatching::new(&open, store) {
            Some(matching) => engine.add(HallSets::new(open, matching, effort), watches),
            None => {
                let matching = GeneralMatching::new(open.clone());
                engine.add(HallSets::new(open, matching, effort), watches);
            }
        }
    }
}

/// Removes each fixed view's value from the others, where the constraint is only a condition.
struct Pairwise(Node);

impl Propagate for Pairwise {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for (&view, pos) in self.0.args.iter().zip(0..) {
            if let Some(value) = store.value(view) {
                store.set_reason_data(pos);
                let mut others = self.0.args.iter().filter(|&&other| other != view);
                others.try_for_each(|&other| store.remove(other, value))?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        reason.add_domain(self.0.args[reason.data as usize]);
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
