//! Propagation to a fixpoint.
//!
//! Between calls of [`Network::propagate`] the queue is empty, and no propagator can prune on any
//! change that it has been shown.

mod clauses;
mod cycles;
mod differences;
mod explain;
mod guard;
mod polarity;
mod post;
mod pruning;
mod queue;
mod reason;
mod revise;
mod weights;

pub(crate) use clauses::{Clauses, Merit, Place};
use differences::Differences;

pub use pruning::Pruning;
use queue::Queue;
pub(crate) use reason::{MOST_HOLES, Reason};
pub(crate) use revise::Revise;
pub(crate) use weights::Weights;

use crate::Limit;
use crate::budget::Budget;
pub(crate) use crate::budget::Cost;
use crate::store::{Atom, Cause, Change, Conflict, Counter, Events, Outlook, Store, Term, VarId};

/// Removes values that are in no solution of one constraint. Each search has its own.
pub(crate) trait Propagate: Send {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict>;

    /// Says why an earlier run made a change or met a conflict. Only learning asks.
    fn explain(&mut self, reason: &mut Reason) {
        reason.add_everything();
    }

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

/// The two terms add up to `bound` at most.
pub(crate) struct Inequality {
    /// Each is a variable times 1 or -1.
    pub terms: [(i64, VarId); 2],
    pub bound: i64,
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

struct Posted {
    propagator: Box<dyn Propagate>,
    rule: u32,
    /// A guess at the work of one run.
    units: u32,
}

/// Who is to hear of one variable's changes.
#[derive(Clone, Default)]
struct Listeners {
    watches: Vec<Watch>,
    /// The events that concern any of those, and those that concern the differences.
    wakes_on: Events,
    strikes_on: Events,
}

/// A model's propagators, and which variables wake them.
pub(crate) struct Network {
    differences: Differences,
    propagators: Vec<Posted>,
    pub clauses: Clauses,
    /// That of the rule being posted.
    pub by_value: bool,
    listeners: Vec<Listeners>,
    /// The variables that each propagator watches, where changes are to be explained.
    scopes: Vec<Vec<VarId>>,
    /// The length of the explanations that are yet to be charged for.
    facts_given: usize,
    /// Scratch.
    atoms: Vec<Atom>,
    /// The propagators that were found entailed, and how many of them backtracking has left so.
    retired: Vec<u32>,
    still_retired: Counter,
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
        let mut size = 0;
        for (var, events) in watches.into_iter().filter(|&(var, _)| var != VarId::ZERO) {
            let Listeners { watches, wakes_on, .. } = &mut self.listeners[var.index()];
            watches.push(Watch { propagator: id, events, cost, wakes_itself });
            *wakes_on = *wakes_on | events;
            size += 1;
        }
        let (rule, units) = (self.weights.last_rule(), cost.units(size));
        self.propagators.push(Posted { propagator: Box::new(propagator), rule, units });
        self.queue.grow();
        self.queue.push(id, cost);
    }

    /// Keeps the value of each of `terms` from the others.
    pub fn add_difference(&mut self, terms: &[Term]) {
        self.differences.add(terms, self.weights.last_rule());
        for term in terms {
            self.listeners[term.var.index()].strikes_on = self.differences.trigger();
        }
    }

    /// Stops striking from the terms that are fixed at the root. Their values are struck already.
    pub fn forget_settled_differences(&mut self, store: &Store) {
        self.differences.retain(|var| store.root().size(var) > 1);
    }

    /// Each variable's weighted degree.
    pub fn weights(&mut self) -> &mut Weights {
        &mut self.weights
    }

    /// The number of the rule behind `cause`, in the order of posting.
    pub fn rule_of(&self, cause: Cause) -> Option<usize> {
        match cause {
            Cause::Search | Cause::Decisions => None,
            Cause::Rule(rule) | Cause::Difference(rule) => Some(rule as usize),
            Cause::Clause(place) => self.clauses.rule(place).map(|rule| rule as usize),
            Cause::Propagator(id) => Some(self.propagators[id as usize].rule as usize),
        }
    }

    /// Prunes until nothing changes, and shows each change to `show`.
    pub fn propagate(
        &mut self,
        store: &mut Store,
        budget: &mut Budget,
        mut show: impl FnMut(&Self, &Store, &Change),
    ) -> Result<(), Halt> {
        for id in self.retired.drain(store.counter(self.still_retired)..) {
            self.queue.set_barred(id, false);
        }
        let result = self.fixpoint(store, budget, &mut show);
        store.set_counter(self.still_retired, self.retired.len());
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
                budget.owe(1);
                self.announce(&change, store, budget)?;
            }
            if store.has_unseen_literals() {
                self.propagate_clauses(store, budget)?;
                continue;
            }
            if store.tidy() {
                continue;
            }
            let Some((id, cost)) = self.queue.pop() else { return Ok(()) };
            budget.owe(self.propagators[id as usize].units.into());
            budget.spend(cost).map_err(Halt::Limit)?;
            self.run(id, cost, store)?;
            runs += 1;
            if runs == suspect_at {
                store.blame(Cause::Decisions);
                self.refute_cycles(store, runs)?;
                self.queue.reverse();
                suspect_at = suspect_at.saturating_mul(2);
            }
        }
    }

    #[inline]
    fn run(&mut self, id: u32, cost: Cost, store: &mut Store) -> Result<(), Conflict> {
        store.blame(Cause::Propagator(id));
        let Posted { propagator, rule, .. } = &mut self.propagators[id as usize];
        propagator.propagate(store).inspect_err(|_| self.weights.blame_rule(*rule))?;
        match store.run.outlook {
            Outlook::Usual => {}
            Outlook::Entailed => {
                self.queue.set_barred(id, true);
                self.retired.push(id);
            }
            Outlook::Unfinished => self.queue.push(id, cost),
        }
        Ok(())
    }

    fn propagate_clauses(&mut self, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        let result = self.clauses.propagate(store);
        budget
            .spend_units(1 + std::mem::take(&mut self.clauses.visits) / 4)
            .map_err(Halt::Limit)?;
        result.map_err(|place| {
            self.clauses.rule(place).into_iter().for_each(|rule| self.weights.blame_rule(rule));
            Halt::Conflict
        })
    }

    #[inline]
    fn announce(
        &mut self,
        change: &Change,
        store: &mut Store,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Listeners { watches, strikes_on, wakes_on } = &self.listeners[change.atom.var.index()];
        if change.events.intersects(*wakes_on) {
            let own = if let Cause::Propagator(id) = change.cause { id } else { u32::MAX };
            for watch in watches {
                if change.events.intersects(watch.events)
                    && (watch.wakes_itself || watch.propagator != own)
                {
                    self.queue.push(watch.propagator, watch.cost);
                }
            }
        }
        if change.events.intersects(*strikes_on) {
            self.strike(change.atom.var, store, budget)?;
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
