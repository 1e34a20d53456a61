//! The bounds of long sums, kept up to date change by change so that nobody need add them up.

use super::{Domain, VarId};

#[derive(Clone, Copy)]
pub(crate) struct Total(usize);

#[derive(Clone, Default)]
pub(super) struct Totals {
    bounds: Vec<(i64, i64)>,
    /// Each variable's coefficient in each sum that has it. Empty if there is no sum.
    shares: Vec<Vec<(i64, Total)>>,
}

impl Totals {
    /// Starts to maintain the bounds of `constant` plus the `terms`.
    pub fn add(&mut self, terms: &[(i64, VarId)], constant: i64, domains: &[Domain]) -> Total {
        let (total, mut low, mut high) = (Total(self.bounds.len()), constant, constant);
        self.shares.resize_with(domains.len(), Vec::new);
        for &(a, var) in terms {
            let Domain { min, max, .. } = domains[var.index()];
            let ends = [a * min, a * max];
            (low, high) = (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]));
            self.shares[var.index()].push((a, total));
        }
        self.bounds.push((low, high));
        total
    }

    #[inline]
    pub fn get(&self, total: Total) -> (i64, i64) {
        self.bounds[total.0]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.shares.is_empty()
    }

    /// Takes note that the domain of `var` has shrunk or grown.
    #[inline]
    pub fn shift(&mut self, var: VarId, from: &Domain, to: &Domain) {
        let Some(shares) = self.shares.get(var.index()) else { return };
        let (at_min, at_max) = (to.min - from.min, to.max - from.max);
        for &(a, total) in shares {
            let (low, high) = &mut self.bounds[total.0];
            let (to_low, to_high) = if a > 0 { (at_min, at_max) } else { (at_max, at_min) };
            (*low, *high) = (*low + a * to_low, *high + a * to_high);
        }
    }
}
