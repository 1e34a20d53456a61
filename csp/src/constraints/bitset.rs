//! Sets of small numbers, as slices of 64-bit words.

use crate::store::bits;

/// The positions of the ones in `words`, upward.
#[inline]
pub(super) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(at, word)| bits(word).map(move |bit| 64 * at + bit))
}

#[inline]
pub(super) fn has(words: &[u64], position: usize) -> bool {
    words[position / 64] >> (position % 64) & 1 != 0
}

#[inline]
pub(super) fn insert(words: &mut [u64], position: usize) {
    words[position / 64] |= 1 << (position % 64);
}

/// The words of the set of all positions below `len`.
pub(super) fn full(len: usize) -> impl Iterator<Item = u64> {
    (0..len).step_by(64).map(move |start| u64::MAX >> (start + 64).saturating_sub(len))
}

/// Those of the ones in `word` whose positions pass `test`.
#[inline]
pub(super) fn select(word: u64, mut test: impl FnMut(usize) -> bool) -> u64 {
    bits(word).fold(0, |kept, bit| kept | u64::from(test(bit)) << bit)
}

#[inline]
pub(super) fn flip(row: &mut [u64], column: usize) {
    row[column / 64] ^= 1 << (column % 64);
}
