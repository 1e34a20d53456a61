//! When each atom came to hold.
//!
//! Each variable has a list of its changes since the first decision. What was known before that
//! needs no explanation, and has no history.

use super::{Change, Moment};

/// One variable's changes, upward, and those of them that punched a hole in a wide domain.
#[derive(Clone, Default)]
pub(super) struct Timeline {
    pub changes: Vec<Moment>,
    pub punches: Vec<Moment>,
    /// When each value was last punched, by its low bits. Empty until one is, or if too wide.
    pub dates: Vec<Moment>,
    pub span: u64,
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
    pub fn suspects(&self, value: i64) -> &[Moment] {
        match self.dates.len() {
            0 => &self.punches,
            slots => std::slice::from_ref(&self.dates[value as usize & (slots - 1)]),
        }
    }
}

#[derive(Clone)]
pub(super) struct History {
    pub timelines: Vec<Timeline>,
    /// Indexed by moment.
    pub levels: Vec<u32>,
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
