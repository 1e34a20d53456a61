//! All-different, to domain consistency.
//!
//! The network strikes the value of each fixed term from the others. What remains is to find the
//! Hall sets, `k` open terms with only `k` values among them, and keep those values from the rest.
//! Both propagators do that from a maximum matching, after Régin's "A filtering algorithm for
//! constraints of difference in CSPs" (1994).

mod general;
mod word;

use general::GeneralMatching;
use word::WordMatching;

use crate::model::{Call, Node, Operator, Structure};
use crate::propagation::{Cost, Network, Propagate, Revise};
use crate::store::{Conflict, Events, Store, Term};
use crate::{Constraint, Expr};

/// The constraint that no two of `items` have the same value.
///
/// An item that is a variable plus a constant costs no more than a variable.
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
    Constraint::new(Call::of(AllDifferent, Expr::trees(items)))
}

#[derive(Clone)]
struct AllDifferent;

pub(super) fn has_repeat<T: Ord + Clone>(items: &[T]) -> bool {
    let mut sorted = items.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).any(|pair| pair[0] == pair[1])
}

impl Operator for AllDifferent {
    fn evaluate(&self, args: &[i64]) -> i64 {
        (!has_repeat(args)).into()
    }

    fn post(&self, node: &Node, network: &mut Network, store: &mut Store) -> Result<(), Conflict> {
        if has_repeat(&node.args) {
            return store.assign(node.result, 0);
        }
        if store.value(node.result) != Some(1) {
            network.add_when_true(node, Pairwise(node.clone()), Events::FIXED);
            Revise::post_default(node, network);
            return Ok(());
        }
        network.add_difference(&node.args);
        add_matching(&node.args, network, store);
        Ok(())
    }

    fn structure(&self) -> Structure<'_> {
        Structure::AllDifferent
    }
}

/// Adds the search for Hall sets among `terms`. Striking fixed values is left to the caller.
pub(super) fn add_matching(terms: &[Term], network: &mut Network, store: &Store) {
    let open: Vec<Term> = terms.iter().copied().filter(|&arg| !store.is_fixed(arg)).collect();
    // Two open terms can always differ.
    if open.len() > 2 {
        let watches: Vec<_> = open.iter().map(|term| (term.var, Events::DOMAIN)).collect();
        match WordMatching::new(&open, store) {
            Some(matching) => network.add(matching, watches),
            None => network.add(GeneralMatching::new(open), watches),
        }
    }
}

/// Strikes each fixed term's value from the others, where the constraint is only a condition.
struct Pairwise(Node);

impl Propagate for Pairwise {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        for &term in self.0.args.iter() {
            if let Some(value) = store.value(term) {
                let mut others = self.0.args.iter().filter(|&&other| other != term);
                others.try_for_each(|&other| store.remove(other, value))?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::High
    }
}
