//! The Boolean encoding of the domains, `[x = v]` and `[x <= v]`, with lazily created literals
//! (Feydy and Stuckey, "Lazy clause generation reengineered", 2009).
//!
//! An atom gets its literal when one is first asked for, so a wide domain has few. From then on,
//! each domain change is channelled to the literals that it decides.

use std::collections::{BinaryHeap, VecDeque};

use super::literal_map::LiteralMap;
use super::{Atom, Change, Domain, Literal, Relation, TrailPos};

#[derive(Clone, Copy)]
pub(super) struct BoolVar {
    pub atom: Atom,
    /// Where on the trail it was last assigned, and with which sign (phase saving).
    pub trail_pos: TrailPos,
    pub saved_phase: Literal,
}

#[derive(Clone, Default)]
pub(super) struct VarLiterals {
    pub equal: LiteralMap,
    pub at_most: LiteralMap,
}

#[derive(Clone, Default)]
pub(super) struct Assignment {
    pub bool_vars: Vec<BoolVar>,
    /// For each literal: 1 if it holds, -1 if its negation does, and otherwise 0.
    pub assigns: Vec<i8>,
    /// The literals that changes have made true, in order.
    pub trail: Vec<Literal>,
}

#[derive(Clone, Default)]
pub(super) struct Encoding {
    /// Indexed by variable, once there is any literal.
    pub by_var: Vec<VarLiterals>,
    pub assignment: Assignment,
    /// The first literal on the trail that unit propagation has not handled.
    pub queue_head: usize,
    /// The literals that were true when they were created, and so are not on the trail.
    pub lazily_assigned: BinaryHeap<(TrailPos, Literal)>,
    /// Collected literals, to be used again.
    pub free_list: VecDeque<Literal>,
}

impl Assignment {
    #[inline]
    pub fn set(&mut self, literal: Literal, sign: i8) {
        self.assigns[literal.index()] = sign;
        self.assigns[(!literal).index()] = -sign;
    }

    #[inline]
    fn assign(&mut self, literal: Literal, trail_pos: TrailPos) {
        if self.assigns[literal.index()] == 0 {
            self.set(literal, 1);
            let bool_var = &mut self.bool_vars[literal.bool_var()];
            (bool_var.trail_pos, bool_var.saved_phase) = (trail_pos, literal);
            self.trail.push(literal);
        }
    }
}

impl Encoding {
    #[inline]
    pub fn assigned(&self) -> usize {
        self.assignment.trail.len()
    }

    /// Assigns the literals decided by `change`, which left the domain `after`.
    #[inline]
    pub fn channel(&mut self, change: &Change, after: &Domain, pos: TrailPos) {
        let Change { atom, before, .. } = change;
        let Some(VarLiterals { equal, at_most }) = self.by_var.get(atom.var.index()) else {
            return;
        };
        let mut assign = |literal| self.assignment.assign(literal, pos);
        if !equal.is_empty() {
            if atom.relation == Relation::Ne {
                if let Some(literal) = equal.get(atom.value) {
                    assign(!literal);
                }
            } else {
                equal.each(before.min, after.min, |literal| assign(!literal));
                equal.each(after.max + 1, before.max + 1, |literal| assign(!literal));
            }
            if after.size == 1
                && let Some(literal) = equal.get(after.min)
            {
                assign(literal);
            }
        }
        if let &LiteralMap::Single(value, literal) = at_most {
            if !(after.min..after.max).contains(&value) {
                assign(if after.max <= value { literal } else { !literal });
            }
        } else if !at_most.is_empty() {
            at_most.each(before.min, after.min, |literal| assign(!literal));
            at_most.each(after.max, before.max, assign);
        }
    }

    /// Unassigns all but the first `kept` literals of the trail, and any that became true after
    /// `last`.
    pub fn unassign(&mut self, kept: usize, last: TrailPos) {
        for index in kept..self.assigned() {
            self.assignment.set(self.assignment.trail[index], 0);
        }
        self.assignment.trail.truncate(kept);
        self.queue_head = kept;
        while let Some(&(_, literal)) = self.lazily_assigned.peek().filter(|late| late.0 > last) {
            self.assignment.set(literal, 0);
            self.lazily_assigned.pop();
        }
    }

    pub fn new_literal(&mut self, atom: Atom) -> Literal {
        let Assignment { bool_vars, assigns, .. } = &mut self.assignment;
        if let Some(literal) = self.free_list.pop_front() {
            if assigns[literal.index()] == 0 {
                bool_vars[literal.bool_var()].atom = atom;
                return literal;
            }
            self.free_list.push_back(literal);
        }
        let literal = Literal::of(bool_vars.len());
        bool_vars.push(BoolVar { atom, trail_pos: TrailPos::ROOT, saved_phase: literal });
        assigns.extend([0, 0]);
        literal
    }
}
