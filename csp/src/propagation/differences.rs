//! Not-equal, and all-different taken as pairwise not-equal.
//!
//! `x != y` can prune only once one side has a value, so this is both forward checking and arc
//! consistency, according to when it runs. It is the commonest work by far, and bypasses the queue.

use std::ops::Range;

use crate::Pruning;
use crate::store::{Cause, Events, Store, Term, VarId};

/// A variable's place in a group of terms that must all differ.
#[derive(Clone)]
struct Membership {
    group: u32,
    members: Range<u32>,
    own: u32,
}

pub(super) struct Differences {
    pruning: Pruning,
    /// The groups, one after another.
    terms: Vec<Term>,
    /// The rule that each group comes from.
    rules: Vec<u32>,
    memberships: Vec<Vec<Membership>>,
}

impl Differences {
    pub fn new(variables: usize, pruning: Pruning) -> Self {
        Self {
            pruning,
            terms: Vec::new(),
            rules: Vec::new(),
            memberships: vec![Vec::new(); variables],
        }
    }

    pub fn add(&mut self, terms: &[Term], rule: u32) {
        let group = self.rules.len() as u32;
        let members = self.terms.len() as u32..(self.terms.len() + terms.len()) as u32;
        for (own, term) in members.clone().zip(terms) {
            let membership = Membership { group, members: members.clone(), own };
            self.memberships[term.var.index()].push(membership);
        }
        self.terms.extend(terms);
        self.rules.push(rule);
    }

    pub fn rule_of(&self, group: u32) -> u32 {
        self.rules[group as usize]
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
    /// no other.
    pub fn strike(&self, var: VarId, store: &mut Store) -> Result<(), VarId> {
        // Striking from a placed variable can only fail, so it is a plain consistency check.
        let only_check = self.pruning == Pruning::None;
        for Membership { group, members, own } in &self.memberships[var.index()] {
            store.cause = Cause::Difference(*group);
            let (start, own, end) = (members.start as usize, *own as usize, members.end as usize);
            let value = store.min(self.terms[own]);
            for (index, &other) in (start..).zip(&self.terms[start..end]) {
                if store.contains(other, value)
                    && index != own
                    && (!only_check || store.is_placed(other.var))
                {
                    store.remove(other, value).map_err(|_| other.var)?;
                }
            }
        }
        Ok(())
    }
}
