//! Explanations, which a propagator gives only when a conflict calls for them.

use crate::store::{Atom, Past, Term, VarId};

/// A domain with more holes than this is too long to describe, so the decisions stand for it.
pub(crate) const MOST_HOLES: usize = 256;

/// A question to a propagator, and its answer: atoms that held in the `past`, and that with the
/// constraint imply the `goal`. Fewer and weaker atoms make better nogoods.
///
/// A propagator's own state has moved on since then, so only the past is to be trusted.
pub(crate) struct Reason<'r> {
    /// The change that was made or refused, or `None` for a plain [`Conflict`](crate::Conflict).
    /// A bound may be weaker than the one that was set, though it did not hold before.
    pub goal: Option<Atom>,
    /// What the propagator had last [noted](crate::store::Store::note) in that run, or 0.
    pub note: u32,
    /// The store just before.
    pub past: Past<'r>,
    pub(super) scope: &'r [VarId],
    pub(super) atoms: &'r mut Vec<Atom>,
}

impl Reason<'_> {
    /// Adds an atom. One that holds at the root does no harm, nor does a repeat.
    #[inline]
    pub fn add(&mut self, atom: Atom) {
        self.atoms.push(atom);
    }

    /// Adds the lower bound of `term`.
    #[inline]
    pub fn add_min(&mut self, term: impl Into<Term>) {
        let var = term.into().var;
        self.add(Atom::at_least(var, self.past.min(var)));
    }

    /// Adds the upper bound of `term`.
    #[inline]
    pub fn add_max(&mut self, term: impl Into<Term>) {
        let var = term.into().var;
        self.add(Atom::at_most(var, self.past.max(var)));
    }

    /// Adds all that was known of `term`.
    pub fn add_domain(&mut self, term: impl Into<Term>) {
        let var = term.into().var;
        let (min, max) = self.past.bounds(var);
        if min == max {
            return self.add(Atom::is(var, min));
        }
        if self.past.holes_punched(var) > MOST_HOLES {
            return self.atoms.extend(self.past.decisions());
        }
        self.atoms.extend([Atom::at_least(var, min), Atom::at_most(var, max)]);
        self.atoms.extend(self.past.struck(var).map(|value| Atom::is_not(var, value)));
    }

    /// Adds all that was known of the variables that the propagator watches, which is always enough.
    pub fn add_everything(&mut self) {
        self.scope.iter().for_each(|&var| self.add_domain(var));
    }
}
