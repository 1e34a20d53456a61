//! When each atom came to hold.
//!
//! Each variable has a list of its changes since the first decision. What was known before that
//! needs no explanation, and has no history.

use super::{Atom, Cause, Change, Domain, Relation, Store, VarId};

/// The number of a change, counted from 1 at the first decision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment(u32);

impl Moment {
    /// Any time before the first decision.
    pub const ROOT: Self = Self(0);

    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An atom that holds, and the change that made it hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub atom: Atom,
    pub since: Moment,
}

/// One variable's changes, upward, and those of them that punched a hole in a wide domain.
#[derive(Clone, Default)]
pub(super) struct Timeline {
    pub changes: Vec<Moment>,
    pub punches: Vec<Moment>,
    /// When each value was last punched, by its low bits. Empty until one is, or if too wide.
    dates: Vec<Moment>,
    span: u64,
}

/// The holes of a wider domain are dated by searching.
const MOST_TO_DATE: u64 = 1 << 13;

impl Timeline {
    fn punch(&mut self, value: i64, moment: Moment) {
        self.punches.push(moment);
        if self.span <= MOST_TO_DATE {
            let slots = self.span.next_power_of_two() as usize;
            self.dates.resize(slots, Moment::ROOT);
            self.dates[value as usize & (slots - 1)] = moment;
        }
    }

    /// The moments at which `value` may have been punched.
    #[inline]
    fn suspects(&self, value: i64) -> &[Moment] {
        match self.dates.len() {
            0 => &self.punches,
            slots => std::slice::from_ref(&self.dates[value as usize & (slots - 1)]),
        }
    }
}

#[derive(Clone)]
pub(super) struct History {
    timelines: Vec<Timeline>,
    /// Indexed by moment.
    levels: Vec<u32>,
}

impl History {
    #[inline]
    pub fn extend(&mut self, change: &Change, level: usize) -> Moment {
        if level == 0 {
            return Moment::ROOT;
        }
        let moment = Moment::new(self.levels.len());
        let timeline = &mut self.timelines[change.atom.var.index()];
        timeline.changes.push(moment);
        if change.punched_hole() {
            timeline.punch(change.atom.value, moment);
        }
        self.levels.push(level as u32);
        moment
    }

    /// Drops the last changes, and returns the last moment that is left.
    pub fn forget(&mut self, undone: &[Change]) -> Moment {
        for change in undone {
            let timeline = &mut self.timelines[change.atom.var.index()];
            timeline.changes.pop();
            if change.punched_hole() {
                timeline.punches.pop();
            }
        }
        self.levels.truncate(self.levels.len() - undone.len());
        Moment::new(self.levels.len() - 1)
    }
}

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
