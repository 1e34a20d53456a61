//! The decision heuristic: the assumptions or an objective probe, then the user's hint, any plan,
//! the user's search phases, VSIDS with phase saving, and last, values by their cost.

use super::CdclSearch;
use crate::observer::Observer;
use crate::search::{Space, State};
use crate::store::{Atom, Literal, Reason};
use crate::{Event, Limit, ValueOrder};

impl CdclSearch {
    /// Makes the next decision, unless the store holds a solution or an assumption has failed.
    pub(super) fn decide(&mut self, observer: &mut Observer<'_>) -> Result<State, Limit> {
        if let Some(assumption) = self.assumptions.next(&self.space.store) {
            if self.space.store.status(assumption) == Some(false) {
                self.analyse_final(assumption)?;
                return Ok(State::Exhausted);
            }
            self.space.store.new_decision_level();
            self.space.store.enqueue_atom(assumption, Reason::Branching);
            return Ok(State::Open);
        }
        let probe = self.probe();
        let Some(decision) = probe.map(|probe| probe.0).or_else(|| self.choose()) else {
            observer.notify(Event::Solution);
            return Ok(State::Solved);
        };
        let Space { problem, store, budget, stats, .. } = &mut self.space;
        budget.take_node()?;
        stats.nodes += 1;
        store.new_decision_level();
        store.enqueue_atom(decision, Reason::Branching);
        match probe {
            _ if observer.is_none() => {}
            Some((_, value)) => observer.notify(Event::ObjectiveProbe(value)),
            None => {
                let change = store.change(store.level_start(store.decision_level()));
                observer.supposed(change, store, &problem.variables);
            }
        }
        Ok(State::Open)
    }

    /// The objective probe, if one is due. It is always the first decision.
    fn probe(&mut self) -> Option<(Atom, i64)> {
        let Space { problem, store, .. } = &mut self.space;
        if !self.is_probing || store.decision_level() > 0 {
            return None;
        }
        problem.objective.as_ref()?.probe(store)
    }

    fn choose(&mut self) -> Option<Atom> {
        if let Some(decision) = self.space.hinted_decision().or_else(|| self.planned_decision()) {
            return Some(decision);
        }
        let Space { problem, store, engine, brancher, stats, .. } = &mut self.space;
        if self.follows_phases
            && let Some(var) = brancher.choose_in_phases(store, engine.weights())
        {
            self.phase_levels = store.decision_level() + 1;
            return Some(brancher.choose_decision(var, store));
        }
        let is_open = |bool_var| store.is_open(Literal::of(bool_var));
        if !self.follows_ordering
            && let Some(bool_var) = self.vsids.best(store.decision_level(), is_open)
        {
            let target = self.target.phase(bool_var);
            let atom = store.atom_of(target.unwrap_or_else(|| store.saved_phase(bool_var)));
            let value =
                self.best.get(atom.var.index()).copied().or(brancher.hinted_value(atom.var));
            let is_kept = value.is_none_or(|value| atom.allows(value));
            return Some(if is_kept { atom } else { !atom });
        }
        store.sync();
        let var = brancher.choose_after_phases(store, engine.weights())?;
        let is_left = |value| store.contains(var, value) && !store.is_taken(var, value);
        let remembered = self.best.get(var.index());
        let remembered = remembered.filter(|&&value| !self.follows_ordering && is_left(value));
        let is_unordered =
            !self.follows_ordering && self.options.value_order == ValueOrder::Ascending;
        let cheapest =
            || problem.objective.as_ref().filter(|_| is_unordered)?.costs.decision(var, store);
        // The incumbent may come from a search that ignores costs, so the first dive is greedy.
        let greedy = if stats.conflicts == 0 { cheapest() } else { None };
        let preferred = greedy.or(remembered.map(|&value| Atom::is(var, value))).or_else(cheapest);
        Some(preferred.unwrap_or_else(|| brancher.choose_decision(var, store)))
    }
}
