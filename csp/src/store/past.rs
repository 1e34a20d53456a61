//! The domains at an earlier trail position, for lazy explanation.

use super::{Atom, Domain, Relation, Store, TrailPos, VarId, View};

impl Store {
    /// The store just before the change at `pos`.
    #[inline]
    pub fn before(&self, pos: TrailPos) -> Past<'_> {
        Past { store: self, pos }
    }

    /// The store before the first decision.
    #[inline]
    pub fn root(&self) -> Past<'_> {
        self.before(TrailPos::FIRST)
    }
}

/// The [`Store`], read-only, as it was just before a trail position.
#[derive(Clone, Copy)]
pub(crate) struct Past<'s> {
    store: &'s Store,
    pos: TrailPos,
}

impl<'s> Past<'s> {
    /// The store before the first decision. What holds there need not be part of a reason.
    #[inline]
    pub fn root(self) -> Self {
        self.store.root()
    }

    /// Those of `positions` that came earlier, and the others.
    #[inline]
    fn split(self, positions: &[TrailPos]) -> (&[TrailPos], &[TrailPos]) {
        positions.split_at(positions.partition_point(|&pos| pos < self.pos))
    }

    #[inline]
    fn domain(self, var: VarId) -> &'s Domain {
        let Some(history) = self.store.history.variables.get(var.index()) else {
            return self.store.domain(var);
        };
        if self.pos == TrailPos::FIRST {
            return &history.root;
        }
        debug_assert!(!self.store.is_native(var), "a propagator does not watch {var:?}");
        if history.last < self.pos {
            return self.store.domain(var);
        }
        let next = self.split(&history.changes).1.first();
        next.map_or(&history.root, |&next| &self.store.change(next).before)
    }

    #[inline]
    pub fn bounds(self, view: impl Into<View>) -> (i64, i64) {
        let View { var, offset } = view.into();
        let domain = self.domain(var);
        (domain.min + offset, domain.max + offset)
    }

    #[inline]
    pub fn min(self, view: impl Into<View>) -> i64 {
        self.bounds(view).0
    }

    #[inline]
    pub fn max(self, view: impl Into<View>) -> i64 {
        self.bounds(view).1
    }

    #[inline]
    pub fn size(self, view: impl Into<View>) -> u64 {
        self.domain(view.into().var).size
    }

    #[inline]
    pub fn value(self, view: impl Into<View>) -> Option<i64> {
        let (min, max) = self.bounds(view);
        (min == max).then_some(min)
    }

    #[inline]
    pub fn contains(self, view: impl Into<View>, value: i64) -> bool {
        let atom = Atom::is_not(view, value);
        self.store.contains(atom.var, atom.value) || self.store.fact(atom).pos() >= self.pos
    }

    #[inline]
    pub fn truth(self, atom: Atom) -> Option<bool> {
        self.domain(atom.var).truth(atom, || self.contains(atom.var, atom.value))
    }

    /// The values of `view` as bits counted from `base`. They must all lie in that word.
    #[inline]
    pub fn word(self, view: View, base: i64) -> u64 {
        let domain = self.domain(view.var);
        domain.bits << (domain.min + view.offset - base)
    }

    /// The values of `view`, upward.
    pub fn values(self, view: impl Into<View>) -> impl Iterator<Item = i64> {
        let View { var, offset } = view.into();
        let (domain, holes) = (self.domain(var), &self.store.holes[var.index()]);
        // The store has only the current holes, so the values removed later are merged back in.
        let later = self.split(self.store.var_history(var).removals()).1.iter();
        let mut filled: Vec<i64> = later.map(|&pos| self.store.change(pos).atom.value).collect();
        filled.sort_unstable_by_key(|&value| -value);
        let next = move |&value: &i64| {
            let member = (value < domain.max).then(|| domain.at_or_above(value + 1, holes))?;
            filled.pop_if(|&mut hole| hole < member).or(Some(member))
        };
        std::iter::successors(Some(domain.min), next).map(move |value| value + offset)
    }

    /// The decisions that had been made.
    pub fn decisions(self) -> impl Iterator<Item = Atom> {
        let all = self.store.decisions(self.store.decision_level());
        all.take_while(move |decision| decision.pos() < self.pos).map(|decision| decision.atom)
    }

    /// How many holes `var` had gained since the first decision, while it was wide.
    pub fn holes_punched(self, var: VarId) -> usize {
        self.split(self.store.var_history(var).removals()).0.len()
    }

    /// The values removed from between the bounds of `var` since the first decision.
    pub fn removed(self, var: VarId) -> impl Iterator<Item = i64> {
        let (min, max) = self.bounds(var);
        let var_history = self.store.var_history(var);
        let (changes, removals) =
            (self.split(&var_history.changes).0, self.split(var_history.removals()).0);
        let narrow = changes.iter().rev().map(move |&pos| self.store.change(pos));
        let narrow = narrow.take_while(|change| !change.before.is_wide());
        let wide = removals.iter().map(move |&pos| self.store.change(pos));
        let removed = narrow
            .chain(wide)
            .map(|change| change.atom)
            .filter(|atom| atom.relation == Relation::Ne);
        removed.map(|atom| atom.value).filter(move |value| (min..max).contains(value))
    }
}
