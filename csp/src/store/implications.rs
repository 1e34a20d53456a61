//! Queries on the implication graph: where on the trail, and at which decision level, an atom
//! became true.

use super::history::{History, VarHistory};
use super::{Atom, Change, Domain, Fact, Reason, Relation, Store, TrailPos, VarId};

impl Store {
    /// Keeps what is needed to explain changes. Call it before the first decision.
    pub fn keep_history(&mut self) {
        let spans = self.domains.iter().map(|domain| domain.max.abs_diff(domain.min) + 1);
        let variables = spans.map(|span| VarHistory { span, ..VarHistory::default() }).collect();
        self.history = Some(History { variables, levels: vec![0] });
        self.has_derived = true;
    }

    /// Whether the search will ask for explanations.
    pub fn is_learning(&self) -> bool {
        self.history.is_some()
    }

    #[inline]
    pub(super) fn var_history(&self, var: VarId) -> &VarHistory {
        static EMPTY: VarHistory = VarHistory {
            changes: Vec::new(),
            removals: Vec::new(),
            removed_at: Vec::new(),
            far_removals: std::collections::BTreeMap::new(),
            span: 0,
        };
        self.history.as_ref().map_or(&EMPTY, |history| &history.variables[var.index()])
    }

    /// The trail position of the next change.
    #[inline]
    pub fn next_pos(&self) -> TrailPos {
        TrailPos::new(self.history.as_ref().map_or(1, |history| history.levels.len()))
    }

    #[inline]
    pub fn change(&self, pos: TrailPos) -> &Change {
        &self.trail[self.level_starts[0].changes + pos.index() - 1]
    }

    /// The decision level of `pos`.
    #[inline]
    pub fn level_of(&self, pos: TrailPos) -> usize {
        self.history.as_ref().map_or(0, |history| history.levels[pos.index()] as usize)
    }

    /// The first `level` decisions.
    pub fn decisions(&self, level: usize) -> impl DoubleEndedIterator<Item = Fact> {
        self.level_starts[..level].iter().map(|start| Fact {
            atom: self.trail[start.changes].atom,
            trail_pos: TrailPos::new(start.changes - self.level_starts[0].changes + 1),
        })
    }

    /// The clauses that are reasons above decision level 0, which MiniSat calls locked.
    pub fn reason_clauses(&mut self) -> impl Iterator<Item = &mut u32> {
        let start = self.level_starts.first().map_or(self.trail.len(), |start| start.changes);
        self.trail[start..].iter_mut().filter_map(|change| match &mut change.reason {
            Reason::Clause(cref) => Some(cref),
            _ => None,
        })
    }

    /// Finds the trail position at which `atom`, which is true, became true.
    #[inline]
    pub fn fact(&self, atom: Atom) -> Fact {
        debug_assert_eq!(self.truth(atom), Some(true), "{atom:?} does not hold");
        let Atom { var, relation, value } = atom;
        let (var_history, holes) = (self.var_history(var), &self.holes[var.index()]);
        let changes = &var_history.changes;
        if changes.len() > 2
            && let Some(literal) = self.find_literal(atom)
        {
            return self.fact_of(literal);
        }
        let trail_pos = match relation {
            Relation::Eq => changes.last(),
            Relation::Le => self.last_from(changes, |before| before.max > value),
            Relation::Ge => self.last_from(changes, |before| before.min < value),
            Relation::Ne if holes.contains(value) => {
                let stands = |&&pos: &&TrailPos| pos != TrailPos::ROOT && pos < self.next_pos();
                var_history
                    .removal_positions(value)
                    .iter()
                    .filter(stands)
                    .rfind(|&&pos| self.change(pos).atom == atom)
            }
            Relation::Ne => self.last_from(changes, |before| before.contains(value, || holes)),
        };
        Fact { atom, trail_pos: trail_pos.copied().unwrap_or_default() }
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
        let VarHistory { changes, removals, .. } = self.var_history(var);
        // The values from `floor` to `ceiling`, but for the atom's own, are yet to be accounted
        // for.
        let mut floor = if relation == Relation::Le { value } else { i64::MIN };
        let mut ceiling = if relation == Relation::Ge { value } else { i64::MAX };
        for &trail_pos in
            changes[..changes.partition_point(|&pos| pos <= fact.trail_pos)].iter().rev()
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
            if let Some(atom) = needed
                .filter(|atom| trail_pos != fact.trail_pos && *atom != Atom::is_not(var, value))
            {
                visit(Fact { atom, trail_pos });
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
                let removed =
                    earlier.map(|&trail_pos| Fact { atom: self.change(trail_pos).atom, trail_pos });
                let is_needed = |hole: i64| hole != value && (floor..=ceiling).contains(&hole);
                return removed.filter(|fact| is_needed(fact.atom.value)).for_each(visit);
            }
        }
    }
}
