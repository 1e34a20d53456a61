//! Tasks and their time windows, which can be mirrored so that one rule prunes both bounds.

use crate::constraints::theta_tree::Theta;
use crate::store::{Atom, Store, VarId, View};

#[derive(Clone, Copy)]
pub(in crate::constraints) struct Task {
    pub start: View,
    pub duration: View,
    /// 1 where it is present, and otherwise 0.
    pub presence: View,
}

impl Task {
    pub fn present(start: View, duration: View) -> Self {
        Self { start, duration, presence: View::constant(1) }
    }
}

/// A task's earliest start time (`est`), least duration and latest completion time (`lct`).
#[derive(Clone, Copy)]
pub(super) struct Window {
    task: Task,
    is_reversed: bool,
    /// If not, it may yet be either.
    pub is_present: bool,
    pub est: i64,
    pub length: i64,
    pub lct: i64,
}

impl Window {
    #[inline]
    pub fn of(task: Task, store: &Store) -> Self {
        let ((est, lst), length) = (store.bounds(task.start), store.min(task.duration));
        let is_present = store.min(task.presence) == 1;
        Self { task, is_reversed: false, is_present, est, length, lct: lst + length }
    }

    pub fn reverse(&mut self) {
        (self.est, self.lct, self.is_reversed) = (-self.lct, -self.est, !self.is_reversed);
    }

    /// Its latest start time.
    #[inline]
    pub fn lst(&self) -> i64 {
        self.lct - self.length
    }

    #[inline]
    pub fn alone(&self) -> Theta {
        Theta { length: self.length, ect: self.est + self.length }
    }

    pub fn starts_from(&self, time: i64) -> Atom {
        if self.is_reversed {
            Atom::at_most(self.task.start, -time - self.length)
        } else {
            Atom::at_least(self.task.start, time)
        }
    }

    pub fn starts_by(&self, time: i64) -> Atom {
        !self.starts_from(time + 1)
    }

    pub fn absence(&self) -> Atom {
        Atom::bit(self.task.presence, false)
    }

    /// That it has its length, and that it is present if it is.
    pub fn lasts(&self) -> impl Iterator<Item = Atom> {
        let presence = self.is_present.then(|| !self.absence());
        let atoms = presence.into_iter().chain([Atom::at_least(self.task.duration, self.length)]);
        atoms.filter(|atom| atom.var != VarId::ZERO)
    }

    /// That it lies from `start` to `end`.
    pub fn lies_within(&self, start: i64, end: i64) -> impl Iterator<Item = Atom> {
        [self.starts_from(start), self.starts_by(end - self.length)].into_iter().chain(self.lasts())
    }
}
