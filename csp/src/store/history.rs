//! The implication graph, and each variable's changes by trail position. Only learning keeps them.
//!
//! What holds at decision level 0 needs no explanation, and has no history.

use std::collections::BTreeMap;

use super::{Change, Domain, TrailEntry, TrailPos};

/// The removals from a wider domain are kept in a map.
const MAX_INDEXED_SPAN: u64 = 1 << 13;

#[derive(Clone)]
pub(super) struct VarHistory {
    /// The domain at decision level 0.
    pub root: Domain,
    /// The position of the latest change.
    pub last: TrailPos,
    /// The positions of all the changes, ascending. With two values there is one at most, and this
    /// stays empty.
    pub changes: Vec<TrailPos>,
    holes: Option<Box<HoleHistory>>,
}

/// The changes that made a hole in a wide domain.
#[derive(Clone, Default)]
struct HoleHistory {
    removals: Vec<TrailPos>,
    /// The position of each value's last removal, indexed by its low bits. Empty if the domain is
    /// too wide.
    removed_at: Vec<TrailPos>,
    /// The same for a domain that is too wide.
    far_removals: BTreeMap<i64, TrailPos>,
}

impl VarHistory {
    pub fn new(root: Domain) -> Self {
        Self { root, last: TrailPos::ROOT, changes: Vec::new(), holes: None }
    }

    #[inline]
    pub fn is_boolean(&self) -> bool {
        self.root.size <= 2
    }

    #[inline]
    fn push(&mut self, change: &Change, pos: TrailPos) {
        self.last = pos;
        if !self.is_boolean() {
            self.changes.push(pos);
            if change.punched_hole() {
                self.punch(change.atom.value, pos);
            }
        }
    }

    #[inline]
    fn pop(&mut self, change: &Change) {
        self.changes.pop();
        self.last = self.changes.last().copied().unwrap_or_default();
        if change.punched_hole()
            && let Some(holes) = &mut self.holes
        {
            holes.removals.pop();
            holes.far_removals.remove(&change.atom.value);
        }
    }

    fn punch(&mut self, value: i64, pos: TrailPos) {
        let span = self.root.max.abs_diff(self.root.min) + 1;
        let holes = self.holes.get_or_insert_with(|| {
            let slots = if span <= MAX_INDEXED_SPAN { span.next_power_of_two() } else { 0 };
            let removed_at = vec![TrailPos::ROOT; slots as usize];
            Box::new(HoleHistory { removed_at, ..HoleHistory::default() })
        });
        holes.removals.push(pos);
        if let Some(mask) = holes.removed_at.len().checked_sub(1) {
            holes.removed_at[value as usize & mask] = pos;
        } else {
            holes.far_removals.insert(value, pos);
        }
    }

    /// The positions of the changes that made a hole, ascending.
    #[inline]
    pub fn removals(&self) -> &[TrailPos] {
        self.holes.as_ref().map_or(&[], |holes| &holes.removals)
    }

    /// The trail position at which `value` may have been removed.
    #[inline]
    pub fn removal_pos(&self, value: i64) -> Option<&TrailPos> {
        let holes = self.holes.as_ref()?;
        match holes.removed_at.len() {
            0 => holes.far_removals.get(&value),
            slots => Some(&holes.removed_at[value as usize & (slots - 1)]),
        }
    }
}

/// Both lists are empty unless the search learns.
#[derive(Clone, Default)]
pub(super) struct History {
    pub variables: Vec<VarHistory>,
    /// Indexed by trail position.
    pub entries: Vec<TrailEntry>,
}

impl History {
    #[inline]
    pub fn next_pos(&self) -> TrailPos {
        TrailPos::new(self.entries.len())
    }

    #[inline]
    pub fn push(&mut self, change: &Change, entry: TrailEntry) {
        let pos = self.next_pos();
        self.variables[change.atom.var.index()].push(change, pos);
        crate::memory::reserve(&mut self.entries, 1);
        self.entries.push(entry);
    }

    /// Drops the entries from `start` on, which made the `undone` changes.
    pub fn truncate(&mut self, start: TrailPos, undone: &[Change]) {
        self.entries.truncate(start.index());
        if !self.variables.is_empty() {
            undone.iter().for_each(|change| self.variables[change.atom.var.index()].pop(change));
        }
    }
}
