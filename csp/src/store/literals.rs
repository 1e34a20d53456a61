//! Literals.

use std::ops::Not;

use super::encoding::{Literals, Proposition, Rows};
use super::row::Row;
use super::{Atom, Fact, Literal, Moment, Relation, Store};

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
