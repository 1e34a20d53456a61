//! Typed expressions, and the methods that they share with variables.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use super::value::plain_code;
use super::{Constraint, Tree, Value, Var};
use crate::constraints::{absolute, power};

/// A value of type `T` that depends on variables: a variable, a constant, or a function of others.
///
/// Integer expressions are written with `+`, `-`, `*`, `/` and `%`, and can be summed from an
/// iterator. Wherever one is wanted, a variable or a constant will do, or a reference to any of
/// these.
///
/// ```
/// use csp::{Expr, Model};
///
/// let mut model = Model::new();
/// let [x, y] = ["x", "y"].map(|name| model.int(name, 0..=9));
/// model.add((3 * x - y).eq(x * y + 1));
/// model.add([x, y].iter().sum::<Expr>().ge(4));
/// assert_eq!(model.solve()?.unwrap().get((x, y))?, (3, 2));
/// # Ok::<(), csp::Error>(())
/// ```
///
/// Division rounds toward zero and a remainder has the sign of its dividend, as in Rust. A divisor
/// of 0 leaves a comparison undefined: neither it nor its negation holds, though another
/// alternative of a disjunction still can. An objective must be defined.
///
/// ```
/// let mut model = csp::Model::new();
/// let y = model.int("y", -3..=3);
/// model.add(!(7 / y).eq(2) & (7 % y).eq(1));
/// assert_eq!(model.count()?, 3); // -3, -2 and 2
/// # Ok::<(), csp::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Expr<T = i64> {
    pub(crate) tree: Tree,
    values: PhantomData<fn() -> T>,
}

impl<T> Expr<T> {
    pub(crate) fn new(tree: Tree) -> Self {
        Self { tree, values: PhantomData }
    }

    pub(crate) fn trees(items: impl IntoIterator<Item = impl Into<Self>>) -> Vec<Tree> {
        items.into_iter().map(|item| item.into().tree).collect()
    }
}

macro_rules! comparisons {
    ($Type:ident) => {
        impl<T: Value> $Type<T> {
            /// The constraint `self == other`.
            pub fn eq(&self, other: impl Into<Expr<T>>) -> Constraint {
                Constraint::equal(Expr::<T>::from(self).tree, other.into().tree)
            }

            /// The constraint `self != other`.
            pub fn ne(&self, other: impl Into<Expr<T>>) -> Constraint {
                !self.eq(other)
            }
        }

        impl $Type<i64> {
            /// The constraint `self <= other`.
            pub fn le(&self, other: impl Into<Expr>) -> Constraint {
                Constraint::at_most(Expr::<i64>::from(self).tree, other.into().tree)
            }

            /// The constraint `self >= other`.
            pub fn ge(&self, other: impl Into<Expr>) -> Constraint {
                other.into().le(self)
            }

            /// The constraint `self < other`.
            pub fn lt(&self, other: impl Into<Expr>) -> Constraint {
                !self.ge(other)
            }

            /// The constraint `self > other`.
            pub fn gt(&self, other: impl Into<Expr>) -> Constraint {
                !self.le(other)
            }

            /// The absolute value.
            pub fn abs(&self) -> Expr {
                absolute(self.into())
            }

            /// `self` to the power of `exponent`, where 0 to the power of 0 is 1.
            ///
            /// A negative exponent gives `1 / self.pow(-exponent)`, so a base of 0 leaves it
            /// undefined, as in [division](Expr).
            ///
            /// ```
            /// let mut model = csp::Model::new();
            /// let [x, n] = ["x", "n"].map(|name| model.int(name, 2..=9));
            /// model.add(x.pow(n).eq(243));
            /// assert_eq!(model.solve()?.unwrap().get((x, n))?, (3, 5));
            /// # Ok::<(), csp::Error>(())
            /// ```
            pub fn pow(&self, exponent: impl Into<Expr>) -> Expr {
                power(self.into(), exponent.into())
            }
        }
    };
}

comparisons!(Var);
comparisons!(Expr);

impl<T> From<Var<T>> for Expr<T> {
    fn from(var: Var<T>) -> Self {
        Self::new(Tree::Var(var.handle))
    }
}

impl<T> From<&Var<T>> for Expr<T> {
    fn from(var: &Var<T>) -> Self {
        (*var).into()
    }
}

impl<T> From<&Self> for Expr<T> {
    fn from(expr: &Self) -> Self {
        Self::new(expr.tree.clone())
    }
}

impl<T: Value> From<T> for Expr<T> {
    fn from(value: T) -> Self {
        Self::new(plain_code(&value).map_or_else(|| Tree::Symbol(Arc::new(value)), Tree::Constant))
    }
}

impl<T: Value> From<&T> for Expr<T> {
    fn from(value: &T) -> Self {
        value.clone().into()
    }
}

impl From<&str> for Expr<String> {
    fn from(value: &str) -> Self {
        value.to_owned().into()
    }
}

impl<T> fmt::Debug for Expr<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expr").finish_non_exhaustive()
    }
}
