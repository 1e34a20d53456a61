//! Propagation to a fixpoint.
//!
//! Between calls of [`Network::propagate`] the queue is empty, and no propagator can prune on any
//! change that it has been shown.

mod differences;
mod post;
mod queue;
mod revise;

use differences::Differences;
pub(crate) use queue::Cost;
use queue::Queue;
pub(crate) use revise::Revise;

use crate::Limit;
use crate::search::Budget;
use crate::store::{Cause, Conflict, Events, Store, Term, VarId};

/// Removes values that are in no solution of one constraint. Each search has its own.
pub(crate) trait Propagator: Send {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict>;

    fn cost(&self) -> Cost {
        Cost::Low
    }

    /// Whether a second run straight after the first never prunes more.
    fn is_idempotent(&self) -> bool {
        false
    }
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
    propagators: Vec<(Box<dyn Propagator>, Vec<VarId>)>,
    watches: Vec<Vec<Watch>>,
    queue: Queue,
    /// Each variable's weighted degree: its constraints, plus their failures so far.
    weights: Vec<u64>,
}

impl Network {
    /// Adds `propagator`, to run at the start and after each of the events that it `watches`.
    pub fn add(
        &mut self,
        propagator: impl Propagator + 'static,
        watches: impl IntoIterator<Item = (VarId, Events)>,
    ) {
        let id = self.propagators.len() as u32;
        let (cost, wakes_itself) = (propagator.cost(), !propagator.is_idempotent());
        let mut scope = Vec::new();
        for (var, events) in watches {
            self.watches[var.index()].push(Watch { propagator: id, events, cost, wakes_itself });
            self.weights[var.index()] += 1;
            scope.push(var);
        }
        self.propagators.push((Box::new(propagator), scope));
        self.queue.grow();
        self.queue.push(id, cost);
    }

    /// Keeps the value of each of `terms` from the others.
    pub fn add_difference(&mut self, terms: &[Term]) {
        for term in terms {
            self.weights[term.var.index()] += 1;
        }
        self.differences.add(terms);
    }

    pub fn weights(&self) -> &[u64] {
        &self.weights
    }

    pub fn propagate(&mut self, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        self.fixpoint(store, budget).inspect_err(|_| self.queue.clear())
    }

    fn fixpoint(&mut self, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        loop {
            while let Some((var, events, cause)) = store.next_change() {
                if events.intersects(self.differences.trigger()) {
                    self.strike(var, store)?;
                }
                for watch in &self.watches[var.index()] {
                    let own = cause == Cause::Propagator(watch.propagator);
                    if events.intersects(watch.events) && (watch.wakes_itself || !own) {
                        self.queue.push(watch.propagator, watch.cost);
                    }
                }
            }
            let Some((id, cost)) = self.queue.pop() else { return Ok(()) };
            budget.spend(cost).map_err(Halt::Limit)?;
            store.cause = Cause::Propagator(id);
            let (propagator, scope) = &mut self.propagators[id as usize];
            propagator.propagate(store).inspect_err(|_| blame(&mut self.weights, scope))?;
        }
    }

    fn strike(&mut self, var: VarId, store: &mut Store) -> Result<(), Conflict> {
        self.differences.strike(var, store).map_err(|other| {
            blame(&mut self.weights, &[var, other]);
            Conflict
        })
    }
}

fn blame(weights: &mut [u64], scope: &[VarId]) {
    for var in scope {
        weights[var.index()] += 1;
    }
}
