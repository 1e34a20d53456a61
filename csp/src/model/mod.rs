//! What a problem is, apart from any search for its solutions.
//!
//! Users build typed [`Expr`]s and [`Constraint`]s. Adding one to a [`Model`] checks it and lowers
//! it to a [`Rule`], a flat list of operators over integer variables, which is all that the
//! solving methods see.

mod arithmetic;
mod call;
mod clause;
mod constraint;
mod evaluate;
mod expr;
mod interval;
mod linear;
mod listing;
mod logic;
mod lower;
mod mistakes;
mod operator;
mod partial;
mod recent;
mod rule;
mod scope;
mod show;
mod term;
mod tree;
mod value;
mod var;
mod variables;

use std::fmt;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::sync::Arc;

pub use arithmetic::sum;
pub(crate) use call::{Arguments, Call, Notation, Parameter};
pub(crate) use clause::Clause;
pub use constraint::Constraint;
pub(crate) use evaluate::evaluate;
pub use expr::Expr;
pub use interval::Interval;
pub(crate) use linear::{Comparison, Linear, Test, gcd};
use listing::Listing;
pub use logic::{all, any};
pub(crate) use operator::{Application, Define, Function, Node, Operator, Structure};
pub(crate) use recent::Recent;
pub(crate) use rule::{Rule, inputs, needed_by, position_of};
pub(crate) use scope::Row;
pub use scope::Scope;
pub use term::Term;
pub(crate) use tree::Tree;
pub(crate) use value::Labels;
pub use value::Value;
pub(crate) use var::Handle;
pub use var::Var;
use variables::Declaration;
pub(crate) use variables::{Bounds, Variables};

use crate::constraints::Tables;
use crate::store::{Holes, VarId};
use crate::{Error, MAX_VALUE, memory};

/// The memory is checked after every so many variables and rules.
const CHECK_INTERVAL: usize = 1 << 15;

/// Variables and the constraints on them.
///
/// Solving does not change a model, so one can be solved many times, from many threads at once,
/// and added to in between. A clone accepts the variables declared before it was made.
#[derive(Clone, Default)]
pub struct Model {
    pub(crate) variables: Variables,
    pub(crate) rules: Arc<Vec<Rule>>,
    pub(crate) tables: Tables,
    listing: Listing,
    comparisons: Recent<Comparison>,
    clauses: Recent<Clause>,
    mistake: Option<Error>,
    memory_checks: usize,
}

impl Model {
    /// The model with no variables and no constraints.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, but it keeps no copy of its constraints to display. That saves up to about 10 MB.
    pub fn unlisted() -> Self {
        Self { listing: Listing::full(), ..Self::default() }
    }

    /// Declares a variable that takes one of `values`: strings, enums, integers or the like.
    ///
    /// Values other than `i64` and `bool` are *labels*. To compare a variable with a label that it
    /// lacks is [an error](Error::UnknownLabel), as that is most likely mistyped.
    pub fn var<T: Value>(
        &mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = T>,
    ) -> Var<T> {
        let (codes, labels) = self.variables.symbols.encode_domain(values);
        let range = match codes[..] {
            [first, .., last] => first..=last,
            [only] => only..=only,
            [] => RangeInclusive::new(1, 0),
        };
        self.declare(name.into(), range, &codes, labels)
    }

    /// Declares an integer variable. A wide range takes no more memory than a narrow one.
    ///
    /// Any kind of range will do: `1..=9`, `0..n`, or `0..`, which ends at [`MAX_VALUE`].
    pub fn int(&mut self, name: impl Into<String>, range: impl RangeBounds<i64>) -> Var<i64> {
        let end = |bound: Bound<&i64>, inward: i64| match bound {
            Bound::Included(&value) => value,
            Bound::Excluded(&value) => value.saturating_add(inward),
            Bound::Unbounded => -inward * MAX_VALUE,
        };
        let range = end(range.start_bound(), 1)..=end(range.end_bound(), -1);
        self.declare(name.into(), range, &[], Labels::Integer)
    }

    /// Declares a variable that is true or false. It can stand wherever a constraint can.
    pub fn bool(&mut self, name: impl Into<String>) -> Var<bool> {
        self.declare(name.into(), 0..=1, &[], Labels::Boolean)
    }

    /// Declares a variable with the values in `range`, less any gaps among `listed`.
    fn declare<T>(
        &mut self,
        name: String,
        range: RangeInclusive<i64>,
        listed: &[i64],
        labels: Labels,
    ) -> Var<T> {
        if !self.can_grow() {
            return Var::new(Handle::FOREIGN);
        }
        let (min, max) = (*range.start(), *range.end());
        let (min, max, holes) = if range.is_empty() {
            self.record_mistake(Error::EmptyDomain(name.clone()));
            (0, 0, None)
        } else if min < -MAX_VALUE || max > MAX_VALUE {
            self.record_mistake(Error::DomainTooWide(name.clone()));
            (0, 0, None)
        } else {
            (min, max, (!listed.is_empty()).then(|| Box::new(Holes::among(listed))))
        };
        let name = name.into();
        Var::new(self.variables.declare(Declaration { name, min, max, holes, labels, user: None }))
    }

    /// Requires `constraint` to hold in every solution.
    pub fn add(&mut self, constraint: impl Into<Constraint>) {
        self.require(constraint.into(), None);
    }

    /// Adds `constraint` under a name, by which [`Self::why_not`] can blame it. Constraints that
    /// share a name are blamed as one.
    pub fn add_named(&mut self, name: impl Into<String>, constraint: impl Into<Constraint>) {
        self.require(constraint.into(), Some(name.into().into()));
    }

    /// Adds `constraint` to hold only where a new auxiliary variable is 1, and returns that.
    pub(crate) fn add_optional(&mut self, constraint: Constraint) -> VarId {
        let selector = self.variables.auxiliary(0, 1);
        self.add(Constraint::new(Tree::Auxiliary(selector)).implies(constraint));
        selector
    }

    /// Adds a constraint of the engine's own, which takes no number among the user's.
    pub(crate) fn add_unlisted(&mut self, constraint: Constraint) {
        if self.can_grow()
            && let Err(mistake) = self.lower(&constraint, None)
        {
            self.record_mistake(mistake);
        }
    }

    fn require(&mut self, constraint: Constraint, name: Option<Arc<str>>) {
        if !self.can_grow() {
            return;
        }
        if let Err(mistake) = self.lower(&constraint, name.as_ref()) {
            self.record_mistake(mistake.within(&match &name {
                Some(name) => format!("constraint {name:?}"),
                None => format!("constraint number {}", self.listing.count + 1),
            }));
        }
        self.listing.push(name, constraint);
    }

    /// Whether to take one more variable or constraint. A model stops growing once there is less
    /// memory left than any search of it would need.
    fn can_grow(&mut self) -> bool {
        let size = self.variables.len() + self.rules.len();
        if size / CHECK_INTERVAL > self.memory_checks {
            if !memory::has_room(size.saturating_mul(100)) {
                self.record_mistake(Error::OutOfMemory);
            }
            self.memory_checks = size / CHECK_INTERVAL;
        }
        !matches!(self.mistake, Some(Error::OutOfMemory))
    }

    /// The first mistake made in building the model. Solving returns it too.
    pub fn validate(&self) -> Result<(), Error> {
        self.mistake.clone().map_or(Ok(()), Err)
    }

    fn record_mistake(&mut self, mistake: Error) {
        self.mistake.get_or_insert(mistake);
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("variables", &self.variables.declared().count())
            .field("constraints", &self.rules.len())
            .finish_non_exhaustive()
    }
}
