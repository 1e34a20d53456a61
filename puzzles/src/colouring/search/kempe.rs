//! Greedy colouring that frees a colour by swapping two along Kempe chains, after Morgenstern and
//! Shapiro (1991). It is what colours large maps with four.
//!
//! A Kempe chain is a connected set of vertices in two colours that no other vertex of those
//! colours touches, so swapping the two within it keeps a colouring proper.

use super::budget::Budget;
use super::graph::{Colour, Graph, UNCOLOURED, Vertex};
use crate::random::Random;

/// How many random Kempe swaps are tried for one vertex before the attempt is given up.
const MAX_PERTURBATIONS: usize = 200;

/// Chains up to this long are tried first, and then ever longer ones.
const SHORT_CHAIN: usize = 32;

struct KempeChains<'a> {
    graph: &'a Graph,
    colours: Vec<Colour>,
    chain: Vec<Vertex>,
    in_chain: Vec<bool>,
    budget: Budget,
}

/// A colouring with `k` colours, made in `order`, if `budget` finds one.
pub fn colour(
    graph: &Graph,
    order: &[Vertex],
    k: Colour,
    random: &mut Random,
    budget: Budget,
) -> Option<Vec<Colour>> {
    let (colours, in_chain) = (vec![UNCOLOURED; graph.len()], vec![false; graph.len()]);
    let mut chains = KempeChains { graph, colours, chain: Vec::new(), in_chain, budget };
    for &vertex in order {
        chains.colours[vertex] = chains.free_colour(vertex, k, random)?;
    }
    Some(chains.colours)
}

impl KempeChains<'_> {
    /// A colour that no neighbour of `vertex` has, once others have been changed to that end.
    fn free_colour(&mut self, vertex: Vertex, k: Colour, random: &mut Random) -> Option<Colour> {
        let graph = self.graph;
        for perturbations in 0..MAX_PERTURBATIONS {
            self.budget.spend_each(graph.degree(vertex), k as usize)?;
            let is_free = |&colour: &_| graph.neighbours(vertex).all(|v| self.colours[v] != colour);
            if let Some(colour) = (0..k).find(is_free) {
                return Some(colour);
            }
            let longest = SHORT_CHAIN << perturbations.min(20);
            for (a, b) in (0..k).flat_map(|a| (0..k).map(move |b| (a, b))).filter(|(a, b)| a != b) {
                if self.swap(graph.neighbours(vertex), [a, b], longest, Some(vertex))? {
                    return Some(a);
                }
            }
            let start = graph.neighbours(vertex).nth(random.below(graph.degree(vertex)))?;
            if self.colours[start] != UNCOLOURED {
                let pair = [self.colours[start], random.below(k as usize) as Colour];
                self.swap([start].into_iter(), pair, longest, None)?;
            }
        }
        None
    }

    /// Swaps `a` and `b` in the chains through those of `starts` that have `a`. It declines if they
    /// are longer than `longest`, or if that would give `a` to a neighbour of `spared`.
    fn swap(
        &mut self,
        starts: impl Iterator<Item = Vertex>,
        [a, b]: [Colour; 2],
        longest: usize,
        spared: Option<Vertex>,
    ) -> Option<bool> {
        let Self { graph, colours, chain, in_chain, budget } = self;
        chain.drain(..).for_each(|vertex| in_chain[vertex] = false);
        chain.extend(starts.filter(|&start| colours[start] == a));
        chain.iter().for_each(|&vertex| in_chain[vertex] = true);
        let mut next = 0;
        while let Some(&vertex) = chain.get(next) {
            next += 1;
            budget.spend(graph.degree(vertex))?;
            for neighbour in graph.neighbours(vertex) {
                if next > longest || (colours[vertex] == b && Some(neighbour) == spared) {
                    return Some(false);
                }
                if [a, b].contains(&colours[neighbour]) && !in_chain[neighbour] {
                    in_chain[neighbour] = true;
                    chain.push(neighbour);
                }
            }
        }
        chain.iter().for_each(|&vertex| colours[vertex] = a + b - colours[vertex]);
        Some(true)
    }
}
