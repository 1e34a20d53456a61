//! Adds clauses and at-most-one groups at decision level 0, less what is decided there.

use super::{ClauseMeta, Engine, NO_RULE};
use crate::store::{Atom, Conflict, Literal, Store};

impl Engine {
    /// Requires one of `atoms` to hold, as part of the rule being posted.
    pub fn add_clause(
        &mut self,
        atoms: impl IntoIterator<Item = Atom>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.add_clause_of(self.weights.last_rule(), ClauseMeta::PERMANENT, atoms, store)
    }

    pub fn add_clause_of(
        &mut self,
        rule: u32,
        meta: ClauseMeta,
        atoms: impl IntoIterator<Item = Atom>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.atoms.clear();
        for atom in atoms {
            match store.truth(atom) {
                Some(true) => return Ok(()),
                Some(false) => {}
                None => self.atoms.push(atom),
            }
        }
        if let [only] = self.atoms[..] {
            return store.apply(only);
        }
        let mut literals: Vec<_> = self.atoms.iter().map(|&atom| store.literal(atom)).collect();
        literals.sort_unstable();
        literals.dedup();
        match literals[..] {
            [] => return Err(Conflict),
            [only] => store.apply_unchecked(store.atom_of(only)),
            _ if literals.windows(2).any(|pair| pair[0] == !pair[1]) => {}
            _ => _ = self.clauses.add(&literals, rule, meta),
        }
        Ok(())
    }

    /// Lets at most one of `atoms` hold, as part of the rule being posted.
    pub fn add_at_most_one(
        &mut self,
        atoms: impl IntoIterator<Item = Atom>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        self.add_at_most_one_of(self.weights.last_rule(), atoms.into_iter().collect(), store)
    }

    pub(super) fn add_at_most_one_of(
        &mut self,
        rule: u32,
        mut atoms: Vec<Atom>,
        store: &mut Store,
    ) -> Result<(), Conflict> {
        atoms.retain(|&atom| store.truth(atom) != Some(false));
        if let Some(holder) = atoms.iter().position(|&atom| store.truth(atom) == Some(true)) {
            atoms.swap_remove(holder);
            return atoms.into_iter().try_for_each(|atom| store.apply(!atom));
        }
        if atoms.len() < 2 {
            return Ok(());
        }
        let mut literals: Vec<Literal> = atoms.iter().map(|&atom| store.literal(atom)).collect();
        literals.sort_unstable();
        if let Some(twice) = literals.windows(2).find(|pair| pair[0] == pair[1]) {
            store.apply(!store.atom_of(twice[0]))?;
            return self.add_at_most_one_of(rule, atoms, store);
        }
        // Such a pair must not become a clause, as subsumption takes it that none is a tautology.
        if let Some(pair) = literals.windows(2).find(|pair| pair[0] == !pair[1]) {
            let mut others = literals.iter().filter(|other| other.bool_var() != pair[0].bool_var());
            return others.try_for_each(|&other| store.apply(!store.atom_of(other)));
        }
        self.clauses.implications.add_at_most_one(literals, rule);
        if let Some(posted) = self.posted.as_mut().filter(|_| rule != NO_RULE) {
            posted.at_most_ones.push((atoms, rule));
        }
        Ok(())
    }
}
