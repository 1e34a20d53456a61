//! The Boolean encoding of the domains, `[x = v]` and `[x <= v]` (Ohrimenko, Stuckey and Codish,
//! 2009), and its channelling: each domain change assigns the literals that it decides.
//!
//! A variable with two values has one literal. Any other gets each of its literals when that is
//! first asked for, so a wide domain has few (Feydy and Stuckey, 2009).

use std::collections::{BinaryHeap, VecDeque};
use std::ops::Not;

use super::literal_map::LiteralMap;
use super::{Atom, Change, Domain, Literal, Origin, Relation, TrailPos};

#[derive(Clone, Default)]
pub(super) enum VarLiterals {
    #[default]
    None,
    /// The two values, and the literal of the lower.
    Boolean([i64; 2], Literal),
    Integer(Box<LiteralMaps>),
}

#[derive(Clone, Default)]
pub(super) struct LiteralMaps {
    pub equal: LiteralMap,
    pub at_most: LiteralMap,
}

impl LiteralMaps {
    #[inline]
    fn find(&self, Atom { relation, value, .. }: Atom) -> Option<Literal> {
        match relation {
            Relation::Eq => self.equal.get(value),
            Relation::Ne => self.equal.get(value).map(Not::not),
            Relation::Le => self.at_most.get(value),
            Relation::Ge => self.at_most.get(value - 1).map(Not::not),
        }
    }
}

impl VarLiterals {
    #[inline]
    pub fn find(&self, atom: Atom) -> Option<Literal> {
        match self {
            Self::None => None,
            &Self::Boolean(values, is_low) => match values.map(|value| atom.allows(value)) {
                [true, false] => Some(is_low),
                [false, true] => Some(!is_low),
                _ => None,
            },
            Self::Integer(maps) => maps.find(atom),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Assignment {
    /// For each literal: 1 if it holds, -1 if its negation does, and otherwise 0.
    pub assigns: Vec<i8>,
    /// For each Boolean variable, where it was last assigned.
    pub origins: Vec<Origin>,
    /// The true literals, in order.
    pub trail: Vec<Literal>,
}

impl Assignment {
    #[inline]
    pub fn set(&mut self, literal: Literal, sign: i8) {
        let pair = &mut self.assigns[literal.index() & !1..][..2];
        let positive = if literal.is_positive() { sign } else { -sign };
        (pair[0], pair[1]) = (positive, -positive);
    }

    /// Makes an unassigned literal true.
    #[inline]
    pub fn push(&mut self, literal: Literal, origin: Origin) {
        self.set(literal, 1);
        self.origins[literal.bool_var()] = origin;
        self.trail.push(literal);
    }

    #[inline]
    fn assign(&mut self, literal: Literal, origin: Origin) {
        if self.assigns[literal.index()] == 0 {
            self.push(literal, origin);
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Encoding {
    /// Indexed by variable, once there is any literal.
    pub by_var: Vec<VarLiterals>,
    pub assignment: Assignment,
    /// For each Boolean variable: the atom of its positive literal, the literal that was last true
    /// (phase saving), and whether it is [native](super::native).
    pub atoms: Vec<Atom>,
    pub saved_phases: Vec<Literal>,
    pub is_native: Vec<bool>,
    /// Whether backtracking leaves the saved phases as they are.
    pub keeps_phases: bool,
    /// The first literals on the trail that the implications, and the longer clauses, have not seen.
    pub queue_heads: [usize; 2],
    /// The literals that were true when they were created, and so are not on the trail.
    pub lazily_assigned: BinaryHeap<(TrailPos, Literal)>,
    /// Collected literals, to be used again.
    pub free_list: VecDeque<Literal>,
}

impl Encoding {
    #[inline]
    pub fn assigned(&self) -> usize {
        self.assignment.trail.len()
    }

    /// Assigns the literals decided by `change`, which left the domain `after`. Returns the
    /// literal of its own atom, or [`Literal::NONE`].
    #[inline]
    pub fn channel(&mut self, change: &Change, after: &Domain, pos: TrailPos) -> Literal {
        let Change { atom, before, .. } = change;
        let maps = match self.by_var.get(atom.var.index()) {
            None | Some(VarLiterals::None) => return Literal::NONE,
            Some(&VarLiterals::Boolean([low, _], is_low)) => {
                let literal = if after.min == low { is_low } else { !is_low };
                self.assignment.assign(literal, Origin::new(pos, true));
                return literal;
            }
            Some(VarLiterals::Integer(maps)) => maps,
        };
        let own = maps.find(*atom);
        if let Some(literal) = own {
            self.assignment.assign(literal, Origin::new(pos, true));
        }
        let LiteralMaps { equal, at_most } = &**maps;
        let mut assign = |literal| self.assignment.assign(literal, Origin::new(pos, false));
        if !equal.is_empty() {
            if atom.relation != Relation::Ne {
                equal.each(before.min, after.min, |literal| assign(!literal));
                equal.each(after.max + 1, before.max + 1, |literal| assign(!literal));
            }
            if after.size == 1
                && let Some(literal) = equal.get(after.min)
            {
                assign(literal);
            }
        }
        if !at_most.is_empty() {
            at_most.each(before.min, after.min, |literal| assign(!literal));
            at_most.each(after.max, before.max, assign);
        }
        own.unwrap_or(Literal::NONE)
    }

    /// Unassigns all but the first `kept` literals of the trail, and any that became true at
    /// `start` or later.
    pub fn unassign(&mut self, kept: usize, start: TrailPos) {
        let Assignment { assigns, trail, .. } = &mut self.assignment;
        for &literal in &trail[kept..] {
            assigns[literal.index() & !1..][..2].fill(0);
            if !self.keeps_phases {
                self.saved_phases[literal.bool_var()] = literal;
            }
        }
        trail.truncate(kept);
        self.queue_heads = self.queue_heads.map(|head| head.min(kept));
        while let Some(&(_, literal)) = self.lazily_assigned.peek().filter(|late| late.0 >= start) {
            self.assignment.set(literal, 0);
            self.lazily_assigned.pop();
        }
    }

    pub fn new_literal(&mut self, atom: Atom) -> Literal {
        let Assignment { assigns, origins, .. } = &mut self.assignment;
        if let Some(literal) = self.free_list.pop_front() {
            if assigns[literal.index()] == 0 {
                self.atoms[literal.bool_var()] = atom;
                return literal;
            }
            self.free_list.push_back(literal);
        }
        let literal = Literal::of(self.atoms.len());
        self.atoms.push(atom);
        self.saved_phases.push(literal);
        self.is_native.push(false);
        origins.push(Origin::ROOT);
        assigns.extend([0, 0]);
        literal
    }
}
