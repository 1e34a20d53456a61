//! The decision heuristic: an objective probe, then the user's search phases, then VSIDS with phase
//! saving.

use super::CdclSearch;
use crate::observer::Observer;
use crate::search::Space;
use crate::store::{Atom, Literal};
use crate::{Event, Limit};

impl CdclSearch {
    /// Makes the next decision, and says whether there was one to make.
    pub(super) fn decide(&mut self, observer: &mut Observer<'_>) -> Result<bool, Limit> {
        let probe = self.probe();
        let Some(decision) = probe.map(|probe| probe.0).or_else(|| self.choose()) else {
            return Ok(false);
        };
        let Space { problem, store, budget, stats, .. } = &mut self.space;
        budget.take_node()?;
        stats.nodes += 1;
        store.new_decision_level();
        store.apply_unchecked(decision);
        match probe {
            Some((_, value)) => observer.notify(Event::ObjectiveProbe(value)),
            None => observer.supposed(
                store.change(store.fact(decision).trail_pos),
                store,
                &problem.variables,
            ),
        }
        Ok(true)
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
        let Space { store, engine, brancher, .. } = &mut self.space;
        if self.follows_phases
            && let Some(var) = brancher.choose_in_phases(store, engine.weights())
        {
            self.phase_levels = store.decision_level() + 1;
            return Some(brancher.choose_decision(var, store));
        }
        if !self.follows_ordering {
            let atom = |literal| store.fact_of(literal).atom;
            // A collected Boolean variable stays unassigned, whatever its atom's truth.
            let is_open = |bool_var| {
                let literal = Literal::of(bool_var);
                store.assigns()[literal.index()] == 0 && store.truth(atom(literal)).is_none()
            };
            if let Some(bool_var) = self.vsids.best(store.decision_level(), is_open) {
                let target =
                    self.target.phase(bool_var).filter(|_| self.restart_policy.is_stable());
                let atom = atom(target.unwrap_or_else(|| store.saved_phase(bool_var)));
                let is_kept =
                    self.best.get(atom.var.index()).is_none_or(|&value| atom.allows(value));
                return Some(if is_kept { atom } else { !atom });
            }
        }
        let var = brancher.choose_after_phases(store, engine.weights())?;
        let remembered = self
            .best
            .get(var.index())
            .filter(|&&value| !self.follows_ordering && store.contains(var, value))
            .filter(|&&value| !store.is_taken(var, value));
        Some(
            remembered.map_or_else(
                || brancher.choose_decision(var, store),
                |&value| Atom::is(var, value),
            ),
        )
    }
}
