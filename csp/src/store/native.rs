//! Native variables: those that only clauses read.
//!
//! Above decision level 0, assigning one of their literals is all that a SAT solver would do. It
//! changes no domain and raises no event, and the domains catch up when [`Store::sync`] is called.
//! A native variable has two values, or else a literal for each value and clauses that make exactly
//! one of them true.

use super::encoding::VarLiterals;
use super::{Atom, Change, Domain, Events, Reason, Relation, Store, VarId};

impl Store {
    #[inline]
    pub fn is_native(&self, var: VarId) -> bool {
        self.native.get(var.index()) == Some(&true)
    }

    /// Whether clauses on the literals of its values could stand for the domain of `var`.
    pub fn can_be_native(&self, var: VarId) -> bool {
        let has_order_literals = match self.literals.by_var.get(var.index()) {
            Some(VarLiterals::Boolean(..)) => return true,
            Some(VarLiterals::Integer(maps)) => !maps.at_most.is_empty(),
            _ => false,
        };
        !has_order_literals && !self.domain(var).is_wide()
    }

    pub fn has_literals(&self, var: VarId) -> bool {
        !matches!(self.literals.by_var.get(var.index()), None | Some(VarLiterals::None))
    }

    /// Makes `var` native or not, at decision level 0.
    pub fn set_native(&mut self, var: VarId, is_native: bool) {
        if self.is_native(var) == is_native {
            return;
        }
        debug_assert_eq!(self.decision_level(), 0);
        self.native.resize(self.len(), false);
        self.native[var.index()] = is_native;
        let literals = self.values(var).filter_map(|value| self.find_literal(Atom::is(var, value)));
        for literal in literals.collect::<Vec<_>>() {
            self.literals.is_native[literal.bool_var()] = is_native;
        }
    }

    /// Brings the native variables' domains up to date. Propagation must be at its fixpoint.
    pub fn sync(&mut self) {
        if self.native.is_empty() {
            return;
        }
        for index in self.synced..self.literals.assigned() {
            let literal = self.literals.assignment.trail[index];
            if !self.literals.is_native[literal.bool_var()] {
                continue;
            }
            let atom = self.atom_of(literal);
            let (var, before) = (atom.var.index(), self.domains[atom.var.index()]);
            if self.truth(atom).is_none() {
                self.domains[var] = match atom.relation {
                    Relation::Ne => before.without(atom.value, &mut self.holes[var]),
                    Relation::Eq | Relation::Le => Domain::single(atom.value),
                    Relation::Ge => Domain::single(before.max),
                };
                let (reason, events) = (Reason::Branching, Events::default());
                self.trail.push(Change { atom, reason, events, before });
            }
        }
        self.synced = self.literals.assigned();
        self.queue_head = self.trail.len();
    }

    /// [`Self::truth`] for a search's own atoms, which may be on a native variable.
    #[inline]
    pub fn status(&self, atom: Atom) -> Option<bool> {
        match self.native_literal(atom).map(|literal| self.assigns()[literal.index()]) {
            Some(sign) => (sign != 0).then_some(sign > 0),
            None => self.truth(atom),
        }
    }

    /// [`Self::apply_unchecked`] likewise.
    #[inline]
    pub fn enqueue_atom(&mut self, atom: Atom, reason: Reason) {
        self.set_reason(reason);
        match self.native_literal(atom) {
            Some(literal) if self.assigns()[literal.index()] == 0 => {
                self.enqueue(literal, reason, 0)
            }
            Some(_) => {}
            None => self.apply_unchecked(atom),
        }
    }

    #[inline]
    pub(super) fn native_literal(&self, atom: Atom) -> Option<super::Literal> {
        if self.is_native(atom.var) { self.find_literal(atom) } else { None }
    }
}
