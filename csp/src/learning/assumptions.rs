//! Solving under assumptions (Eén and Sörensson, 2003), and adding to the problem between solves.
//!
//! The assumptions are the first decisions, so what is learnt holds without them.

use super::CdclSearch;
use crate::Limit;
use crate::budget::{Budget, Cost};
use crate::model::Rule;
use crate::observer::Observer;
use crate::propagation::Halt;
use crate::search::{Problem, Space, State};
use crate::store::{Atom, Store};

#[derive(Default)]
pub(super) struct Assumptions {
    atoms: Vec<Atom>,
    /// How many are known to hold, and the index of the one that each decision level began with.
    checked: usize,
    decided: Vec<usize>,
    /// The indices of some that cannot all hold, once one has failed.
    core: Vec<usize>,
}

impl Assumptions {
    pub fn is_empty(&self) -> bool {
        self.atoms.is_empty()
    }

    /// How many decision levels they have taken.
    pub fn levels(&self) -> usize {
        self.decided.len()
    }

    /// Whether some have been decided, and others are yet to be.
    pub fn is_pending(&self, store: &Store) -> bool {
        let mut rest = self.atoms[self.checked..].iter();
        !self.decided.is_empty() && rest.any(|&atom| store.status(atom) != Some(true))
    }

    pub fn backtrack_to(&mut self, level: usize) {
        if let Some(&first_undone) = self.decided.get(level) {
            self.checked = first_undone;
            self.decided.truncate(level);
        }
    }

    /// The first that does not hold yet. It must be the next decision, unless it is false.
    pub fn next(&mut self, store: &Store) -> Option<Atom> {
        let rest = self.atoms[self.checked..].iter();
        self.checked += rest.take_while(|&&atom| store.status(atom) == Some(true)).count();
        let atom = *self.atoms.get(self.checked)?;
        if store.status(atom).is_none() {
            self.decided.push(self.checked);
        }
        Some(atom)
    }
}

impl CdclSearch {
    /// Goes back to decision level 0, and says whether there may still be a solution.
    fn reopen(&mut self) -> bool {
        let is_refuted = self.space.state == State::Exhausted && self.assumptions.core.is_empty();
        if !is_refuted {
            self.backtrack_to(0, &mut Observer::none());
            self.assumptions = Assumptions::default();
            self.space.state = State::Open;
        }
        !is_refuted
    }

    /// Takes `budget` for the work to come, and posts what `problem` has gained.
    pub fn extend(&mut self, problem: &Problem, budget: Budget) {
        self.space.budget.renew(budget);
        if self.reopen() && self.space.extend(problem, &self.options) {
            (self.is_encoded, self.relaxed) = (false, None);
        }
    }

    /// Adds [logical](Rule::is_logical) rules, each to hold where its condition does.
    pub fn post_conditional<'r>(&mut self, mut rules: impl Iterator<Item = (Atom, &'r Rule)>) {
        let Space { store, engine, budget, state, .. } = &mut self.space;
        let mut post = || {
            rules.try_for_each(|(condition, rule)| {
                budget.spend(Cost::Medium).map_err(Halt::Limit)?;
                engine.post_if(rule, condition, store).map_err(Halt::from)
            })?;
            engine.start(store, budget)
        };
        if *state == State::Open {
            *state = State::after(post());
        }
    }

    /// Has the search start again, and look only where all of `atoms` hold. A search that a limit
    /// has stopped stays so, until it is [extended](Self::extend).
    pub fn assume(&mut self, atoms: Vec<Atom>) {
        if self.space.state.limit().is_some() || !self.reopen() {
            return;
        }
        // This keeps a variable from being native if its literals could not say the atom.
        for &atom in &atoms {
            if self.space.store.truth(atom).is_none() {
                self.space.store.literal(atom);
            }
        }
        self.assumptions.atoms = atoms;
    }

    /// Has later decisions keep to the solution just found, where they can.
    pub fn stay_near_solution(&mut self) {
        self.best = self.space.values();
    }

    /// After [`State::Exhausted`], the indices of assumptions that cannot all hold, ascending.
    pub fn core(&self) -> &[usize] {
        &self.assumptions.core
    }

    /// Finds the core, as the next assumption is false.
    pub(super) fn analyse_final(&mut self, failed: Atom) -> Result<(), Limit> {
        let Space { store, engine, budget, .. } = &mut self.space;
        self.analysis.clear(store);
        self.analysis.reasons.push(store.fact(!failed));
        let decisions = self.analysis.decisions_behind(store, engine, budget)?;
        let Assumptions { checked, decided, core, .. } = &mut self.assumptions;
        core.extend(decisions.iter().rev().map(|&pos| decided[store.level_of(pos) - 1]));
        core.push(*checked);
        Ok(())
    }
}
