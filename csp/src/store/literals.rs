//! Creates, reads and assigns the literals of atoms.

use super::encoding::{Encoding, LiteralMaps, VarLiterals};
use super::literal_map::LiteralMap;
use super::{Atom, Fact, Literal, Origin, Reason, Relation, Store, TrailEntry, TrailPos};

impl Store {
    /// The literal of `atom`, if it has one.
    #[inline]
    pub fn find_literal(&self, atom: Atom) -> Option<Literal> {
        self.literals.by_var.get(atom.var.index())?.find(atom)
    }

    /// The literal of `atom`, which was undecided before the first decision. Without a history,
    /// or for a native variable, there must have been none.
    #[inline]
    pub fn literal(&mut self, atom: Atom) -> Literal {
        self.find_literal(atom).unwrap_or_else(|| self.create_literal(atom))
    }

    fn create_literal(&mut self, atom: Atom) -> Literal {
        let var = atom.var;
        let root = *self.history.variables.get(var.index()).map_or(self.domain(var), |h| &h.root);
        // No clause ties the new literal to the others.
        self.set_native(var, false);
        self.has_derived = true;
        self.literals.by_var.resize_with(self.domains.len(), VarLiterals::default);
        let is_boolean =
            root.size == 2 && matches!(self.literals.by_var[var.index()], VarLiterals::None);
        let positive = match atom.relation {
            _ if is_boolean => Atom::at_most(var, root.min),
            Relation::Eq | Relation::Le => atom,
            Relation::Ne | Relation::Ge => !atom,
        };
        let assigned = self
            .truth(positive)
            .map(|truth| (truth, self.fact(if truth { positive } else { !positive }).origin));

        let literal = self.literals.new_literal(positive);
        let own = &mut self.literals.by_var[var.index()];
        if is_boolean {
            *own = VarLiterals::Boolean([root.min, root.max], literal);
        } else if let VarLiterals::None = own {
            *own = VarLiterals::Integer(Box::default());
        }
        if let VarLiterals::Integer(maps) = own {
            let is_equal = positive.relation == Relation::Eq;
            let map = if is_equal { &mut maps.equal } else { &mut maps.at_most };
            map.insert(positive.value, literal, (root.min, root.max));
        }

        if let Some((truth, origin)) = assigned {
            let holder = if truth { literal } else { !literal };
            let Encoding { assignment, saved_phases, lazily_assigned, .. } = &mut self.literals;
            assignment.set(holder, 1);
            assignment.origins[literal.bool_var()] = origin;
            saved_phases[literal.bool_var()] = holder;
            lazily_assigned.push((origin.pos(), holder));
        }
        let is_positive = if is_boolean { atom.allows(root.min) } else { atom == positive };
        if is_positive { literal } else { !literal }
    }

    /// Makes `literal`, which is unassigned, true (MiniSat's `uncheckedEnqueue`).
    #[inline(always)]
    pub fn enqueue(&mut self, literal: Literal, reason: Reason, data: u32) {
        let level = self.level_starts.len() as u32;
        if self.literals.is_native[literal.bool_var()] && level > 0 {
            self.literals.assignment.push(literal, Origin::new(self.history.next_pos(), true));
            let change = TrailEntry::NO_CHANGE;
            self.history.entries.push(TrailEntry { reason, data, level, literal, change });
        } else {
            self.enqueue_change(literal, reason, data);
        }
    }

    #[inline(never)]
    fn enqueue_change(&mut self, literal: Literal, reason: Reason, data: u32) {
        (self.context.reason, self.context.data) = (reason, data);
        self.apply_unchecked(self.atom_of(literal));
    }

    /// The number of Boolean variables.
    #[inline]
    pub fn bool_var_count(&self) -> usize {
        self.literals.atoms.len()
    }

    /// For each literal: 1 if it holds, -1 if its negation does, and otherwise 0.
    #[inline]
    pub fn assigns(&self) -> &[i8] {
        &self.literals.assignment.assigns
    }

    /// Whether `literal` is yet to be decided. A collected one is unassigned, whatever its atom.
    #[inline]
    pub fn is_open(&self, literal: Literal) -> bool {
        let is_undecided = |atom: Atom| !self.is_native(atom.var) && self.truth(atom).is_none();
        self.assigns()[literal.index()] == 0
            && (self.literals.is_native[literal.bool_var()] || is_undecided(self.atom_of(literal)))
    }

    #[inline]
    pub fn atom_of(&self, literal: Literal) -> Atom {
        let atom = self.literals.atoms[literal.bool_var()];
        if literal.is_positive() { atom } else { !atom }
    }

    /// Where the variable of `literal` was last assigned.
    #[inline]
    pub fn origin_of(&self, literal: Literal) -> Origin {
        self.literals.assignment.origins[literal.bool_var()]
    }

    #[inline]
    pub fn fact_of(&self, literal: Literal) -> Fact {
        Fact { atom: self.atom_of(literal), origin: self.origin_of(literal) }
    }

    #[inline]
    pub fn holds_at_root(&self, literal: Literal) -> bool {
        self.assigns()[literal.index()] > 0 && self.origin_of(literal).pos() == TrailPos::ROOT
    }

    /// The literal of `bool_var` that was last true.
    #[inline]
    pub fn saved_phase(&self, bool_var: usize) -> Literal {
        self.literals.saved_phases[bool_var]
    }

    /// Turns phase saving off for assignments that are no part of the search, or on again.
    pub fn keep_phases(&mut self, keeps: bool) {
        self.literals.keeps_phases = keeps;
    }

    /// The true literals, in order.
    pub fn literal_trail(&self) -> &[Literal] {
        &self.literals.assignment.trail
    }

    /// The literals that are true up to decision level `level`, which is below the current one.
    pub fn literals_up_to(&self, level: usize) -> &[Literal] {
        &self.literal_trail()[..self.level_starts[level].literals]
    }

    /// The next true literal for the first or second `queue` of unit propagation.
    #[inline]
    pub fn next_literal(&mut self, queue: usize) -> Option<Literal> {
        let literal = *self.literals.assignment.trail.get(self.literals.queue_heads[queue])?;
        self.literals.queue_heads[queue] += 1;
        Some(literal)
    }

    #[inline]
    pub fn has_unpropagated_literals(&self) -> bool {
        self.literals.queue_heads[1] < self.literals.assigned()
    }

    /// Frees the Boolean variables of wide domains that are not `needed`, since a bound change
    /// assigns every literal that it crosses. They stay unassigned until they are reused.
    pub fn collect_unused_literals(&mut self, mut needed: Vec<bool>) {
        for literal in self.history.entries.iter().filter_map(TrailEntry::literal) {
            needed[literal.bool_var()] = true;
        }
        let Encoding { by_var, free_list, .. } = &mut self.literals;
        for own in by_var {
            let VarLiterals::Integer(maps) = own else { continue };
            let LiteralMaps { equal, at_most } = &mut **maps;
            for map in [equal, at_most] {
                if let LiteralMap::Wide(listed) = map {
                    let unneeded = listed.extract_if(.., |entry| !needed[entry.1.bool_var()]);
                    free_list.extend(unneeded.map(|entry| entry.1));
                }
            }
        }
    }
}
