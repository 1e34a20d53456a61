//! Views of variables: the one kind of argument that constraints have.

use std::ops::Not;

/// A variable or its negation, plus a constant.
///
/// Booleans are 0 and 1, so `!b` is the term `1 - b`. Variable 0 is always 0, which makes every
/// constant a term too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    var: u32,
    pub negated: bool,
    pub offset: i64,
}

impl Term {
    pub const FALSE: Self = Self::constant(0);
    pub const TRUE: Self = Self::constant(1);

    pub const fn constant(value: i64) -> Self {
        Self { var: 0, negated: false, offset: value }
    }

    pub fn variable(var: usize) -> Self {
        Self { var: var as u32, negated: false, offset: 0 }
    }

    pub fn var(self) -> usize {
        self.var as usize
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.var == 0).then_some(self.offset)
    }

    pub fn sign(self) -> i128 {
        if self.negated { -1 } else { 1 }
    }

    /// The term's value when its variable has the given one.
    pub fn at(self, value: i128) -> i128 {
        self.sign() * value + i128::from(self.offset)
    }

    /// The value that its variable has when the term has the given one.
    pub fn solved_for(self, value: i128) -> i128 {
        self.sign() * (value - i128::from(self.offset))
    }

    /// The term with `inner` in place of its variable.
    pub fn of(self, inner: Self) -> Self {
        let negated = inner.var != 0 && self.negated != inner.negated;
        Self { var: inner.var, negated, offset: self.at(inner.offset.into()) as i64 }
    }
}

impl Not for Term {
    type Output = Self;

    fn not(self) -> Self {
        Self { var: 0, negated: true, offset: 1 }.of(self)
    }
}
