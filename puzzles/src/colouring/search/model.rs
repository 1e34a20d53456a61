//! Colouring as an engine model: a variable for each vertex, and all-different on cliques.
//!
//! Colours are interchangeable, so they may be numbered in the order in which they first appear
//! along any list of the vertices. The list opens with a clique, which fixes that clique's colours.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use csp::{Model, Var, all_different};

use super::{Deadline, Graph, Vertex, clique};

/// The model for `k` colours and each vertex's variable, unless time runs out first.
/// `clique` has at most `k` vertices.
pub fn model(
    graph: &Graph,
    clique: &[Vertex],
    k: usize,
    deadline: Deadline,
) -> Option<(Model, Vec<Var>)> {
    let mut effort = deadline.allow(usize::MAX);
    let mut model = Model::new();
    let mut vars = vec![None; graph.len()];
    for (position, vertex) in connected_order(graph, clique, deadline)?.into_iter().enumerate() {
        effort.spend(64)?;
        let least = if position < clique.len() { position } else { 0 };
        vars[vertex] = Some(model.int("", least as i64..=position.min(k - 1) as i64));
    }
    let vars: Vec<Var> = vars.into_iter().flatten().collect();
    // Matching prunes beyond not-equal only where a clique needs nearly every colour.
    let worthwhile = (k * 3).div_ceil(4).max(4);
    for clique in clique::cover(graph, worthwhile, deadline.allow(super::modest(graph))) {
        effort.spend(64 * clique.len())?;
        model.add(all_different(clique.iter().map(|&vertex| vars[vertex])));
    }
    Some((model, vars))
}

/// The vertices of a connected graph: `clique`, then always one with the most neighbours so far.
fn connected_order(graph: &Graph, clique: &[Vertex], deadline: Deadline) -> Option<Vec<Vertex>> {
    let mut effort = deadline.allow(usize::MAX);
    let mut order = Vec::with_capacity(graph.len());
    // For each vertex not yet in the order, how many of its neighbours are.
    let mut links = vec![Some(0); graph.len()];
    let mut queue: BinaryHeap<_> = clique.iter().map(|&v| (usize::MAX, 0, Reverse(v))).collect();
    while let Some((_, _, Reverse(vertex))) = queue.pop() {
        effort.spend(8)?;
        if links[vertex].take().is_some() {
            order.push(vertex);
            for neighbour in graph.neighbours(vertex) {
                if let Some(links) = &mut links[neighbour] {
                    *links += 1;
                    queue.push((*links, graph.degree(neighbour), Reverse(neighbour)));
                }
            }
        }
    }
    Some(order)
}
