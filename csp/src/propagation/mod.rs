//! Propagation to a fixpoint.
//!
//! Between calls of [`Network::propagate`] the queue is empty, and no propagator can prune on any
//! change that it has been shown.

mod cycles;
mod differences;
mod guard;
mod post;
mod queue;
mod revise;
mod weights;

pub(crate) use cycles::Inequality;
use differences::Differences;
pub(crate) use queue::Cost;
use queue::Queue;
pub(crate) use revise::Revise;
pub(crate) use weights::Weights;

use crate::Limit;
use crate::search::Budget;
use crate::store::{Cause, Change, Conflict, Events, Store, Term, VarId};

/// Removes values that are in no solution of one constraint. Each search has its own.
pub(crate) trait Propagate: Send {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict>;

    fn cost(&self) -> Cost {
        Cost::Low
    }

    /// Whether a second run straight after the first never prunes more.
    fn is_idempotent(&self) -> bool {
        false
    }

    /// Adds the inequalities between two variables that the constraint implies at present.
    fn inequalities(&self, _: &Store, _found: &mut Vec<Inequality>) {}
}

/// Why propagation stopped short of a fixpoint.
pub(crate) enum Halt {
    Conflict,
    Limit(Limit),
}

impl From<Conflict> for Halt {
    fn from(_: Conflict) -> Self {
        Self::Conflict
    }
}

#[derive(Clone, Copy)]
struct Watch {
    propagator: u32,
    events: Events,
    cost: Cost,
    wakes_itself: bool,
}

/// A model's propagators, and which variables wake them.
pub(crate) struct Network {
    differences: Differences,
    /// Each with the number of its rule.
    propagators: Vec<(Box<dyn Propagate>, u32)>,
    watches: Vec<Vec<Watch>>,
    queue: Queue,
    weights: Weights,
}

impl Network {
    /// Adds `propagator`, to run at the start and after each of the events that it `watches`.
    pub fn add(
        &mut self,
        propagator: impl Propagate + 'static,
        watches: impl IntoIterator<Item = (VarId, Events)>,
    ) {
        let id = self.propagators.len() as u32;
        let (cost, wakes_itself) = (propagator.cost(), !propagator.is_idempotent());
        for (var, events) in watches.into_iter().filter(|&(var, _)| var != VarId::ZERO) {
            self.watches[var.index()].push(Watch { propagator: id, events, cost, wakes_itself });
        }
        self.propagators.push((Box::new(propagator), self.weights.last_rule()));
        self.queue.grow();
        self.queue.push(id, cost);
    }

    /// Keeps the value of each of `terms` from the others.
    pub fn add_difference(&mut self, terms: &[Term]) {
        self.differences.add(terms, self.weights.last_rule());
    }

    /// Each variable's weighted degree.
    pub fn weights(&mut self) -> &mut Weights {
        &mut self.weights
    }

    /// The number of the rule behind `cause`, in the order of posting.
    pub fn rule_of(&self, cause: Cause) -> Option<usize> {
        match cause {
            Cause::Search => None,
            Cause::Difference(group) => Some(self.differences.rule_of(group) as usize),
            Cause::Propagator(id) => Some(self.propagators[id as usize].1 as usize),
        }
    }

    /// Prunes until nothing changes, and shows each change to `show`.
    pub fn propagate(
        &mut self,
        store: &mut Store,
        budget: &mut Budget,
        mut show: impl FnMut(&Self, &Store, &Change),
    ) -> Result<(), Halt> {
        let result = self.fixpoint(store, budget, &mut show);
        if result.is_err() {
            self.queue.clear();
            while let Some(change) = store.next_change() {
                show(self, store, &change);
            }
        }
        result
    }

    fn fixpoint(
        &mut self,
        store: &mut Store,
        budget: &mut Budget,
        show: &mut impl FnMut(&Self, &Store, &Change),
    ) -> Result<(), Halt> {
        let (mut runs, mut suspect_at) = (0, 1024 + 16 * self.propagators.len());
        loop {
            while let Some(change) = store.next_change() {
                show(self, store, &change);
                self.announce(&change, store, budget)?;
            }
            store.tidy();
            let Some((id, cost)) = self.queue.pop() else { return Ok(()) };
            budget.spend(cost).map_err(Halt::Limit)?;
            runs += 1;
            if runs == suspect_at {
                self.refute_cycles(store, runs)?;
                self.queue.reverse();
                suspect_at = suspect_at.saturating_mul(2);
            }
            store.cause = Cause::Propagator(id);
            let (propagator, rule) = &mut self.propagators[id as usize];
            propagator.propagate(store).inspect_err(|_| self.weights.blame_rule(*rule))?;
        }
    }

    #[inline]
    fn announce(
        &mut self,
        change: &Change,
        store: &mut Store,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        if change.events.intersects(self.differences.trigger()) {
            self.strike(change.atom.var, store, budget)?;
        }
        for watch in &self.watches[change.atom.var.index()] {
            let own = change.cause == Cause::Propagator(watch.propagator);
            if change.events.intersects(watch.events) && (watch.wakes_itself || !own) {
                self.queue.push(watch.propagator, watch.cost);
            }
        }
        Ok(())
    }

    fn strike(&mut self, var: VarId, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        budget.spend(Cost::Low).map_err(Halt::Limit)?;
        self.differences.strike(var, store).map_err(|other| {
            self.weights.blame_pair([var, other]);
            Halt::Conflict
        })
    }
}
