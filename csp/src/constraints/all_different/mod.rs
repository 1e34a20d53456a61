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

use crate::model::{Call, Node, Operator};
use crate::propagation::Network;
use crate::store::{Conflict, Events, Store, Term};
use crate::{Constraint, Expr, Var};

/// The constraint that no two of `items` have the same value.
pub fn all_different<T>(items: impl IntoIterator<Item = Var<T>>) -> Constraint {
    let args = items.into_iter().map(|item| Expr::<T>::from(item).sum).collect();
    Constraint::new(Call::new(AllDifferent, args))
}

pub(crate) struct AllDifferent;

fn has_repeat<T: Ord + Clone>(items: &[T]) -> bool {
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
            return Err(Conflict);
        }
        network.add_difference(&node.args);
        let open: Vec<Term> =
            node.args.iter().copied().filter(|&arg| !store.is_fixed(arg)).collect();
        // Two open terms can always differ.
        if open.len() > 2 {
            let watches: Vec<_> = open.iter().map(|term| (term.var, Events::DOMAIN)).collect();
            match WordMatching::new(&open, store) {
                Some(matching) => network.add(matching, watches),
                None => network.add(GeneralMatching::new(open), watches),
            }
        }
        Ok(())
    }

    fn is_all_different(&self) -> bool {
        true
    }
}
