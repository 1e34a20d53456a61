//! Trailed storage for reason data that does not fit in 32 bits.

use std::ops::Deref;

use crate::store::{Store, Trailed};

/// A vector that is truncated on backtracking.
pub(super) struct TrailedVec<T> {
    entries: Vec<T>,
    len: Trailed,
}

impl<T> TrailedVec<T> {
    pub fn new(store: &mut Store) -> Self {
        Self { entries: Vec::new(), len: store.new_trailed(0) }
    }

    /// Appends `entries` and returns the index of the first. Without learning, they are not read.
    #[inline]
    pub fn write(&mut self, entries: impl IntoIterator<Item = T>, store: &mut Store) -> u32 {
        let pos = store.trailed(self.len);
        if store.is_learning() {
            self.entries.truncate(pos);
            self.entries.extend(entries);
            // Before the first decision, only the last entries are ever asked for.
            if store.decision_level() > 0 {
                store.set_trailed(self.len, self.entries.len());
            }
        }
        pos as u32
    }

    /// Appends `entry`, and makes its index the reason data of the changes that follow.
    #[inline]
    pub fn push_reason_data(&mut self, entry: T, store: &mut Store) {
        let pos = self.write([entry], store);
        store.set_reason_data(pos);
    }
}

impl<T> Deref for TrailedVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}
