//! Nice loops and alternating inference chains, which may use every kind of link.

use std::sync::OnceLock;

use smallvec::smallvec;

use super::chain::Chain;
use super::graph::GraphBuilder;
use super::paths::{Keep, Path};
use crate::board::Board;
use crate::search::simplest::{Simplest, Targets};
use crate::{Findings, Flow};

/// Added to the cost of chains that may pass through almost locked sets, so that they come last.
const COST_OF_SETS: usize = 1 << 20;

/// How the ends of a chain meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Closure {
    /// They exclude each other.
    Continuous,
    /// They are one candidate, which is true, or both exclude one, which is false.
    Discontinuous,
    /// They both exclude two or more candidates.
    Open,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nodes {
    Single,
    /// At least one link has a group at an end, or passes through an almost locked set.
    Grouped,
}

/// The chains of each [`Closure`], which one search finds together.
type Chains<const W: usize> = [Vec<(Targets, Chain<W>)>; 3];

/// The searches of a position, by their [`Nodes`] and by whether all deductions were wanted.
#[derive(Default)]
struct ChainCache<const W: usize>([[OnceLock<Chains<W>>; 2]; 2]);

pub(crate) fn alternating<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    closure: Closure,
    nodes: Nodes,
) -> Flow {
    let cache = board.shared(ChainCache::<W>::default);
    let known = &cache.0[nodes as usize][usize::from(found.wants_all())];
    let chains = match known.get() {
        Some(chains) => chains,
        None => {
            let mut simplest = [(); 3].map(|()| Simplest::new(found));
            search(board, found, nodes, &mut simplest)?;
            known.get_or_init(|| simplest.map(Simplest::finish))
        }
    };
    chains[closure as usize].iter().try_for_each(|(targets, chain)| {
        let (eliminated, first) = (targets.iter().copied(), targets[0]);
        let contradiction = |words: &_| chain.as_discontinuous(board, words, first);
        match closure {
            Closure::Continuous => {
                found.eliminate(eliminated, |words| chain.as_continuous(board, words))
            }
            Closure::Open => found.eliminate(eliminated, |words| chain.as_open(board, words)),
            Closure::Discontinuous if chain.hops[0].off.candidates(board).eq([first]) => {
                found.place(first, contradiction)
            }
            Closure::Discontinuous => found.eliminate(eliminated, contradiction),
        }
    })
}

fn search<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    nodes: Nodes,
    simplest: &mut [Simplest<Chain<W>>; 3],
) -> Flow {
    let plain = || GraphBuilder::new(board).in_cells(board.bivalue()).in_houses();
    let wants_all = found.wants_all();
    let mut search_graph = |links: GraphBuilder<'_, W>, keep, base_cost| {
        links.joined().for_each_path(board, found, keep, |path| {
            if path.is_grouped == (nodes == Nodes::Grouped) {
                classify(board, path, base_cost + path.hops, simplest);
            }
        })
    };
    match nodes {
        Nodes::Single => search_graph(plain(), Keep::Shortest, 0),
        Nodes::Grouped if !wants_all => search_graph(plain().between_groups(), Keep::Shortest, 0),
        // Sets are left out of the steps of a solution, where they have strategies of their own.
        Nodes::Grouped => {
            search_graph(plain().between_groups(), Keep::ShortestOfEachKind, 0)?;
            search_graph(plain().between_groups().in_sets(), Keep::ShortestOfEachKind, COST_OF_SETS)
        }
    }
}

/// Offers a chain to each closure that it fits.
fn classify<const W: usize>(
    board: &Board<W>,
    path: &Path<'_, W>,
    cost: usize,
    [continuous, discontinuous, open]: &mut [Simplest<Chain<W>>; 3],
) {
    let Path { first, last, .. } = *path;
    if path.returns() {
        if first.cell.is_some() {
            discontinuous.offer(cost, first.candidates(board).collect(), || path.chain());
        }
        return;
    }
    if first.excludes(last) && continuous.admits(cost) {
        let chain = path.chain();
        continuous.offer(cost, chain.loop_eliminations(board), || chain);
    }
    if discontinuous.admits(cost) || open.admits(cost) {
        let eliminated: Targets = first.eliminations(last, board).collect();
        for &target in &eliminated {
            if discontinuous.improves(cost, target) && !path.passes(target) {
                discontinuous.offer(cost, smallvec![target], || path.chain());
            }
        }
        if eliminated.len() > 1 {
            open.offer(cost, eliminated, || path.chain());
        }
    }
}
