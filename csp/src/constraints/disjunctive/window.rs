//! Lets one rule serve both directions of time.

use crate::constraints::theta::Theta;
use crate::store::{Atom, Store, Term};

#[derive(Clone, Copy)]
pub(in crate::constraints) struct Task {
    pub start: Term,
    pub duration: Term,
}

/// A task's window as one direction of time sees it.
#[derive(Clone, Copy)]
pub(super) struct Window {
    task: Task,
    is_reversed: bool,
    pub start: i64,
    pub length: i64,
    pub end: i64,
}

impl Window {
    #[inline]
    pub fn of(task: Task, store: &Store) -> Self {
        let ((start, latest), length) = (store.bounds(task.start), store.min(task.duration));
        Self { task, is_reversed: false, start, length, end: latest + length }
    }

    pub fn reverse(&mut self) {
        (self.start, self.end, self.is_reversed) = (-self.end, -self.start, !self.is_reversed);
    }

    /// Its latest start.
    #[inline]
    pub fn latest(&self) -> i64 {
        self.end - self.length
    }

    #[inline]
    pub fn alone(&self) -> Theta {
        Theta { length: self.length, end: self.start + self.length }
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

    pub fn lasts(&self) -> Atom {
        Atom::at_least(self.task.duration, self.length)
    }

    /// That it lies from `start` to `end`.
    pub fn lies_within(&self, start: i64, end: i64) -> [Atom; 3] {
        [self.starts_from(start), self.starts_by(end - self.length), self.lasts()]
    }
}
