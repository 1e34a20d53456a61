//! Trailed (reversible) integers: propagator state that is restored on backtracking.

use std::marker::PhantomData;

use super::Store;

#[derive(Clone, Copy)]
pub(crate) struct Trailed<T = usize>(usize, PhantomData<T>);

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
    pub fn new_trailed<T: Word>(&mut self, value: T) -> Trailed<T> {
        self.cells.push(value.pack());
        Trailed(self.cells.len() - 1, PhantomData)
    }

    #[inline]
    pub fn trailed<T: Word>(&self, cell: Trailed<T>) -> T {
        T::unpack(self.cells[cell.0])
    }

    #[inline]
    pub fn set_trailed<T: Word>(&mut self, cell: Trailed<T>, value: T) {
        let before = std::mem::replace(&mut self.cells[cell.0], value.pack());
        if before != value.pack() && !self.level_starts.is_empty() {
            crate::memory::reserve(&mut self.cell_trail, 1);
            self.cell_trail.push((cell.0, before));
        }
    }
}
