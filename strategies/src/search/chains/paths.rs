//! The breadth-first search for alternating chains.

use csp_puzzles::sudoku::Candidate;

use super::chain::{Chain, Hop};
use super::graph::{Graph, StrongLink};
use crate::board::{Board, ones};
use crate::search::node::Node;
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
    link: StrongLink,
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

    /// The visits, from the last to the first.
    fn back(&self) -> impl Iterator<Item = &Visit> {
        let before = |visit: &&Visit| (visit.hops > 1).then(|| &self.visits[visit.parent as usize]);
        std::iter::successors(Some(self.end), before)
    }

    /// Whether `candidate` is one of its nodes.
    pub fn passes(&self, Candidate { cell, digit }: Candidate) -> bool {
        let numbers = self.back().flat_map(|visit| [visit.from, visit.link.to]);
        let mut nodes = numbers.map(|number| &self.graph.nodes[usize::from(number)]);
        nodes.any(|node| node.digit == digit && node.cell == Some(cell))
    }

    pub fn chain(&self) -> Chain<W> {
        let node = |number: u16| self.graph.nodes[usize::from(number)];
        let hop = |visit: &Visit| Hop {
            off: node(visit.from),
            on: node(visit.link.to),
            kind: visit.link.kind,
        };
        let mut hops = Vec::from_iter(self.back().map(hop));
        hops.reverse();
        Chain { hops }
    }
}

/// The state of the search from one node.
struct PathSearch<'g, const W: usize> {
    graph: &'g Graph<W>,
    keep: Keep,
    visits: Vec<Visit>,
    /// For each kind of chain, the nodes that it has shown false, as bits.
    off: [Vec<u64>; 2],
    /// For each node and kind of chain, whether it has been shown true.
    on: Vec<[bool; 2]>,
    /// For each visit that has been followed, a row of bits for the nodes that its chain passes.
    /// A chain may not meet itself, except to end at its start.
    passed: Vec<u64>,
}

impl<const W: usize> PathSearch<'_, W> {
    #[inline]
    fn kind(&self, is_grouped: bool) -> usize {
        usize::from(is_grouped && self.keep == Keep::ShortestOfEachKind)
    }

    fn search_from(&mut self, start: usize) {
        self.visits.drain(..).for_each(|visit| self.on[usize::from(visit.link.to)] = [false; 2]);
        self.off.iter_mut().for_each(|off| off.fill(0));
        for &link in &self.graph.strong[start] {
            let is_grouped = link.is_grouped;
            self.reach(Visit { from: start as u16, link, parent: 0, hops: 1, is_grouped });
        }
        let mut next = 0;
        while let Some(&visit) = self.visits.get(next) {
            if usize::from(visit.link.to) != start {
                self.follow(start, next, visit);
            }
            next += 1;
        }
    }

    /// Extends the visit numbered `parent` by a weak link and a strong one.
    #[inline]
    fn follow(&mut self, start: usize, parent: usize, visit: Visit) {
        let (graph, kind) = (self.graph, self.kind(visit.is_grouped));
        let (row, earlier) = (parent * graph.weak.width, visit.parent as usize * graph.weak.width);
        for word in 0..graph.weak.width {
            self.passed[row + word] = if visit.hops > 1 { self.passed[earlier + word] } else { 0 };
        }
        for node in [visit.from, visit.link.to].map(usize::from) {
            self.passed[row + node / 64] |= 1 << (node % 64);
        }
        for (word, &excluded) in graph.weak.of(visit.link.to.into()).iter().enumerate() {
            let fresh = excluded & !self.off[kind][word] & !self.passed[row + word];
            self.off[kind][word] |= fresh;
            for from in ones(fresh).map(|bit| 64 * word + bit) {
                for &link in &graph.strong[from] {
                    let to = usize::from(link.to);
                    if to == start || self.passed[row + to / 64] >> (to % 64) & 1 == 0 {
                        let (from, parent, hops) = (from as u16, parent as u16, visit.hops + 1);
                        let is_grouped = visit.is_grouped || link.is_grouped;
                        self.reach(Visit { from, link, parent, hops, is_grouped });
                    }
                }
            }
        }
    }

    #[inline]
    fn reach(&mut self, visit: Visit) {
        let kind = self.kind(visit.is_grouped);
        if !std::mem::replace(&mut self.on[usize::from(visit.link.to)][kind], true) {
            self.visits.push(visit);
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
        let mut search = PathSearch {
            graph: self,
            keep,
            visits: Vec::with_capacity(self.nodes.len()),
            off: [(); 2].map(|()| vec![0; self.weak.width]),
            on: vec![[false; 2]; self.nodes.len()],
            passed: vec![0; 2 * self.nodes.len() * self.weak.width],
        };
        for (start, first) in self.nodes.iter().enumerate() {
            found.check_time()?;
            search.search_from(start);
            for end in search.visits.iter().filter(|end| end.hops > 1) {
                let (last, hops) = (&self.nodes[usize::from(end.link.to)], end.hops.into());
                let (visits, is_grouped) = (&search.visits[..], end.is_grouped);
                let path = Path { first, last, hops, is_grouped, graph: self, visits, end };
                if path.returns() || first.has_eliminations(last, board) {
                    visit(&path);
                }
            }
        }
        Flow::Continue(())
    }
}
