//! Tabu search for a colouring: Hertz and de Werra's TabuCol (1987), with Galinier and Hao's
//! tenure (1999). It moves a vertex in conflict to its best colour, and makes the move back tabu.

use super::budget::Budget;
use super::graph::{Colour, Graph, Vertex};
use crate::random::Random;

/// The most entries that a table by vertex and colour may have.
const MAX_TABLE: usize = 1 << 25;

/// The most vertices evaluated for one move. A huge graph has conflicts far apart, and gains more
/// from many moves than from good ones.
fn sample_size(graph: &Graph) -> usize {
    if graph.len() > 5000 { 8 } else { 64 }
}

struct Conflicts<'g> {
    graph: &'g Graph,
    k: usize,
    colours: Vec<Colour>,
    /// For each vertex and colour, how many neighbours have that colour.
    counts: Vec<u32>,
    /// The vertices that share a colour with a neighbour, and where each is in that list.
    list: Vec<Vertex>,
    positions: Vec<Option<u32>>,
}

/// A colouring with `k` colours, if `budget` finds one from `start`, which may have more.
pub fn colour(
    graph: &Graph,
    start: Vec<Colour>,
    k: usize,
    random: &mut Random,
    mut budget: Budget,
) -> Option<Vec<Colour>> {
    let table = graph.len().checked_mul(k).filter(|&entries| entries <= MAX_TABLE)?;
    budget.spend(table + graph.size())?;
    let mut state = Conflicts::new(graph, start, k);
    let sample = sample_size(graph);
    let mut tabu_until = vec![0; table];
    let (mut cost, mut best_cost) = (0, 0);
    for step in 1_u64.. {
        let in_conflict = state.list.len();
        if in_conflict == 0 {
            break;
        }
        let (mut best, mut least, mut ties) = (None, i64::MAX, 0);
        let first = random.below(in_conflict.saturating_sub(sample) + 1);
        for &vertex in state.list[first..].iter().take(sample) {
            let (row, own) = (state.row(vertex), state.colours[vertex] as usize);
            for (colour, &count) in row.iter().enumerate() {
                let delta = i64::from(count) - i64::from(row[own]);
                // Aspiration: a tabu move is allowed if it gives the fewest conflicts yet.
                if delta <= least
                    && colour != own
                    && (tabu_until[vertex * k + colour] < step || cost + delta < best_cost)
                {
                    ties = if delta < least { 1 } else { ties + 1 };
                    least = delta;
                    if ties == 1 || random.below(ties) == 0 {
                        best = Some((vertex, colour));
                    }
                }
            }
        }
        budget.spend(in_conflict.min(sample) * k)?;
        let Some((vertex, colour)) = best else { continue };
        budget.spend(2 * graph.degree(vertex))?;
        let tenure = random.below(10) + in_conflict * 3 / 5;
        tabu_until[vertex * k + state.colours[vertex] as usize] = step + tenure as u64;
        state.recolour(vertex, colour);
        cost += least;
        best_cost = best_cost.min(cost);
    }
    Some(state.colours)
}

impl<'g> Conflicts<'g> {
    /// Each vertex whose colour is past the first `k` takes the one that clashes least.
    fn new(graph: &'g Graph, colours: Vec<Colour>, k: usize) -> Self {
        let (counts, positions) = (vec![0; graph.len() * k], vec![None; graph.len()]);
        let mut state = Self { graph, k, colours, counts, list: Vec::new(), positions };
        let (kept, surplus): (Vec<_>, Vec<_>) =
            graph.vertices().partition(|&vertex| (state.colours[vertex] as usize) < k);
        for vertex in kept.into_iter().chain(surplus) {
            let mut colour = state.colours[vertex] as usize;
            if colour >= k {
                colour = (0..k).min_by_key(|&colour| state.row(vertex)[colour]).unwrap_or(0);
                state.colours[vertex] = colour as Colour;
            }
            graph.neighbours(vertex).for_each(|v| state.counts[v * k + colour] += 1);
        }
        graph.vertices().for_each(|vertex| state.update_conflict_list(vertex));
        state
    }

    fn row(&self, vertex: Vertex) -> &[u32] {
        &self.counts[vertex * self.k..][..self.k]
    }

    fn recolour(&mut self, vertex: Vertex, colour: usize) {
        let old = std::mem::replace(&mut self.colours[vertex], colour as Colour) as usize;
        for neighbour in self.graph.neighbours(vertex) {
            self.counts[neighbour * self.k + old] -= 1;
            self.counts[neighbour * self.k + colour] += 1;
            if [old, colour].contains(&(self.colours[neighbour] as usize)) {
                self.update_conflict_list(neighbour);
            }
        }
        self.update_conflict_list(vertex);
    }

    fn update_conflict_list(&mut self, vertex: Vertex) {
        match (self.row(vertex)[self.colours[vertex] as usize] > 0, self.positions[vertex]) {
            (true, None) => {
                self.positions[vertex] = Some(self.list.len() as u32);
                self.list.push(vertex);
            }
            (false, Some(position)) => {
                self.positions[vertex] = None;
                self.list.swap_remove(position as usize);
                if let Some(&moved) = self.list.get(position as usize) {
                    self.positions[moved] = Some(position);
                }
            }
            _ => {}
        }
    }
}
