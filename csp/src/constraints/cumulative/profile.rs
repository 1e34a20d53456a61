//! Tasks, their compulsory parts, and the segments of the resource profile.

use crate::store::{Store, View};

#[derive(Clone, Copy)]
pub(in crate::constraints) struct Task {
    pub start: View,
    pub duration: View,
    pub demand: View,
}

/// A time during which the same compulsory parts are under way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Segment {
    pub start: i64,
    pub end: i64,
    pub load: i64,
}

/// From the latest start to the earliest end. It is empty unless they come in that order.
#[inline]
pub(super) fn compulsory_part(task: &Task, store: &Store) -> Segment {
    let (earliest, start) = store.bounds(task.start);
    Segment { start, end: earliest + store.min(task.duration), load: store.min(task.demand) }
}

impl Segment {
    /// The load that is not owed to `part`.
    #[inline]
    pub fn load_besides(&self, part: &Self) -> i64 {
        self.load - if part.start <= self.start && self.end <= part.end { part.load } else { 0 }
    }
}
