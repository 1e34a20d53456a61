//! Chains of strong and weak links in turn. If the first node is false the last is true, so
//! whatever excludes both is false.
//!
//! There is one search. The strategies differ in the links that they give it, and in how the ends
//! of a chain meet.

mod chain;
mod graph;
mod loops;
mod paths;

use self::graph::{Graph, GraphBuilder};
pub(crate) use self::loops::{Closure, Nodes, alternating};
use self::paths::Keep;
use super::node::Node;
use super::simplest::Simplest;
use crate::board::{Board, Cells};
use crate::{Findings, Flow};

/// Two cells would be a naked pair, and the ends of three are alike.
const FEWEST_IN_REMOTE_PAIR: usize = 4;

/// An even number of cells with the same two candidates, each of which sees the next.
pub(crate) fn remote_pair<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let bivalue = board.bivalue();
    let has_enough_twins = |&cell: &_| {
        let digits = board.candidates(cell).iter();
        digits.fold(bivalue, |twins, digit| twins & board.cells_with(digit)).len()
            >= FEWEST_IN_REMOTE_PAIR
    };
    let cells: Cells<W> = board.cells(bivalue).filter(has_enough_twins).collect();
    if cells.is_empty() {
        return Flow::Continue(());
    }
    let pair = |node: &Node<W>| node.cell.map(|cell| board.candidates(cell));
    let graph = GraphBuilder::new(board).in_cells(cells).joined_by_digit(|a, b| pair(a) == pair(b));
    let mut simplest = Simplest::new(found);
    graph.for_each_path(board, found, Keep::Shortest, |path| {
        if path.hops >= FEWEST_IN_REMOTE_PAIR
            && path.first.digit == path.last.digit
            && let Some(digits) = pair(path.first)
        {
            let seen = board.common_peers(path.first.cells | path.last.cells);
            simplest.offer(path.hops, board.candidates_in(seen, digits).collect(), || path.chain());
        }
    })?;
    simplest.finish().into_iter().try_for_each(|(eliminated, chain)| {
        found.eliminate(eliminated, |words| chain.as_remote_pair(board, words))
    })
}

/// A chain on one digit.
pub(crate) fn x_chain<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let graph = GraphBuilder::new(board).in_houses().joined_by_digit(|_, _| true);
    with_like_ends(board, found, &graph, 2)
}

/// A chain through three or more cells with two candidates each.
pub(crate) fn xy_chain<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let graph = GraphBuilder::new(board).in_cells(board.bivalue()).joined_by_digit(|_, _| true);
    with_like_ends(board, found, &graph, 3)
}

/// Reports the open chains that start and end on one digit.
fn with_like_ends<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    graph: &Graph<W>,
    fewest_hops: usize,
) -> Flow {
    let mut simplest = Simplest::new(found);
    graph.for_each_path(board, found, Keep::Shortest, |path| {
        let (first, last) = (path.first, path.last);
        if path.hops >= fewest_hops
            && first.digit == last.digit
            && !path.returns()
            && simplest.admits(path.hops)
        {
            simplest.offer(path.hops, first.eliminations(last, board).collect(), || path.chain());
        }
    })?;
    simplest.finish().into_iter().try_for_each(|(eliminated, chain)| {
        found.eliminate(eliminated, |words| chain.as_open(board, words))
    })
}
