//! Finite automata, with their transitions gathered into arcs that carry sets of letters.

use std::fmt;
use std::sync::Arc;

use crate::MAX_VALUE;
use crate::constraints::alphabet::Alphabet;
use crate::constraints::bitset::{has, insert};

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
        let alphabet = Alphabet::of(transitions.iter().map(|&(_, value, _)| value));
        let numbered = transitions.iter().filter_map(|&(from, value, to)| {
            Some((state(from), state(to), alphabet.letter(value)?))
        });
        let forward: Vec<_> = numbered.collect();
        let backward = forward.iter().map(|&(from, to, letter)| (to, from, letter)).collect();
        let mut ends = vec![0; names.len().div_ceil(64)];
        for state in accepting.into_iter().filter_map(|name| names.binary_search(&name).ok()) {
            insert(&mut ends, state);
        }
        let graph = Graph {
            states: names.len(),
            start: state(start),
            accepting: ends,
            outgoing: Links::new(forward, names.len()),
            incoming: Links::new(backward, names.len()),
            alphabet,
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
    pub alphabet: Alphabet,
    pub outgoing: Links,
    pub incoming: Links,
}

/// The transitions between two states whose letters lie in one word.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub other: u32,
    pub at: u32,
    pub letters: u64,
}

/// The links of each state, in one direction.
pub(super) struct Links {
    starts: Vec<usize>,
    links: Vec<Link>,
}

impl Links {
    /// Takes each transition as a state, the other state and a letter.
    fn new(mut transitions: Vec<(usize, usize, usize)>, states: usize) -> Self {
        transitions.sort_unstable();
        let (mut starts, mut links) = (Vec::new(), Vec::new());
        for group in transitions.chunk_by(|a, b| (a.0, a.1, a.2 / 64) == (b.0, b.1, b.2 / 64)) {
            let (state, other, first) = group[0];
            starts.resize(state + 1, links.len());
            let letters = group.iter().fold(0, |word, &(.., letter)| word | 1 << (letter % 64));
            links.push(Link { other: other as u32, at: (first / 64) as u32, letters });
        }
        starts.resize(states + 1, links.len());
        Self { starts, links }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    #[inline]
    pub fn of(&self, state: usize) -> &[Link] {
        &self.links[self.starts[state]..self.starts[state + 1]]
    }
}

impl Graph {
    pub fn accepts(&self, values: &[i64]) -> bool {
        let (mut states, mut next) = (vec![self.start], Vec::new());
        for &value in values {
            let Some(letter) = self.alphabet.letter(value) else { return false };
            let links = states.drain(..).flat_map(|state| self.outgoing.of(state));
            let reads = |link: &&Link| {
                link.at as usize == letter / 64 && link.letters >> (letter % 64) & 1 != 0
            };
            next.extend(links.filter(reads).map(|link| link.other as usize));
            next.sort_unstable();
            next.dedup();
            std::mem::swap(&mut states, &mut next);
        }
        states.iter().any(|&state| has(&self.accepting, state))
    }
}
