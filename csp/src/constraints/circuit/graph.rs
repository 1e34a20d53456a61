//! The graph of the arcs that are left, where not every node need be on one tour. A node that is its
//! own successor is on none.

use std::sync::Arc;

use crate::constraints::backoff::Backoff;
use crate::propagation::ReasonBuilder;
use crate::store::{Atom, Conflict, Store, View};

/// A graph with more arcs than this is not searched, as that could make a time limit late.
const MOST_ARCS: u64 = 1 << 22;

/// A longest path of fixed arcs.
#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub first: usize,
    pub last: usize,
}

pub(super) struct Graph {
    pub successors: Arc<[View]>,
    /// For each node, the first of its chain or cycle, as [`Self::find_chains`] left it.
    pub heads: Vec<Option<usize>>,
    /// The chains that end at an open node.
    pub chains: Vec<Chain>,
    /// Whether the last search reached each node.
    pub is_reached: Vec<bool>,
    backoff: Backoff,
    /// Scratch.
    predecessors: Vec<Vec<u32>>,
    stack: Vec<usize>,
}

impl Graph {
    pub fn new(successors: Arc<[View]>) -> Self {
        let len = successors.len();
        Self {
            successors,
            heads: vec![None; len],
            chains: Vec::new(),
            is_reached: vec![false; len],
            backoff: Backoff::default(),
            predecessors: vec![Vec::new(); len],
            stack: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.successors.len()
    }

    pub fn keep_to_nodes(&self, store: &mut Store) -> Result<(), Conflict> {
        let last = self.len() as i64 - 1;
        self.successors.iter().try_for_each(|&next| store.tighten_bounds(next, 0, last))
    }

    pub fn arc(&self, from: usize, to: usize) -> Atom {
        Atom::is(self.successors[from], to as i64)
    }

    /// The successor of `node`, if that is fixed and another node.
    fn next(&self, node: usize, store: &Store) -> Option<usize> {
        store.value(self.successors[node]).map(|next| next as usize).filter(|&next| next != node)
    }

    /// Lists the chains, and returns a node of a cycle of fixed arcs that no chain runs into.
    pub fn find_chains(&mut self, store: &Store) -> Option<usize> {
        self.is_reached.fill(false);
        self.heads.fill(None);
        self.chains.clear();
        for node in 0..self.len() {
            if let Some(next) = self.next(node, store) {
                self.is_reached[next] = true;
            }
        }
        for first in 0..self.len() {
            if !self.is_reached[first] && self.next(first, store).is_some() {
                let last = self.mark_from(first, store);
                self.chains.extend(last.map(|last| Chain { first, last }));
            }
        }
        let is_left =
            |&node: &usize| self.heads[node].is_none() && self.next(node, store).is_some();
        let cycle = (0..self.len()).find(is_left)?;
        self.mark_from(cycle, store);
        Some(cycle)
    }

    /// Marks the nodes along the fixed arcs from `first`, and returns the open one that ends them.
    fn mark_from(&mut self, first: usize, store: &Store) -> Option<usize> {
        let mut node = first;
        while self.heads[node].is_none() {
            self.heads[node] = Some(first);
            let Some(next) = store.value(self.successors[node]) else { return Some(node) };
            node = next as usize;
        }
        None
    }

    /// Whether a search is worth its time in this run. If so, [`Self::record`] how it went.
    pub fn is_search_due(&mut self, store: &Store) -> bool {
        if !self.backoff.is_due(store.decision_level()) {
            return false;
        }
        let is_small = self.arcs(store) <= MOST_ARCS;
        if !is_small {
            self.backoff.spread(MOST_ARCS);
        }
        is_small
    }

    pub fn record(&mut self, has_paid: bool, store: &Store) {
        self.backoff.record(has_paid);
        self.backoff.spread(self.arcs(store));
    }

    fn arcs(&self, store: &Store) -> u64 {
        self.successors.iter().map(|&next| store.size(next)).sum()
    }

    pub fn search_forward(&mut self, root: usize, store: &Store) {
        let Self { successors, is_reached, stack, .. } = self;
        search(root, is_reached, stack, |node| {
            store.values(successors[node]).map(|it| it as usize)
        });
    }

    /// Reaches the nodes that have a path to `root`.
    pub fn search_backward(&mut self, root: usize, store: &Store) {
        let Self { successors, is_reached, predecessors, stack, .. } = self;
        predecessors.iter_mut().for_each(Vec::clear);
        for (&successor, node) in successors.iter().zip(0..) {
            store.values(successor).for_each(|next| predecessors[next as usize].push(node));
        }
        search(root, is_reached, stack, |node| predecessors[node].iter().map(|&it| it as usize));
    }

    pub fn explain_chain(&self, Chain { first, last }: Chain, reason: &mut ReasonBuilder) {
        let mut node = first;
        while node != last {
            let next = reason.past.min(self.successors[node]) as usize;
            reason.add(self.arc(node, next));
            node = next;
        }
    }

    /// Says that no arc left the nodes that `source` could reach.
    pub fn explain_closed(&mut self, source: usize, reason: &mut ReasonBuilder) {
        let (Self { successors, is_reached, stack, .. }, past) = (self, reason.past);
        search(source, is_reached, stack, |node| {
            past.values(successors[node]).map(|it| it as usize)
        });
        let (inside, outside): (Vec<_>, Vec<_>) =
            (0..successors.len()).partition(|&it| is_reached[it]);
        for successor in inside.into_iter().map(|node| successors[node]) {
            let exits = outside.iter().map(|&node| node as i64);
            let mut lost = exits.filter(|&node| past.root().contains(successor, node)).peekable();
            match past.value(successor) {
                Some(next) if lost.peek().is_some() => reason.add(Atom::is(successor, next)),
                _ => lost.for_each(|node| reason.add(Atom::is_not(successor, node))),
            }
        }
    }
}

fn search<I: Iterator<Item = usize>>(
    root: usize,
    is_reached: &mut [bool],
    stack: &mut Vec<usize>,
    neighbours: impl Fn(usize) -> I,
) {
    is_reached.fill(false);
    is_reached[root] = true;
    stack.push(root);
    while let Some(node) = stack.pop() {
        stack.extend(
            neighbours(node).filter(|&next| !std::mem::replace(&mut is_reached[next], true)),
        );
    }
}
