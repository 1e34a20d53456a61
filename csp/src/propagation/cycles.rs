//! Negative cycle detection. On `x < y < x`, bounds propagation alone would take a step per value.
//!
//! Inequalities between two variables are a graph on the variables and their negations. It has a
//! cycle of negative weight only if they cannot all hold, and Bellman–Ford finds one.

use std::collections::HashMap;

use super::{Engine, Inequality};
use crate::store::{Conflict, Store, VarId};

impl Engine {
    /// Looks for such a cycle, for about as long as `runs` of a propagator take.
    #[cold]
    pub(super) fn detect_negative_cycle(&self, store: &Store, runs: u64) -> Result<(), Conflict> {
        let mut inequalities = Vec::new();
        for posted in &self.propagators {
            posted.propagator.inequalities(store, &mut inequalities);
        }
        let mut vertices = HashMap::new();
        let mut vertex = |term: (i64, VarId)| {
            let next = vertices.len();
            *vertices.entry(term).or_insert(next)
        };
        let mut edges = Vec::new();
        for Inequality { terms: [a, b], bound } in inequalities {
            for (to, (sign, from)) in [(a, b), (b, a)] {
                edges.push((vertex((-sign, from)), vertex(to), i128::from(bound)));
            }
        }
        if edges.len() as u64 * vertices.len() as u64 > runs.saturating_mul(16) {
            return Ok(());
        }
        let mut distances = vec![0_i128; vertices.len()];
        let mut shortens_some_path = || {
            edges.iter().fold(false, |shortened, &(from, to, weight)| {
                let before = distances[to];
                distances[to] = before.min(distances[from] + weight);
                shortened || distances[to] < before
            })
        };
        if (0..=vertices.len()).all(|_| shortens_some_path()) { Err(Conflict) } else { Ok(()) }
    }
}
