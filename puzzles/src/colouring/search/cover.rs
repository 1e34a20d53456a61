//! Colouring as set cover: the fewest maximal independent sets that have every vertex (Mehrotra and
//! Trick, 1996).
//!
//! A dense graph has few such sets. The engine's linear relaxation then gives the fractional chromatic
//! number as a bound, which can be far above the largest clique.

use csp::{Model, Options, Solution, Stats, any, sum};
use fixedbitset::FixedBitSet;

use super::budget::Budget;
use super::graph::{Colour, Graph, UNCOLOURED, Vertex};

const MOST_VERTICES: usize = 1000;
const MOST_SETS: usize = 20_000;
/// Each vertex of each set is a term of the model, and a sparse graph has large sets.
const MOST_MEMBERS: usize = 1 << 19;

pub struct Cover {
    pub lower_bound: usize,
    /// One with fewer colours than were known to be enough.
    pub colouring: Option<Vec<Colour>>,
    pub stats: Stats,
}

/// What the engine can show of a `graph` that `enough` colours are enough for, unless it has too many sets.
pub fn solve(graph: &Graph, enough: usize, budget: Budget, options: Options) -> Option<Cover> {
    const SOUND: &str = "the model has only its own variables, and small sums";
    let sets = maximal_independent_sets(graph, budget)?;
    let mut model = Model::new();
    let is_used = Vec::from_iter(sets.iter().map(|_| model.int("", 0..=1)));
    let mut holders = vec![Vec::new(); graph.len()];
    for (set, used) in sets.iter().zip(&is_used) {
        set.iter().for_each(|&vertex| holders[vertex].push(used.eq(1)));
    }
    holders.into_iter().for_each(|holders| model.add(any(holders)));
    let colours = model.int("", 0..=sets.len() as i64);
    model.add(colours.eq(sum(&is_used)) & colours.lt(enough as i64));

    let mut search = model.solver(options).minimise(colours).expect(SOUND);
    let colouring = |cover: Solution| {
        let mut colouring = vec![UNCOLOURED; graph.len()];
        let used = sets.iter().zip(&is_used).filter(|it| cover.get(it.1).expect(SOUND) == 1);
        used.zip(0..)
            .for_each(|((set, _), colour)| set.iter().for_each(|&it| colouring[it] = colour));
        colouring
    };
    let colouring = search.by_ref().last().map(colouring);
    let (bound, stats) = (search.bound() as usize, search.stats());
    let is_refuted = matches!(search.finish(), csp::Optimum::Unsatisfiable);
    Some(Cover {
        lower_bound: if is_refuted { enough } else { bound.min(enough) },
        colouring,
        stats,
    })
}

fn maximal_independent_sets(graph: &Graph, budget: Budget) -> Option<Vec<Vec<Vertex>>> {
    if graph.len() > MOST_VERTICES {
        return None;
    }
    let all = FixedBitSet::from_iter(graph.vertices());
    let strangers_of = |vertex| {
        let mut strangers = all.clone();
        graph.neighbours(vertex).chain([vertex]).for_each(|other| strangers.remove(other));
        strangers
    };
    let strangers = graph.vertices().map(strangers_of).collect();
    let (chosen, sets, members) = Default::default();
    let mut search = BronKerbosch { strangers, chosen, sets, members, budget };
    search.extend(all, FixedBitSet::with_capacity(graph.len()))?;
    Some(search.sets)
}

/// Bron and Kerbosch's enumeration (1973), with Tomita's pivot.
struct BronKerbosch {
    /// For each vertex, the others that are not its neighbours.
    strangers: Vec<FixedBitSet>,
    chosen: Vec<Vertex>,
    sets: Vec<Vec<Vertex>>,
    /// The sizes of the sets, added up.
    members: usize,
    budget: Budget,
}

impl BronKerbosch {
    fn extend(&mut self, mut candidates: FixedBitSet, mut excluded: FixedBitSet) -> Option<()> {
        self.budget.spend(64 + candidates.union_count(&excluded) * (1 + candidates.len() / 64))?;
        let spared = |&vertex: &Vertex| self.strangers[vertex].intersection_count(&candidates);
        let Some(pivot) = candidates.union(&excluded).max_by_key(spared) else {
            self.sets.push(self.chosen.clone());
            self.members += self.chosen.len();
            return (self.sets.len() <= MOST_SETS && self.members <= MOST_MEMBERS).then_some(());
        };
        for vertex in Vec::from_iter(candidates.difference(&self.strangers[pivot])) {
            self.chosen.push(vertex);
            self.extend(
                &candidates & &self.strangers[vertex],
                &excluded & &self.strangers[vertex],
            )?;
            self.chosen.pop();
            candidates.remove(vertex);
            excluded.insert(vertex);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use csp::Deadline;

    use super::*;

    /// Ten separate edges have 1,024 maximal independent sets, and each has all the lone vertices.
    #[test]
    fn large_sets_count_against_the_limit() {
        for (vertices, count) in [(100, Some(1024)), (600, None)] {
            let graph = Graph::new(vertices, || (0..10).map(|edge| (2 * edge, 2 * edge + 1)));
            let sets = maximal_independent_sets(&graph, Budget::new(u64::MAX, &Deadline::NEVER));
            assert_eq!(sets.map(|sets| sets.len()), count);
        }
    }

    /// The complement of a ring of `2k + 1` has cliques of `k`, and needs a colour more.
    #[test]
    fn the_complement_of_an_odd_ring_needs_more_colours_than_its_cliques() {
        let pairs = || (0..41).flat_map(|a| (a + 2..41).map(move |b| (a, b)));
        let graph = Graph::new(41, || pairs().filter(|&pair| pair != (0, 40)));
        for enough in [21, 30] {
            let cover =
                solve(&graph, enough, Budget::new(u64::MAX, &Deadline::NEVER), Options::new());
            let Cover { lower_bound, colouring, .. } = cover.unwrap();
            assert_eq!((lower_bound, colouring.is_some()), (21, enough > 21));
            if let Some(colours) = colouring {
                assert_eq!(super::super::count(&colours), 21);
                assert!(
                    graph.vertices().all(|a| graph.neighbours(a).all(|b| colours[a] != colours[b]))
                );
            }
        }
    }
}
