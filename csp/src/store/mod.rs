//! The domains of a search, and the trail that undoes them.
//!
//! No domain is ever empty: a change that would empty one is refused with a [`Conflict`]. Every
//! change is an [`Atom`] and passes through [`Store::record`], which notes its [`Cause`]. The
//! trail doubles as the queue of changes that propagation has yet to see.

mod atom;
mod domain;
mod holes;

pub(crate) use atom::{Atom, Cause, Conflict, Events, Relation, Term, VarId};
use domain::Domain;
pub(crate) use domain::bits;
pub(crate) use holes::Holes;

/// One entry of the trail.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub atom: Atom,
    pub cause: Cause,
    pub events: Events,
    before: Domain,
}

#[derive(Clone, Default)]
pub(crate) struct Store {
    domains: Vec<Domain>,
    holes: Vec<Holes>,
    /// Whether the search, or the declaration, has given each variable its value.
    placed: Vec<bool>,
    trail: Vec<Change>,
    /// Where each decision stands on the trail.
    decisions: Vec<usize>,
    /// How much of the trail propagation has seen.
    seen: usize,
    /// Who is making changes at present.
    pub cause: Cause,
}

impl Store {
    pub fn add(&mut self, min: i64, max: i64, holes: Holes) {
        self.domains.push(Domain::new(min, max, &holes));
        self.holes.push(holes);
        self.placed.push(min == max);
    }

    pub fn len(&self) -> usize {
        self.domains.len()
    }

    #[inline]
    pub fn min(&self, term: impl Into<Term>) -> i64 {
        let Term { var, offset } = term.into();
        self.domains[var.index()].min + offset
    }

    #[inline]
    pub fn max(&self, term: impl Into<Term>) -> i64 {
        let Term { var, offset } = term.into();
        self.domains[var.index()].max + offset
    }

    #[inline]
    pub fn size(&self, term: impl Into<Term>) -> u64 {
        self.domains[term.into().var.index()].size
    }

    #[inline]
    pub fn is_fixed(&self, term: impl Into<Term>) -> bool {
        self.size(term) == 1
    }

    #[inline]
    pub fn is_placed(&self, var: VarId) -> bool {
        self.placed[var.index()]
    }

    #[inline]
    pub fn contains(&self, term: impl Into<Term>, value: i64) -> bool {
        let Term { var, offset } = term.into();
        self.domains[var.index()].contains(value - offset, || &self.holes[var.index()])
    }

    /// The values of `term` as bits counted from `base`. They must all lie in that word.
    #[inline]
    pub fn word(&self, term: Term, base: i64) -> u64 {
        let domain = &self.domains[term.var.index()];
        domain.bits << (domain.min + term.offset - base)
    }

    /// The least value of `term` above `value`.
    #[inline]
    pub fn next_above(&self, term: impl Into<Term>, value: i64) -> Option<i64> {
        let Term { var, offset } = term.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        (value < domain.max)
            .then(|| domain.at_or_above(value + 1, &self.holes[var.index()]) + offset)
    }

    /// The values of `term`, upward.
    pub fn values(&self, term: impl Into<Term>) -> impl Iterator<Item = i64> {
        let term = term.into();
        std::iter::successors(Some(self.min(term)), move |&value| self.next_above(term, value))
    }

    #[inline]
    pub fn assign(&mut self, term: impl Into<Term>, value: i64) -> Result<(), Conflict> {
        let Term { var, offset } = term.into();
        let value = value - offset;
        if !self.contains(var, value) {
            return Err(Conflict);
        }
        if !self.is_fixed(var) {
            self.record(Atom { var, relation: Relation::Eq, value }, Domain::single(value));
        }
        Ok(())
    }

    #[inline]
    pub fn remove(&mut self, term: impl Into<Term>, value: i64) -> Result<(), Conflict> {
        let Term { var, offset } = term.into();
        if self.contains(var, value - offset) { self.strike(var, value - offset) } else { Ok(()) }
    }

    fn strike(&mut self, var: VarId, value: i64) -> Result<(), Conflict> {
        if self.is_fixed(var) {
            return Err(Conflict);
        }
        let after = self.domains[var.index()].without(value, &mut self.holes[var.index()]);
        self.record(Atom { var, relation: Relation::Ne, value }, after);
        Ok(())
    }

    #[inline]
    pub fn at_least(&mut self, term: impl Into<Term>, value: i64) -> Result<(), Conflict> {
        let Term { var, offset } = term.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        if value > domain.max {
            return Err(Conflict);
        }
        if value > domain.min {
            let after = domain.at_least(value, &self.holes[var.index()]);
            self.record(Atom { var, relation: Relation::Ge, value }, after);
        }
        Ok(())
    }

    #[inline]
    pub fn at_most(&mut self, term: impl Into<Term>, value: i64) -> Result<(), Conflict> {
        let Term { var, offset } = term.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        if value < domain.min {
            return Err(Conflict);
        }
        if value < domain.max {
            let after = domain.at_most(value, &self.holes[var.index()]);
            self.record(Atom { var, relation: Relation::Le, value }, after);
        }
        Ok(())
    }

    /// Makes `atom` true.
    pub fn apply(&mut self, Atom { var, relation, value }: Atom) -> Result<(), Conflict> {
        match relation {
            Relation::Eq => self.assign(var, value),
            Relation::Ne => self.remove(var, value),
            Relation::Le => self.at_most(var, value),
            Relation::Ge => self.at_least(var, value),
        }
    }

    /// The one place where a domain changes.
    #[inline]
    fn record(&mut self, atom: Atom, after: Domain) {
        let before = std::mem::replace(&mut self.domains[atom.var.index()], after);
        let events = after.events_since(&before);
        self.trail.push(Change { atom, cause: self.cause, events, before });
    }

    /// Opens a level by giving `var` one of its values, even if that is its only one.
    pub fn place(&mut self, var: VarId, value: i64) {
        debug_assert!(self.contains(var, value));
        let start = self.trail.len();
        self.decisions.push(start);
        self.cause = Cause::Search;
        self.record(Atom { var, relation: Relation::Eq, value }, Domain::single(value));
        self.trail[start].events = Events::ALL;
        self.placed[var.index()] = true;
    }

    /// Undoes the last decision and all that followed from it, and returns that decision.
    pub fn backtrack(&mut self) -> Option<Atom> {
        let start = self.decisions.pop()?;
        let decision = self.trail[start].atom;
        for Change { atom, before, .. } in self.trail.drain(start..).rev() {
            self.domains[atom.var.index()] = before;
            if atom.relation == Relation::Ne && before.needs_hole_for(atom.value) {
                self.holes[atom.var.index()].fill(atom.value);
            }
        }
        self.placed[decision.var.index()] = false;
        self.seen = start;
        self.cause = Cause::Search;
        Some(decision)
    }

    /// The oldest change that propagation has not seen.
    #[inline]
    pub fn next_change(&mut self) -> Option<(VarId, Events, Cause)> {
        let change = self.trail.get(self.seen)?;
        self.seen += 1;
        Some((change.atom.var, change.events, change.cause))
    }

    /// Hides the changes made so far from propagation.
    pub fn skip_changes(&mut self) {
        self.seen = self.trail.len();
    }
}

#[cfg(test)]
mod tests;
