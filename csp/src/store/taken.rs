//! Values that are taken, but that have not been removed from the domains that must avoid them.
//!
//! A long all-different prunes lazily, and keeps its values here so that branching can pass them by.

use std::sync::Arc;

use super::{Store, Trailed, VarId, View};

/// A hash table with linear probing, whose insertions are undone on backtracking. An entry of 0
/// stands for none.
#[derive(Clone)]
pub(crate) struct TrailedMap(Arc<[(Trailed<i64>, Trailed<u64>)]>);

impl TrailedMap {
    /// Makes room for `keys` keys at a time.
    pub fn new(keys: usize, store: &mut Store) -> Self {
        Self((0..=2 * keys).map(|_| (store.new_trailed(0), store.new_trailed(0))).collect())
    }

    fn capacity(&self) -> usize {
        self.0.len() / 2
    }

    #[inline]
    fn slot(&self, key: i64, store: &Store) -> (Trailed<i64>, Trailed<u64>) {
        let hash = (key as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut index = ((u128::from(hash) * self.0.len() as u128) >> 64) as usize;
        while store.trailed(self.0[index].1) != 0 && store.trailed(self.0[index].0) != key {
            index = (index + 1) % self.0.len();
        }
        self.0[index]
    }

    #[inline]
    pub fn get(&self, key: i64, store: &Store) -> u64 {
        store.trailed(self.slot(key, store).1)
    }

    pub fn insert(&self, key: i64, entry: u64, store: &mut Store) {
        let slot = self.slot(key, store);
        store.set_trailed(slot.0, key);
        store.set_trailed(slot.1, entry);
    }
}

/// A trailed set of values, as the words of a sparse bitset.
#[derive(Clone)]
pub(crate) struct Taken(TrailedMap);

impl Taken {
    /// The set for the values of `views`, which branching is then to avoid for each of them.
    pub fn among(views: &[View], store: &mut Store) -> Self {
        let taken = Self(TrailedMap::new(views.len(), store));
        store.taken.resize(store.len(), Vec::new());
        for view in views {
            store.taken[view.var.index()].push((view.offset, taken.clone()));
        }
        taken
    }

    pub fn insert(&self, value: i64, store: &mut Store) {
        self.0.insert(value >> 6, self.0.get(value >> 6, store) | 1 << (value & 63), store);
    }

    /// The members from `base` to `base + 63`, as bits.
    #[inline]
    pub fn window(&self, base: i64, store: &Store) -> u64 {
        let (word, bit) = (|index| self.0.get(index, store), base & 63);
        word(base >> 6) >> bit | word((base >> 6) + 1) << 1 << (63 - bit)
    }
}

impl Store {
    /// The most values that can be taken, unless the domain of `var` never holds any.
    #[inline]
    pub fn most_taken(&self, var: VarId) -> Option<u64> {
        let sets = self.taken.get(var.index())?.iter();
        sets.map(|(_, taken)| taken.0.capacity() as u64).reduce(|a, b| a + b)
    }

    pub fn is_taken(&self, var: VarId, value: i64) -> bool {
        self.most_taken(var).is_some() && self.taken_window(var, value) & 1 != 0
    }

    /// The values from `base` to `base + 63` that `var` must avoid, as bits.
    pub fn taken_window(&self, var: VarId, base: i64) -> u64 {
        let sets = self.taken[var.index()].iter();
        sets.fold(0, |all, (offset, taken)| all | taken.window(base + offset, self))
    }

    /// The least value of `view` from `value` up that is not in the window of `taken` ones.
    pub fn free_from(&self, view: View, mut value: i64, taken: impl Fn(i64) -> u64) -> Option<i64> {
        loop {
            let base = self.next_above(view, value - 1)?;
            match self.window(view, base) & !taken(base) {
                0 => value = base + 64,
                free => return Some(base + i64::from(free.trailing_zeros())),
            }
        }
    }

    /// The greatest value of `view` up to `value` that is not in the window of `taken` ones.
    pub fn free_up_to(
        &self,
        view: View,
        mut value: i64,
        taken: impl Fn(i64) -> u64,
    ) -> Option<i64> {
        loop {
            let base = self.next_below(view, value + 1)? - 63;
            match self.window(view, base) & !taken(base) {
                0 => value = base - 1,
                free => return Some(base + i64::from(free.ilog2())),
            }
        }
    }
}
