//! The entries of the trail, and their positions.

use super::{Atom, Cause, Domain, Events, Relation};

/// One entry of the trail.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub atom: Atom,
    pub cause: Cause,
    /// What the cause [noted](super::Store::note).
    pub note: u32,
    pub events: Events,
    pub(super) before: Domain,
}

impl Change {
    pub(super) fn punched_hole(&self) -> bool {
        self.atom.relation == Relation::Ne && self.before.needs_hole_for(self.atom.value)
    }
}

/// The number of a change, counted from 1 at the first decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(u32);

impl Moment {
    /// Any time before the first decision.
    pub const ROOT: Self = Self(0);

    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An atom that holds, and the change that made it hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub atom: Atom,
    pub since: Moment,
}

/// The lengths of the trails when a level was opened.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub changes: usize,
    pub counters: usize,
    pub literals: usize,
}
