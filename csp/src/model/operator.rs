//! Functions of integers, and their applications to variables.

use std::sync::Arc;

use super::{Bounds, Comparison, Linear};
use crate::Error;
use crate::constraints::CompressedRow;
use crate::propagation::{Engine, Revise};
use crate::relaxation::Linearizer;
use crate::store::{Atom, Conflict, Events, Store, VarId, View};

/// Gives a new view that has the value of an application.
pub(crate) type Define<'d> = dyn FnMut(Application) -> Result<View, Error> + 'd;

/// A function of integers. A relation is one that gives 1 where it holds and 0 elsewhere.
///
/// The definition is enough for every solving method; the rest makes them faster.
pub(crate) trait Operator: Send + Sync + 'static {
    /// The plain definition.
    fn evaluate(&self, args: &[i64]) -> i64;

    /// Bounds on the result, given those of the arguments. The default suits a relation.
    fn bounds(&self, _args: &[Bounds]) -> Bounds {
        (0, 1)
    }

    /// If [`Self::post`] relies on a partial function's precondition, replaces `args` by views that
    /// always meet it, and that equal them where they do.
    fn make_total(&self, _args: &mut [View], _define: &mut Define<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// Adds propagators for `node`, which applies this operator. They must fix its result once
    /// its arguments are fixed. The result is none of the arguments, lies within [`Self::bounds`],
    /// and may have an offset. Clauses and comparisons are posted by their polarity instead.
    fn post(&self, node: &Node, engine: &mut Engine, _: &mut Store) -> Result<(), Conflict> {
        Revise::post_default(node, engine);
        Ok(())
    }

    /// Adds linear rows that `node`, which applies this operator, implies.
    fn relax(&self, _: &Node, _rows: &mut Linearizer) {}

    fn structure(&self) -> Structure<'_> {
        Structure::Opaque
    }

    /// The truth that is wanted of each argument, if this is a disjunction.
    fn as_clause(&self) -> Option<&[bool]> {
        None
    }

    /// Which function this is, if equal applications of it may share their result.
    fn function(&self) -> Option<Function> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Absolute,
    Element,
    Maximum,
    Minimum,
    Power,
    Product,
    Quotient,
    Remainder,
}

impl Function {
    pub fn is_commutative(self) -> bool {
        matches!(self, Self::Maximum | Self::Minimum | Self::Product)
    }
}

/// The operators that a solving method may take apart.
pub(crate) enum Structure<'o> {
    Opaque,
    AllDifferent,
    Table,
    CompressedTable(&'o [CompressedRow]),
    Sum(&'o Linear),
    Comparison(&'o Comparison),
}

impl<'o> Structure<'o> {
    /// The sum that is taken or compared.
    pub fn sum(&self) -> Option<&'o Linear> {
        match *self {
            Self::Sum(sum) | Self::Comparison(Comparison { sum, .. }) => Some(sum),
            _ => None,
        }
    }
}

/// An operator and what it is applied to.
pub(crate) struct Application {
    pub operator: Arc<dyn Operator>,
    pub args: Arc<[View]>,
}

impl Application {
    pub fn new(operator: impl Operator, args: impl Into<Arc<[View]>>) -> Self {
        Self { operator: Arc::new(operator), args: args.into() }
    }
}

/// The statement `result = operator(args)`.
#[derive(Clone)]
pub(crate) struct Node {
    pub operator: Arc<dyn Operator>,
    pub args: Arc<[View]>,
    pub result: View,
}

impl Node {
    /// What a propagator watches if `events` on any argument, or on the result, concern it.
    pub fn watches(&self, events: Events) -> impl Iterator<Item = (VarId, Events)> {
        self.args.iter().chain([&self.result]).map(move |view| (view.var, events))
    }

    /// The atom that holds exactly where the operator gives 1, if there is one.
    pub fn as_atom(&self) -> Option<Atom> {
        match (self.operator.as_clause(), self.operator.structure()) {
            (None, Structure::Comparison(comparison)) => comparison.as_atom(&self.args),
            _ => None,
        }
    }

    /// The views that must all differ, if that is exactly what the node says.
    pub fn distinct_views(&self) -> Option<Arc<[View]>> {
        match self.operator.structure() {
            Structure::AllDifferent if self.result == View::constant(1) => Some(self.args.clone()),
            Structure::Comparison(comparison) if self.result == View::constant(0) => {
                comparison.equated_views(&self.args).map(Arc::from)
            }
            _ => None,
        }
    }
}
