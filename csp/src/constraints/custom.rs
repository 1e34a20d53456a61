//! Constraints with a propagator of the user's own.

use std::fmt;
use std::sync::Arc;

use crate::model::{Call, Node, Operator, Tree};
use crate::propagation::{Cost, Engine, Propagate, Revise};
use crate::store::{Conflict, Events, Store, View};
use crate::{Constraint, Var};

/// A constraint of your own on integer variables. Pass it to [`Model::add`](crate::Model::add).
///
/// [`is_satisfied`](Self::is_satisfied) defines it, and is enough for every method of solving.
/// [`propagate`](Self::propagate) only makes the search faster.
///
/// ```
/// use csp::{Conflict, Domains, Model, Propagator, Var};
///
/// struct Even(Var);
///
/// impl Propagator for Even {
///     fn scope(&self) -> Vec<Var> {
///         vec![self.0]
///     }
///
///     fn is_satisfied(&self, values: &[i64]) -> bool {
///         values[0] % 2 == 0
///     }
///
///     fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
///         let min = domains.min(0);
///         domains.at_least(0, min + min.rem_euclid(2))
///     }
/// }
///
/// let mut model = Model::new();
/// let x = model.int("x", 1..=1_000_000_000);
/// model.add(Even(x));
/// assert_eq!(model.solve()?.unwrap().get(x)?, 2);
/// # Ok::<(), csp::Error>(())
/// ```
pub trait Propagator: Send + Sync + 'static {
    /// The variables. The other methods know each by its position in this list.
    fn scope(&self) -> Vec<Var>;

    /// Whether the constraint holds when the variables have `values`.
    fn is_satisfied(&self, values: &[i64]) -> bool;

    /// Removes values that are in no solution of the constraint, or finds that none is left.
    ///
    /// Under [`Pruning::Full`](crate::Pruning::Full) it runs at the start and after any change to
    /// its variables, its own too. It may remove too little, but never too much.
    fn propagate(&self, domains: &mut Domains<'_>) -> Result<(), Conflict> {
        let _ = domains;
        Ok(())
    }
}

/// The values left to a [`Propagator`]'s variables, each known by its position in the scope.
///
/// A change that would leave a variable no value gives a [`Conflict`], to be passed on with `?`.
/// As with a slice, a position past the end panics.
pub struct Domains<'s> {
    store: &'s mut Store,
    scope: &'s [View],
}

impl Domains<'_> {
    /// The least value left.
    pub fn min(&self, position: usize) -> i64 {
        self.store.min(self.scope[position])
    }

    /// The greatest value left.
    pub fn max(&self, position: usize) -> i64 {
        self.store.max(self.scope[position])
    }

    /// How many values are left.
    pub fn size(&self, position: usize) -> u64 {
        self.store.size(self.scope[position])
    }

    /// The only value left, if there is just one.
    pub fn value(&self, position: usize) -> Option<i64> {
        self.store.value(self.scope[position])
    }

    /// Whether `value` is left.
    pub fn contains(&self, position: usize, value: i64) -> bool {
        self.store.contains(self.scope[position], value)
    }

    /// The values left, upward.
    pub fn values(&self, position: usize) -> impl Iterator<Item = i64> {
        self.store.values(self.scope[position])
    }

    /// Removes every value but `value`.
    pub fn assign(&mut self, position: usize, value: i64) -> Result<(), Conflict> {
        self.store.assign(self.scope[position], value)
    }

    /// Removes `value`.
    pub fn remove(&mut self, position: usize, value: i64) -> Result<(), Conflict> {
        self.store.remove(self.scope[position], value)
    }

    /// Removes the values below `value`.
    pub fn at_least(&mut self, position: usize, value: i64) -> Result<(), Conflict> {
        self.store.at_least(self.scope[position], value)
    }

    /// Removes the values above `value`.
    pub fn at_most(&mut self, position: usize, value: i64) -> Result<(), Conflict> {
        self.store.at_most(self.scope[position], value)
    }
}

impl fmt::Debug for Domains<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges = (0..self.scope.len()).map(|position| self.min(position)..=self.max(position));
        f.debug_list().entries(ranges).finish()
    }
}

impl<P: Propagator> From<P> for Constraint {
    fn from(propagator: P) -> Self {
        let args = Tree::variables(&propagator.scope());
        Self::new(Call::of(Custom(Arc::new(propagator)), args))
    }
}

#[derive(Clone)]
struct Custom(Arc<dyn Propagator>);

impl Operator for Custom {
    fn evaluate(&self, args: &[i64]) -> i64 {
        self.0.is_satisfied(args).into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, _: &mut Store) -> Result<(), Conflict> {
        let adapter = Adapter { custom: self.clone(), scope: Arc::clone(&node.args) };
        engine.add_half_reified(node, adapter, Events::DOMAIN);
        // The definition has the last word, whatever the propagator lets through.
        Revise::post_check(node, engine);
        Ok(())
    }
}

struct Adapter {
    custom: Custom,
    scope: Arc<[View]>,
}

impl Propagate for Adapter {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.custom.0.propagate(&mut Domains { store, scope: &self.scope })
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}
