//! Whatever has one value in each solution.

use super::{Constraint, Expr, Value, Var, any};

/// A variable, an expression or a constraint, or a reference to one. A solution gives
/// [its value](crate::Solution::value), and a model [shows it](crate::Model::show).
pub trait Term {
    /// The type of its value, which for a constraint is `bool`.
    type Value: Value;

    /// The same as an expression.
    fn to_expr(&self) -> Expr<Self::Value>;
}

impl<T: Value> Term for Var<T> {
    type Value = T;

    fn to_expr(&self) -> Expr<T> {
        self.into()
    }
}

impl<T: Value> Term for Expr<T> {
    type Value = T;

    fn to_expr(&self) -> Self {
        self.clone()
    }
}

impl Term for Constraint {
    type Value = bool;

    fn to_expr(&self) -> Expr<bool> {
        Expr::new(any([self]).tree)
    }
}

impl<T: Term> Term for &T {
    type Value = T::Value;

    fn to_expr(&self) -> Expr<T::Value> {
        (**self).to_expr()
    }
}
