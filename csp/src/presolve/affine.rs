//! Affine views (Schulte and Tack, "View-based propagator derivation", 2013).

use std::ops::Not;

use crate::model::{Application, Bounds, Linear, Variables};
use crate::store::{VarId, View};

/// `scale * var + offset`. A constant is an offset from [`VarId::ZERO`], with a scale of 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Affine {
    pub scale: i64,
    pub var: VarId,
    pub offset: i64,
}

impl Affine {
    pub fn constant(value: i64) -> Self {
        View::constant(value).into()
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.var == VarId::ZERO).then_some(self.offset)
    }

    pub fn as_view(self) -> Option<View> {
        (self.scale == 1).then_some(View { var: self.var, offset: self.offset })
    }

    pub fn as_sum(self) -> Application {
        let is_open = self.var != VarId::ZERO;
        let coefficients = is_open.then_some(self.scale).into_iter().collect();
        let args = Vec::from_iter(is_open.then_some(self.var.into()));
        Application::new(Linear { coefficients, constant: self.offset }, args)
    }

    /// The same with `inner` in place of its variable.
    pub fn of(self, inner: Self) -> Self {
        let offset = self.scale * inner.offset + self.offset;
        match inner.var {
            VarId::ZERO => Self::constant(offset),
            var => Self { scale: self.scale * inner.scale, var, offset },
        }
    }

    /// The value of the variable that gives `value`, if it is whole.
    pub fn solved_for(self, value: i64) -> Option<i64> {
        let multiple = value - self.offset;
        (multiple % self.scale == 0).then(|| multiple / self.scale)
    }

    pub fn bounds(self, variables: &Variables) -> Bounds {
        let (min, max) = variables.bounds(self.var.into());
        let [a, b] = [min, max].map(|end| i128::from(self.scale) * end + i128::from(self.offset));
        (a.min(b), a.max(b))
    }

    /// Of a literal, which is 0 or 1: the literal that it has this `truth`.
    pub fn with_truth(self, truth: bool) -> Self {
        if truth { self } else { !self }
    }

    /// Of a literal: a view that is 0 or 1, and the truth that the literal wants of it.
    pub fn as_bit(self) -> (View, bool) {
        let truth = self.scale > 0;
        (View { var: self.var, offset: self.with_truth(truth).offset }, truth)
    }
}

/// The negation of a literal.
impl Not for Affine {
    type Output = Self;

    fn not(self) -> Self {
        Self { scale: -1, var: self.var, offset: 1 }.of(self)
    }
}

impl From<View> for Affine {
    fn from(View { var, offset }: View) -> Self {
        Self { scale: 1, var, offset }
    }
}

impl From<VarId> for Affine {
    fn from(var: VarId) -> Self {
        View::from(var).into()
    }
}
