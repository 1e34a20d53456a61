//! The propagation engine, which runs propagators and unit propagation to a fixpoint.
//!
//! After [`Engine::propagate`] succeeds the queue is empty, and no propagator can prune on any
//! change that it has been notified of. After a limit stops it, a later call goes on from there.

mod add_clauses;
mod clauses;
mod cycles;
mod encode;
mod explain;
mod half_reified;
mod implications;
mod not_equals;
mod polarity;
mod post;
mod pruning;
mod queue;
mod reason;
mod revise;
mod weights;

pub(crate) use clauses::{ClauseDb, ClauseMeta, ClauseRef, NO_RULE};
pub(crate) use implications::Implications;
use not_equals::NotEquals;

pub use pruning::Pruning;
use queue::Queue;
pub(crate) use reason::{MOST_HOLES, ReasonBuilder};
pub(crate) use revise::Revise;
pub(crate) use weights::Weights;

use smallvec::SmallVec;

use crate::Limit;
use crate::bitwise::Bitwise;
use crate::budget::Budget;
pub(crate) use crate::budget::Cost;
use crate::model::Node;
use crate::store::{
    Atom, Change, Conflict, Events, PropagatorStatus, Reason, Store, Trailed, VarId, View,
};

/// Removes values that are in no solution of one constraint. Each search has its own.
pub(crate) trait Propagate: Send {
    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict>;

    /// Gives the reason for an earlier change or conflict (lazy explanation). Only learning calls
    /// it.
    fn explain(&mut self, reason: &mut ReasonBuilder) {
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
struct Subscription {
    propagator: u32,
    events: Events,
    cost: Cost,
    wakes_itself: bool,
}

struct PropagatorEntry {
    propagator: Box<dyn Propagate>,
    rule: u32,
    /// A guess at the work of one run.
    units: u32,
    /// Whether clauses enforce its constraint too, so that it may be dropped.
    is_optional: bool,
}

/// The propagators that subscribe to one variable's events.
#[derive(Clone, Default)]
struct Subscribers {
    watches: SmallVec<[Subscription; 3]>,
    /// The union of their events, and the events that trigger the not-equals.
    wakes_on: Events,
    not_equals_on: Events,
}

/// What has been posted, apart from clauses.
#[derive(Default)]
pub(crate) struct Posted {
    /// Each with the condition under which it holds.
    pub nodes: Vec<(Node, Atom)>,
    /// Each with the number of its rule.
    pub at_most_ones: Vec<(Vec<Atom>, u32)>,
}

/// A model's propagators and clauses, their subscriptions, and the propagation queue.
pub(crate) struct Engine {
    not_equals: NotEquals,
    propagators: Vec<PropagatorEntry>,
    pub clauses: ClauseDb,
    /// Enforces some rules in place of their propagators.
    pub bitwise: Option<Box<Bitwise>>,
    /// Whether the rule being posted asks for domain consistency.
    pub by_value: bool,
    /// See [`Tuning::most_removals`](crate::tuning::Tuning::most_removals).
    pub most_removals: u64,
    /// See [`Tuning::longest_run`](crate::tuning::Tuning::longest_run).
    pub longest_run: u64,
    subscribers: Vec<Subscribers>,
    /// The variables that each propagator watches, where changes are to be explained.
    scopes: Vec<Vec<VarId>>,
    /// Kept only if a linear relaxation may want it.
    pub posted: Option<Posted>,
    /// The reasons that were given eagerly. Those past `listed_len` were undone by backtracking.
    listed: Vec<Vec<Atom>>,
    listed_len: Trailed,
    /// The length of the explanations that are yet to be charged for.
    explanation_work: usize,
    /// Scratch.
    atoms: Vec<Atom>,
    /// The entailed propagators. Those past `entailed_len` were made active again by backtracking.
    entailed: Vec<u32>,
    entailed_len: Trailed,
    queue: Queue,
    weights: Weights,
}

impl Engine {
    /// Adds `propagator`, to run at the start and after each of the events that it `watches`.
    /// Some propagator must watch each variable that it reads or prunes.
    pub fn add(
        &mut self,
        propagator: impl Propagate + 'static,
        watches: impl IntoIterator<Item = (VarId, Events)>,
    ) {
        let id = self.propagators.len() as u32;
        let (cost, wakes_itself) = (propagator.cost(), !propagator.is_idempotent());
        let mut size = 0;
        for (var, events) in watches.into_iter().filter(|&(var, _)| var != VarId::ZERO) {
            let Subscribers { watches, wakes_on, .. } = &mut self.subscribers[var.index()];
            watches.push(Subscription { propagator: id, events, cost, wakes_itself });
            *wakes_on = *wakes_on | events;
            size += 1;
        }
        let (rule, units) = (self.weights.last_rule(), cost.units(size));
        let propagator = Box::new(propagator);
        self.propagators.push(PropagatorEntry { propagator, rule, units, is_optional: false });
        self.queue.grow(cost);
        self.queue.push(id, cost);
    }

    /// Lets learning drop the propagators that `add` adds, if that leaves their variables native.
    /// They must be within one clique of not-equals, and prune nothing that is needed.
    pub fn add_optional(&mut self, add: impl FnOnce(&mut Self)) {
        let start = self.propagators.len();
        add(self);
        self.propagators[start..].iter_mut().for_each(|entry| entry.is_optional = true);
    }

    /// Posts pairwise not-equal on `views`.
    pub fn add_not_equal(&mut self, views: &[View]) {
        self.not_equals.add(views, self.weights.last_rule());
        for view in views {
            self.subscribers[view.var.index()].not_equals_on = self.not_equals.trigger();
        }
    }

    /// Drops the variables fixed at decision level 0 from the not-equals, which have already
    /// propagated them.
    pub fn simplify_not_equals(&mut self, store: &Store) {
        self.not_equals.retain(|var| store.root().size(var) > 1);
    }

    /// Each variable's weighted degree.
    pub fn weights(&mut self) -> &mut Weights {
        &mut self.weights
    }

    /// The decision that [impacts](crate::bitwise) call for, if they are in use.
    #[inline]
    pub fn decision_by_impact(&mut self) -> Option<Atom> {
        self.bitwise.as_mut()?.decision(&mut self.weights)
    }

    /// The number of the rule behind `reason`, in the order of posting.
    pub fn rule_of(&self, reason: Reason) -> Option<usize> {
        let rule = match reason {
            Reason::Branching | Reason::AllDecisions | Reason::Listed(_) => NO_RULE,
            Reason::Rule(rule) | Reason::NotEqual(rule) | Reason::Implication(rule) => rule,
            Reason::Clause(cref) => self.clauses.rule(cref),
            Reason::Propagator(id) => self.propagators[id as usize].rule,
        };
        (rule != NO_RULE).then_some(rule as usize)
    }

    /// Propagates to a fixpoint, and calls `show` with each change.
    pub fn propagate(
        &mut self,
        store: &mut Store,
        budget: &mut Budget,
        mut show: impl FnMut(&Self, &Store, &Change),
    ) -> Result<(), Halt> {
        for id in self.entailed.drain(store.trailed(self.entailed_len)..) {
            self.queue.set_blocked(id, false);
        }
        let result = self.fixpoint(store, budget, &mut show);
        store.set_trailed(self.entailed_len, self.entailed.len());
        if matches!(result, Err(Halt::Conflict)) {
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
        let (mut runs, mut cycle_check_at) = (0, 1024 + 16 * self.propagators.len() as u64);
        // The length of the trail when bitwise propagation was last at its fixpoint.
        let mut seen = None;
        loop {
            while let Some(change) = store.next_change() {
                show(self, store, &change);
                budget.charge(1);
                self.notify(&change, store, budget)?;
            }
            if store.has_unpropagated_literals() {
                self.propagate_clauses(store, budget)?;
                continue;
            }
            if store.compact_if_due() {
                seen = None;
                continue;
            }
            if let Some(bitwise) = &mut self.bitwise
                && seen != Some(store.trail().len())
            {
                let result = bitwise.propagate(store, &mut self.weights);
                let spent = budget.spend_units(bitwise.take_work());
                result?;
                spent.map_err(Halt::Limit)?;
                seen = Some(store.trail().len());
                continue;
            }
            let Some((id, cost)) = self.queue.pop() else { return Ok(()) };
            budget.charge(self.propagators[id as usize].units.into());
            budget.spend(cost).inspect_err(|_| self.queue.push(id, cost)).map_err(Halt::Limit)?;
            self.run(id, cost, store)?;
            runs += 1;
            if runs == cycle_check_at {
                store.set_reason(Reason::AllDecisions);
                self.detect_negative_cycle(store, runs)?;
                self.queue.reverse();
                cycle_check_at = cycle_check_at.saturating_mul(2);
            }
        }
    }

    #[inline]
    fn run(&mut self, id: u32, cost: Cost, store: &mut Store) -> Result<(), Conflict> {
        store.set_reason(Reason::Propagator(id));
        let PropagatorEntry { propagator, rule, .. } = &mut self.propagators[id as usize];
        propagator.propagate(store).inspect_err(|_| self.weights.bump_rule(*rule))?;
        match store.context.status {
            PropagatorStatus::Active => {}
            PropagatorStatus::Entailed => {
                self.queue.set_blocked(id, true);
                self.entailed.push(id);
            }
            PropagatorStatus::NotAtFixpoint => self.queue.push(id, cost),
        }
        Ok(())
    }

    fn propagate_clauses(&mut self, store: &mut Store, budget: &mut Budget) -> Result<(), Halt> {
        let result = self.clauses.propagate(store);
        let spent = budget.spend_units(1 + std::mem::take(&mut self.clauses.visits) / 4);
        if result.is_err()
            && let Some(rule) = self.rule_of(store.context.reason)
        {
            self.weights.bump_rule(rule as u32);
        }
        result?;
        spent.map_err(Halt::Limit)
    }

    #[inline(always)]
    fn notify(
        &mut self,
        change: &Change,
        store: &mut Store,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let Subscribers { watches, not_equals_on, wakes_on } =
            &self.subscribers[change.atom.var.index()];
        if change.events.intersects(*wakes_on) {
            let own = if let Reason::Propagator(id) = change.reason { id } else { u32::MAX };
            for watch in watches.iter().filter(|watch| change.events.intersects(watch.events)) {
                let is_wanted = watch.wakes_itself | (watch.propagator != own);
                self.queue.push_if(is_wanted, watch.propagator, watch.cost);
            }
        }
        if change.events.intersects(*not_equals_on) {
            self.propagate_not_equals(change.atom.var, store)?;
            budget.spend(Cost::Low).map_err(Halt::Limit)?;
        }
        Ok(())
    }

    fn propagate_not_equals(&mut self, var: VarId, store: &mut Store) -> Result<(), Conflict> {
        self.not_equals.propagate(var, store).map_err(|other| {
            self.weights.bump_pair([var, other]);
            Conflict
        })
    }
}
