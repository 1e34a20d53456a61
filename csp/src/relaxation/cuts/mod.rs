//! Cutting planes: rows that every solution satisfies, and the relaxation's does not.
//!
//! Each is derived in integers from the root's bounds, so it holds at every node.

mod clique;
mod cover;
mod knapsack;
mod rounding;
mod subtour;

use knapsack::Knapsack;

use super::pool::ActiveRow;
use super::row::{FAR, Row, Sum};
use super::{Relaxation, is_fractional};
use crate::store::Conflict;

const LEAST_EFFICACY: f64 = 1e-3;
const MOST_PER_ROUND: usize = 60;
/// A cut is dropped if the cosine between it and a better one is above this.
const MOST_PARALLEL: f64 = 0.85;
/// Rounds end when this many in a row have each gained under a share of what all have.
const MOST_STALLS: u32 = 2;
const STALL_SHARE: f64 = 0.01;

/// When to look for the cuts that only the root gets.
#[derive(Default)]
pub(super) struct Rounds {
    most: u32,
    count: u32,
    stalls: u32,
    /// The objective before the first round, and before the last.
    first: f64,
    last: f64,
    /// The work after which the next series is due.
    due: u64,
}

impl Rounds {
    pub fn new(most: u32) -> Self {
        Self { most, ..Self::default() }
    }

    pub fn is_due(&self, spent: u64) -> bool {
        spent >= self.due
    }

    /// Says whether to have another round.
    fn go_on(&mut self, objective: f64, spent: u64) -> bool {
        if !self.is_due(spent) {
            return false;
        }
        if self.count == 0 {
            self.first = objective;
        } else {
            let gain = objective - self.last;
            let has_stalled = gain < 1e-3 || gain < STALL_SHARE * (objective - self.first);
            self.stalls = if has_stalled { self.stalls + 1 } else { 0 };
        }
        (self.count, self.last) = (self.count + 1, objective);
        self.stalls < MOST_STALLS && self.count < self.most
    }

    fn end(&mut self, spent: u64) {
        if self.is_due(spent) {
            *self = Self { due: 3 * spent + 1, ..Self::new(self.most) };
        }
    }
}

impl Relaxation {
    /// Some cuts that the last solution violates. A conflict means that there is no solution at all.
    pub(super) fn cuts(&mut self, is_root: bool) -> Result<Vec<ActiveRow>, Conflict> {
        let mut found = Vec::new();
        for graph in &self.graphs {
            self.work += subtour::separate(graph, &self.values, &mut found);
        }
        let is_round = found.is_empty() && is_root;
        if is_round && self.rounds.go_on(self.simplex.objective(), self.spent) {
            self.cut_rows(&mut found);
            self.cut_tableau_rows(&mut found);
            self.cut_cliques(&mut found);
        }
        let cuts = self.select(found)?;
        if is_round && cuts.is_empty() {
            self.rounds.end(self.spent);
        }
        Ok(cuts)
    }

    /// Covers and roundings of single rows.
    fn cut_rows(&mut self, found: &mut Vec<Sum>) {
        for ActiveRow { row, origin, .. } in &self.active {
            self.work += 2 * row.terms.len();
            let is_split = row.terms.iter().any(|term| is_fractional(self.values[term.0 as usize]));
            if origin.is_none() || !is_split || row.terms.iter().all(|term| term.1.abs() == 1) {
                continue;
            }
            for (sign, bound) in row.sides(&self.root_bounds) {
                self.work += 200 * row.terms.len();
                let terms =
                    row.terms.iter().map(|&(column, a)| self.item(column, (sign * a).into()));
                let knapsack = Knapsack::new(terms, bound.into());
                let cuts = [cover::lifted(&knapsack), rounding::best(&knapsack)];
                found.extend(cuts.into_iter().flatten().map(|cut| self.sum_of(&cut)));
            }
        }
    }

    /// The most effective of the cuts that say that these sums are at most 0.
    fn select(&mut self, found: Vec<Sum>) -> Result<Vec<ActiveRow>, Conflict> {
        let mut ranked = Vec::new();
        for sum in found {
            self.work += 30 * sum.terms.len();
            let Some(row) = Row::new(sum, (-FAR, 0), &self.root_bounds)? else { continue };
            let norm = row.norm();
            let efficacy = row.violation(row.activity(&self.values)) / norm;
            // A sparse cut costs less in every pivot.
            let score = efficacy / (100.0 + row.terms.len() as f64).sqrt();
            ranked.extend((efficacy > LEAST_EFFICACY).then_some((score, norm, row)));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut chosen, mut dense) = (Vec::<(f64, Row)>::new(), Vec::new());
        for (_, norm, row) in ranked.into_iter().take(3 * MOST_PER_ROUND) {
            dense.resize(self.columns.len(), 0.0);
            row.terms.iter().for_each(|&(column, a)| dense[column as usize] = a as f64 / norm);
            let is_new = chosen.iter().all(|(other_norm, other)| {
                self.work += other.terms.len();
                other.activity(&dense).abs() <= MOST_PARALLEL * other_norm
            });
            row.terms.iter().for_each(|term| dense[term.0 as usize] = 0.0);
            chosen.extend((is_new && chosen.len() < MOST_PER_ROUND).then_some((norm, row)));
        }
        Ok(chosen.into_iter().map(|(_, row)| ActiveRow { row, origin: None, age: 0 }).collect())
    }
}
