//! Sets aside the vertices that can be coloured last, whatever the others get.
//!
//! With `k` colours, one is free for a vertex with fewer than `k` neighbours. One is also free for
//! a vertex whose neighbours all border some other vertex: that vertex's colour.

use super::{Effort, Graph, Vertex};

pub struct Reduction {
    /// The connected parts of what is left, smallest first, each sorted.
    pub parts: Vec<Vec<Vertex>>,
    /// First-fit colours these within `k`, from the last to the first.
    pub set_aside: Vec<Vertex>,
}

struct Remainder<'g> {
    graph: &'g Graph,
    k: usize,
    is_left: Vec<bool>,
    degrees: Vec<usize>,
    set_aside: Vec<Vertex>,
}

/// Reduces `graph` for `k` colours. Only the search for dominated vertices draws on `effort`.
pub fn reduce(graph: &Graph, k: usize, mut effort: Effort) -> Reduction {
    let degrees = graph.vertices().map(|vertex| graph.degree(vertex)).collect();
    let mut rest =
        Remainder { graph, k, is_left: vec![true; graph.len()], degrees, set_aside: Vec::new() };
    for vertex in graph.vertices() {
        if rest.is_left[vertex] && rest.degrees[vertex] < k {
            rest.remove(vertex);
        }
    }
    rest.remove_dominated(&mut effort);
    let mut parts: Vec<_> = graph.vertices().filter_map(|vertex| rest.take_part(vertex)).collect();
    parts.sort_by_key(Vec::len);
    Reduction { parts, set_aside: rest.set_aside }
}

impl Remainder<'_> {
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

    fn remove_dominated(&mut self, effort: &mut Effort) -> Option<()> {
        loop {
            let before = self.set_aside.len();
            for vertex in self.graph.vertices() {
                if self.is_left[vertex] && self.is_dominated(vertex, effort)? {
                    self.remove(vertex);
                }
            }
            if self.set_aside.len() == before {
                return Some(());
            }
        }
    }

    fn is_dominated(&self, vertex: Vertex, effort: &mut Effort) -> Option<bool> {
        let Some(pivot) = self.neighbours(vertex).min_by_key(|&v| self.degrees[v]) else {
            return Some(false);
        };
        effort.spend(self.graph.degree(vertex) + self.graph.degree(pivot))?;
        for other in self.neighbours(pivot) {
            if other != vertex && self.degrees[other] >= self.degrees[vertex] {
                let is_shared = |&v: &Vertex| self.graph.are_adjacent(v, other);
                let shared = self.neighbours(vertex).take_while(is_shared).count();
                effort.spend(4 * (shared + 1))?;
                if shared == self.degrees[vertex] {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Takes out the connected part that holds `start`, unless it is gone.
    fn take_part(&mut self, start: Vertex) -> Option<Vec<Vertex>> {
        let mut part = std::mem::take(&mut self.is_left[start]).then(|| vec![start])?;
        let mut next = 0;
        while let Some(&vertex) = part.get(next) {
            next += 1;
            let neighbours = self.graph.neighbours(vertex);
            part.extend(neighbours.filter(|&v| std::mem::take(&mut self.is_left[v])));
        }
        part.sort_unstable();
        Some(part)
    }
}
