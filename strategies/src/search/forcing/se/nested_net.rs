//! A nested forcing net: a contradiction that is quick to find, though not always the smallest.

use super::forcing_chains;
use super::limits::{Interruptible, Limits};
use super::propagator::Propagator;
use super::rules::{DEEP_NET, NET, Rules};
use crate::search::forcing::graph::{Id, LinkGraph, Literal};
use crate::search::forcing::proof::{Form, Proof};

/// After this many assumptions, nested ones included, the best argument so far is taken.
const ENOUGH_WORK: u64 = 40_000;
/// After this many on a 9x9 grid, and fewer on a larger one, the search gives up.
const MOST_WORK: u64 = 20_000_000;
const CANDIDATES_IN_9X9: usize = 300;

pub(super) fn find(graph: &LinkGraph, limits: &mut Limits<'_, '_>) -> Option<Proof> {
    let scale = graph.len().div_ceil(CANDIDATES_IN_9X9).max(1);
    limits.left = MOST_WORK / scale.pow(2) as u64;
    // Eliminating one of two options places a digit, so the tightest constraints come first.
    let others = |id: Id| {
        graph.constraints(id).iter().map(|&constraint| graph.root.count(constraint) - 1).min()
    };
    let mut order: Vec<_> =
        graph.open(&graph.root).map(|id| (others(id).unwrap_or(1), id)).collect();
    order.sort_unstable();
    let mut best = None;
    for rules in [&NET, &DEEP_NET] {
        if refute(graph, rules, &order, &mut best, limits).is_break() || best.is_some() {
            break;
        }
    }
    best.map(|best| best.1).filter(|_| !limits.found.out_of_time)
}

/// Keeps the `best` refutation with its cost, which is its size times the options that it leaves.
fn refute(
    graph: &LinkGraph,
    rules: &'static Rules,
    order: &[(usize, Id)],
    best: &mut Option<(usize, Proof)>,
    limits: &mut Limits<'_, '_>,
) -> Interruptible<()> {
    let (mut propagator, start) =
        (Propagator::new(graph, &graph.root, rules, forcing_chains::find), limits.left);
    for &(others, id) in order {
        if best.is_some() && start - limits.left > ENOUGH_WORK {
            break;
        }
        let Some(conflict) = propagator.run(Literal::on(id), limits)? else { continue };
        let size = propagator.size_of(conflict);
        if best.as_ref().is_none_or(|best| size * others < best.0) {
            let (form, branches) =
                (Form::Contradiction(conflict.id), vec![propagator.refutation(conflict)]);
            let conclusion = Literal::off(id).into();
            *best = Some((size * others, Proof { form, branches, conclusion, size, increment: 0 }));
        }
    }
    Interruptible::Continue(())
}
