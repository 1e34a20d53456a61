//! What a propagator writes down to explain its changes by, where a note of 32 bits is too small.

use std::ops::Deref;

use crate::store::{Counter, Store};

/// A list that backtracking cuts short.
pub(super) struct Journal<T> {
    entries: Vec<T>,
    len: Counter,
}

impl<T> Journal<T> {
    pub fn new(store: &mut Store) -> Self {
        Self { entries: Vec::new(), len: store.new_counter(0) }
    }

    /// Appends `entries` and returns the place of the first. Without learning, they are not read.
    #[inline]
    pub fn write(&mut self, entries: impl IntoIterator<Item = T>, store: &mut Store) -> u32 {
        let place = store.counter(self.len);
        if store.is_learning() {
            self.entries.truncate(place);
            self.entries.extend(entries);
            // Before the first decision, only the last entries are ever asked for.
            if store.depth() > 0 {
                store.set_counter(self.len, self.entries.len());
            }
        }
        place as u32
    }

    /// Makes `entry` the note of the changes that follow.
    #[inline]
    pub fn note(&mut self, entry: T, store: &mut Store) {
        let place = self.write([entry], store);
        store.note(place);
    }
}

impl<T> Deref for Journal<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}
