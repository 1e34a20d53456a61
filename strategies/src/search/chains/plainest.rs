//! The choice among many ways to the same change.

use std::collections::{BTreeMap, BTreeSet};

use csp_puzzles::sudoku::Candidate;
use smallvec::SmallVec;

use crate::Findings;

/// The candidates that a deduction settles.
pub(crate) type Settled = SmallVec<[Candidate; 8]>;

/// Keeps the pattern of least cost: of all, or for each candidate if every deduction is wanted.
pub(crate) struct Plainest<T> {
    /// Present if every deduction is wanted.
    costs: Option<BTreeMap<Candidate, usize>>,
    kept: Vec<(usize, Settled, T)>,
}

impl<T> Plainest<T> {
    pub fn new(found: &Findings<'_>) -> Self {
        Self { costs: found.wants_all().then(BTreeMap::new), kept: Vec::new() }
    }

    /// Whether a pattern of this cost could be kept.
    #[inline]
    pub fn admits(&self, cost: usize) -> bool {
        self.costs.is_some() || self.kept.first().is_none_or(|kept| cost < kept.0)
    }

    /// Whether one that settles `candidate` would be.
    pub fn improves(&self, cost: usize, candidate: Candidate) -> bool {
        match &self.costs {
            Some(costs) => costs.get(&candidate).is_none_or(|&least| cost < least),
            None => self.admits(cost),
        }
    }

    /// Keeps the pattern, if it is the plainest yet.
    pub fn offer(&mut self, cost: usize, settled: Settled, make: impl FnOnce() -> T) {
        if !settled.iter().any(|&candidate| self.improves(cost, candidate)) {
            return;
        }
        if let Some(costs) = &mut self.costs {
            for &candidate in &settled {
                costs
                    .entry(candidate)
                    .and_modify(|least| *least = cost.min(*least))
                    .or_insert(cost);
            }
        } else {
            self.kept.clear();
        }
        self.kept.push((cost, settled, make()));
    }

    /// The patterns, plainest first. Each settles something that those before it do not.
    pub fn finish(mut self) -> Vec<(Settled, T)> {
        self.kept.sort_by_key(|kept| kept.0);
        let mut known = BTreeSet::new();
        self.kept.retain(|(_, settled, _)| {
            let before = known.len();
            known.extend(settled.iter().copied());
            known.len() > before
        });
        self.kept.into_iter().map(|(_, settled, pattern)| (settled, pattern)).collect()
    }
}
