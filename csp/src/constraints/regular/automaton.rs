//! Finite automata, with their transitions gathered into edges that carry sets of value ids.

use std::fmt;
use std::sync::Arc;

use crate::MAX_VALUE;
use crate::constraints::bitset::{has, insert};
use crate::constraints::value_index::ValueIndex;

/// A finite automaton over integers, for [`regular`](crate::regular). Clones share their memory.
#[derive(Clone)]
pub struct Automaton {
    pub(super) graph: Arc<Graph>,
}

impl Automaton {
    /// The automaton that begins in the state `start`, and has a transition for each
    /// `(from, value, to)`. Any numbers will do for states.
    ///
    /// It accepts a sequence if transitions with those values lead to one of the `accepting`
    /// states. A state may have several transitions for one value, or none.
    pub fn new(
        start: usize,
        accepting: impl IntoIterator<Item = usize>,
        transitions: impl IntoIterator<Item = (usize, i64, usize)>,
    ) -> Self {
        let mut transitions = Vec::from_iter(transitions);
        transitions.retain(|(_, value, _)| (-MAX_VALUE..=MAX_VALUE).contains(value));
        let mut names: Vec<usize> =
            transitions.iter().flat_map(|&(from, _, to)| [from, to]).chain([start]).collect();
        names.sort_unstable();
        names.dedup();
        let state = |name: usize| names.partition_point(|&other| other < name);
        let value_index = ValueIndex::of(transitions.iter().map(|&(_, value, _)| value));
        let numbered = transitions.iter().filter_map(|&(from, value, to)| {
            Some((state(from), state(to), value_index.id(value)?))
        });
        let forward: Vec<_> = numbered.collect();
        let backward = forward.iter().map(|&(from, to, id)| (to, from, id)).collect();
        let mut ends = vec![0; names.len().div_ceil(64)];
        for state in accepting.into_iter().filter_map(|name| names.binary_search(&name).ok()) {
            insert(&mut ends, state);
        }
        let graph = Graph {
            states: names.len(),
            start: state(start),
            accepting: ends,
            outgoing: Edges::new(forward, names.len()),
            incoming: Edges::new(backward, names.len()),
            value_index,
        };
        Self { graph: Arc::new(graph) }
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton").field("states", &self.graph.states).finish_non_exhaustive()
    }
}

/// An automaton whose states are numbered from 0.
pub(super) struct Graph {
    pub states: usize,
    pub start: usize,
    pub accepting: Vec<u64>,
    pub value_index: ValueIndex,
    pub outgoing: Edges,
    pub incoming: Edges,
}

/// The transitions between two states whose ids lie in one word.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub other: u32,
    pub at: u32,
    pub ids: u64,
}

impl Edge {
    pub fn reads(&self, id: usize) -> bool {
        self.at as usize == id / 64 && self.ids >> (id % 64) & 1 != 0
    }
}

/// The edges of each state, in one direction.
pub(super) struct Edges {
    starts: Vec<usize>,
    edges: Vec<Edge>,
}

impl Edges {
    /// Takes each transition as a state, the other state and an id.
    fn new(mut transitions: Vec<(usize, usize, usize)>, states: usize) -> Self {
        transitions.sort_unstable();
        let (mut starts, mut edges) = (Vec::new(), Vec::new());
        for group in transitions.chunk_by(|a, b| (a.0, a.1, a.2 / 64) == (b.0, b.1, b.2 / 64)) {
            let (state, other, first) = group[0];
            starts.resize(state + 1, edges.len());
            let ids = group.iter().fold(0, |word, &(.., id)| word | 1 << (id % 64));
            edges.push(Edge { other: other as u32, at: (first / 64) as u32, ids });
        }
        starts.resize(states + 1, edges.len());
        Self { starts, edges }
    }

    pub fn len(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn of(&self, state: usize) -> &[Edge] {
        &self.edges[self.starts[state]..self.starts[state + 1]]
    }
}

impl Graph {
    pub fn accepts(&self, values: &[i64]) -> bool {
        let (mut states, mut next) = (vec![self.start], Vec::new());
        for &value in values {
            let Some(id) = self.value_index.id(value) else { return false };
            let edges = states.drain(..).flat_map(|state| self.outgoing.of(state));
            next.extend(edges.filter(|edge| edge.reads(id)).map(|edge| edge.other as usize));
            next.sort_unstable();
            next.dedup();
            std::mem::swap(&mut states, &mut next);
        }
        states.iter().any(|&state| has(&self.accepting, state))
    }
}
