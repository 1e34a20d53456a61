//! Colourings that take one pass, and so give the first upper bounds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;

use super::budget::Budget;
use super::graph::{Colour, Graph, UNCOLOURED, Vertex};

/// Gives each vertex of `order` in turn the least colour that none of its neighbours has.
pub fn first_fit(graph: &Graph, order: impl Iterator<Item = Vertex>, colours: &mut [Colour]) {
    let mut taken = Vec::new();
    for vertex in order {
        taken.clear();
        taken.resize(graph.degree(vertex) + 1, false);
        for neighbour in graph.neighbours(vertex) {
            if let Some(taken) = taken.get_mut(colours[neighbour] as usize) {
                *taken = true;
            }
        }
        colours[vertex] = taken.iter().take_while(|&&taken| taken).count() as Colour;
    }
}

/// Brélaz's DSATUR (1979): the next vertex is the one of highest saturation, which is the number
/// of colours among its neighbours. It is exact on bipartite graphs.
pub fn dsatur(graph: &Graph, budget: &mut Budget) -> Option<Vec<Colour>> {
    let mut colours = vec![UNCOLOURED; graph.len()];
    let mut seen = vec![FixedBitSet::new(); graph.len()];
    let entry = |v: Vertex, saturation: usize| (saturation, graph.degree(v), Reverse(v));
    let mut queue: BinaryHeap<_> = graph.vertices().map(|vertex| entry(vertex, 0)).collect();
    while let Some((_, _, Reverse(vertex))) = queue.pop() {
        budget.spend(1)?;
        if colours[vertex] != UNCOLOURED {
            continue;
        }
        budget.spend(graph.degree(vertex))?;
        let colour = seen[vertex].zeroes().next().unwrap_or(seen[vertex].len());
        colours[vertex] = colour as Colour;
        for neighbour in graph.neighbours(vertex) {
            if colours[neighbour] == UNCOLOURED && !seen[neighbour].contains(colour) {
                seen[neighbour].grow_and_insert(colour);
                queue.push(entry(neighbour, seen[neighbour].count_ones(..)));
            }
        }
    }
    Some(colours)
}
