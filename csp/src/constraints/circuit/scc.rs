//! The *scc* algorithm: the graph must be strongly connected, and one depth-first search also
//! prunes arcs.
//!
//! No arc leads from one subtree of the root to a later one. So a tour takes the subtrees from last
//! to first, each in one visit (Schulte and Tack, "Weakly monotonic propagators", 2009).
//!
//! A node's rank is its preorder index, so a subtree is a range of ranks.

use std::ops::Range;
use std::sync::Arc;

use crate::constraints::backoff::Backoff;
use crate::constraints::bitset::{has, insert};
use crate::constraints::trailed_vec::TrailedVec;
use crate::propagation::{Cost, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Store, View};

const UNSEEN: usize = usize::MAX;
/// A graph with more arcs than this is not searched, as that could make a time limit late.
const MOST_ARCS: u64 = 1 << 22;
/// In a graph of more nodes than this, the searches are spread out by their length.
const MANY_NODES: usize = 1 << 9;

/// The rule behind a pruning or a conflict, in ranks.
#[derive(Clone)]
enum SccRule {
    /// No arc leaves these nodes, except to the one of this rank.
    Subtour(Range<usize>, Option<usize>),
    /// No arc leads from below this rank to it or above, except from the root.
    PruneRoot(usize),
    /// The same holds at each end of this subtree, so an arc from after it cannot skip it.
    PruneSkip(Range<usize>),
    /// The second subtree has no arc to the first, which comes just before, but that from this
    /// rank.
    FixBackEdge([Range<usize>; 2], usize),
}

/// A node whose arcs are being followed.
struct Visit {
    rank: usize,
    next: Option<i64>,
    /// The lowest rank that an arc from its subtree leads to.
    lowlink: usize,
}

pub(super) struct Scc {
    successors: Arc<[View]>,
    /// It moves on with each run, since each root shows different things.
    root: usize,
    backoff: Backoff,
    /// Scratch: each node's rank, the nodes by rank, and the search's stack.
    ranks: Vec<usize>,
    order: Vec<usize>,
    path: Vec<Visit>,
    /// Scratch: what the search found to be so, and why.
    found: Vec<(Atom, SccRule)>,
    /// The order of each search that pruned, and the rules with the indices of their orders.
    orders: TrailedVec<usize>,
    rules: TrailedVec<(u32, SccRule)>,
}

impl Scc {
    pub fn new(successors: &Arc<[View]>, store: &mut Store) -> Self {
        Self {
            successors: successors.clone(),
            root: 0,
            backoff: Backoff::default(),
            ranks: vec![UNSEEN; successors.len()],
            order: Vec::new(),
            path: Vec::new(),
            found: Vec::new(),
            orders: TrailedVec::new(store),
            rules: TrailedVec::new(store),
        }
    }

    #[inline]
    fn visit(&mut self, node: usize, store: &Store) -> Visit {
        let rank = self.order.len();
        self.ranks[node] = rank;
        self.order.push(node);
        Visit { rank, next: Some(store.min(self.successors[node])), lowlink: rank }
    }

    #[inline]
    fn arc(&self, from: usize, to: usize) -> Atom {
        Atom::is(self.successors[self.order[from]], self.order[to] as i64)
    }

    /// Searches from the root, and fails with the rule that shows that there is no tour.
    fn search(&mut self, store: &Store) -> Result<(), SccRule> {
        self.visit(self.root, store);
        let (successor, mut previous) = (self.successors[self.root], 0..1);
        for child in store.values(successor) {
            if self.ranks[child as usize] == UNSEEN {
                previous = self.search_subtree(child as usize, previous, store)?;
            }
        }
        if self.order.len() < self.ranks.len() {
            return Err(SccRule::Subtour(0..self.order.len(), None));
        }
        if previous.start > 1 {
            let early =
                store.values(successor).filter(|&c| self.ranks[c as usize] < previous.start);
            let ruled_out =
                |child| (Atom::is_not(successor, child), SccRule::PruneRoot(previous.start));
            self.found.extend(early.map(ruled_out));
        }
        Ok(())
    }

    fn search_subtree(
        &mut self,
        top: usize,
        previous: Range<usize>,
        store: &Store,
    ) -> Result<Range<usize>, SccRule> {
        let (mut back_edges, mut back_edge) = (0, (0, 0));
        let mut visit = self.visit(top, store);
        loop {
            let successor = self.successors[self.order[visit.rank]];
            if let Some(node) = visit.next {
                visit.next = store.next_above(successor, node);
                let rank = self.ranks[node as usize];
                if rank == UNSEEN {
                    let child = self.visit(node as usize, store);
                    self.path.push(std::mem::replace(&mut visit, child));
                    continue;
                }
                visit.lowlink = visit.lowlink.min(rank);
                if rank < previous.start {
                    self.found
                        .push((!self.arc(visit.rank, rank), SccRule::PruneSkip(previous.clone())));
                } else if rank < previous.end {
                    (back_edges, back_edge) = (back_edges + 1, (visit.rank, rank));
                }
                continue;
            }
            let below = visit.rank..self.order.len();
            if visit.lowlink == visit.rank {
                return Err(SccRule::Subtour(below, None));
            }
            let Some(parent) = self.path.pop() else {
                if back_edges == 1 && !store.is_fixed(self.successors[self.order[back_edge.0]]) {
                    let rule = SccRule::FixBackEdge([previous, below.clone()], back_edge.0);
                    self.found.push((self.arc(back_edge.0, back_edge.1), rule));
                }
                return Ok(below);
            };
            // The only way out of a first child's subtree is by its parent, so that is no way in.
            if visit.lowlink == parent.rank && visit.rank == parent.rank + 1 {
                let rule = SccRule::Subtour(below, Some(parent.rank));
                self.found.push((!self.arc(parent.rank, visit.rank), rule));
            }
            visit = Visit { lowlink: parent.lowlink.min(visit.lowlink), ..parent };
        }
    }

    /// Says that none of the nodes `from` had an arc to any of the nodes `to`.
    fn explain_cut(&self, from: &[usize], to: &[usize], reason: &mut ReasonBuilder) {
        let (past, root) = (reason.past, reason.past.root());
        let mut targets = vec![0; self.successors.len().div_ceil(64)];
        to.iter().for_each(|&node| insert(&mut targets, node));
        let is_target = |&node: &i64| {
            usize::try_from(node).is_ok_and(|at| at < self.successors.len() && has(&targets, at))
        };
        for successor in from.iter().map(|&node| self.successors[node]) {
            // Whichever is shorter is listed: the arcs that there were, or the targets.
            let is_sparse = root.size(successor) < to.len() as u64;
            let few = is_sparse.then(|| root.values(successor).filter(is_target));
            let many = to.iter().take_while(|_| !is_sparse).map(|&node| node as i64);
            let many = many.filter(|&node| root.contains(successor, node));
            let mut lost = few.into_iter().flatten().chain(many).peekable();
            match past.value(successor) {
                Some(next) if lost.peek().is_some() => reason.add(Atom::is(successor, next)),
                _ => lost.for_each(|node| reason.add(Atom::is_not(successor, node))),
            }
        }
    }
}

impl Propagate for Scc {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.backoff.is_due(store.decision_level()) {
            return Ok(());
        }
        let len = self.successors.len();
        let arcs = match len {
            ..=MANY_NODES => 0,
            _ => self.successors.iter().map(|&next| store.size(next).min(len as u64)).sum(),
        };
        if arcs > MOST_ARCS {
            self.backoff.spread(MOST_ARCS);
            return Ok(());
        }
        let mut turn = (self.root + 1..len).chain(0..len);
        let Some(root) = turn.find(|&node| !store.is_fixed(self.successors[node])) else {
            return Ok(());
        };
        self.root = root;
        self.ranks.fill(UNSEEN);
        self.order.clear();
        self.path.clear();
        self.found.clear();
        let outcome = self.search(store);
        let has_paid = outcome.is_err() || !self.found.is_empty();
        self.backoff.record(has_paid);
        self.backoff.spread(arcs);
        if !has_paid {
            return Ok(());
        }
        let unseen = (0..len).filter(|&node| self.ranks[node] == UNSEEN);
        let order = self.orders.write(self.order.iter().copied().chain(unseen), store);
        if let Err(rule) = outcome {
            self.rules.push_reason_data((order, rule), store);
            return Err(Conflict);
        }
        self.found.drain(..).try_for_each(|(atom, rule)| {
            self.rules.push_reason_data((order, rule), store);
            store.apply(atom)
        })
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let (order, rule) = self.rules[reason.data as usize].clone();
        let (len, order) = (self.successors.len(), &self.orders[order as usize..]);
        let mut cut = |from: Range<usize>, to: Range<usize>| {
            self.explain_cut(&order[from.start.min(from.end)..from.end], &order[to], reason);
        };
        match rule {
            SccRule::Subtour(nodes, exit) => {
                cut(nodes.clone(), 0..exit.unwrap_or(nodes.start));
                cut(nodes.clone(), nodes.end..len);
            }
            SccRule::PruneRoot(rank) => cut(1..rank, rank..len),
            SccRule::PruneSkip(subtree) => {
                cut(1..subtree.start, subtree.start..len);
                cut(subtree.clone(), subtree.end..len);
            }
            SccRule::FixBackEdge([previous, subtree], from) => {
                cut(1..previous.start, previous.start..len);
                cut(previous.start.max(1)..previous.end, previous.end..len);
                cut(subtree.clone(), subtree.end..len);
                cut(subtree.start..from, previous.clone());
                cut(from + 1..subtree.end, previous.clone());
                let (successor, goal) = (self.successors[order[from]], reason.goal);
                let arcs = order[previous].iter().map(|&node| Atom::is(successor, node as i64));
                arcs.filter(|&arc| Some(arc) != goal).for_each(|arc| reason.add(!arc));
            }
        }
    }

    fn cost(&self) -> Cost {
        if self.successors.len() < 100 { Cost::Medium } else { Cost::High }
    }
}
