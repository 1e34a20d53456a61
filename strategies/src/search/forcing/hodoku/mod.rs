//! HoDoKu's forcing chains and nets.

mod basics;
mod contradiction;
mod propagator;
mod verity;

pub(crate) use propagator::{BreadthFirst, Inferences};

use super::graph::LinkGraph;
use crate::board::Board;
use crate::{Findings, Flow};

pub(crate) fn chain_contradiction<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
) -> Flow {
    let Some(graph) = LinkGraph::of(board) else { return Flow::Continue(()) };
    contradiction::find(&graph, found, Inferences::Links)
}

pub(crate) fn chain_verity<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let Some(graph) = LinkGraph::of(board) else { return Flow::Continue(()) };
    verity::find(&graph, found, Inferences::Links)
}

pub(crate) fn net_contradiction<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
) -> Flow {
    let Some(graph) = LinkGraph::of(board) else { return Flow::Continue(()) };
    contradiction::find(&graph, found, Inferences::Singles)?;
    contradiction::find(&graph, found, Inferences::Basics)
}

pub(crate) fn net_verity<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let Some(graph) = LinkGraph::of(board) else { return Flow::Continue(()) };
    let before = found.found.len();
    verity::find(&graph, found, Inferences::Singles)?;
    // Those with the basics are the longest proofs of all, so they are not listed beside others.
    if found.found.len() == before {
        verity::find(&graph, found, Inferences::Basics)?;
    }
    Flow::Continue(())
}
