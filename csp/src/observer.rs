//! The events that a search reports to an observer.

use std::fmt;

use crate::model::{Labels, Variables};
use crate::store::{Atom, Change, Store};
use crate::{Relation, Value, Var};

/// Something that a search did. Pass [`Solver::observe`](crate::Solver::observe) a closure to see
/// each one.
///
/// To follow the domains, keep a stack: `Decision`, `ObjectiveProbe` and `Supposition` each open a
/// level, and `Backtrack` undoes the last level with every pruning in it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'s> {
    /// The search chose to try this.
    Decision(Step<'s>),
    /// The search chose to look only for an objective as good as this.
    ObjectiveProbe(i64),
    /// Learning chose to try something that is no [`Step`], such as one side of a disjunction.
    Supposition,
    /// Values were ruled out: by a constraint, by a nogood, or because the search has tried them.
    #[non_exhaustive]
    Pruning {
        /// What is now known.
        step: Step<'s>,
        /// The constraint that pruned, if it was [named](crate::Model::add_named).
        constraint: Option<&'s str>,
    },
    /// The decisions so far leave no solution.
    Conflict,
    /// The last decision, aim or supposition was taken back.
    Backtrack,
    /// The backtracks just made were to start afresh.
    Restart,
    /// Min-conflicts gave a variable a value.
    Move(Step<'s>),
    /// A solution was found.
    Solution,
}

/// A statement about one variable. It displays as `x = 3`, `x != 3`, `x <= 3` or `x >= 3`.
#[derive(Clone, Copy)]
pub struct Step<'s> {
    variables: &'s Variables,
    atom: Atom,
}

impl<'s> Step<'s> {
    /// The variable's name.
    pub fn name(&self) -> &'s str {
        &self.variables[self.atom.var].name
    }

    /// How many variables were declared before this one.
    pub fn position(&self) -> usize {
        self.variables[self.atom.var].user.map_or(0, |user| user.position)
    }

    /// How the variable compares with the value. Only integer variables get `Le` and `Ge`.
    pub fn relation(&self) -> Relation {
        self.atom.relation
    }

    /// The value, if the step is about `var`.
    pub fn value<T: Value>(&self, var: Var<T>) -> Option<T> {
        let about = self.variables.resolve(var.handle) == Ok(self.atom.var);
        about.then(|| self.variables[self.atom.var].labels.decode(self.atom.value))
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relation = self.atom.relation;
        let value = self.variables[self.atom.var].labels.show(self.atom.value);
        write!(f, "{} {relation} {value}", self.name())
    }
}

impl fmt::Debug for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The user's closure, if there is one. Events on auxiliary variables are not reported.
pub(crate) struct Observer<'o>(Option<&'o mut dyn FnMut(Event<'_>)>);

impl<'o> Observer<'o> {
    pub fn new(closure: &'o mut Option<impl FnMut(Event<'_>)>) -> Self {
        Self(closure.as_mut().map(|closure| closure as _))
    }

    pub fn none() -> Self {
        Self(None)
    }

    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn notify(&mut self, event: Event<'_>) {
        if let Some(closure) = &mut self.0 {
            closure(event);
        }
    }

    #[inline]
    pub fn decided(&mut self, atom: Atom, variables: &Variables) {
        self.notify(Event::Decision(Step { variables, atom }));
    }

    /// Reports a decision that can have any form, and be on any variable.
    #[inline]
    pub fn supposed(&mut self, change: &Change, store: &Store, variables: &Variables) {
        if self.is_none() {
            return;
        }
        let (atom, declaration) = (change.atom, &variables[change.atom.var]);
        match (&declaration.labels, atom.relation) {
            _ if declaration.user.is_none() => self.notify(Event::Supposition),
            (Labels::Integer, _) | (_, Relation::Eq | Relation::Ne) => {
                self.decided(atom, variables)
            }
            (Labels::Boolean, _) => {
                self.decided(Atom { relation: Relation::Eq, ..atom }, variables)
            }
            (Labels::Symbols(_), _) => {
                self.notify(Event::Supposition);
                self.pruned(change, None, store, variables);
            }
        }
    }

    #[inline]
    pub fn moved(&mut self, atom: Atom, variables: &Variables) {
        self.notify(Event::Move(Step { variables, atom }));
    }

    #[inline]
    pub fn excluded(&mut self, mut atom: Atom, variables: &Variables) {
        if !self.is_none() && variables[atom.var].user.is_some() {
            if matches!(variables[atom.var].labels, Labels::Boolean)
                && atom.relation != Relation::Ne
            {
                atom.relation = Relation::Eq;
            }
            self.notify(Event::Pruning { step: Step { variables, atom }, constraint: None });
        }
    }

    pub fn pruned(
        &mut self,
        change: &Change,
        constraint: Option<&str>,
        store: &Store,
        variables: &Variables,
    ) {
        let declaration = &variables[change.atom.var];
        if declaration.user.is_none() {
            return;
        }
        let mut tell =
            |atom| self.notify(Event::Pruning { step: Step { variables, atom }, constraint });
        let is_bound = matches!(change.atom.relation, Relation::Le | Relation::Ge);
        // The order of the codes means nothing to the user.
        match is_bound.then_some(&declaration.labels).and_then(Labels::codes) {
            None => tell(change.atom),
            Some(codes) => {
                for value in codes.into_iter().filter(|&code| store.removed(change, code)) {
                    tell(Atom { relation: Relation::Ne, value, ..change.atom });
                }
            }
        }
    }
}
