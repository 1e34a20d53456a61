//! A function or a global constraint with its arguments, as the user wrote it.

use std::sync::Arc;

use super::{Application, Bounds, Constraint, Model, Operator, Tree};
use crate::Error;
use crate::store::View;

type Bind = dyn Fn(&mut Model, Vec<View>) -> Result<Application, Error> + Send + Sync;
type Decompose = dyn Fn(Arguments<'_>) -> Constraint + Send + Sync;

/// What the arguments must satisfy for a function to mean anything, unless their bounds see to it.
/// Outside a disjunction, it becomes a rule of its own.
type Precondition = fn(&[Tree], &[Bounds]) -> Option<Constraint>;

#[derive(Clone)]
pub(crate) struct Call {
    pub(super) args: Vec<Tree>,
    pub(super) notation: Arc<Notation>,
    /// A call that is kept only to be shown has none, as it may hold a large table.
    pub(super) meaning: Option<Arc<Meaning>>,
    pub(super) depth: usize,
}

pub(super) enum Meaning {
    Operator(Box<Bind>, Precondition),
    Decomposition(Box<Decompose>),
}

/// What a decomposition is made from.
#[derive(Clone, Copy)]
pub(crate) struct Arguments<'a> {
    pub trees: &'a [Tree],
    pub bounds: &'a [Bounds],
    /// Whether the constraint must hold in every solution, so that redundant ones can prune.
    pub is_required: bool,
}

/// How a call is shown.
pub(crate) struct Notation {
    pub(super) name: &'static str,
    /// An infix operator has none.
    pub(super) parameters: Vec<Parameter>,
}

/// Each takes the next few of a call's arguments.
pub(crate) enum Parameter {
    One,
    List(usize),
    /// All that are left, as a list.
    Rest,
    /// A start, a duration and a presence for each.
    Intervals(usize),
    /// These take none.
    Numbers(Arc<[i64]>),
    Omitted,
}

impl Notation {
    pub fn new(name: &'static str, parameters: impl Into<Vec<Parameter>>) -> Self {
        Self { name, parameters: parameters.into() }
    }

    /// For a function of one list.
    pub fn list(name: &'static str) -> Self {
        Self::new(name, [Parameter::Rest])
    }

    pub fn infix(symbol: &'static str) -> Self {
        Self::new(symbol, [])
    }
}

impl Call {
    /// `operator` applied to `args`.
    pub fn of(notation: Notation, operator: impl Operator + Clone, args: Vec<Tree>) -> Tree {
        Self::partial(notation, operator, args, |_, _| None)
    }

    /// The same for a partial function, such as division.
    pub fn partial(
        notation: Notation,
        operator: impl Operator + Clone,
        args: Vec<Tree>,
        precondition: Precondition,
    ) -> Tree {
        let bind = move |_: &mut Model, args: Vec<_>| Ok(Application::new(operator.clone(), args));
        Self::tree(notation, args, Meaning::Operator(Box::new(bind), precondition))
    }

    /// An operator that is made once its arguments are lowered, and the codes of values are known.
    pub fn bound_later(
        notation: Notation,
        args: Vec<Tree>,
        bind: impl Fn(&mut Model, Vec<View>) -> Result<Application, Error> + Send + Sync + 'static,
    ) -> Tree {
        Self::tree(notation, args, Meaning::Operator(Box::new(bind), |_, _| None))
    }

    /// A constraint that gives way to others once the bounds of its arguments are known.
    pub fn decomposed(
        notation: Notation,
        args: Vec<Tree>,
        decompose: impl Fn(Arguments<'_>) -> Constraint + Send + Sync + 'static,
    ) -> Constraint {
        Constraint::new(Self::tree(notation, args, Meaning::Decomposition(Box::new(decompose))))
    }

    fn tree(notation: Notation, args: Vec<Tree>, meaning: Meaning) -> Tree {
        let depth = 1 + args.iter().map(Tree::depth).max().unwrap_or(0);
        let (notation, meaning) = (Arc::new(notation), Some(Arc::new(meaning)));
        Tree::Call(Self { args, notation, meaning, depth }).checked()
    }

    pub(super) fn meaning(&self) -> &Meaning {
        self.meaning.as_ref().expect("a call that is kept to be shown is not read again")
    }
}
