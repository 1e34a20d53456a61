//! A complete assignment and its violations, maintained incrementally.
//!
//! A move propagates up each rule's definitions (its invariants) to its root. A sum is updated by
//! its delta, and a required all-different keeps a count for each value. Every current
//! [`Violation`] is in `violations`; stale entries are dropped when they are drawn.

use super::occupancy::{Occupancy, Slot};
use crate::Model;
use crate::model::{Node, Operator, Structure};
use crate::random::Random;
use crate::store::{Store, VarId, View};

/// Weights are halved after this many bumps for each possible violation.
const BUMPS_BEFORE_SMOOTHING: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Violation {
    /// This root has the wrong result.
    Root(usize),
    /// This member of an all-different shares its value.
    Clash(usize),
}

/// A node, unless it is a required all-different.
struct Invariant {
    node: Node,
    is_root: bool,
    /// For a sum or a comparison, the sum.
    sum: i64,
    /// For a root, how far it is from holding.
    distance: i64,
    /// Its breakout weight, less 1.
    weight: i64,
    is_listed: bool,
}

/// A view of a required all-different.
struct Member {
    view: View,
    group: usize,
    is_listed: bool,
}

#[derive(Clone, Default)]
struct Uses {
    /// Invariants, each with the position of the argument.
    invariants: Vec<(usize, usize)>,
    members: Vec<usize>,
    defined_by: Option<usize>,
}

#[derive(Default)]
pub(super) struct Assignment {
    values: Vec<i64>,
    uses: Vec<Uses>,
    invariants: Vec<Invariant>,
    members: Vec<Member>,
    groups: Vec<Occupancy>,
    violations: Vec<Violation>,
    /// The change in weighted conflicts since a variable was last assigned.
    penalty: i64,
    bumps: usize,
    args: Vec<i64>,
}

impl Assignment {
    /// Starts with all the user's variables unassigned, and with their `initial` values.
    pub fn new(model: &Model, mut initial: impl FnMut(VarId) -> i64) -> Self {
        let values: Vec<i64> = model.variables.ids().map(&mut initial).collect();
        let mut this =
            Self { uses: vec![Uses::default(); values.len()], values, ..Self::default() };
        for rule in model.rules.iter() {
            rule.definitions().iter().for_each(|node| this.add_invariant(node, false));
            match rule.root().distinct_views() {
                Some(views) if views.len() > 2 => this.add_group(&views, model),
                _ => this.add_invariant(rule.root(), true),
            }
        }
        this
    }

    fn add_invariant(&mut self, node: &Node, is_root: bool) {
        let id = self.invariants.len();
        for (position, arg) in node.args.iter().enumerate() {
            self.uses[arg.var.index()].invariants.push((id, position));
        }
        if !is_root {
            self.uses[node.result.var.index()].defined_by = Some(id);
        }
        let sum = node
            .operator
            .structure()
            .sum()
            .map_or(0, |sum| evaluate(sum, node, &self.values, &mut self.args));
        self.invariants.push(Invariant {
            node: node.clone(),
            is_root,
            sum,
            distance: 0,
            weight: 0,
            is_listed: false,
        });
        self.refresh(id);
    }

    fn add_group(&mut self, views: &[View], model: &Model) {
        let bounds = views.iter().map(|&view| model.variables.bounds(view));
        let hull = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        self.groups.push(Occupancy::new(views.len(), hull));
        for &view in views {
            let member = self.members.len();
            self.members.push(Member { view, group: self.groups.len() - 1, is_listed: false });
            self.uses[view.var.index()].members.push(member);
            if model.variables[view.var].user.is_none() {
                self.enter(member);
            }
        }
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// Takes a user's variable out of its all-differents, so that values can be tried for it.
    pub fn unassign(&mut self, var: VarId) -> i64 {
        self.for_each_member(var, Self::leave);
        self.values[var.index()]
    }

    /// The penalty if an unassigned variable had `value`. Only differences between these mean
    /// anything.
    #[inline]
    pub fn penalty_with(&mut self, var: VarId, value: i64) -> i64 {
        self.propagate(var, value);
        let members = self.uses[var.index()].members.iter();
        self.penalty + members.map(|&member| self.slot(member).price()).sum::<i64>()
    }

    /// The least penalty there can be, if `var` is only in all-differents.
    pub fn lower_bound(&self, var: VarId) -> Option<i64> {
        self.uses[var.index()].invariants.is_empty().then_some(self.penalty)
    }

    /// Puts an unassigned variable back, with `value`.
    pub fn assign(&mut self, var: VarId, value: i64) {
        self.propagate(var, value);
        self.for_each_member(var, Self::enter);
        self.penalty = 0;
    }

    fn for_each_member(&mut self, var: VarId, action: fn(&mut Self, usize)) {
        for index in 0..self.uses[var.index()].members.len() {
            action(self, self.uses[var.index()].members[index]);
        }
    }

    /// Gives `var` a value, and updates the invariants above it.
    #[inline]
    fn propagate(&mut self, var: VarId, value: i64) {
        let change = value - std::mem::replace(&mut self.values[var.index()], value);
        if change == 0 {
            return;
        }
        for index in 0..self.uses[var.index()].invariants.len() {
            let (id, position) = self.uses[var.index()].invariants[index];
            let invariant = &mut self.invariants[id];
            if let Some(sum) = invariant.node.operator.structure().sum() {
                invariant.sum += sum.coefficients[position] * change;
            }
            self.refresh(id);
        }
    }

    fn refresh(&mut self, id: usize) {
        let invariant = &mut self.invariants[id];
        let Node { operator, result, .. } = &invariant.node;
        let (result, structure) = (*result, operator.structure());
        let value = match structure {
            Structure::Sum(_) => invariant.sum,
            Structure::Comparison(comparison) => {
                (comparison.distance(invariant.sum, 1) == 0).into()
            }
            _ => evaluate(&**operator, &invariant.node, &self.values, &mut self.args),
        };
        if !invariant.is_root {
            self.for_each_member(result.var, Self::leave);
            self.propagate(result.var, value);
            return self.for_each_member(result.var, Self::enter);
        }
        let distance = match structure {
            Structure::Comparison(comparison) => {
                graded(comparison.distance(invariant.sum, result.offset))
            }
            _ => (value != result.offset).into(),
        };
        self.penalty += (1 + invariant.weight)
            * (distance - std::mem::replace(&mut invariant.distance, distance));
        if distance > 0 {
            self.list(Violation::Root(id));
        }
    }

    #[inline]
    fn slot(&self, member: usize) -> Slot {
        let Member { view, group, .. } = self.members[member];
        self.groups[group].get(view.value_in(&self.values))
    }

    fn set_slot(&mut self, member: usize, slot: Slot) {
        let Member { view, group, .. } = self.members[member];
        self.groups[group].set(view.value_in(&self.values), slot);
    }

    fn enter(&mut self, member: usize) {
        let slot = self.slot(member);
        self.penalty += slot.price();
        if slot.count == 1 {
            self.list(Violation::Clash(slot.holders as usize));
        }
        if slot.count > 0 {
            self.list(Violation::Clash(member));
        }
        self.set_slot(
            member,
            Slot { count: slot.count + 1, holders: slot.holders ^ member as u32, ..slot },
        );
    }

    fn leave(&mut self, member: usize) {
        let slot = self.slot(member);
        let slot = Slot { count: slot.count - 1, holders: slot.holders ^ member as u32, ..slot };
        self.penalty -= slot.price();
        self.set_slot(member, slot);
    }

    fn is_listed(&mut self, violation: Violation) -> &mut bool {
        match violation {
            Violation::Root(id) => &mut self.invariants[id].is_listed,
            Violation::Clash(member) => &mut self.members[member].is_listed,
        }
    }

    fn list(&mut self, violation: Violation) {
        if !std::mem::replace(self.is_listed(violation), true) {
            self.violations.push(violation);
        }
    }

    /// One of the violations, or `None` at a solution.
    pub fn random_violation(&mut self, random: &mut Random) -> Option<Violation> {
        loop {
            let index = random.below(self.violations.len() as u64) as usize;
            let violation = *self.violations.get(index)?;
            match violation {
                Violation::Root(id) if self.invariants[id].distance > 0 => return Some(violation),
                Violation::Clash(member) if self.slot(member).count > 1 => return Some(violation),
                _ => *self.is_listed(violation) = false,
            }
            self.violations.swap_remove(index);
        }
    }

    /// A user's variable behind `violation`, found by a random walk down the definitions. Below a
    /// sum it goes only where a value has room to move the way that would help.
    pub fn random_variable(
        &self,
        violation: Violation,
        domains: &Store,
        random: &mut Random,
    ) -> Option<VarId> {
        let mut below = |id: usize, direction: i64| {
            let Invariant { node, sum, .. } = &self.invariants[id];
            let structure = node.operator.structure();
            let direction = match structure {
                Structure::Comparison(comparison) => comparison.direction_to_flip(*sum),
                _ => direction,
            };
            let start = random.below(node.args.len() as u64) as usize;
            (start..node.args.len()).chain(0..start).find_map(|position| {
                let var = node.args[position].var;
                let direction = structure
                    .sum()
                    .map_or(0, |sum| direction * sum.coefficients[position].signum());
                let (value, (min, max)) = (self.values[var.index()], domains.bounds(var));
                (direction >= 0 && value < max || direction <= 0 && value > min)
                    .then_some((var, direction))
            })
        };
        let (mut var, mut direction) = match violation {
            Violation::Root(id) => below(id, 0)?,
            Violation::Clash(member) => (self.members[member].view.var, 0),
        };
        while let Some(id) = self.uses[var.index()].defined_by {
            (var, direction) = below(id, direction)?;
        }
        (!domains.is_fixed(var)).then_some(var)
    }

    /// Raises the weight of `violation`. Weights are smoothed now and then, so that old ones fade.
    pub fn bump_weight(&mut self, violation: Violation) {
        match violation {
            Violation::Root(id) => self.invariants[id].weight += 1,
            Violation::Clash(member) => {
                let slot = self.slot(member);
                self.set_slot(member, Slot { weight: slot.weight.saturating_add(1), ..slot });
            }
        }
        self.bumps += 1;
        if self.bumps > BUMPS_BEFORE_SMOOTHING * (self.invariants.len() + self.members.len()) {
            self.bumps = 0;
            self.invariants.iter_mut().for_each(|invariant| invariant.weight /= 2);
            self.groups.iter_mut().for_each(Occupancy::smooth);
        }
    }
}

fn evaluate(operator: &dyn Operator, node: &Node, values: &[i64], args: &mut Vec<i64>) -> i64 {
    args.clear();
    args.extend(node.args.iter().map(|arg| arg.value_in(values)));
    operator.evaluate(args)
}

/// A distance as a penalty: itself while small, and then its logarithm, so as not to swamp the
/// rest.
fn graded(distance: u64) -> i64 {
    if distance <= 32 { distance as i64 } else { 28 + i64::from(distance.ilog2()) }
}
