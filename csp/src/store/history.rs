//! Each variable's changes by trail position, kept only for learning.
//!
//! What holds at decision level 0 needs no explanation, and has no history.

use std::collections::BTreeMap;

use super::{Change, TrailPos};

/// The trail positions of one variable's changes, ascending, and of those that made a hole in a
/// wide domain.
#[derive(Clone, Default)]
pub(super) struct VarHistory {
    pub changes: Vec<TrailPos>,
    pub removals: Vec<TrailPos>,
    /// The position of each value's last removal, indexed by its low bits. Empty before the first,
    /// or if the domain is too wide.
    pub removed_at: Vec<TrailPos>,
    /// The same for a domain that is too wide.
    pub far_removals: BTreeMap<i64, TrailPos>,
    pub span: u64,
}

/// The removals from a wider domain are kept in a map.
const MAX_INDEXED_SPAN: u64 = 1 << 13;

impl VarHistory {
    fn punch(&mut self, value: i64, pos: TrailPos) {
        self.removals.push(pos);
        if self.span <= MAX_INDEXED_SPAN {
            let slots = self.span.next_power_of_two() as usize;
            self.removed_at.resize(slots, TrailPos::ROOT);
            self.removed_at[value as usize & (slots - 1)] = pos;
        } else {
            self.far_removals.insert(value, pos);
        }
    }

    /// The trail positions at which `value` may have been removed.
    #[inline]
    pub fn removal_positions(&self, value: i64) -> &[TrailPos] {
        match self.removed_at.len() {
            0 => self.far_removals.get(&value).map_or(&[], std::slice::from_ref),
            slots => std::slice::from_ref(&self.removed_at[value as usize & (slots - 1)]),
        }
    }
}

#[derive(Clone)]
pub(super) struct History {
    pub variables: Vec<VarHistory>,
    /// The decision level of each trail position.
    pub levels: Vec<u32>,
}

impl History {
    #[inline]
    pub fn extend(&mut self, change: &Change, level: usize) -> TrailPos {
        if level == 0 {
            return TrailPos::ROOT;
        }
        let pos = TrailPos::new(self.levels.len());
        let var_history = &mut self.variables[change.atom.var.index()];
        var_history.changes.push(pos);
        if change.punched_hole() {
            var_history.punch(change.atom.value, pos);
        }
        self.levels.push(level as u32);
        pos
    }

    /// Drops the `undone` changes, and returns the last trail position that is left.
    pub fn forget(&mut self, undone: &[Change]) -> TrailPos {
        for change in undone {
            let var_history = &mut self.variables[change.atom.var.index()];
            var_history.changes.pop();
            if change.punched_hole() {
                var_history.removals.pop();
                var_history.far_removals.remove(&change.atom.value);
            }
        }
        self.levels.truncate(self.levels.len() - undone.len());
        TrailPos::new(self.levels.len() - 1)
    }
}
