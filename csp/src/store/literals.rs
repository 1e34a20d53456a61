//! Atoms under short names, whose truth is one lookup. Clauses are made of these.
//!
//! An atom gets its literal when one is first asked for, so a wide domain has few. From then on,
//! each change to the domain settles the literals that it decides.

use std::collections::{BinaryHeap, VecDeque};
use std::ops::Not;

use super::row::Row;
use super::{Atom, Change, Domain, Fact, Moment, Relation, Store};

/// Twice the number of a proposition, `x = v` or `x <= v`, plus 1 for its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn of(proposition: usize) -> Self {
        Self(2 * proposition as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn proposition(self) -> usize {
        self.index() / 2
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
struct Proposition {
    atom: Atom,
    /// The change that last settled it, and which way.
    since: Moment,
    phase: Literal,
}

#[derive(Clone, Default)]
struct Rows {
    equal: Row,
    at_most: Row,
}

#[derive(Clone, Default)]
struct Assignment {
    propositions: Vec<Proposition>,
    /// For each literal: 1 if it holds, -1 if its negation does, and otherwise 0.
    signs: Vec<i8>,
    /// The literals that changes have made true, in order.
    trail: Vec<Literal>,
}

#[derive(Clone, Default)]
pub(super) struct Literals {
    /// Indexed by variable, once there is any literal.
    rows: Vec<Rows>,
    assignment: Assignment,
    /// How much of the trail the clauses have seen.
    seen: usize,
    /// The literals that were true before they had a name, and so are not on the trail.
    latecomers: BinaryHeap<(Moment, Literal)>,
    /// Literals that no row has any more, to be used again.
    spare: VecDeque<Literal>,
}

impl Assignment {
    #[inline]
    fn set(&mut self, literal: Literal, sign: i8) {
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

    fn name(&mut self, atom: Atom) -> Literal {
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

impl Store {
    /// The literal of `atom`, if it has one.
    #[inline]
    pub fn find_literal(&self, atom: Atom) -> Option<Literal> {
        let rows = self.literals.rows.get(atom.var.index())?;
        match atom.relation {
            Relation::Eq => rows.equal.get(atom.value),
            Relation::Ne => rows.equal.get(atom.value).map(Not::not),
            Relation::Le => rows.at_most.get(atom.value),
            Relation::Ge => rows.at_most.get(atom.value - 1).map(Not::not),
        }
    }

    /// The literal of `atom`, which was undecided before the first decision. Without a history,
    /// there must have been none.
    pub fn literal(&mut self, atom: Atom) -> Literal {
        if let Some(literal) = self.find_literal(atom) {
            return literal;
        }
        if matches!(atom.relation, Relation::Ne | Relation::Ge) {
            return !self.literal(!atom);
        }
        let (min, max) = self.root().bounds(atom.var);
        // A boolean needs only the one proposition.
        if atom.relation == Relation::Eq && max - min == 1 {
            let is_min = self.literal(Atom::at_most(atom.var, min));
            return if atom.value == min { is_min } else { !is_min };
        }
        let settled = self
            .truth(atom)
            .map(|truth| (truth, self.fact(if truth { atom } else { !atom }).since));
        self.is_annotated = true;
        self.literals.rows.resize_with(self.domains.len(), Rows::default);
        let literal = self.literals.name(atom);
        let Rows { equal, at_most } = &mut self.literals.rows[atom.var.index()];
        let row = if atom.relation == Relation::Eq { equal } else { at_most };
        row.insert(atom.value, literal, (min, max));

        if let Some((truth, since)) = settled {
            let holder = if truth { literal } else { !literal };
            let Literals { assignment, latecomers, .. } = &mut self.literals;
            assignment.set(holder, 1);
            assignment.propositions[literal.proposition()] =
                Proposition { atom, since, phase: holder };
            latecomers.push((since, holder));
        }
        literal
    }

    /// How many propositions there are.
    #[inline]
    pub fn propositions(&self) -> usize {
        self.literals.assignment.propositions.len()
    }

    /// For each literal: 1 if it holds, -1 if its negation does, and otherwise 0.
    #[inline]
    pub fn signs(&self) -> &[i8] {
        &self.literals.assignment.signs
    }

    /// What `literal` says, and since when it has been settled, if it is.
    #[inline]
    pub fn meaning(&self, literal: Literal) -> Fact {
        let Proposition { atom, since, .. } =
            self.literals.assignment.propositions[literal.proposition()];
        Fact { atom: if literal.0 & 1 == 0 { atom } else { !atom }, since }
    }

    #[inline]
    pub fn holds_at_root(&self, literal: Literal) -> bool {
        self.signs()[literal.index()] > 0 && self.meaning(literal).since == Moment::ROOT
    }

    /// The way that `proposition` was last settled.
    #[inline]
    pub fn phase(&self, proposition: usize) -> Literal {
        self.literals.assignment.propositions[proposition].phase
    }

    /// The literals that were settled before decision number `depth + 1`, which has been made.
    pub fn literals_within(&self, depth: usize) -> &[Literal] {
        &self.literals.assignment.trail[..self.levels[depth].literals]
    }

    /// The oldest true literal that the clauses have not seen.
    #[inline]
    pub fn next_literal(&mut self) -> Option<Literal> {
        let literal = *self.literals.assignment.trail.get(self.literals.seen)?;
        self.literals.seen += 1;
        Some(literal)
    }

    #[inline]
    pub fn has_unseen_literals(&self) -> bool {
        self.literals.seen < self.literals.settled()
    }

    /// Takes from wide domains each proposition that is not `needed`, as a bound pays for every
    /// literal that it crosses. Those are not settled again until they have a new meaning.
    pub fn thin_out_literals(&mut self, needed: impl Fn(usize) -> bool) {
        let Literals { rows, spare, .. } = &mut self.literals;
        for row in rows.iter_mut().flat_map(|rows| [&mut rows.equal, &mut rows.at_most]) {
            if let Row::Wide(listed) = row {
                let unneeded = listed.extract_if(.., |entry| !needed(entry.1.proposition()));
                spare.extend(unneeded.map(|entry| entry.1));
            }
        }
    }
}
