//! Lazy explanation: a propagator gives a reason only when conflict analysis asks for it.

use crate::store::{Atom, Past, VarId, View};

/// A domain with more holes than this is too long to describe, so the decisions stand for it.
pub(crate) const MOST_HOLES: usize = 256;

/// Collects a propagator's reason: atoms that held in the `past`, and that with the constraint
/// imply the `goal`. Fewer and weaker atoms make better nogoods.
///
/// The propagator's own state may have changed since, so it must read domains from `past`.
pub(crate) struct ReasonBuilder<'r> {
    /// The change that was made or that failed, or `None` for a plain
    /// [`Conflict`](crate::Conflict). A bound may be weaker than the one that was set, though it
    /// did not hold before.
    pub goal: Option<Atom>,
    /// The [reason data](crate::store::Store::set_reason_data) that the propagator had last set in
    /// that run, or 0.
    pub data: u32,
    /// The store just before.
    pub past: Past<'r>,
    pub(super) scope: &'r [VarId],
    pub(super) atoms: &'r mut Vec<Atom>,
}

impl ReasonBuilder<'_> {
    /// Adds an atom. One that holds at the root does no harm, nor does a repeat.
    #[inline]
    pub fn add(&mut self, atom: Atom) {
        self.atoms.push(atom);
    }

    /// Adds the lower bound of `view`.
    #[inline]
    pub fn add_min(&mut self, view: impl Into<View>) {
        let var = view.into().var;
        self.add(Atom::at_least(var, self.past.min(var)));
    }

    /// Adds the upper bound of `view`.
    #[inline]
    pub fn add_max(&mut self, view: impl Into<View>) {
        let var = view.into().var;
        self.add(Atom::at_most(var, self.past.max(var)));
    }

    /// Adds the whole domain of `view`.
    pub fn add_domain(&mut self, view: impl Into<View>) {
        let var = view.into().var;
        let (min, max) = self.past.bounds(var);
        if min == max {
            return self.add(Atom::is(var, min));
        }
        if self.past.holes_punched(var) > MOST_HOLES {
            return self.atoms.extend(self.past.decisions());
        }
        self.atoms.extend([Atom::at_least(var, min), Atom::at_most(var, max)]);
        self.atoms.extend(self.past.removed(var).map(|value| Atom::is_not(var, value)));
    }

    /// Adds the domains of all the propagator's variables: the naive explanation, which is always
    /// valid.
    pub fn add_everything(&mut self) {
        self.scope.iter().for_each(|&var| self.add_domain(var));
    }
}
