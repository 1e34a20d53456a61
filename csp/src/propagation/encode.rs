//! Chooses the [native](crate::store) variables, and encodes them eagerly.
//!
//! Those are the variables that no propagator watches. Where not-equals are all that join some
//! narrow variables, they become an at-most-one for each value, which is the direct encoding.

use super::{ClauseMeta, Engine, NO_RULE};
use crate::store::{Atom, Conflict, Store, VarId, View};

/// Not-equals are encoded only while that takes fewer literals than this in all.
const MOST_LITERALS: u64 = 1 << 22;

impl Engine {
    /// Makes native what can be, but for the variables that the search `reads`. Call it at the
    /// fixpoint of decision level 0.
    pub fn encode(
        &mut self,
        reads: impl Iterator<Item = VarId>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let variables = (0..store.len()).map(VarId::new);
        for var in variables.clone() {
            if store.size(var) == 2 {
                store.literal(Atom::is(var, store.min(var)));
            }
        }
        let is_unwatched = |var: VarId| {
            let mut watches = self.subscribers[var.index()].watches.iter();
            watches.all(|watch| self.propagators[watch.propagator as usize].is_optional)
        };
        let is_used = |var| store.has_literals(var) || self.not_equals.has(var);
        let can_be = |var| is_unwatched(var) && is_used(var) && store.can_be_native(var);
        let mut is_native: Vec<bool> =
            variables.clone().map(|var| !store.is_fixed(var) && can_be(var)).collect();
        reads.for_each(|var| is_native[var.index()] = false);

        self.simplify_not_equals(store);
        if self.not_equals.values(store) > MOST_LITERALS {
            variables.clone().for_each(|var| is_native[var.index()] &= !self.not_equals.has(var));
        }
        self.not_equals.spread_false(&mut is_native);
        for (views, rule) in self.not_equals.extract(|var| is_native[var.index()]) {
            self.encode_not_equal(&views, rule, store)?;
        }
        for var in variables {
            if is_native[var.index()] {
                self.subscribers[var.index()] = super::Subscribers::default();
                if !store.is_native(var) && store.size(var) > 1 {
                    self.encode_domain(var, store)?;
                }
            }
            store.set_native(var, is_native[var.index()]);
        }
        Ok(())
    }

    fn encode_not_equal(
        &mut self,
        views: &[View],
        rule: u32,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        let takers = |&view: &View| store.values(view).map(move |v| (v, Atom::is(view, v)));
        let mut takers: Vec<_> = views.iter().flat_map(takers).collect();
        takers.sort_by_key(|taker| taker.0);
        takers.chunk_by(|a, b| a.0 == b.0).try_for_each(|group| {
            self.add_at_most_one_of(rule, group.iter().map(|taker| taker.1).collect(), store)
        })
    }

    /// Has `var` take exactly one value. With one literal for both of two, it does already.
    fn encode_domain(&mut self, var: VarId, store: &mut Store) -> Result<(), Conflict> {
        let atoms: Vec<Atom> = store.values(var).map(|value| Atom::is(var, value)).collect();
        if store.literal(atoms[0]) == !store.literal(atoms[1]) {
            return Ok(());
        }
        self.add_clause_of(NO_RULE, ClauseMeta::PERMANENT, atoms.iter().copied(), store)?;
        self.add_at_most_one_of(NO_RULE, atoms, store)
    }
}
