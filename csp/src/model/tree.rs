//! Expressions without their types, before a model has checked them.
//!
//! Building a tree never fails: a mistake becomes a leaf, which lowering reports. No tree is deeper
//! than [`MAX_DEPTH`], so it is safe to recurse on one.

use std::sync::Arc;

use super::value::Symbol;
use super::var::Handle;
use super::{Call, Constraint, Test};
use crate::Error;
use crate::error::MAX_DEPTH;
use crate::store::VarId;

#[derive(Clone)]
pub(crate) enum Tree {
    Var(Handle),
    /// A variable that the engine has made.
    Auxiliary(VarId),
    Constant(i64),
    Symbol(Arc<dyn Symbol>),
    Sum(Sum),
    /// 1 if any of the constraints holds, and otherwise 0.
    Any {
        constraints: Vec<Constraint>,
        depth: usize,
    },
    /// 1 if the sum passes the test, and otherwise 0.
    Compare {
        sum: Sum,
        test: Test,
        depth: usize,
    },
    Call(Call),
    Mistake(Box<Error>),
}

/// A weighted sum of trees that are not sums or constants themselves.
#[derive(Clone, Default)]
pub(crate) struct Sum {
    pub terms: Vec<(i128, Tree)>,
    pub constant: i128,
}

impl Sum {
    fn depth(&self) -> usize {
        self.terms.iter().map(|(_, tree)| tree.depth()).max().unwrap_or(0)
    }

    /// Adds `factor * tree`, unless that overflows.
    fn add(&mut self, factor: i128, tree: Tree) -> Option<()> {
        let constant = match tree {
            Tree::Constant(constant) => constant.into(),
            Tree::Sum(mut other) => {
                // The longer list stays in place, so a sum grows in linear time from either end.
                if factor == 1 && other.terms.len() > self.terms.len() {
                    std::mem::swap(self, &mut other);
                }
                for (coefficient, tree) in other.terms {
                    self.terms.push((coefficient.checked_mul(factor)?, tree));
                }
                other.constant
            }
            other => {
                self.terms.push((factor, other));
                return Some(());
            }
        };
        self.constant = self.constant.checked_add(constant.checked_mul(factor)?)?;
        Some(())
    }
}

impl From<Error> for Tree {
    fn from(mistake: Error) -> Self {
        Self::Mistake(Box::new(mistake))
    }
}

impl Tree {
    pub(super) fn depth(&self) -> usize {
        match self {
            Self::Sum(sum) => sum.depth(),
            Self::Any { depth, .. }
            | Self::Compare { depth, .. }
            | Self::Call(Call { depth, .. }) => *depth,
            _ => 0,
        }
    }

    /// Calls `visit` with the tree, and then with each one inside it.
    pub(super) fn for_each<'t>(&'t self, visit: &mut impl FnMut(&'t Self)) {
        visit(self);
        match self {
            Self::Sum(sum) | Self::Compare { sum, .. } => {
                sum.terms.iter().for_each(|term| term.1.for_each(visit));
            }
            Self::Any { constraints, .. } => {
                constraints.iter().for_each(|part| part.tree.for_each(visit));
            }
            Self::Call(call) => call.args.iter().for_each(|arg| arg.for_each(visit)),
            _ => {}
        }
    }

    pub(super) fn checked(self) -> Self {
        if self.depth() > MAX_DEPTH { Error::TooDeep.into() } else { self }
    }

    pub fn into_sum(self) -> Sum {
        match self {
            Self::Sum(sum) => sum,
            Self::Constant(constant) => Sum { terms: Vec::new(), constant: constant.into() },
            other => {
                // A second term nearly always follows.
                let mut terms = Vec::with_capacity(2);
                terms.push((1, other));
                Sum { terms, constant: 0 }
            }
        }
    }

    /// `self + factor * other`
    pub fn plus(self, factor: i128, other: Self) -> Self {
        let mut sum = self.into_sum();
        match sum.add(factor, other) {
            Some(()) => Self::Sum(sum),
            None => Error::Overflow.into(),
        }
    }

    /// Whether `self - other` passes `test`.
    pub fn compared(self, other: Self, test: Test) -> Self {
        let sum = self.plus(-1, other).into_sum();
        Self::Compare { depth: 1 + sum.depth(), sum, test }.checked()
    }

    /// The tree's value, if it has no variables or functions.
    pub fn as_constant(&self) -> Option<i128> {
        match self {
            Self::Constant(constant) => Some((*constant).into()),
            Self::Sum(sum) if sum.terms.is_empty() => Some(sum.constant),
            _ => None,
        }
    }
}
