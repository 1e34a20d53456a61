//! Reduces a graph to its k-core without dominated vertices. The others can be coloured last.
//!
//! With `k` colours, one is free for a vertex with fewer than `k` neighbours. One is also free for
//! a dominated vertex, whose neighbours all border some other vertex: that vertex's colour.

use super::budget::Budget;
use super::graph::{Graph, Vertex};

pub struct Reduction {
    /// The connected components of what is left, smallest first, each sorted.
    pub components: Vec<Vec<Vertex>>,
    /// First-fit colours these within `k`, from the last to the first.
    pub set_aside: Vec<Vertex>,
}

struct Core<'g> {
    graph: &'g Graph,
    k: usize,
    is_left: Vec<bool>,
    degrees: Vec<usize>,
    set_aside: Vec<Vertex>,
}

/// Reduces `graph` for `k` colours. Only the search for dominated vertices draws on `budget`.
pub fn reduce(graph: &Graph, k: usize, mut budget: Budget) -> Reduction {
    let degrees = graph.vertices().map(|vertex| graph.degree(vertex)).collect();
    let mut core =
        Core { graph, k, is_left: vec![true; graph.len()], degrees, set_aside: Vec::new() };
    for vertex in graph.vertices() {
        if core.is_left[vertex] && core.degrees[vertex] < k {
            core.remove(vertex);
        }
    }
    core.remove_dominated(&mut budget);
    let mut components: Vec<_> =
        graph.vertices().filter_map(|vertex| core.take_component(vertex)).collect();
    components.sort_by_key(Vec::len);
    Reduction { components, set_aside: core.set_aside }
}

impl Core<'_> {
    fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.graph.neighbours(vertex).filter(|&neighbour| self.is_left[neighbour])
    }

    /// Sets `vertex` aside, and then each that this leaves with too few neighbours.
    fn remove(&mut self, vertex: Vertex) {
        let mut next = self.set_aside.len();
        self.is_left[vertex] = false;
        self.set_aside.push(vertex);
        while let Some(&gone) = self.set_aside.get(next) {
            next += 1;
            for neighbour in self.graph.neighbours(gone) {
                self.degrees[neighbour] -= 1;
                if self.is_left[neighbour] && self.degrees[neighbour] < self.k {
                    self.is_left[neighbour] = false;
                    self.set_aside.push(neighbour);
                }
            }
        }
    }

    fn remove_dominated(&mut self, budget: &mut Budget) -> Option<()> {
        loop {
            let before = self.set_aside.len();
            for vertex in self.graph.vertices() {
                if self.is_left[vertex] && self.is_dominated(vertex, budget)? {
                    self.remove(vertex);
                }
            }
            if self.set_aside.len() == before {
                return Some(());
            }
        }
    }

    fn is_dominated(&self, vertex: Vertex, budget: &mut Budget) -> Option<bool> {
        let Some(pivot) = self.neighbours(vertex).min_by_key(|&v| self.degrees[v]) else {
            return Some(false);
        };
        budget.spend(self.graph.degree(vertex) + self.graph.degree(pivot))?;
        for other in self.neighbours(pivot) {
            if other != vertex && self.degrees[other] >= self.degrees[vertex] {
                let is_shared = |&v: &Vertex| self.graph.are_adjacent(v, other);
                let shared = self.neighbours(vertex).take_while(is_shared).count();
                budget.spend(4 * (shared + 1))?;
                if shared == self.degrees[vertex] {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Takes out the connected component that holds `start`, unless it is gone.
    fn take_component(&mut self, start: Vertex) -> Option<Vec<Vertex>> {
        let mut component = std::mem::take(&mut self.is_left[start]).then(|| vec![start])?;
        let mut next = 0;
        while let Some(&vertex) = component.get(next) {
            next += 1;
            let neighbours = self.graph.neighbours(vertex);
            component.extend(neighbours.filter(|&v| std::mem::take(&mut self.is_left[v])));
        }
        component.sort_unstable();
        Some(component)
    }
}
