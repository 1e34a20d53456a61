//! Constraints with a propagator of the user's own.

use std::fmt;
use std::sync::Arc;

use super::trailed_vec::TrailedVec;
use crate::model::{Call, Node, Notation, Operator, Tree};
use crate::propagation::{Cost, Engine, Propagate, ReasonBuilder, Revise};
use crate::store::{Atom, Conflict, Events, Relation, Store, View};
use crate::{Constraint, MAX_VALUE, Var};

/// The reason data of a change that was given no reason. Any other is one more than its number.
const UNEXPLAINED: u32 = 0;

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
    /// its variables, its own too. It may remove too little, but never too much. It can also say
    /// [why](Domains::because) it removes a value, for learning to make better nogoods.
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
    reasons: &'s mut TrailedVec<Box<[Atom]>>,
    /// The reason data for the next change.
    next_reason: u32,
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
        self.store.truth(self.atom(position, Relation::Ne, value)) != Some(true)
    }

    /// The values left, upward.
    pub fn values(&self, position: usize) -> impl Iterator<Item = i64> {
        self.store.values(self.scope[position])
    }

    /// Removes every value but `value`.
    pub fn assign(&mut self, position: usize, value: i64) -> Result<(), Conflict> {
        self.change(position, Relation::Eq, value)
    }

    /// Removes `value`.
    pub fn remove(&mut self, position: usize, value: i64) -> Result<(), Conflict> {
        self.change(position, Relation::Ne, value)
    }

    /// Removes the values below `value`.
    pub fn at_least(&mut self, position: usize, value: i64) -> Result<(), Conflict> {
        self.change(position, Relation::Ge, value)
    }

    /// Removes the values above `value`.
    pub fn at_most(&mut self, position: usize, value: i64) -> Result<(), Conflict> {
        self.change(position, Relation::Le, value)
    }

    /// Gives the reason for the next change, or for the [`Conflict`] that is returned instead:
    /// `facts` that hold now, each a position, a relation and a value.
    ///
    /// With the constraint, the facts must imply the change whatever else is known, or solutions are
    /// lost. The fewer and weaker they are, the more [learning](crate::Method::Learning) gains. With
    /// no reason, or one with a fact that does not hold, all that is known of the scope stands in.
    ///
    /// ```
    /// use csp::{Conflict, Domains, Relation};
    ///
    /// /// The second variable is at least twice the first.
    /// fn propagate(domains: &mut Domains) -> Result<(), Conflict> {
    ///     let least = domains.min(0);
    ///     domains.because([(0, Relation::Ge, least)]).at_least(1, 2 * least)
    /// }
    /// ```
    pub fn because(
        &mut self,
        facts: impl IntoIterator<Item = (usize, Relation, i64)>,
    ) -> &mut Self {
        if self.store.is_learning() {
            let atom = |(position, relation, value)| self.atom(position, relation, value);
            let atoms: Box<[Atom]> = facts.into_iter().map(atom).collect();
            let hold = atoms.iter().all(|&atom| self.store.truth(atom) == Some(true));
            self.next_reason =
                if hold { 1 + self.reasons.write([atoms], self.store) } else { UNEXPLAINED };
            self.store.set_reason_data(self.next_reason);
        }
        self
    }

    fn atom(&self, position: usize, relation: Relation, value: i64) -> Atom {
        let View { var, offset } = self.scope[position];
        Atom { var, relation, value: value.clamp(-MAX_VALUE - 1, MAX_VALUE + 1) - offset }
    }

    fn change(&mut self, position: usize, relation: Relation, value: i64) -> Result<(), Conflict> {
        self.store.set_reason_data(std::mem::replace(&mut self.next_reason, UNEXPLAINED));
        self.store.apply(self.atom(position, relation, value))?;
        self.store.set_reason_data(UNEXPLAINED);
        Ok(())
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
        let path = std::any::type_name::<P>().split('<').next();
        let name = path.and_then(|path| path.rsplit("::").next()).unwrap_or("propagator");
        Self::new(Call::of(Notation::list(name), Custom(Arc::new(propagator)), args))
    }
}

#[derive(Clone)]
struct Custom(Arc<dyn Propagator>);

impl Operator for Custom {
    fn evaluate(&self, args: &[i64]) -> i64 {
        self.0.is_satisfied(args).into()
    }

    fn post(&self, node: &Node, engine: &mut Engine, store: &mut Store) -> Result<(), Conflict> {
        let (scope, reasons) = (Arc::clone(&node.args), TrailedVec::new(store));
        let adapter = Adapter { custom: self.clone(), scope, reasons };
        engine.add_half_reified(node, adapter, Events::DOMAIN);
        // The definition has the last word, whatever the propagator lets through.
        Revise::post_check(node, engine);
        Ok(())
    }
}

struct Adapter {
    custom: Custom,
    scope: Arc<[View]>,
    reasons: TrailedVec<Box<[Atom]>>,
}

impl Propagate for Adapter {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { custom, scope, reasons } = self;
        store.set_reason_data(UNEXPLAINED);
        custom.0.propagate(&mut Domains { store, scope, reasons, next_reason: UNEXPLAINED })
    }

    fn explain(&mut self, reason: &mut ReasonBuilder) {
        match reason.data {
            UNEXPLAINED => reason.add_everything(),
            data => self.reasons[data as usize - 1].iter().for_each(|&atom| reason.add(atom)),
        }
    }

    fn cost(&self) -> Cost {
        Cost::Medium
    }
}
