//! The entries of the trail, and their positions.

use super::{Atom, Domain, Events, Reason, Relation};

/// One entry of the trail.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub atom: Atom,
    pub reason: Reason,
    /// The [reason data](super::Store::set_reason_data) of the propagator that made it.
    pub data: u32,
    pub events: Events,
    pub(super) before: Domain,
}

impl Change {
    pub(super) fn punched_hole(&self) -> bool {
        self.atom.relation == Relation::Ne && self.before.needs_hole_for(self.atom.value)
    }
}

/// A position on the trail, counted from 1 at the first decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TrailPos(u32);

impl TrailPos {
    /// Anywhere in decision level 0.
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

/// A true atom, and the trail position at which it became true.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub atom: Atom,
    pub trail_pos: TrailPos,
}

/// The lengths of the trails when a decision level began (MiniSat's `trail_lim`).
#[derive(Clone, Copy)]
pub(super) struct LevelStart {
    pub changes: usize,
    pub cells: usize,
    pub literals: usize,
}
