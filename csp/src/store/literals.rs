//! Creates and reads the literals of atoms.

use std::ops::Not;

use super::encoding::{BoolVar, Encoding, VarLiterals};
use super::literal_map::LiteralMap;
use super::{Atom, Fact, Literal, Relation, Store, TrailPos};

impl Store {
    /// The literal of `atom`, if it has one.
    #[inline]
    pub fn find_literal(&self, atom: Atom) -> Option<Literal> {
        let by_var = self.literals.by_var.get(atom.var.index())?;
        match atom.relation {
            Relation::Eq => by_var.equal.get(atom.value),
            Relation::Ne => by_var.equal.get(atom.value).map(Not::not),
            Relation::Le => by_var.at_most.get(atom.value),
            Relation::Ge => by_var.at_most.get(atom.value - 1).map(Not::not),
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
        // A boolean needs only the one Boolean variable.
        if atom.relation == Relation::Eq && max - min == 1 {
            let is_min = self.literal(Atom::at_most(atom.var, min));
            return if atom.value == min { is_min } else { !is_min };
        }
        let assigned = self
            .truth(atom)
            .map(|truth| (truth, self.fact(if truth { atom } else { !atom }).trail_pos));
        self.has_derived = true;
        self.literals.by_var.resize_with(self.domains.len(), VarLiterals::default);
        let literal = self.literals.new_literal(atom);
        let VarLiterals { equal, at_most } = &mut self.literals.by_var[atom.var.index()];
        let map = if atom.relation == Relation::Eq { equal } else { at_most };
        map.insert(atom.value, literal, (min, max));

        if let Some((truth, trail_pos)) = assigned {
            let holder = if truth { literal } else { !literal };
            let Encoding { assignment, lazily_assigned, .. } = &mut self.literals;
            assignment.set(holder, 1);
            assignment.bool_vars[literal.bool_var()] =
                BoolVar { atom, trail_pos, saved_phase: holder };
            lazily_assigned.push((trail_pos, holder));
        }
        literal
    }

    /// The number of Boolean variables.
    #[inline]
    pub fn bool_var_count(&self) -> usize {
        self.literals.assignment.bool_vars.len()
    }

    /// For each literal: 1 if it holds, -1 if its negation does, and otherwise 0.
    #[inline]
    pub fn assigns(&self) -> &[i8] {
        &self.literals.assignment.assigns
    }

    /// The atom of `literal`, and the trail position of its last assignment.
    #[inline]
    pub fn fact_of(&self, literal: Literal) -> Fact {
        let BoolVar { atom, trail_pos, .. } =
            self.literals.assignment.bool_vars[literal.bool_var()];
        Fact { atom: if literal.0 & 1 == 0 { atom } else { !atom }, trail_pos }
    }

    #[inline]
    pub fn holds_at_root(&self, literal: Literal) -> bool {
        self.assigns()[literal.index()] > 0 && self.fact_of(literal).trail_pos == TrailPos::ROOT
    }

    /// The literal of `bool_var` that was last true.
    #[inline]
    pub fn saved_phase(&self, bool_var: usize) -> Literal {
        self.literals.assignment.bool_vars[bool_var].saved_phase
    }

    /// The literals that are true up to decision level `level`, which is below the current one.
    pub fn literals_up_to(&self, level: usize) -> &[Literal] {
        &self.literals.assignment.trail[..self.level_starts[level].literals]
    }

    /// The next true literal for unit propagation.
    #[inline]
    pub fn next_literal(&mut self) -> Option<Literal> {
        let literal = *self.literals.assignment.trail.get(self.literals.queue_head)?;
        self.literals.queue_head += 1;
        Some(literal)
    }

    #[inline]
    pub fn has_unpropagated_literals(&self) -> bool {
        self.literals.queue_head < self.literals.assigned()
    }

    /// Frees the Boolean variables of wide domains that are not `needed`, since a bound change
    /// assigns every literal that it crosses. They stay unassigned until they are reused.
    pub fn collect_unused_literals(&mut self, needed: impl Fn(usize) -> bool) {
        let Encoding { by_var, free_list, .. } = &mut self.literals;
        for map in by_var.iter_mut().flat_map(|by_var| [&mut by_var.equal, &mut by_var.at_most]) {
            if let LiteralMap::Wide(listed) = map {
                let unneeded = listed.extract_if(.., |entry| !needed(entry.1.bool_var()));
                free_list.extend(unneeded.map(|entry| entry.1));
            }
        }
    }
}
