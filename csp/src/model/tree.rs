//! Expressions without their types, before a model has checked them.
//!
//! Building a tree never fails: a mistake becomes a leaf, which lowering reports. No tree is deeper
//! than [`MAX_DEPTH`], so it is safe to recurse on one.

use std::sync::Arc;

use super::value::Symbol;
use super::var::Handle;
use super::{Constraint, Model, Operator, Scope};
use crate::Error;
use crate::store::Term;

pub(crate) const MAX_DEPTH: usize = 200;

#[derive(Clone)]
pub(crate) enum Tree {
    Var(Handle),
    Constant(i64),
    Symbol(Arc<dyn Symbol>),
    Sum(Sum),
    /// 1 if any of the constraints holds, and otherwise 0.
    Any {
        constraints: Vec<Constraint>,
        depth: usize,
    },
    Call(Call),
    Mistake(Error),
}

/// A weighted sum of trees that are not sums or constants themselves.
#[derive(Clone, Default)]
pub(crate) struct Sum {
    pub terms: Vec<(i128, Tree)>,
    pub constant: i128,
}

/// An operator and what it is applied to.
pub(crate) struct Application {
    pub operator: Arc<dyn Operator>,
    pub args: Vec<Term>,
}

type Bind = dyn Fn(&mut Model, Vec<Term>) -> Result<Application, Error> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Call {
    pub(super) args: Vec<Tree>,
    pub(super) bind: Arc<Bind>,
    depth: usize,
}

impl Application {
    pub fn new(operator: impl Operator, args: Vec<Term>) -> Self {
        Self { operator: Arc::new(operator), args }
    }
}

impl Call {
    /// `operator` applied to `args`.
    pub fn of(operator: impl Operator + Clone, args: Vec<Tree>) -> Tree {
        Self::bound_later(args, move |_, args| Ok(Application::new(operator.clone(), args)))
    }

    /// An operator that is made once its arguments are lowered, and the codes of values are known.
    pub fn bound_later(
        args: Vec<Tree>,
        bind: impl Fn(&mut Model, Vec<Term>) -> Result<Application, Error> + Send + Sync + 'static,
    ) -> Tree {
        let depth = 1 + args.iter().map(Tree::depth).max().unwrap_or(0);
        Tree::Call(Self { args, bind: Arc::new(bind), depth }).checked()
    }
}

impl Tree {
    pub fn variables(scope: &impl Scope) -> Vec<Self> {
        let mut variables = Vec::new();
        scope.for_each(&mut |handle| variables.push(Self::Var(handle)));
        variables
    }

    pub(super) fn depth(&self) -> usize {
        match self {
            Self::Sum(sum) => sum.terms.iter().map(|(_, tree)| tree.depth()).max().unwrap_or(0),
            Self::Any { depth, .. } | Self::Call(Call { depth, .. }) => *depth,
            _ => 0,
        }
    }

    pub(super) fn checked(self) -> Self {
        if self.depth() > MAX_DEPTH { Self::Mistake(Error::TooDeep) } else { self }
    }

    pub fn into_sum(self) -> Sum {
        match self {
            Self::Sum(sum) => sum,
            Self::Constant(constant) => Sum { terms: Vec::new(), constant: constant.into() },
            other => Sum { terms: vec![(1, other)], constant: 0 },
        }
    }

    /// `self + factor * other`
    pub fn plus(self, factor: i128, other: Self) -> Self {
        let (mut sum, mut other) = (self.into_sum(), other.into_sum());
        // The longer list stays in place, so a sum grows in linear time from either end.
        if factor == 1 && other.terms.len() > sum.terms.len() {
            std::mem::swap(&mut sum, &mut other);
        }
        let add = || {
            sum.constant = sum.constant.checked_add(other.constant.checked_mul(factor)?)?;
            for (coefficient, tree) in other.terms {
                sum.terms.push((coefficient.checked_mul(factor)?, tree));
            }
            Some(Self::Sum(sum))
        };
        add().unwrap_or(Self::Mistake(Error::Overflow))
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
