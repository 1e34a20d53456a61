//! Boolean literals, packed as in MiniSat.

use std::ops::Not;

/// Twice the number of a proposition, `x = v` or `x <= v`, plus 1 for its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn of(proposition: usize) -> Self {
        Self(2 * proposition as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn proposition(self) -> usize {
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
