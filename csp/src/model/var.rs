//! The user's handle on a variable.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU64;

use crate::store::VarId;

/// A variable without its type. It is public only because [`Scope`](super::Scope) passes it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    pub(crate) var: VarId,
    pub(super) tag: NonZeroU64,
}

impl Handle {
    /// One that no model accepts.
    pub(super) const FOREIGN: Self = Self { var: VarId::ZERO, tag: NonZeroU64::MAX };
}

/// A variable whose values have type `T`. It is a small handle that belongs to one
/// [`Model`](crate::Model).
///
/// Rust's `==` and `<` can only give a `bool`, so constraints are written [`x.eq(y)`](Self::eq)
/// and [`x.lt(y)`](Self::lt). Arithmetic uses the ordinary operators, and gives an
/// [`Expr`](crate::Expr).
pub struct Var<T = i64> {
    pub(crate) handle: Handle,
    values: PhantomData<fn() -> T>,
}

impl<T> Var<T> {
    pub(super) fn new(handle: Handle) -> Self {
        Self { handle, values: PhantomData }
    }
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Var<T> {}

impl<T> Clone for Var<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> fmt::Debug for Var<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Var({})", self.handle.var.index())
    }
}
