//! Three ways to compute a sum's bounds, and the terms that they may prune, chosen by its length.

use std::cmp::Reverse;
use std::ops::Range;

use super::sum::Sum;
use crate::store::{Store, SumId, Trailed, VarId};

const LEAST_TO_SKIP_FIXED: usize = 5;
const LEAST_FOR_INCREMENTAL: usize = 32;

pub(super) enum SumStrategy {
    /// Add up every term.
    Recompute,
    /// Move fixed terms to the front, and remember their number and their total with the constant.
    SkipFixed(Trailed, Trailed<i64>),
    /// Have the store follow the bounds. The terms stand by falling width at the root, which is
    /// kept.
    Incremental(SumId, Box<[i64]>),
}

pub(super) struct Extent {
    pub low: i64,
    pub high: i64,
    /// The indices of the terms that may vary by more than the slack. Empty if none does.
    pub candidates: Range<usize>,
}

#[inline]
fn width((a, var): (i64, VarId), store: &Store) -> i64 {
    a.abs() * (store.max(var) - store.min(var))
}

impl SumStrategy {
    pub fn new(sum: &mut Sum, store: &mut Store) -> Self {
        match sum.terms.len() {
            ..LEAST_TO_SKIP_FIXED => Self::Recompute,
            LEAST_TO_SKIP_FIXED..LEAST_FOR_INCREMENTAL => {
                Self::SkipFixed(store.new_trailed(0), store.new_trailed(sum.constant))
            }
            _ => {
                sum.terms.sort_by_key(|&term| Reverse(width(term, store)));
                let widths = sum.terms.iter().map(|&term| width(term, store)).collect();
                Self::Incremental(store.new_sum(&sum.terms, sum.constant), widths)
            }
        }
    }

    /// `slack` says how much a term may vary, given the sum's bounds.
    #[inline]
    pub fn read(
        &self,
        sum: &mut Sum,
        store: &mut Store,
        slack: impl Fn(i64, i64) -> i64,
    ) -> Extent {
        let terms = &mut sum.terms[..];
        let (mut start, mut fixed) = match *self {
            Self::Recompute => (0, sum.constant),
            Self::SkipFixed(count, total) => (store.trailed(count), store.trailed(total)),
            Self::Incremental(total, ref widths) => {
                let (low, high) = store.sum_bounds(total);
                return Extent {
                    low,
                    high,
                    candidates: wider_than(slack(low, high), high - low, terms, widths, store),
                };
            }
        };
        let (mut low, mut high, mut widest) = (0, 0, 0);
        let unfixed = start..terms.len();
        for index in unfixed {
            let (a, var) = terms[index];
            let (min, max) = store.bounds(var);
            if min == max && matches!(self, Self::SkipFixed(..)) {
                terms.swap(start, index);
                (start, fixed) = (start + 1, fixed + a * min);
            } else {
                let (least, most) = ((a * min).min(a * max), (a * min).max(a * max));
                (low, high, widest) = (low + least, high + most, widest.max(most - least));
            }
        }
        if let Self::SkipFixed(count, total) = *self {
            store.set_trailed(count, start);
            store.set_trailed(total, fixed);
        }
        let (low, high) = (low + fixed, high + fixed);
        Extent {
            low,
            high,
            candidates: start..if widest > slack(low, high) { terms.len() } else { start },
        }
    }
}

/// From the first term that varies by more than `slack` to the last that did at the root. All the
/// terms together vary by `unseen`.
#[inline]
fn wider_than(
    slack: i64,
    mut unseen: i64,
    terms: &[(i64, VarId)],
    widths: &[i64],
    store: &Store,
) -> Range<usize> {
    for (pos, (&term, &at_root)) in terms.iter().zip(widths).enumerate() {
        if at_root.min(unseen) <= slack {
            break;
        }
        if width(term, store) > slack {
            return pos..widths.partition_point(|&at_root| at_root > slack);
        }
        unseen -= width(term, store);
    }
    0..0
}
