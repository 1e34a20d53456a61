//! The bounds of long sums, kept up to date change by change so that nobody need add them up.

use super::{Domain, Store, VarId};

#[derive(Clone, Copy)]
pub(crate) struct Total(usize);

#[derive(Clone, Default)]
pub(super) struct Totals {
    bounds: Vec<(i64, i64)>,
    /// Each variable's coefficient in each sum that has it. Empty if there is no sum.
    shares: Vec<Vec<(i64, Total)>>,
}

impl Totals {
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

impl Store {
    /// Starts to follow `constant` plus the `terms`.
    pub fn new_total(&mut self, terms: &[(i64, VarId)], constant: i64) -> Total {
        let (total, mut low, mut high) = (Total(self.totals.bounds.len()), constant, constant);
        self.totals.shares.resize_with(self.len(), Vec::new);
        for &(a, var) in terms {
            let ends = [self.min(var), self.max(var)].map(|end| a * end);
            (low, high) = (low + ends[0].min(ends[1]), high + ends[0].max(ends[1]));
            self.totals.shares[var.index()].push((a, total));
        }
        self.totals.bounds.push((low, high));
        self.is_annotated = true;
        total
    }

    /// The least and the greatest that the sum can be.
    #[inline]
    pub fn total(&self, total: Total) -> (i64, i64) {
        self.totals.bounds[total.0]
    }
}
