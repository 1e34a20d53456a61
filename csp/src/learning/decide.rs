//! What learning decides next: an aim, the user's phases, and then the most active proposition.

use super::Learner;
use crate::observer::Observer;
use crate::search::Space;
use crate::store::{Atom, Literal};
use crate::{Event, Limit};

impl Learner {
    /// Makes the next decision, and says whether there was one to make.
    pub(super) fn decide(&mut self, observer: &mut Observer<'_>) -> Result<bool, Limit> {
        let aim = self.aim();
        let Some(decision) = aim.map(|aim| aim.0).or_else(|| self.choose()) else {
            return Ok(false);
        };
        let Space { problem, store, budget, stats, .. } = &mut self.space;
        budget.take_node()?;
        stats.nodes += 1;
        store.open_level();
        store.impose(decision);
        match aim {
            Some((_, value)) => observer.notify(Event::Aim(value)),
            None => observer.supposed(
                store.change(store.fact(decision).since),
                store,
                &problem.variables,
            ),
        }
        Ok(true)
    }

    /// The first decision after a streak of cheap improvements, while they stay cheap.
    fn aim(&mut self) -> Option<(Atom, i64)> {
        let Space { problem, store, .. } = &mut self.space;
        if !self.is_aiming || store.depth() > 0 {
            return None;
        }
        problem.objective.as_ref()?.aim(store)
    }

    fn choose(&mut self) -> Option<Atom> {
        let Space { store, network, brancher, .. } = &mut self.space;
        if self.follows_phases
            && let Some(var) = brancher.choose_in_phases(store, network.weights())
        {
            self.guided = store.depth() + 1;
            return Some(brancher.choose_decision(var, store));
        }
        if !self.follows_ordering {
            let atom = |literal| store.meaning(literal).atom;
            // A proposition that was thinned out has no sign, whatever its atom's truth.
            let is_open = |proposition| {
                let literal = Literal::of(proposition);
                store.signs()[literal.index()] == 0 && store.truth(atom(literal)).is_none()
            };
            if let Some(proposition) = self.activity.best(store.depth(), is_open) {
                let target = self.target.phase(proposition).filter(|_| self.pace.is_steady());
                let atom = atom(target.unwrap_or_else(|| store.phase(proposition)));
                let is_kept =
                    self.best.get(atom.var.index()).is_none_or(|&value| atom.allows(value));
                return Some(if is_kept { atom } else { !atom });
            }
        }
        let var = brancher.choose_after_phases(store, network.weights())?;
        let remembered = self
            .best
            .get(var.index())
            .filter(|&&value| !self.follows_ordering && store.contains(var, value));
        Some(
            remembered.map_or_else(
                || brancher.choose_decision(var, store),
                |&value| Atom::is(var, value),
            ),
        )
    }
}
