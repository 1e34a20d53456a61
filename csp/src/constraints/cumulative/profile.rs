//! The parts of a resource's profile.

use crate::store::{Store, Term};

#[derive(Clone, Copy)]
pub(super) struct Task {
    pub start: Term,
    pub duration: Term,
    pub demand: Term,
}

/// A time during which the same compulsory parts are under way.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: i64,
    pub end: i64,
    pub load: i64,
}

/// From the latest start to the earliest end. It is empty unless they come in that order.
#[inline]
pub(super) fn compulsory_part(task: &Task, store: &Store) -> Stretch {
    let (earliest, start) = store.bounds(task.start);
    Stretch { start, end: earliest + store.min(task.duration), load: store.min(task.demand) }
}

impl Stretch {
    /// The load that is not owed to `part`.
    #[inline]
    pub fn load_besides(&self, part: &Self) -> i64 {
        self.load - if part.start <= self.start && self.end <= part.end { part.load } else { 0 }
    }
}
