//! Hall sets over any values.
//!
//! A Hall set of `k` terms has no domain larger than `k`, so only small domains enter the graph,
//! and wide ranges cost nothing. A term has an edge to the holder of each of its values. A strongly
//! connected component that reaches no unmatched value keeps its values from all other terms.

use std::collections::HashMap;

use crate::propagation::{Cost, Propagate};
use crate::store::{Conflict, Store, Term};

pub(super) struct GeneralMatching {
    terms: Vec<Term>,
    /// The value each term was last matched to. Only a hint, so it is not undone on backtracking.
    hints: Vec<i64>,
}

/// The small terms, each matched to a different one of its values.
struct Matching<'s> {
    store: &'s Store,
    terms: Vec<Term>,
    values: Vec<Option<i64>>,
    holders: HashMap<i64, usize>,
}

impl GeneralMatching {
    pub fn new(terms: Vec<Term>) -> Self {
        Self { hints: vec![0; terms.len()], terms }
    }
}

impl Propagate for GeneralMatching {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let size = |index: usize| store.size(self.terms[index]);
        let mut open: Vec<usize> = (0..self.terms.len()).filter(|&index| size(index) > 1).collect();
        open.sort_by_key(|&index| size(index));
        // A Hall set of all the open terms leaves none to prune.
        let largest = (1..open.len()).rfind(|&k| size(open[k - 1]) <= k as u64).unwrap_or(0);
        let (small, large) = open.split_at(open.partition_point(|&i| size(i) <= largest as u64));

        let terms = small.iter().map(|&index| self.terms[index]).collect();
        let matching = Matching::new(store, terms, small.iter().map(|&index| self.hints[index]))?;
        let edges = matching.edges();
        let component = components(&edges);
        // The last vertex stands for every unmatched value.
        let is_loose = reaches_last(&edges);
        let values: Vec<i64> = matching.values.into_iter().flatten().collect();

        for (vertex, &index) in small.iter().enumerate() {
            self.hints[index] = values[vertex];
            for &holder in &edges[vertex] {
                if !is_loose[holder] && component[holder] != component[vertex] {
                    store.remove(self.terms[index], values[holder])?;
                }
            }
        }
        for holder in (0..small.len()).filter(|&holder| !is_loose[holder]) {
            for &index in large {
                store.remove(self.terms[index], values[holder])?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}

impl<'s> Matching<'s> {
    fn new(
        store: &'s Store,
        terms: Vec<Term>,
        hints: impl Iterator<Item = i64>,
    ) -> Result<Self, Conflict> {
        let mut matching =
            Self { store, values: vec![None; terms.len()], terms, holders: HashMap::new() };
        for (vertex, hint) in hints.enumerate() {
            if store.contains(matching.terms[vertex], hint) && !matching.holders.contains_key(&hint)
            {
                matching.give(vertex, hint);
            }
        }
        for vertex in 0..matching.terms.len() {
            if matching.values[vertex].is_none() {
                matching.augment(vertex)?;
            }
        }
        Ok(matching)
    }

    /// Matches `vertex` to `value`, and returns the value it had.
    fn give(&mut self, vertex: usize, value: i64) -> Option<i64> {
        self.holders.insert(value, vertex);
        self.values[vertex].replace(value)
    }

    /// Matches `start` along a shortest alternating path.
    fn augment(&mut self, start: usize) -> Result<(), Conflict> {
        let mut wanted_by = vec![None; self.terms.len()];
        let mut frontier = std::collections::VecDeque::from([start]);
        while let Some(vertex) = frontier.pop_front() {
            for value in self.store.values(self.terms[vertex]) {
                let Some(&holder) = self.holders.get(&value) else {
                    let mut step = Some((vertex, value));
                    while let Some((taker, value)) = step {
                        step = wanted_by[taker].zip(self.give(taker, value));
                    }
                    return Ok(());
                };
                if wanted_by[holder].is_none() {
                    wanted_by[holder] = Some(vertex);
                    frontier.push_back(holder);
                }
            }
        }
        Err(Conflict)
    }

    /// For each term, the holders of its values. One more vertex holds all unmatched values.
    fn edges(&self) -> Vec<Vec<usize>> {
        let holder = |value| self.holders.get(&value).copied().unwrap_or(self.terms.len());
        let edges = self.terms.iter().map(|&term| self.store.values(term).map(holder).collect());
        edges.chain([Vec::new()]).collect()
    }
}

fn reversed(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| reversed[to].push(from));
    }
    reversed
}

/// Marks what `start` reaches without passing a marked vertex, and lists it in post-order.
fn explore(edges: &[Vec<usize>], start: usize, marked: &mut [bool]) -> Vec<usize> {
    let (mut path, mut finished) = (Vec::new(), Vec::new());
    if !std::mem::replace(&mut marked[start], true) {
        path.push((start, edges[start].iter()));
    }
    while let Some((vertex, targets)) = path.last_mut() {
        if let Some(&next) = targets.find(|&&next| !marked[next]) {
            marked[next] = true;
            path.push((next, edges[next].iter()));
        } else {
            finished.push(*vertex);
            path.pop();
        }
    }
    finished
}

/// Whether each vertex has a path to the last one.
fn reaches_last(edges: &[Vec<usize>]) -> Vec<bool> {
    let mut reaches = vec![false; edges.len()];
    explore(&reversed(edges), edges.len() - 1, &mut reaches);
    reaches
}

/// One vertex of each vertex's strongly connected component, by Kosaraju's algorithm.
fn components(edges: &[Vec<usize>]) -> Vec<usize> {
    let mut marked = vec![false; edges.len()];
    let order: Vec<_> = (0..edges.len()).flat_map(|v| explore(edges, v, &mut marked)).collect();
    let (reversed, mut component) = (reversed(edges), vec![0; edges.len()]);
    marked.fill(false);
    for &root in order.iter().rev() {
        explore(&reversed, root, &mut marked).into_iter().for_each(|v| component[v] = root);
    }
    component
}
