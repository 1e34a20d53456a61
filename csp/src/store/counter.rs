//! Numbers of a propagator's own that are restored on backtracking.

use std::marker::PhantomData;

use super::Store;

#[derive(Clone, Copy)]
pub(crate) struct Counter<T = usize>(usize, PhantomData<T>);

/// A number that fits in 64 bits.
pub(crate) trait Word: Copy {
    fn pack(self) -> u64;
    fn unpack(word: u64) -> Self;
}

macro_rules! words {
    ($($Type:ty),+) => {$(
        impl Word for $Type {
            #[inline]
            fn pack(self) -> u64 {
                self as u64
            }

            #[inline]
            fn unpack(word: u64) -> Self {
                word as Self
            }
        }
    )+};
}

words!(usize, u64, i64);

impl Store {
    pub fn new_counter<T: Word>(&mut self, value: T) -> Counter<T> {
        self.counters.push(value.pack());
        Counter(self.counters.len() - 1, PhantomData)
    }

    #[inline]
    pub fn counter<T: Word>(&self, counter: Counter<T>) -> T {
        T::unpack(self.counters[counter.0])
    }

    #[inline]
    pub fn set_counter<T: Word>(&mut self, counter: Counter<T>, value: T) {
        let before = std::mem::replace(&mut self.counters[counter.0], value.pack());
        if before != value.pack() && !self.levels.is_empty() {
            self.counter_trail.push((counter.0, before));
        }
    }
}
