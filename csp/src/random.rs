//! Seeded choices, made from raw ChaCha output so that a seed outlives any library's sampling.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::store::{Store, VarId};

pub(crate) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    pub fn one_in(&mut self, chances: u64) -> bool {
        self.below(chances) == 0
    }

    /// One of the values of `var`. In a large domain, those just above a hole come up more often.
    pub fn value(&mut self, var: VarId, store: &Store) -> i64 {
        let (min, max) = store.bounds(var);
        let value = match store.size(var) {
            size @ ..=64 => store.values(var).nth(self.below(size) as usize),
            _ => store.next_above(var, min - 1 + self.below(max.abs_diff(min) + 1) as i64),
        };
        value.unwrap_or(max)
    }
}
