//! Boolean literals, packed as in MiniSat.

use std::ops::Not;

/// Twice the index of a Boolean variable, `[x = v]` or `[x <= v]`, plus 1 for its negation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    /// Stands for no literal, where an `Option` would take too much room.
    pub(super) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn of(bool_var: usize) -> Self {
        Self(2 * bool_var as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline]
    pub fn bool_var(self) -> usize {
        self.index() / 2
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}
