//! Expressions as the user writes them, before a model has checked them.

use std::marker::PhantomData;
use std::sync::Arc;

use super::value::{Symbol, plain_code};
use super::var::Handle;
use super::{Model, Operator, Value, Var};
use crate::Constraint;
use crate::constraints::AllDifferent;
use crate::store::Term;

/// A variable or a constant whose values have type `T`.
#[derive(Clone)]
#[must_use]
pub struct Expr<T = i64> {
    pub(crate) sum: Sum,
    values: PhantomData<fn() -> T>,
}

/// An expression without its type.
#[derive(Clone)]
pub(crate) enum Sum {
    Var(Handle),
    Constant(i64),
    Symbol(Arc<dyn Symbol>),
}

/// Makes an operator once its arguments are lowered, when the codes of values are known.
type Bind = dyn Fn(&mut Model, &[Term]) -> Arc<dyn Operator> + Send + Sync;

/// An operator applied to arguments.
#[derive(Clone)]
pub(crate) struct Call {
    pub args: Vec<Sum>,
    pub bind: Arc<Bind>,
}

impl Call {
    pub fn new(operator: impl Operator, args: Vec<Sum>) -> Self {
        let operator: Arc<dyn Operator> = Arc::new(operator);
        Self { args, bind: Arc::new(move |_, _| Arc::clone(&operator)) }
    }
}

impl<T: Value> Var<T> {
    /// The constraint that this variable differs from `other`.
    pub fn ne(&self, other: impl Into<Expr<T>>) -> Constraint {
        Constraint::new(Call::new(AllDifferent, vec![Sum::Var(self.handle), other.into().sum]))
    }
}

impl<T> From<Var<T>> for Expr<T> {
    fn from(var: Var<T>) -> Self {
        Self { sum: Sum::Var(var.handle), values: PhantomData }
    }
}

impl<T: Value> From<T> for Expr<T> {
    fn from(value: T) -> Self {
        let sum = plain_code(&value).map_or_else(|| Sum::Symbol(Arc::new(value)), Sum::Constant);
        Self { sum, values: PhantomData }
    }
}
