//! Not-equal, and all-different taken as pairwise not-equal.
//!
//! `x != y` can prune only once one side has a value, so this is both forward checking and arc
//! consistency, according to when it runs. It is the commonest work by far, and bypasses the queue.

use std::ops::Range;

use crate::Pruning;
use crate::store::{Cause, Events, Store, Term, VarId, bits};

/// A variable's place in a group of terms that must all differ.
#[derive(Clone)]
struct Membership {
    rule: u32,
    members: Range<u32>,
    own: u32,
}

/// The one other term of a group of two, shifted so that the variable itself must differ from it.
#[derive(Clone, Copy)]
struct Rival {
    var: VarId,
    rule: u32,
    offset: i64,
}

#[derive(Clone, Default)]
struct Neighbours {
    rivals: Vec<Rival>,
    memberships: Vec<Membership>,
}

pub(super) struct Differences {
    pruning: Pruning,
    /// The groups of three or more, one after another.
    terms: Vec<Term>,
    /// Indexed by variable.
    neighbours: Vec<Neighbours>,
}

impl Differences {
    pub fn new(variables: usize, pruning: Pruning) -> Self {
        Self { pruning, terms: Vec::new(), neighbours: vec![Neighbours::default(); variables] }
    }

    pub fn add(&mut self, terms: &[Term], rule: u32) {
        if let [a, b] = *terms {
            for (own, Term { var, offset }) in [(a, b), (b, a)] {
                let rival = Rival { var, rule, offset: offset - own.offset };
                self.neighbours[own.var.index()].rivals.push(rival);
            }
            return;
        }
        let members = self.terms.len() as u32..(self.terms.len() + terms.len()) as u32;
        for (own, term) in members.clone().zip(terms) {
            let membership = Membership { rule, members: members.clone(), own };
            self.neighbours[term.var.index()].memberships.push(membership);
        }
        self.terms.extend(terms);
    }

    /// Takes out of every group the variables that are not to be `kept`.
    pub fn retain(&mut self, kept: impl Fn(VarId) -> bool) {
        let mut groups = Vec::new();
        for Neighbours { rivals, memberships } in &mut self.neighbours {
            rivals.retain(|rival| kept(rival.var));
            groups
                .extend(memberships.drain(..).filter(|member| member.own == member.members.start));
        }
        let terms = std::mem::take(&mut self.terms);
        for Membership { rule, members, .. } in groups {
            let group = terms[members.start as usize..members.end as usize].iter().copied();
            self.add(&Vec::from_iter(group.filter(|term| kept(term.var))), rule);
        }
    }

    /// When a variable's value is to be struck from the others.
    #[inline]
    pub fn trigger(&self) -> Events {
        match self.pruning {
            Pruning::None | Pruning::ForwardChecking => Events::PLACED,
            Pruning::AcFc | Pruning::Ac3 | Pruning::Full => Events::FIXED,
        }
    }

    /// Strikes the value of `var` from all that must differ from it, or names a variable that has
    /// no other. The changes are noted with the number of `var`.
    #[inline]
    pub fn strike(&self, var: VarId, store: &mut Store) -> Result<(), VarId> {
        // Striking from a placed variable can only fail, so it is a plain consistency check.
        let only_check = self.pruning == Pruning::None;
        let strike = |store: &mut Store, other: Term, value, rule| {
            if only_check && !store.is_placed(other.var) {
                return Ok(());
            }
            store.run.cause = Cause::Difference(rule);
            store.note(var.index() as u32);
            store.remove(other, value).map_err(|_| other.var)
        };
        let Neighbours { rivals, memberships } = &self.neighbours[var.index()];
        let value = store.min(var);
        for &Rival { var, rule, offset } in rivals {
            if store.contains(Term { var, offset }, value) {
                strike(store, Term { var, offset }, value, rule)?;
            }
        }
        for Membership { rule, members, own } in memberships {
            let value = value + self.terms[*own as usize].offset;
            for group in self.terms[members.start as usize..members.end as usize].chunks(64) {
                // All are tested first, as a branch on each would be hard to predict.
                let has = |other: &Term| store.contains(*other, value);
                let mut holders =
                    group.iter().rev().fold(0, |all, other| all << 1 | u64::from(has(other)));
                let place = group.element_offset(&self.terms[*own as usize]);
                holders &= !place.map_or(0, |place| 1 << place);
                bits(holders).try_for_each(|place| strike(store, group[place], value, *rule))?;
            }
        }
        Ok(())
    }
}
