//! `+`, `-`, `*`, `/` and `%` on integer variables, expressions and constants.

use std::iter;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

use super::{Expr, Tree, Var};
use crate::constraints::{product, quotient, remainder};

impl Expr {
    fn plus(self, factor: i128, other: Self) -> Self {
        Self::new(self.tree.plus(factor, other.tree))
    }

    fn times(self, other: Self) -> Self {
        match (self.tree.as_constant(), other.tree.as_constant()) {
            (Some(factor), _) => Self::default().plus(factor, other),
            (_, Some(factor)) => Self::default().plus(factor, self),
            (None, None) => product(self, other),
        }
    }
}

/// Zero.
impl Default for Expr {
    fn default() -> Self {
        Self::new(Tree::Constant(0))
    }
}

macro_rules! operator {
    ($Type:ty, $Op:ident::$op:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<R: Into<Expr>> $Op<R> for $Type {
            type Output = Expr;

            fn $op(self, other: R) -> Expr {
                let ($a, $b): (Expr, Expr) = (self.into(), other.into());
                $result
            }
        }

        impl $Op<$Type> for i64 {
            type Output = Expr;

            fn $op(self, other: $Type) -> Expr {
                Expr::from(self).$op(other)
            }
        }

        impl $Op<$Type> for &i64 {
            type Output = Expr;

            fn $op(self, other: $Type) -> Expr {
                (*self).$op(other)
            }
        }
    };
}

macro_rules! arithmetic {
    ($($Type:ty),+) => {$(
        operator!($Type, Add::add, |a, b| a.plus(1, b));
        operator!($Type, Sub::sub, |a, b| a.plus(-1, b));
        operator!($Type, Mul::mul, |a, b| a.times(b));
        operator!($Type, Div::div, |a, b| quotient(a, b));
        operator!($Type, Rem::rem, |a, b| remainder(a, b));

        impl Neg for $Type {
            type Output = Expr;

            fn neg(self) -> Expr {
                Expr::default() - self
            }
        }
    )+};
}

arithmetic!(Var, &Var, Expr, &Expr);

impl<R: Into<Self>> AddAssign<R> for Expr {
    fn add_assign(&mut self, other: R) {
        *self = std::mem::take(self) + other;
    }
}

impl<R: Into<Self>> SubAssign<R> for Expr {
    fn sub_assign(&mut self, other: R) {
        *self = std::mem::take(self) - other;
    }
}

impl<R: Into<Self>> iter::Sum<R> for Expr {
    fn sum<I: Iterator<Item = R>>(items: I) -> Self {
        items.fold(Self::default(), Add::add)
    }
}

/// The sum of `items`.
pub fn sum(items: impl IntoIterator<Item = impl Into<Expr>>) -> Expr {
    items.into_iter().sum()
}
