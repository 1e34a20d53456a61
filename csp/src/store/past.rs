//! The domains as they were when a change was made, which is what explains it.

use super::{Atom, Domain, Moment, Relation, Store, Term, VarId};

impl Store {
    /// The store just before the change at `moment`.
    #[inline]
    pub fn before(&self, moment: Moment) -> Past<'_> {
        Past { store: self, moment }
    }

    /// The store before the first decision.
    #[inline]
    pub fn root(&self) -> Past<'_> {
        self.before(Moment::new(1))
    }
}

/// The domains at an earlier moment. It reads like the [`Store`], a little slower.
#[derive(Clone, Copy)]
pub(crate) struct Past<'s> {
    store: &'s Store,
    moment: Moment,
}

impl<'s> Past<'s> {
    /// The store before the first decision. What holds there need not be part of a reason.
    #[inline]
    pub fn root(self) -> Self {
        self.store.root()
    }

    /// Those of `moments` that came earlier, and the others.
    #[inline]
    fn split(self, moments: &[Moment]) -> (&[Moment], &[Moment]) {
        moments.split_at(moments.partition_point(|&moment| moment < self.moment))
    }

    #[inline]
    fn domain(self, var: VarId) -> &'s Domain {
        match self.split(&self.store.timeline(var).changes).1.first() {
            Some(&next) => &self.store.change(next).before,
            None => &self.store.domains[var.index()],
        }
    }

    #[inline]
    pub fn bounds(self, term: impl Into<Term>) -> (i64, i64) {
        let Term { var, offset } = term.into();
        let domain = self.domain(var);
        (domain.min + offset, domain.max + offset)
    }

    #[inline]
    pub fn min(self, term: impl Into<Term>) -> i64 {
        self.bounds(term).0
    }

    #[inline]
    pub fn max(self, term: impl Into<Term>) -> i64 {
        self.bounds(term).1
    }

    #[inline]
    pub fn size(self, term: impl Into<Term>) -> u64 {
        self.domain(term.into().var).size
    }

    #[inline]
    pub fn value(self, term: impl Into<Term>) -> Option<i64> {
        let (min, max) = self.bounds(term);
        (min == max).then_some(min)
    }

    #[inline]
    pub fn contains(self, term: impl Into<Term>, value: i64) -> bool {
        let atom = Atom::is_not(term, value);
        self.store.contains(atom.var, atom.value) || self.store.fact(atom).since >= self.moment
    }

    #[inline]
    pub fn truth(self, atom: Atom) -> Option<bool> {
        self.domain(atom.var).truth(atom, || self.contains(atom.var, atom.value))
    }

    /// The values of `term` as bits counted from `base`. They must all lie in that word.
    #[inline]
    pub fn word(self, term: Term, base: i64) -> u64 {
        let domain = self.domain(term.var);
        domain.bits << (domain.min + term.offset - base)
    }

    /// The values of `term`, upward.
    pub fn values(self, term: impl Into<Term>) -> impl Iterator<Item = i64> {
        let Term { var, offset } = term.into();
        let (domain, holes) = (self.domain(var), &self.store.holes[var.index()]);
        // The holes are today's, so a wide domain gets back those that were punched later.
        let later = self.split(&self.store.timeline(var).punches).1.iter();
        let mut filled: Vec<i64> =
            later.map(|&moment| self.store.change(moment).atom.value).collect();
        filled.sort_unstable_by_key(|&value| -value);
        let next = move |&value: &i64| {
            let member = (value < domain.max).then(|| domain.at_or_above(value + 1, holes))?;
            filled.pop_if(|&mut hole| hole < member).or(Some(member))
        };
        std::iter::successors(Some(domain.min), next).map(move |value| value + offset)
    }

    /// The decisions that had been made.
    pub fn decisions(self) -> impl Iterator<Item = Atom> {
        let all = self.store.decisions(self.store.depth());
        all.take_while(move |decision| decision.since < self.moment).map(|decision| decision.atom)
    }

    /// How many holes `var` had gained since the first decision, while it was wide.
    pub fn holes_punched(self, var: VarId) -> usize {
        self.split(&self.store.timeline(var).punches).0.len()
    }

    /// The values struck from between the bounds of `var` since the first decision.
    pub fn struck(self, var: VarId) -> impl Iterator<Item = i64> {
        let (min, max) = self.bounds(var);
        let timeline = self.store.timeline(var);
        let (changes, punches) = (self.split(&timeline.changes).0, self.split(&timeline.punches).0);
        let narrow = changes.iter().rev().map(move |&moment| self.store.change(moment));
        let narrow = narrow.take_while(|change| !change.before.is_wide());
        let wide = punches.iter().map(move |&moment| self.store.change(moment));
        let struck = narrow
            .chain(wide)
            .map(|change| change.atom)
            .filter(|atom| atom.relation == Relation::Ne);
        struck.map(|atom| atom.value).filter(move |value| (min..max).contains(value))
    }
}
