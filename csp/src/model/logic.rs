//! The logical connectives, on constraints and on boolean variables and expressions.

use std::ops::{BitAnd, BitOr, Not};

use super::{Constraint, Expr, Tree, Var};

/// The constraint that at least one of `constraints` holds. On boolean variables, this is a clause.
pub fn any(constraints: impl IntoIterator<Item = impl Into<Constraint>>) -> Constraint {
    let constraints = constraints.into_iter();
    let room = Vec::with_capacity(constraints.size_hint().0);
    let none = Constraint::new(Tree::Any { constraints: room, depth: 1 });
    constraints.fold(none, BitOr::bitor)
}

/// The constraint that every one of `constraints` holds.
pub fn all(constraints: impl IntoIterator<Item = impl Into<Constraint>>) -> Constraint {
    !any(constraints.into_iter().map(|constraint| !constraint.into()))
}

macro_rules! logic {
    ($($Type:ty),+) => {$(
        impl $Type {
            /// The constraint that if this holds, so does `other`.
            pub fn implies(self, other: impl Into<Constraint>) -> Constraint {
                !self | other
            }

            /// The constraint that this holds exactly when `other` does.
            pub fn iff(self, other: impl Into<Constraint>) -> Constraint {
                Constraint::equal(Constraint::from(self).truth(), other.into().truth())
            }

            /// 1 where this holds, and 0 elsewhere.
            pub fn indicator(self) -> Expr {
                Expr::new(Constraint::from(self).truth())
            }
        }
    )+};
}

macro_rules! connectives {
    ($($Type:ty),+) => {$(
        impl Not for $Type {
            type Output = Constraint;

            fn not(self) -> Constraint {
                let constraint = Constraint::from(self);
                Constraint { negated: !constraint.negated, ..constraint }
            }
        }

        impl<R: Into<Constraint>> BitOr<R> for $Type {
            type Output = Constraint;

            fn bitor(self, other: R) -> Constraint {
                Constraint::from(self).or(other.into())
            }
        }

        impl<R: Into<Constraint>> BitAnd<R> for $Type {
            type Output = Constraint;

            fn bitand(self, other: R) -> Constraint {
                !(!self).or(!other.into())
            }
        }
    )+};
}

logic!(Constraint, Var<bool>, Expr<bool>);
connectives!(Constraint, &Constraint, Var<bool>, &Var<bool>, Expr<bool>);

impl From<&Self> for Constraint {
    fn from(constraint: &Self) -> Self {
        constraint.clone()
    }
}

impl From<Var<bool>> for Constraint {
    fn from(var: Var<bool>) -> Self {
        Self::new(Tree::Var(var.handle))
    }
}

impl From<&Var<bool>> for Constraint {
    fn from(var: &Var<bool>) -> Self {
        (*var).into()
    }
}

impl From<Expr<bool>> for Constraint {
    fn from(expr: Expr<bool>) -> Self {
        Self::new(expr.tree)
    }
}
