//! Keeps the simplest of many patterns that make the same change.

use std::collections::{BTreeMap, BTreeSet};

use csp_puzzles::sudoku::Candidate;
use smallvec::SmallVec;

use crate::Findings;

/// The candidates that a deduction places or eliminates.
pub(crate) type Targets = SmallVec<[Candidate; 8]>;

/// Keeps the pattern of least cost: of all, or for each candidate if every deduction is wanted.
pub(crate) struct Simplest<T> {
    /// Present if every deduction is wanted.
    costs: Option<BTreeMap<Candidate, usize>>,
    kept: Vec<(usize, Targets, T)>,
}

impl<T> Simplest<T> {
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

    /// Keeps the pattern, if it is the simplest yet.
    pub fn offer(&mut self, cost: usize, targets: Targets, make: impl FnOnce() -> T) {
        if !targets.iter().any(|&candidate| self.improves(cost, candidate)) {
            return;
        }
        if let Some(costs) = &mut self.costs {
            for &candidate in &targets {
                costs
                    .entry(candidate)
                    .and_modify(|least| *least = cost.min(*least))
                    .or_insert(cost);
            }
        } else {
            self.kept.clear();
        }
        self.kept.push((cost, targets, make()));
    }

    /// The patterns, simplest first. Each settles something that those before it do not.
    pub fn finish(mut self) -> Vec<(Targets, T)> {
        self.kept.sort_by_key(|kept| kept.0);
        let mut known = BTreeSet::new();
        self.kept.retain(|(_, targets, _)| {
            let before = known.len();
            known.extend(targets.iter().copied());
            known.len() > before
        });
        self.kept.into_iter().map(|(_, targets, pattern)| (targets, pattern)).collect()
    }
}
