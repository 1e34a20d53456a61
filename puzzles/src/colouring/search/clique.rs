//! The clique bound, and a cover of the edges by cliques. A clique needs a colour for each vertex.

use fixedbitset::FixedBitSet;

use super::budget::Budget;
use super::graph::{Graph, Vertex};

/// The largest clique that `budget` finds. It stops at one of `enough` vertices.
///
/// A clique lies among the earlier neighbours of its last vertex in the smallest-last `order`,
/// and those are few even in a huge sparse graph.
pub fn largest(graph: &Graph, order: &[Vertex], enough: usize, mut budget: Budget) -> Vec<Vertex> {
    let mut best = Vec::new();
    grow(graph, &mut best, order.iter().copied());
    let mut rank = vec![0; graph.len()];
    order.iter().enumerate().for_each(|(position, &vertex)| rank[vertex] = position);
    let mut slots = vec![None; graph.len()];
    for &last in order {
        if best.len() >= enough || budget.spend(graph.degree(last)).is_none() {
            break;
        }
        let mut members: Vec<_> =
            graph.neighbours(last).filter(|&v| rank[v] < rank[last]).collect();
        if members.len() < best.len() {
            continue;
        }
        members.sort_unstable_by_key(|&member| rank[member]);
        members.iter().enumerate().for_each(|(slot, &member)| slots[member] = Some(slot));
        let rows = members.iter().map(|&member| {
            let mut row = FixedBitSet::with_capacity(members.len());
            // A hub is in many neighbourhoods, and must not be walked for each.
            if graph.degree(member) > 16 * members.len() {
                row.extend((0..members.len()).filter(|&i| graph.are_adjacent(member, members[i])));
            } else {
                row.extend(graph.neighbours(member).filter_map(|neighbour| slots[neighbour]));
            }
            budget.spend(graph.degree(member).min(16 * members.len())).map(|()| row)
        });
        let Some(rows) = rows.collect::<Option<Vec<_>>>() else { break };
        members.iter().for_each(|&member| slots[member] = None);
        if let Some(found) = larger_than(best.len() - 1, &rows, &mut budget) {
            best = found.into_iter().map(|slot| members[slot]).chain([last]).collect();
        }
    }
    best
}

/// Adds each of `candidates` that is a neighbour of the whole `clique` so far.
fn grow(graph: &Graph, clique: &mut Vec<Vertex>, candidates: impl Iterator<Item = Vertex>) {
    for candidate in candidates {
        if clique.iter().all(|&member| graph.are_adjacent(member, candidate)) {
            clique.push(candidate);
        }
    }
}

/// Branch and bound on an adjacency matrix, after Tomita and Seki (2003).
fn larger_than(mut size: usize, rows: &[FixedBitSet], budget: &mut Budget) -> Option<Vec<usize>> {
    let mut all = FixedBitSet::with_capacity(rows.len());
    all.insert_range(..);
    let (mut best, mut clique) = (None, Vec::new());
    let mut stack = vec![(colouring_bounds(&all, rows), all)];
    while let Some((branches, candidates)) = stack.last_mut() {
        let Some((vertex, _)) = branches.pop().filter(|(_, bound)| clique.len() + bound > size)
        else {
            stack.pop();
            clique.pop();
            continue;
        };
        if budget.spend(16 + branches.len() * (2 + rows.len() / 256)).is_none() {
            break;
        }
        candidates.remove(vertex);
        let mut common = candidates.clone();
        common.intersect_with(&rows[vertex]);
        clique.push(vertex);
        if clique.len() > size {
            (size, best) = (clique.len(), Some(clique.clone()));
        }
        stack.push((colouring_bounds(&common, rows), common));
    }
    best
}

/// The colouring bound: each candidate, with the colours that greedy colouring has used up to it.
/// No clique among the candidates so far is larger.
fn colouring_bounds(candidates: &FixedBitSet, rows: &[FixedBitSet]) -> Vec<(usize, usize)> {
    let (mut left, mut free) = (candidates.clone(), FixedBitSet::new());
    let (mut bounds, mut colours) = (Vec::new(), 0);
    while !left.is_clear() {
        colours += 1;
        free.clone_from(&left);
        while let Some(vertex) = free.minimum() {
            free.remove(vertex);
            free.difference_with(&rows[vertex]);
            left.remove(vertex);
            bounds.push((vertex, colours));
        }
    }
    bounds
}

/// An edge clique cover. Each is a bare edge or has `min_size` vertices or
/// more, and once `budget` is spent the rest are bare edges.
pub fn cover(
    graph: &Graph,
    min_size: usize,
    mut budget: Budget,
) -> impl Iterator<Item = Vec<Vertex>> {
    let mut covered = FixedBitSet::with_capacity(graph.size());
    let edges = graph.vertices().flat_map(|a| graph.neighbours(a).map(move |b| (a, b)));
    edges.filter(|(a, b)| a < b).filter_map(move |(a, b)| {
        if covered.contains(graph.edge(a, b)?) {
            return None;
        }
        let mut clique = vec![a, b];
        let (few, many) = if graph.degree(a) < graph.degree(b) { (a, b) } else { (b, a) };
        if budget.spend(8 * graph.degree(few)).is_some() {
            let is_common = |&v: &Vertex| graph.are_adjacent(many, v);
            let mut common: Vec<_> = graph.neighbours(few).filter(is_common).collect();
            // The best connected go first, as one stray vertex can shut out a large clique.
            if budget.spend_each(4 * common.len(), common.len()).is_some() {
                let all = common.clone();
                common.sort_by_cached_key(|&v| {
                    all.iter().filter(|&&other| !graph.are_adjacent(v, other)).count()
                });
            }
            grow(graph, &mut clique, common.into_iter());
        }
        if clique.len() < min_size {
            clique.truncate(2);
        }
        for (position, &member) in clique.iter().enumerate() {
            covered.extend(clique[..position].iter().filter_map(|&v| graph.edge(v, member)));
        }
        Some(clique)
    })
}
