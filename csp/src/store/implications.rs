//! Queries.

use super::history::{History, Timeline};
use super::{Atom, Cause, Change, Domain, Fact, Moment, Relation, Store, VarId};

impl Store {
    /// Keeps what is needed to explain changes. Call it before the first decision.
    pub fn keep_history(&mut self) {
        let spans = self.domains.iter().map(|domain| domain.max.abs_diff(domain.min) + 1);
        let timelines = spans.map(|span| Timeline { span, ..Timeline::default() }).collect();
        self.history = Some(History { timelines, levels: vec![0] });
        self.is_annotated = true;
    }

    /// Whether the search will ask for explanations.
    pub fn is_learning(&self) -> bool {
        self.history.is_some()
    }

    #[inline]
    pub(super) fn timeline(&self, var: VarId) -> &Timeline {
        static EMPTY: Timeline =
            Timeline { changes: Vec::new(), punches: Vec::new(), dates: Vec::new(), span: 0 };
        self.history.as_ref().map_or(&EMPTY, |history| &history.timelines[var.index()])
    }

    /// The moment of the next change.
    #[inline]
    pub fn now(&self) -> Moment {
        Moment::new(self.history.as_ref().map_or(1, |history| history.levels.len()))
    }

    #[inline]
    pub fn change(&self, moment: Moment) -> &Change {
        &self.trail[self.levels[0].changes + moment.index() - 1]
    }

    /// How many decisions had been made at `moment`.
    #[inline]
    pub fn level(&self, moment: Moment) -> usize {
        self.history.as_ref().map_or(0, |history| history.levels[moment.index()] as usize)
    }

    /// The first `depth` decisions.
    pub fn decisions(&self, depth: usize) -> impl DoubleEndedIterator<Item = Fact> {
        self.levels[..depth].iter().map(|level| Fact {
            atom: self.trail[level.changes].atom,
            since: Moment::new(level.changes - self.levels[0].changes + 1),
        })
    }

    /// The places of the clauses that caused changes since the first decision.
    pub fn clauses_in_history(&mut self) -> impl Iterator<Item = &mut u32> {
        let start = self.levels.first().map_or(self.trail.len(), |level| level.changes);
        self.trail[start..].iter_mut().filter_map(|change| match &mut change.cause {
            Cause::Clause(place) => Some(place),
            _ => None,
        })
    }

    /// Dates an atom that holds.
    #[inline]
    pub fn fact(&self, atom: Atom) -> Fact {
        debug_assert_eq!(self.truth(atom), Some(true), "{atom:?} does not hold");
        let Atom { var, relation, value } = atom;
        let (timeline, holes) = (self.timeline(var), &self.holes[var.index()]);
        let changes = &timeline.changes;
        if changes.len() > 2
            && let Some(literal) = self.find_literal(atom)
        {
            return self.meaning(literal);
        }
        let since = match relation {
            Relation::Eq => changes.last(),
            Relation::Le => self.last_from(changes, |before| before.max > value),
            Relation::Ge => self.last_from(changes, |before| before.min < value),
            Relation::Ne if holes.contains(value) => {
                let stands = |&&moment: &&Moment| moment != Moment::ROOT && moment < self.now();
                timeline
                    .suspects(value)
                    .iter()
                    .filter(stands)
                    .rfind(|&&moment| self.change(moment).atom == atom)
            }
            Relation::Ne => self.last_from(changes, |before| before.contains(value, || holes)),
        };
        Fact { atom, since: since.copied().unwrap_or_default() }
    }

    /// The last of `changes` to start from a domain that passes `test`, as all before it do.
    #[inline]
    fn last_from<'c>(
        &self,
        changes: &'c [Moment],
        test: impl Fn(&Domain) -> bool,
    ) -> Option<&'c Moment> {
        changes[..changes.partition_point(|&moment| test(&self.change(moment).before))].last()
    }

    /// The earlier facts that `fact` needs besides its own change, as when `x != 1` leaves `x = 2`.
    ///
    /// While the domain is narrow these are the changes themselves, so that a variable that is only
    /// ever pruned by value never has its bounds in a nogood.
    pub fn groundwork(&self, fact: Fact, mut visit: impl FnMut(Fact)) {
        let Atom { var, relation, value } = fact.atom;
        let Timeline { changes, punches, .. } = self.timeline(var);
        // The values from `floor` to `ceiling`, but for the atom's own, are yet to be accounted for.
        let mut floor = if relation == Relation::Le { value } else { i64::MIN };
        let mut ceiling = if relation == Relation::Ge { value } else { i64::MAX };
        for &since in
            changes[..changes.partition_point(|&moment| moment <= fact.since)].iter().rev()
        {
            let Change { atom, before, .. } = self.change(since);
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
            if let Some(atom) =
                needed.filter(|atom| since != fact.since && *atom != Atom::is_not(var, value))
            {
                visit(Fact { atom, since });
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
                let earlier = punches.iter().take_while(|&&moment| moment < since);
                let struck = earlier.map(|&since| Fact { atom: self.change(since).atom, since });
                let is_needed = |hole: i64| hole != value && (floor..=ceiling).contains(&hole);
                return struck.filter(|fact| is_needed(fact.atom.value)).for_each(visit);
            }
        }
    }
}
