//! The entries of the trail, and their positions.

use super::{Atom, Domain, Events, Literal, Reason, Relation};

/// One change to a domain, with what undoes it.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub atom: Atom,
    pub reason: Reason,
    pub events: Events,
    pub(super) before: Domain,
}

impl Change {
    pub(super) fn punched_hole(&self) -> bool {
        self.atom.relation == Relation::Ne && self.before.needs_hole_for(self.atom.value)
    }
}

/// One vertex of the implication graph: a [`Change`], or the assignment of a native literal.
#[derive(Clone, Copy)]
pub(crate) struct TrailEntry {
    pub reason: Reason,
    /// The [reason data](super::Store::set_reason_data).
    pub data: u32,
    pub level: u32,
    /// The literal that says just what the entry does, or [`Literal::NONE`].
    pub(super) literal: Literal,
    /// The index of the change, or [`Self::NO_CHANGE`].
    pub(super) change: u32,
}

impl TrailEntry {
    pub(super) const NO_CHANGE: u32 = u32::MAX;
    /// Stands for all of decision level 0.
    pub(super) const ROOT: Self = Self {
        reason: Reason::Branching,
        data: 0,
        level: 0,
        literal: Literal::NONE,
        change: Self::NO_CHANGE,
    };

    #[inline]
    pub fn literal(&self) -> Option<Literal> {
        (self.literal != Literal::NONE).then_some(self.literal)
    }

    /// Its literal, if it changed no domain.
    #[inline]
    pub fn native_literal(&self) -> Option<Literal> {
        (self.change == Self::NO_CHANGE).then_some(self.literal)
    }
}

/// A position on the trail, counted from 1 at the first decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TrailPos(u32);

impl TrailPos {
    /// Anywhere in decision level 0.
    pub const ROOT: Self = Self(0);
    pub const FIRST: Self = Self(1);

    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The trail position at which something became true, and whether it is the whole of the entry
/// there. If not, it is a consequence, as `x = 2` or `x >= 2` may be of `x != 1`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin(u32);

impl Origin {
    pub const ROOT: Self = Self(0);

    #[inline]
    pub fn new(pos: TrailPos, is_whole: bool) -> Self {
        Self(2 * pos.0 + u32::from(!is_whole))
    }

    #[inline]
    pub fn pos(self) -> TrailPos {
        TrailPos(self.0 / 2)
    }

    #[inline]
    pub fn is_whole(self) -> bool {
        self.0 & 1 == 0
    }
}

/// A true atom, and where it became true.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub atom: Atom,
    pub origin: Origin,
}

impl Fact {
    #[inline]
    pub fn pos(&self) -> TrailPos {
        self.origin.pos()
    }
}

/// The lengths of the trails when a decision level began (MiniSat's `trail_lim`).
#[derive(Clone, Copy)]
pub(super) struct LevelStart {
    pub entries: TrailPos,
    pub changes: usize,
    pub cells: usize,
    pub literals: usize,
    /// How many of the literals the native variables' domains had caught up with.
    pub synced: usize,
}
