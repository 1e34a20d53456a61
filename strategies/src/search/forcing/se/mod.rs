//! Chains as Sudoku Explainer finds and rates them, from one cycle up to nested forcing chains.
//!
//! A chain's rating grows with its *size*, the number of candidates that it takes to be true or
//! false. Each fact keeps the first reason that a breadth-first search meets, which is not always
//! the shortest, so the order of inferences here is part of the scale.

mod cycles;
mod forcing_chains;
mod limits;
mod nested_net;
mod patterns;
mod propagator;
mod rules;

use limits::{Interruptible, Limits};
pub(crate) use rules::*;

use super::graph::LinkGraph;
use super::proof::{Conclusion, Proof};
use super::writer;
use crate::board::Board;
use crate::findings::Wanted;
use crate::{Findings, Flow};

/// A search by cases keeps a table of this size squared.
const MOST_CANDIDATES: usize = 4096;

pub(crate) fn chain_or_cycle<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    search(board, found, &|graph, wanted, limits| cycles::find(graph, &graph.root, wanted, limits))
}

pub(crate) fn forcing_chains<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    rules: &'static Rules,
) -> Flow {
    search(
        board,
        found,
        &|graph, wanted, limits| match wanted_from(graph, rules, wanted, limits)? {
            Some(wanted) => forcing_chains::find(graph, &graph.root, rules, wanted, limits),
            None => Interruptible::Continue(Vec::new()),
        },
    )
}

pub(crate) fn nested_net<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    search(board, found, &|graph, wanted, limits| {
        let proof =
            wanted_from(graph, &NET, wanted, limits)?.and_then(|_| nested_net::find(graph, limits));
        Interruptible::Continue(proof.into_iter().collect())
    })
}

/// How much to look for. Where shallower chains work, nested ones prove nearly everything, and
/// slowly. So a list of all hints then has just one, and only if it would otherwise be empty.
fn wanted_from(
    graph: &LinkGraph,
    rules: &Rules,
    wanted: Wanted,
    limits: &mut Limits<'_, '_>,
) -> Interruptible<Option<Wanted>> {
    Interruptible::Continue(
        match wanted == Wanted::All && forcing_chains::simpler_rules_apply(graph, rules, limits)? {
            true => limits.found.found.is_empty().then_some(Wanted::First),
            false => Some(wanted),
        },
    )
}

type FindProofs<'a> =
    dyn Fn(&LinkGraph, Wanted, &mut Limits<'_, '_>) -> Interruptible<Vec<Proof>> + 'a;

fn search<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    find: &FindProofs<'_>,
) -> Flow {
    let Some(graph) = &LinkGraph::of(board).filter(|graph| graph.len() <= MOST_CANDIDATES) else {
        return Flow::Continue(());
    };
    let wanted = if found.wants_all() { Wanted::All } else { Wanted::First };
    for proof in find(graph, wanted, &mut Limits { found, left: u64::MAX })? {
        found.increment(proof.increment);
        let explain = |words: &_| writer::explain(graph, &proof, words);
        match &proof.conclusion {
            Conclusion::Place(placed) => found.place(graph.candidate(*placed), explain)?,
            Conclusion::Eliminate(eliminated) => {
                found.eliminate(eliminated.iter().map(|&id| graph.candidate(id)), explain)?;
            }
        }
    }
    Flow::Continue(())
}
