//! The bounds of long linear sums, maintained incrementally as domains change.

use super::{Domain, VarId};

#[derive(Clone, Copy)]
pub(crate) struct SumId(usize);

#[derive(Clone, Default)]
pub(super) struct SumBounds {
    bounds: Vec<(i64, i64)>,
    /// Each variable's coefficient in each sum that has it. Empty if there is no sum.
    occurrences: Vec<Vec<(i64, SumId)>>,
}

impl SumBounds {
    /// Starts to maintain the bounds of `constant` plus the `terms`.
    pub fn add(&mut self, terms: &[(i64, VarId)], constant: i64, domains: &[Domain]) -> SumId {
        let (sum, mut low, mut high) = (SumId(self.bounds.len()), constant, constant);
        self.occurrences.resize_with(domains.len(), Vec::new);
        for &(a, var) in terms {
            let Domain { min, max, .. } = domains[var.index()];
            let ends = [a * min, a * max];
            (low, high) = (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]));
            let occurrences = &mut self.occurrences[var.index()];
            // Most variables are in one sum, and a list would start with room for four.
            occurrences.reserve_exact(occurrences.is_empty().into());
            occurrences.push((a, sum));
        }
        self.bounds.push((low, high));
        sum
    }

    #[inline]
    pub fn get(&self, sum: SumId) -> (i64, i64) {
        self.bounds[sum.0]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.occurrences.is_empty()
    }

    /// Updates the sums after the domain of `var` has shrunk or grown.
    #[inline]
    pub fn shift(&mut self, var: VarId, from: &Domain, to: &Domain) {
        let Some(occurrences) = self.occurrences.get(var.index()) else { return };
        let (at_min, at_max) = (to.min - from.min, to.max - from.max);
        for &(a, sum) in occurrences {
            let (low, high) = &mut self.bounds[sum.0];
            let (to_low, to_high) = if a > 0 { (at_min, at_max) } else { (at_max, at_min) };
            (*low, *high) = (*low + a * to_low, *high + a * to_high);
        }
    }
}
