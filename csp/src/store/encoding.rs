//! Atoms under short names, whose truth is one lookup. Clauses are made of these.
//!
//! An atom gets its literal when one is first asked for, so a wide domain has few. From then on,
//! each change to the domain settles the literals that it decides.

use std::collections::{BinaryHeap, VecDeque};

use super::row::Row;
use super::{Atom, Change, Domain, Literal, Moment, Relation};

#[derive(Clone, Copy)]
pub(super) struct Proposition {
    pub atom: Atom,
    /// The change that last settled it, and which way.
    pub since: Moment,
    pub phase: Literal,
}

#[derive(Clone, Default)]
pub(super) struct Rows {
    pub equal: Row,
    pub at_most: Row,
}

#[derive(Clone, Default)]
pub(super) struct Assignment {
    pub propositions: Vec<Proposition>,
    /// For each literal: 1 if it holds, -1 if its negation does, and otherwise 0.
    pub signs: Vec<i8>,
    /// The literals that changes have made true, in order.
    pub trail: Vec<Literal>,
}

#[derive(Clone, Default)]
pub(super) struct Literals {
    /// Indexed by variable, once there is any literal.
    pub rows: Vec<Rows>,
    pub assignment: Assignment,
    /// How much of the trail the clauses have seen.
    pub seen: usize,
    /// The literals that were true before they had a name, and so are not on the trail.
    pub latecomers: BinaryHeap<(Moment, Literal)>,
    /// Literals that no row has any more, to be used again.
    pub spare: VecDeque<Literal>,
}

impl Assignment {
    #[inline]
    pub fn set(&mut self, literal: Literal, sign: i8) {
        self.signs[literal.index()] = sign;
        self.signs[(!literal).index()] = -sign;
    }

    #[inline]
    fn settle(&mut self, literal: Literal, since: Moment) {
        if self.signs[literal.index()] == 0 {
            self.set(literal, 1);
            let proposition = &mut self.propositions[literal.proposition()];
            (proposition.since, proposition.phase) = (since, literal);
            self.trail.push(literal);
        }
    }
}

impl Literals {
    #[inline]
    pub fn settled(&self) -> usize {
        self.assignment.trail.len()
    }

    /// Settles what is decided by `change`, which left the domain `after`.
    #[inline]
    pub fn settle(&mut self, change: &Change, after: &Domain, moment: Moment) {
        let Change { atom, before, .. } = change;
        let Some(Rows { equal, at_most }) = self.rows.get(atom.var.index()) else { return };
        let mut settle = |literal| self.assignment.settle(literal, moment);
        if !equal.is_empty() {
            if atom.relation == Relation::Ne {
                equal.get(atom.value).into_iter().for_each(|literal| settle(!literal));
            } else {
                equal.each(before.min, after.min, |literal| settle(!literal));
                equal.each(after.max + 1, before.max + 1, |literal| settle(!literal));
            }
            if after.size == 1 {
                equal.get(after.min).into_iter().for_each(&mut settle);
            }
        }
        if let &Row::Single(value, literal) = at_most {
            if !(after.min..after.max).contains(&value) {
                settle(if after.max <= value { literal } else { !literal });
            }
        } else if !at_most.is_empty() {
            at_most.each(before.min, after.min, |literal| settle(!literal));
            at_most.each(after.max, before.max, settle);
        }
    }

    /// Keeps the first `kept` literals of the trail, which were settled by the moment `last`.
    pub fn unsettle(&mut self, kept: usize, last: Moment) {
        for place in kept..self.settled() {
            self.assignment.set(self.assignment.trail[place], 0);
        }
        self.assignment.trail.truncate(kept);
        self.seen = kept;
        while let Some(&(_, literal)) = self.latecomers.peek().filter(|late| late.0 > last) {
            self.assignment.set(literal, 0);
            self.latecomers.pop();
        }
    }

    pub fn name(&mut self, atom: Atom) -> Literal {
        let Assignment { propositions, signs, .. } = &mut self.assignment;
        if let Some(literal) = self.spare.pop_front() {
            if signs[literal.index()] == 0 {
                propositions[literal.proposition()].atom = atom;
                return literal;
            }
            self.spare.push_back(literal);
        }
        let literal = Literal::of(propositions.len());
        propositions.push(Proposition { atom, since: Moment::ROOT, phase: literal });
        signs.extend([0, 0]);
        literal
    }
}
