//! Queries on the implication graph: where on the trail, and at which decision level, an atom
//! became true.

use super::{
    Atom, Change, Domain, Fact, Origin, Reason, Relation, Store, TrailEntry, TrailPos, VarHistory,
    VarId,
};

impl Store {
    /// Keeps what is needed to explain changes. Call it before the first decision.
    pub fn keep_history(&mut self) {
        self.history.variables = self.domains.iter().copied().map(VarHistory::new).collect();
        self.history.entries = vec![TrailEntry::ROOT];
        self.has_derived = true;
    }

    /// Whether the search will ask for explanations.
    #[inline]
    pub fn is_learning(&self) -> bool {
        !self.history.entries.is_empty()
    }

    #[inline]
    pub(super) fn var_history(&self, var: VarId) -> &VarHistory {
        &self.history.variables[var.index()]
    }

    /// The trail position of the next entry.
    #[inline]
    pub fn next_pos(&self) -> TrailPos {
        self.history.next_pos()
    }

    #[inline]
    pub fn entry(&self, pos: TrailPos) -> &TrailEntry {
        &self.history.entries[pos.index()]
    }

    /// The change at `pos`, where there is no native literal.
    #[inline]
    pub fn change(&self, pos: TrailPos) -> &Change {
        &self.trail[self.entry(pos).change as usize]
    }

    /// What the entry at `pos` made true.
    #[inline]
    pub fn atom_at(&self, pos: TrailPos) -> Atom {
        let native = self.entry(pos).native_literal();
        native.map_or_else(|| self.change(pos).atom, |literal| self.atom_of(literal))
    }

    #[inline]
    pub fn fact_at(&self, pos: TrailPos) -> Fact {
        Fact { atom: self.atom_at(pos), origin: Origin::new(pos, true) }
    }

    /// The decision level of `pos`.
    #[inline]
    pub fn level_of(&self, pos: TrailPos) -> usize {
        self.entry(pos).level as usize
    }

    /// The position of the decision of `level`, which is not 0.
    #[inline]
    pub fn level_start(&self, level: usize) -> TrailPos {
        self.level_starts[level - 1].entries
    }

    /// The first `level` decisions.
    pub fn decisions(&self, level: usize) -> impl DoubleEndedIterator<Item = Fact> {
        self.level_starts[..level].iter().map(|start| self.fact_at(start.entries))
    }

    /// The clauses that are reasons above decision level 0, which MiniSat calls locked.
    pub fn reason_clauses(&mut self) -> impl Iterator<Item = &mut u32> {
        self.history.entries.iter_mut().filter_map(|entry| match &mut entry.reason {
            Reason::Clause(cref) => Some(cref),
            _ => None,
        })
    }

    /// Finds where `atom`, which is true, became true.
    #[inline]
    pub fn fact(&self, atom: Atom) -> Fact {
        debug_assert_eq!(self.status(atom), Some(true), "{atom:?} does not hold");
        let history = self.var_history(atom.var);
        let origin = if history.last == TrailPos::ROOT {
            self.native_literal(atom).map_or(Origin::ROOT, |literal| self.origin_of(literal))
        } else if history.is_boolean() {
            let held = atom.allows(history.root.min) && atom.allows(history.root.max);
            if held { Origin::ROOT } else { Origin::new(history.last, true) }
        } else if history.changes.len() > 2
            && let Some(literal) = self.find_literal(atom)
        {
            self.origin_of(literal)
        } else {
            self.search_history(atom, history)
                .map_or(Origin::ROOT, |&pos| Origin::new(pos, self.change(pos).atom == atom))
        };
        Fact { atom, origin }
    }

    #[inline]
    fn search_history<'h>(&self, atom: Atom, history: &'h VarHistory) -> Option<&'h TrailPos> {
        let (changes, holes, value) = (&history.changes, &self.holes[atom.var.index()], atom.value);
        match atom.relation {
            Relation::Eq => changes.last(),
            Relation::Le => self.last_from(changes, |before| before.max > value),
            Relation::Ge => self.last_from(changes, |before| before.min < value),
            Relation::Ne if holes.contains(value) => {
                let stands = |&&pos: &&TrailPos| pos != TrailPos::ROOT && pos < self.next_pos();
                history.removal_pos(value).filter(stands).filter(|&&pos| self.atom_at(pos) == atom)
            }
            Relation::Ne => self.last_from(changes, |before| before.contains(value, || holes)),
        }
    }

    /// The last of `changes` to start from a domain that passes `test`, as all before it do.
    #[inline]
    fn last_from<'c>(
        &self,
        changes: &'c [TrailPos],
        test: impl Fn(&Domain) -> bool,
    ) -> Option<&'c TrailPos> {
        changes[..changes.partition_point(|&pos| test(&self.change(pos).before))].last()
    }

    /// The earlier facts that `fact` needs besides its own change, as when `x != 1` leaves `x = 2`.
    ///
    /// While the domain is narrow these are the changes themselves, so that a variable that is only
    /// ever pruned by value never has its bounds in a nogood.
    pub fn domain_reason(&self, fact: Fact, mut visit: impl FnMut(Fact)) {
        let Atom { var, relation, value } = fact.atom;
        let history = self.var_history(var);
        let (changes, removals) = (&history.changes, history.removals());
        // The values from `floor` to `ceiling`, but for the atom's own, are yet to be accounted
        // for.
        let mut floor = if relation == Relation::Le { value } else { i64::MIN };
        let mut ceiling = if relation == Relation::Ge { value } else { i64::MAX };
        for &trail_pos in changes[..changes.partition_point(|&pos| pos <= fact.pos())].iter().rev()
        {
            let Change { atom, before, .. } = self.change(trail_pos);
            let needed = match atom.relation {
                Relation::Ne => Some(*atom).filter(|atom| (floor..=ceiling).contains(&atom.value)),
                Relation::Ge if floor == i64::MIN => {
                    floor = atom.value.min(value);
                    Some(Atom::at_least(var, floor))
                }
                Relation::Le if ceiling == i64::MAX => {
                    ceiling = atom.value.max(value);
                    Some(Atom::at_most(var, ceiling))
                }
                _ => None,
            };
            if let Some(needed) =
                needed.filter(|atom| trail_pos != fact.pos() && *atom != Atom::is_not(var, value))
            {
                visit(Fact { atom: needed, origin: Origin::new(trail_pos, needed == *atom) });
            }
            if floor == ceiling {
                return;
            }
            if before.is_wide() {
                if floor == i64::MIN {
                    floor = before.min.min(value);
                    visit(self.fact(Atom::at_least(var, floor)));
                }
                if ceiling == i64::MAX {
                    ceiling = before.max.max(value);
                    visit(self.fact(Atom::at_most(var, ceiling)));
                }
                let earlier = removals.iter().take_while(|&&pos| pos < trail_pos);
                let removed = earlier.map(|&pos| self.fact_at(pos));
                let is_needed = |hole: i64| hole != value && (floor..=ceiling).contains(&hole);
                return removed.filter(|fact| is_needed(fact.atom.value)).for_each(visit);
            }
        }
    }
}
