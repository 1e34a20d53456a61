//! Bounds consistency in `O(n log n)`, after López-Ortiz, Quimper, Tromp and van Beek, "A fast and
//! simple algorithm for bounds consistency of the alldifferent constraint" (2003).
//!
//! In order of their upper bounds, the views each take the least free value from their lower bound
//! on. A stretch of taken values that ends at the upper bound is a Hall interval, which the lower
//! bound of a later view must pass. Upper bounds follow by mirroring.

use crate::constraints::credit::{Credit, Effort};
use crate::constraints::trailed_vec::TrailedVec;
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder};
use crate::store::{Atom, Conflict, Events, Relation, Store, View};

/// Sorting more views than this could make a time limit late.
const MOST_FOR_MEDIUM: usize = 256;

/// Adds the search for Hall intervals. After the first decision, it moves a bound only to within
/// `widest` of the other, which limits the changes to each view.
pub(super) fn add_bounds(views: &[View], widest: i64, engine: &mut Engine, store: &mut Store) {
    let order = Vec::from_iter(0..views.len());
    let propagator = HallIntervals {
        views: views.into(),
        widest,
        credit: Credit::new(views.len(), Effort::Adaptive),
        by_min: order.clone(),
        by_max: order,
        ranges: Vec::new(),
        buckets: Vec::new(),
        found: Vec::new(),
        reasons: TrailedVec::new(store),
    };
    engine.add(propagator, views.iter().map(|view| (view.var, Events::BOUNDS)));
}

/// A view's bounds, which may be mirrored, and the bucket that starts at the lower.
#[derive(Clone, Copy)]
struct Range {
    min: i64,
    max: i64,
    bucket: usize,
}

/// The values from one lower bound to the next. They are taken in order.
#[derive(Clone, Copy)]
struct Bucket {
    /// The least free value, and the first of the stretch of taken values just before it.
    free: i64,
    stretch: i64,
    end: i64,
    /// A later bucket if this one is full, and otherwise itself.
    next: usize,
}

struct HallIntervals {
    views: Box<[View]>,
    widest: i64,
    credit: Credit,
    /// The indices of the views. They stay nearly sorted from one run to the next.
    by_min: Vec<usize>,
    by_max: Vec<usize>,
    /// Scratch. The Hall intervals that are `found` are disjoint, and ascend.
    ranges: Vec<Range>,
    buckets: Vec<Bucket>,
    found: Vec<(i64, i64)>,
    /// The index of each pruned view, and the first and last value of the interval that it passed.
    reasons: TrailedVec<(usize, i64, i64)>,
}

/// The first bucket from `index` on that is not full (union-find with path halving).
#[inline]
fn first_open(buckets: &mut [Bucket], mut index: usize) -> usize {
    while buckets[index].next != index {
        buckets[index].next = buckets[buckets[index].next].next;
        index = buckets[index].next;
    }
    index
}

impl HallIntervals {
    fn fill_buckets(&mut self) {
        self.buckets.clear();
        for &pos in &self.by_min {
            let min = self.ranges[pos].min;
            if self.buckets.last().is_none_or(|last| last.free < min) {
                if let Some(last) = self.buckets.last_mut() {
                    last.end = min;
                }
                let next = self.buckets.len();
                self.buckets.push(Bucket { free: min, stretch: min, end: i64::MAX, next });
            }
            self.ranges[pos].bucket = self.buckets.len() - 1;
        }
    }

    /// Raises the lower bounds of the ranges. Says whether that fixed a view.
    fn sweep(&mut self, is_mirrored: bool, store: &mut Store) -> Result<bool, Conflict> {
        self.fill_buckets();
        self.found.clear();
        let Self { buckets, found, .. } = self;
        let widest = if store.decision_level() == 0 { i64::MAX } else { self.widest };
        let mut has_fixed = false;
        for &pos in &self.by_max {
            let (view, Range { min, max, bucket }) = (self.views[pos], self.ranges[pos]);
            let around = found.get(found.partition_point(|&(_, last)| last < min));
            if let Some(&(first, last)) = around.filter(|it| it.0 <= min && max - it.1 <= widest) {
                if is_mirrored {
                    self.reasons.push_reason_data((pos, -last, -first), store);
                    store.at_most(view, -last - 1)?;
                } else {
                    self.reasons.push_reason_data((pos, first, last), store);
                    store.at_least(view, last + 1)?;
                }
                has_fixed |= store.is_fixed(view);
            }
            let mut open = first_open(buckets, bucket);
            buckets[open].free += 1;
            let Bucket { free, stretch, end, .. } = buckets[open];
            if free == end {
                buckets[open].next = open + 1;
                open = first_open(buckets, open);
                buckets[open].stretch = stretch;
            }
            if buckets[open].free > max {
                found.truncate(found.partition_point(|&(first, _)| first < stretch));
                found.push((stretch, max));
            }
        }
        Ok(has_fixed)
    }

    fn prune(&mut self, store: &mut Store) -> Result<bool, Conflict> {
        let bounds = self.views.iter().map(|&view| store.bounds(view));
        self.ranges.clear();
        self.ranges.extend(bounds.map(|(min, max)| Range { min, max, bucket: 0 }));
        self.by_min.sort_by_key(|&pos| self.ranges[pos].min);
        self.by_max.sort_by_key(|&pos| self.ranges[pos].max);
        let has_fixed = self.sweep(false, store)?;
        self.mirror();
        let mirrored = self.sweep(true, store);
        self.mirror();
        Ok(mirrored? || has_fixed)
    }

    fn mirror(&mut self) {
        self.ranges.iter_mut().for_each(|it| (it.min, it.max) = (-it.max, -it.min));
        std::mem::swap(&mut self.by_min, &mut self.by_max);
        self.by_min.reverse();
        self.by_max.reverse();
    }
}

impl Propagate for HallIntervals {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !self.credit.is_due(store.decision_level()) {
            return Ok(());
        }
        let result = self.prune(store);
        self.credit.record(result != Ok(false));
        result.map(drop)
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        let ((own, first, last), past) = (self.reasons[reason.data as usize], reason.past);
        let within = |view: View| [Atom::at_least(view, first), Atom::at_most(view, last)];
        let is_raised = reason.goal.is_some_and(|goal| goal.relation == Relation::Ge);
        reason.add(within(self.views[own])[usize::from(!is_raised)]);
        let others = self.views.iter().enumerate().filter(|&(pos, _)| pos != own);
        for (_, &view) in others {
            let (min, max) = past.bounds(view);
            if first <= min && max <= last {
                within(view).into_iter().for_each(|atom| reason.add(atom));
            }
        }
    }

    fn cost(&self) -> Cost {
        if self.views.len() <= MOST_FOR_MEDIUM { Cost::Medium } else { Cost::High }
    }
}
