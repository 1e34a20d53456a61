//! The domains of a search, and the trail that undoes them.
//!
//! No domain is ever empty: a change that would empty one is refused with a [`Conflict`]. Every
//! change is an [`Atom`] and passes through [`Store::record`], which notes its [`Cause`]. The
//! trail doubles as the queue of changes that propagation has yet to see.

mod atom;
mod change;
mod counter;
mod domain;
mod encoding;
mod gaps;
mod history;
mod holes;
mod implications;
mod literal;
mod literals;
mod past;
mod row;
mod totals;
mod trail;

pub(crate) use atom::{Atom, Cause, Events, Term, VarId};
pub use atom::{Conflict, Relation};
use change::Level;
pub(crate) use change::{Change, Fact, Moment};
pub(crate) use counter::Counter;
use domain::Domain;
pub(crate) use domain::bits;
use encoding::Literals;
use history::History;
pub(crate) use holes::Holes;
pub(crate) use literal::Literal;
pub(crate) use past::Past;
pub(crate) use totals::Total;
use totals::Totals;

/// A domain larger than this is pruned only at its bounds, and never value by value.
pub(crate) const MOST_VALUES: u64 = 1 << 16;
const FEW_VALUES: u64 = 256;

#[derive(Clone, Default)]
pub(crate) struct Store {
    domains: Vec<Domain>,
    holes: Vec<Holes>,
    /// Whether the search, or the declaration, has given each variable its value.
    placed: Vec<bool>,
    trail: Vec<Change>,
    levels: Vec<Level>,
    counters: Vec<u64>,
    /// The counters' places and earlier values.
    counter_trail: Vec<(usize, u64)>,
    literals: Literals,
    totals: Totals,
    /// Kept only where changes are to be explained.
    history: Option<History>,
    /// Whether there are literals, totals or a history to keep up.
    is_annotated: bool,
    /// The length at which the trail is next compacted.
    compact_at: usize,
    /// How much of the trail propagation has seen.
    seen: usize,
    /// How much of the trail has stood since [`Self::changes_since_last_asked`].
    kept: usize,
    pub run: Run,
    /// The change that the present run asked for and could not have.
    pub refused: Option<Atom>,
}

/// Who is making changes at present, and what they have had to say.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    pub cause: Cause,
    pub note: u32,
    pub outlook: Outlook,
}

/// What a propagator expects of its later runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Outlook {
    #[default]
    Usual,
    /// The constraint holds whatever follows, so none is needed until the search backtracks.
    Entailed,
    /// One is needed now, as this one stopped short.
    Unfinished,
}

impl Store {
    pub fn add(&mut self, min: i64, max: i64, holes: Holes) {
        self.domains.push(Domain::new(min, max, &holes));
        self.holes.push(holes.suited_to(min, max));
        self.placed.push(min == max);
    }

    /// Puts the changes that follow down to `cause`.
    #[inline]
    pub fn blame(&mut self, cause: Cause) {
        self.run = Run { cause, ..Run::default() };
        self.refused = None;
    }

    /// Marks the changes that follow, or a conflict, with a number that helps to explain them.
    #[inline]
    pub fn note(&mut self, note: u32) {
        self.run.note = note;
    }

    /// Says that the running propagator's constraint is [entailed](Outlook::Entailed).
    #[inline]
    pub fn retire(&mut self) {
        self.run.outlook = Outlook::Entailed;
    }

    /// Has the running propagator run again.
    pub fn rerun(&mut self) {
        self.run.outlook = Outlook::Unfinished;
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
    pub fn bounds(&self, term: impl Into<Term>) -> (i64, i64) {
        let term = term.into();
        (self.min(term), self.max(term))
    }

    #[inline]
    pub fn size(&self, term: impl Into<Term>) -> u64 {
        self.domains[term.into().var.index()].size
    }

    #[inline]
    pub fn is_fixed(&self, term: impl Into<Term>) -> bool {
        self.size(term) == 1
    }

    /// The only value of `term`, if it is fixed.
    #[inline]
    pub fn value(&self, term: impl Into<Term>) -> Option<i64> {
        let term = term.into();
        self.is_fixed(term).then(|| self.min(term))
    }

    #[inline]
    pub fn is_placed(&self, var: VarId) -> bool {
        self.placed[var.index()]
    }

    #[inline(always)]
    pub fn contains(&self, term: impl Into<Term>, value: i64) -> bool {
        let Term { var, offset } = term.into();
        self.domains[var.index()].contains(value - offset, || &self.holes[var.index()])
    }

    /// Whether `atom` holds of every value left, or of none.
    #[inline(always)]
    pub fn truth(&self, atom: Atom) -> Option<bool> {
        self.domains[atom.var.index()].truth(atom, || self.contains(atom.var, atom.value))
    }

    /// The values of `term` as bits counted from `base`. They must all lie in that word.
    #[inline]
    pub fn word(&self, term: Term, base: i64) -> u64 {
        let domain = &self.domains[term.var.index()];
        domain.bits << (domain.min + term.offset - base)
    }

    /// Those values of `term` that lie in the word counted from `base`.
    #[inline]
    pub fn window(&self, Term { var, offset }: Term, base: i64) -> u64 {
        self.domains[var.index()].window(base - offset, || &self.holes[var.index()])
    }

    /// The least value of `term` above `value`.
    #[inline]
    pub fn next_above(&self, term: impl Into<Term>, value: i64) -> Option<i64> {
        let Term { var, offset } = term.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        (value < domain.max)
            .then(|| domain.at_or_above(value + 1, &self.holes[var.index()]) + offset)
    }

    /// The greatest value of `term` below `value`.
    pub fn next_below(&self, term: impl Into<Term>, value: i64) -> Option<i64> {
        let Term { var, offset } = term.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        (value > domain.min)
            .then(|| domain.at_or_below(value - 1, &self.holes[var.index()]) + offset)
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
            return self.refuse(Atom::is(var, value));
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
            return self.refuse(Atom::is_not(var, value));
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
            return self.refuse(Atom::at_least(var, value));
        }
        if value > domain.min {
            let after = if value == domain.max {
                Domain::single(value)
            } else {
                domain.at_least(value, &self.holes[var.index()])
            };
            self.record(Atom { var, relation: Relation::Ge, value }, after);
        }
        Ok(())
    }

    #[inline]
    pub fn at_most(&mut self, term: impl Into<Term>, value: i64) -> Result<(), Conflict> {
        let Term { var, offset } = term.into();
        let (domain, value) = (&self.domains[var.index()], value - offset);
        if value < domain.min {
            return self.refuse(Atom::at_most(var, value));
        }
        if value < domain.max {
            let after = if value == domain.min {
                Domain::single(value)
            } else {
                domain.at_most(value, &self.holes[var.index()])
            };
            self.record(Atom { var, relation: Relation::Le, value }, after);
        }
        Ok(())
    }

    pub fn confine(&mut self, term: Term, min: i64, max: i64) -> Result<(), Conflict> {
        self.at_least(term, min)?;
        self.at_most(term, max)
    }

    /// Removes the values that `keep` rejects, unless there are over [`MOST_VALUES`] to try.
    pub fn retain(
        &mut self,
        term: impl Into<Term>,
        mut keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        let term = term.into();
        let mut next = (self.size(term) <= MOST_VALUES).then(|| self.min(term));
        while let Some(value) = next {
            if !keep(self, value) {
                self.remove(term, value)?;
            }
            next = self.next_above(term, value);
        }
        Ok(())
    }

    /// [`Self::retain`] for pruning that is only worth its time on a small domain.
    pub fn retain_if_few(
        &mut self,
        term: impl Into<Term>,
        keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        let term = term.into();
        if self.size(term) <= FEW_VALUES { self.retain(term, keep) } else { Ok(()) }
    }

    /// Has the store maintain the bounds of `constant` plus the `terms`.
    pub fn new_total(&mut self, terms: &[(i64, VarId)], constant: i64) -> Total {
        self.is_annotated = true;
        self.totals.add(terms, constant, &self.domains)
    }

    /// The least and the greatest that the sum can be.
    #[inline]
    pub fn total(&self, total: Total) -> (i64, i64) {
        self.totals.get(total)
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

    #[inline]
    fn refuse(&mut self, atom: Atom) -> Result<(), Conflict> {
        self.refused = Some(atom);
        Err(Conflict)
    }

    /// The one place where a domain changes.
    #[inline]
    fn record(&mut self, atom: Atom, after: Domain) {
        let before = std::mem::replace(&mut self.domains[atom.var.index()], after);
        let events = after.events_since(&before);
        let Run { cause, note, .. } = self.run;
        self.trail.push(Change { atom, cause, note, events, before });
        if self.is_annotated {
            self.annotate();
        }
    }

    /// Brings the history, the literals and the totals up to date with the last change.
    #[inline(never)]
    fn annotate(&mut self) {
        let Some(change) = self.trail.last() else { return };
        let (var, level) = (change.atom.var, self.levels.len());
        let moment = self.history.as_mut().map_or(Moment::ROOT, |kept| kept.extend(change, level));
        self.totals.shift(var, &change.before, &self.domains[var.index()]);
        self.literals.settle(change, &self.domains[var.index()], moment);
    }
}

#[cfg(test)]
mod tests;
