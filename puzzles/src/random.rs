//! The generators' random choices.
//!
//! Only ChaCha's raw output is used, as the way that `rand` samples from it changes between
//! versions.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// A stream of random choices, which a seed fixes for good on every machine.
#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

impl Random {
    /// The choices for puzzle `index` of `seed`. Each index has its own stream, so a puzzle does
    /// not depend on which others are made, or on which thread.
    pub fn new(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(index);
        Self(chacha)
    }

    /// A seed that differs between calls. It is short, so easy to note down and safe in any JSON reader.
    pub fn fresh_seed() -> u64 {
        cfg_select! {
            // There std has no entropy, so its hash keys are the same in every run.
            all(target_family = "wasm", target_os = "unknown") => {
                (js_sys::Math::random() * f64::from(u32::MAX)) as u64
            }
            _ => std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) >> 32,
        }
    }

    /// The seed of a date's puzzles: the date written as YYYYMMDD.
    pub fn daily_seed(year: u16, month: u8, day: u8) -> u64 {
        u64::from(year) * 10_000 + u64::from(month) * 100 + u64::from(day)
    }

    /// A number below `bound`, which is above 0. The bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Fisher and Yates's shuffle.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `items` in a random order.
    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.shuffle(&mut items);
        items
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn seed_zero_is_chacha8_with_a_zero_key() {
        let keystream = [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6];
        assert_eq!(Random::new(0, 0).0.next_u64().to_le_bytes(), keystream);
    }

    #[test]
    fn every_order_is_as_likely_across_seeds_and_streams() {
        let mut counts = HashMap::new();
        for draw in 0..6000 {
            *counts.entry(Random::new(draw / 100, draw % 100).shuffled(0..3)).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
