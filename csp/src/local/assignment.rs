//! A value for every variable, and the constraints that it breaks, kept up to date move by move.
//!
//! A move flows up each rule's definitions to its root. A sum is adjusted rather than added again,
//! and a required all-different keeps a count for each value. Every [`Violation`] that holds is
//! among the suspects; those that no longer hold are dropped when they are drawn.

use super::occupancy::{Occupancy, Slot};
use crate::Model;
use crate::model::{Node, Operator, Structure};
use crate::random::Random;
use crate::store::{Store, Term, VarId};

/// Stress is halved after this many rises for each violation there could be.
const RISES_BEFORE_RELAXING: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Violation {
    /// This root has the wrong result.
    Root(usize),
    /// This member of an all-different shares its value.
    Clash(usize),
}

/// A node, unless it is a required all-different.
struct Gate {
    node: Node,
    is_root: bool,
    /// For a sum or a comparison, the sum.
    sum: i64,
    /// For a root, how far it is from holding.
    distance: i64,
    /// How much that weighs, beyond 1.
    stress: i64,
    suspected: bool,
}

/// A term of a required all-different.
struct Member {
    term: Term,
    group: usize,
    suspected: bool,
}

#[derive(Clone, Default)]
struct Uses {
    /// Gates, each with the position of the argument.
    gates: Vec<(usize, usize)>,
    members: Vec<usize>,
    defined_by: Option<usize>,
}

#[derive(Default)]
pub(super) struct Assignment {
    values: Vec<i64>,
    uses: Vec<Uses>,
    gates: Vec<Gate>,
    members: Vec<Member>,
    groups: Vec<Occupancy>,
    suspects: Vec<Violation>,
    /// The change in weighted conflicts since a variable was last placed.
    penalty: i64,
    rises: usize,
    args: Vec<i64>,
}

impl Assignment {
    /// Starts with all the user's variables lifted, and with their `initial` values.
    pub fn new(model: &Model, mut initial: impl FnMut(VarId) -> i64) -> Self {
        let values: Vec<i64> = model.variables.ids().map(&mut initial).collect();
        let mut this =
            Self { uses: vec![Uses::default(); values.len()], values, ..Self::default() };
        for rule in model.rules.iter() {
            rule.definitions().iter().for_each(|node| this.add_gate(node, false));
            match rule.root().distinct_terms() {
                Some(terms) if terms.len() > 2 => this.add_group(&terms, model),
                _ => this.add_gate(rule.root(), true),
            }
        }
        this
    }

    fn add_gate(&mut self, node: &Node, is_root: bool) {
        let id = self.gates.len();
        for (position, arg) in node.args.iter().enumerate() {
            self.uses[arg.var.index()].gates.push((id, position));
        }
        if !is_root {
            self.uses[node.result.var.index()].defined_by = Some(id);
        }
        let sum = node
            .operator
            .structure()
            .sum()
            .map_or(0, |sum| evaluate(sum, node, &self.values, &mut self.args));
        self.gates.push(Gate {
            node: node.clone(),
            is_root,
            sum,
            distance: 0,
            stress: 0,
            suspected: false,
        });
        self.refresh(id);
    }

    fn add_group(&mut self, terms: &[Term], model: &Model) {
        let bounds = terms.iter().map(|&term| model.variables.bounds(term));
        let hull = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        self.groups.push(Occupancy::new(terms.len(), hull));
        for &term in terms {
            let member = self.members.len();
            self.members.push(Member { term, group: self.groups.len() - 1, suspected: false });
            self.uses[term.var.index()].members.push(member);
            if model.variables[term.var].user.is_none() {
                self.enter(member);
            }
        }
    }

    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// Takes a user's variable out of its all-differents, so that values can be tried for it.
    pub fn lift(&mut self, var: VarId) -> i64 {
        self.for_each_member(var, Self::leave);
        self.values[var.index()]
    }

    /// The penalty if a lifted variable had `value`. Only differences between these mean anything.
    #[inline]
    pub fn penalty_with(&mut self, var: VarId, value: i64) -> i64 {
        self.flow(var, value);
        let members = self.uses[var.index()].members.iter();
        self.penalty + members.map(|&member| self.slot(member).price()).sum::<i64>()
    }

    /// The least penalty there can be, if `var` is only in all-differents.
    pub fn floor(&self, var: VarId) -> Option<i64> {
        self.uses[var.index()].gates.is_empty().then_some(self.penalty)
    }

    /// Puts a lifted variable back, with `value`.
    pub fn place(&mut self, var: VarId, value: i64) {
        self.flow(var, value);
        self.for_each_member(var, Self::enter);
        self.penalty = 0;
    }

    fn for_each_member(&mut self, var: VarId, action: fn(&mut Self, usize)) {
        for index in 0..self.uses[var.index()].members.len() {
            action(self, self.uses[var.index()].members[index]);
        }
    }

    /// Gives `var` a value, and updates the gates above it.
    #[inline]
    fn flow(&mut self, var: VarId, value: i64) {
        let change = value - std::mem::replace(&mut self.values[var.index()], value);
        if change == 0 {
            return;
        }
        for index in 0..self.uses[var.index()].gates.len() {
            let (id, position) = self.uses[var.index()].gates[index];
            let gate = &mut self.gates[id];
            if let Some(sum) = gate.node.operator.structure().sum() {
                gate.sum += sum.coefficients[position] * change;
            }
            self.refresh(id);
        }
    }

    fn refresh(&mut self, id: usize) {
        let gate = &mut self.gates[id];
        let Node { operator, result, .. } = &gate.node;
        let (result, structure) = (*result, operator.structure());
        let value = match structure {
            Structure::Sum(_) => gate.sum,
            Structure::Comparison(comparison) => (comparison.distance(gate.sum, 1) == 0).into(),
            _ => evaluate(&**operator, &gate.node, &self.values, &mut self.args),
        };
        if !gate.is_root {
            self.for_each_member(result.var, Self::leave);
            self.flow(result.var, value);
            return self.for_each_member(result.var, Self::enter);
        }
        let distance = match structure {
            Structure::Comparison(comparison) => {
                graded(comparison.distance(gate.sum, result.offset))
            }
            _ => (value != result.offset).into(),
        };
        self.penalty +=
            (1 + gate.stress) * (distance - std::mem::replace(&mut gate.distance, distance));
        if distance > 0 {
            self.suspect(Violation::Root(id));
        }
    }

    #[inline]
    fn slot(&self, member: usize) -> Slot {
        let Member { term, group, .. } = self.members[member];
        self.groups[group].get(term.value_in(&self.values))
    }

    fn set_slot(&mut self, member: usize, slot: Slot) {
        let Member { term, group, .. } = self.members[member];
        self.groups[group].set(term.value_in(&self.values), slot);
    }

    fn enter(&mut self, member: usize) {
        let slot = self.slot(member);
        self.penalty += slot.price();
        if slot.count == 1 {
            self.suspect(Violation::Clash(slot.holders as usize));
        }
        if slot.count > 0 {
            self.suspect(Violation::Clash(member));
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

    fn suspected(&mut self, violation: Violation) -> &mut bool {
        match violation {
            Violation::Root(id) => &mut self.gates[id].suspected,
            Violation::Clash(member) => &mut self.members[member].suspected,
        }
    }

    fn suspect(&mut self, violation: Violation) {
        if !std::mem::replace(self.suspected(violation), true) {
            self.suspects.push(violation);
        }
    }

    /// One of the violations, or `None` at a solution.
    pub fn random_violation(&mut self, random: &mut Random) -> Option<Violation> {
        loop {
            let index = random.below(self.suspects.len() as u64) as usize;
            let suspect = *self.suspects.get(index)?;
            match suspect {
                Violation::Root(id) if self.gates[id].distance > 0 => return Some(suspect),
                Violation::Clash(member) if self.slot(member).count > 1 => return Some(suspect),
                _ => *self.suspected(suspect) = false,
            }
            self.suspects.swap_remove(index);
        }
    }

    /// A user's variable behind `violation`, found by a random walk down the definitions. Below a
    /// sum it goes only where a value has room to move the way that would help.
    pub fn random_cause(
        &self,
        violation: Violation,
        domains: &Store,
        random: &mut Random,
    ) -> Option<VarId> {
        let mut below = |id: usize, way: i64| {
            let Gate { node, sum, .. } = &self.gates[id];
            let structure = node.operator.structure();
            let way = match structure {
                Structure::Comparison(comparison) => comparison.way_to_flip(*sum),
                _ => way,
            };
            let start = random.below(node.args.len() as u64) as usize;
            (start..node.args.len()).chain(0..start).find_map(|position| {
                let var = node.args[position].var;
                let way =
                    structure.sum().map_or(0, |sum| way * sum.coefficients[position].signum());
                let (value, (min, max)) = (self.values[var.index()], domains.bounds(var));
                (way >= 0 && value < max || way <= 0 && value > min).then_some((var, way))
            })
        };
        let (mut var, mut way) = match violation {
            Violation::Root(id) => below(id, 0)?,
            Violation::Clash(member) => (self.members[member].term.var, 0),
        };
        while let Some(id) = self.uses[var.index()].defined_by {
            (var, way) = below(id, way)?;
        }
        (!domains.is_fixed(var)).then_some(var)
    }

    /// Makes `violation` weigh more. Old stress fades, or the landscape would only get rougher.
    pub fn stress(&mut self, violation: Violation) {
        match violation {
            Violation::Root(id) => self.gates[id].stress += 1,
            Violation::Clash(member) => {
                let slot = self.slot(member);
                self.set_slot(member, Slot { stress: slot.stress.saturating_add(1), ..slot });
            }
        }
        self.rises += 1;
        if self.rises > RISES_BEFORE_RELAXING * (self.gates.len() + self.members.len()) {
            self.rises = 0;
            self.gates.iter_mut().for_each(|gate| gate.stress /= 2);
            self.groups.iter_mut().for_each(Occupancy::relax);
        }
    }
}

fn evaluate(operator: &dyn Operator, node: &Node, values: &[i64], args: &mut Vec<i64>) -> i64 {
    args.clear();
    args.extend(node.args.iter().map(|arg| arg.value_in(values)));
    operator.evaluate(args)
}

/// A distance as a penalty: itself while small, and then its logarithm, so as not to swamp the rest.
fn graded(distance: u64) -> i64 {
    if distance <= 32 { distance as i64 } else { 28 + i64::from(distance.ilog2()) }
}
