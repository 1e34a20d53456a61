//! The breadth-first search for alternating chains.

use smallvec::SmallVec;

use super::chain::{Chain, Hop};
use super::graph::{Graph, Strong};
use super::node::Node;
use crate::board::{Board, ones};
use crate::{Findings, Flow};

/// Which chains to a node the search follows further.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    Shortest,
    /// The shortest plain one and the shortest grouped one, so that neither hides the other.
    ShortestOfEachKind,
}

/// A strong link that the search has crossed.
#[derive(Clone, Copy)]
struct Visit {
    from: u16,
    link: Strong,
    /// The visit before this one, unless `hops` is 1.
    parent: u16,
    hops: u16,
    is_grouped: bool,
}

/// A chain that shows `first` or `last` to be true.
pub(super) struct Path<'w, const W: usize> {
    pub first: &'w Node<W>,
    pub last: &'w Node<W>,
    /// How many strong links it has.
    pub hops: usize,
    pub is_grouped: bool,
    graph: &'w Graph<W>,
    visits: &'w [Visit],
    end: &'w Visit,
}

impl<const W: usize> Path<'_, W> {
    /// Whether it ends where it starts.
    #[inline]
    pub fn returns(&self) -> bool {
        std::ptr::eq(self.first, self.last)
    }

    /// The chain, unless it meets itself on the way. Then a shorter one tells more.
    pub fn chain(&self) -> Option<Chain<W>> {
        let before = |visit: &&Visit| (visit.hops > 1).then(|| &self.visits[visit.parent as usize]);
        let back = std::iter::successors(Some(self.end), before);
        let ends = back.clone().flat_map(|visit| [visit.link.to, visit.from]);
        let met: SmallVec<[u16; 32]> = ends.skip(usize::from(self.returns())).collect();
        if (1..met.len()).any(|place| met[..place].contains(&met[place])) {
            return None;
        }
        let node = |number: u16| self.graph.nodes[usize::from(number)];
        let hop = |visit: &Visit| Hop {
            off: node(visit.from),
            on: node(visit.link.to),
            bond: visit.link.bond,
        };
        let mut hops = Vec::from_iter(back.map(hop));
        hops.reverse();
        Some(Chain { hops })
    }
}

/// The state of the search from one node.
struct Walk<'g, const W: usize> {
    graph: &'g Graph<W>,
    keep: Keep,
    visits: Vec<Visit>,
    /// For each kind of chain, the nodes that it has shown false, as bits.
    off: [Vec<u64>; 2],
    /// For each node and kind of chain, whether it has been shown true.
    on: Vec<[bool; 2]>,
}

impl<const W: usize> Walk<'_, W> {
    #[inline]
    fn kind(&self, is_grouped: bool) -> usize {
        usize::from(is_grouped && self.keep == Keep::ShortestOfEachKind)
    }

    fn spread_from(&mut self, start: usize) {
        self.visits.drain(..).for_each(|visit| self.on[usize::from(visit.link.to)] = [false; 2]);
        for off in &mut self.off {
            off.fill(0);
            off[start / 64] = 1 << (start % 64);
        }
        self.cross(start, 0, 1, false);
        let mut next = 0;
        while let Some(&Visit { link, hops, is_grouped, .. }) = self.visits.get(next) {
            let kind = self.kind(is_grouped);
            for (word, &excluded) in self.graph.weak.of(link.to.into()).iter().enumerate() {
                let fresh = excluded & !self.off[kind][word];
                self.off[kind][word] |= fresh;
                for bit in ones(fresh) {
                    self.cross(64 * word + bit, next as u16, hops + 1, is_grouped);
                }
            }
            next += 1;
        }
    }

    /// Follows the strong links of a node that is false.
    #[inline]
    fn cross(&mut self, from: usize, parent: u16, hops: u16, is_grouped: bool) {
        for &link in &self.graph.strong[from] {
            let is_grouped = is_grouped || link.is_grouped;
            let kind = self.kind(is_grouped);
            if !std::mem::replace(&mut self.on[usize::from(link.to)][kind], true) {
                self.visits.push(Visit { from: from as u16, link, parent, hops, is_grouped });
            }
        }
    }
}

impl<const W: usize> Graph<W> {
    /// Visits a shortest chain between each two nodes, if it has two strong links or more and its
    /// ends settle something.
    pub(super) fn for_each_path(
        &self,
        board: &Board<W>,
        found: &mut Findings<'_>,
        keep: Keep,
        mut visit: impl FnMut(&Path<'_, W>),
    ) -> Flow {
        let mut walk = Walk {
            graph: self,
            keep,
            visits: Vec::with_capacity(self.nodes.len()),
            off: [(); 2].map(|()| vec![0; self.weak.width]),
            on: vec![[false; 2]; self.nodes.len()],
        };
        for (start, first) in self.nodes.iter().enumerate() {
            found.check_time()?;
            walk.spread_from(start);
            for end in walk.visits.iter().filter(|end| end.hops > 1) {
                let (last, hops) = (&self.nodes[usize::from(end.link.to)], end.hops.into());
                let (visits, is_grouped) = (&walk.visits[..], end.is_grouped);
                let path = Path { first, last, hops, is_grouped, graph: self, visits, end };
                if path.returns() || first.has_victims(last, board) {
                    visit(&path);
                }
            }
        }
        Flow::Continue(())
    }
}
