//! Colouring as an engine model: a variable for each vertex, and all-different on cliques.
//!
//! Colours are interchangeable. Value precedence breaks that symmetry: they are numbered by first
//! use along a list of the vertices. The list opens with a clique, which fixes its colours.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use csp::{Deadline, Model, Var, all_different, any};

use super::budget::{Budget, heuristic_steps};
use super::clique;
use super::graph::{Graph, Vertex};

/// How many vertices after the clique are held to that numbering. Any number is sound.
const ORDERED: usize = 24;

/// The model for `k` colours and each vertex's variable, unless time runs out first.
/// `clique` has at most `k` vertices.
pub fn model(
    graph: &Graph,
    clique: &[Vertex],
    k: usize,
    deadline: &Deadline,
) -> Option<(Model, Vec<Var>)> {
    let mut budget = Budget::new(u64::MAX, deadline);
    let mut model = Model::new();
    let mut vars = vec![None; graph.len()];
    let order = connected_order(graph, clique, deadline)?;
    for (position, &vertex) in order.iter().enumerate() {
        budget.spend(64)?;
        let least = if position < clique.len() { position } else { 0 };
        vars[vertex] = Some(model.int("", least as i64..=position.min(k - 1) as i64));
    }
    let vars: Vec<Var> = vars.into_iter().flatten().collect();
    if k >= clique.len() + 2 {
        let next = order[clique.len()..].iter().take(ORDERED);
        let next: Vec<Var> = next.map(|&vertex| vars[vertex]).collect();
        add_value_precedence(&mut model, &next, clique.len()..k);
    }
    // Matching prunes beyond not-equal only where a clique needs nearly every colour.
    let min_size = (k * 3).div_ceil(4).max(4);
    for clique in clique::cover(graph, min_size, Budget::new(heuristic_steps(graph), deadline)) {
        budget.spend(64 * clique.len())?;
        model.add(all_different(clique.iter().map(|&vertex| vars[vertex])));
    }
    Some((model, vars))
}

/// Value precedence: along `vars`, each of the `unused` colours comes after the one below it.
///
/// As clauses, it gives learning short reasons.
fn add_value_precedence(model: &mut Model, vars: &[Var], unused: Range<usize>) {
    for (position, var) in vars.iter().enumerate() {
        for colour in unused.clone().skip(1).take(position) {
            let earlier = vars[..position].iter().map(|earlier| earlier.eq(colour as i64 - 1));
            model.add(var.eq(colour as i64).implies(any(earlier)));
        }
    }
}

/// Maximum cardinality search from `clique`: next is the vertex with the most neighbours so far.
fn connected_order(graph: &Graph, clique: &[Vertex], deadline: &Deadline) -> Option<Vec<Vertex>> {
    let mut budget = Budget::new(u64::MAX, deadline);
    let mut order = Vec::with_capacity(graph.len());
    // For each vertex not yet in the order, how many of its neighbours are.
    let mut links = vec![Some(0); graph.len()];
    let mut queue: BinaryHeap<_> = clique.iter().map(|&v| (usize::MAX, 0, Reverse(v))).collect();
    while let Some((_, _, Reverse(vertex))) = queue.pop() {
        budget.spend(8)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A path of `n` vertices splits into at most `k` independent sets in as many ways as `n - 1`
    /// things split into at most `k - 1` sets: here 1 + 31 + 90 + 65.
    #[test]
    fn each_colouring_is_a_solution_under_just_one_numbering() {
        let path = Graph::new(7, || (0..6).map(|vertex| (vertex, vertex + 1)));
        let (model, _) = model(&path, &[2, 3], 5, &Deadline::NEVER).unwrap();
        assert_eq!(model.count(), Ok(187));
    }
}
