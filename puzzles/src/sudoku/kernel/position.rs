//! The candidates of one puzzle, and of one puzzle in each lane.
//!
//! Both have 27 words. Word `i` holds the cells `i`, `27 + i` and `54 + i` of the reading order.

use super::Values;
use super::fields::{DIGITS, WIDTH};
use super::lanes::Lanes;

/// How many words hold a position, which is how many cells a band has.
pub(super) const WORDS: usize = 27;

/// The word for a `row` of a band and a `column` of a `stack`, each from 0 to 2.
#[inline(always)]
pub(super) const fn word_at(row: usize, stack: usize, column: usize) -> usize {
    9 * row + 3 * stack + column
}

/// One puzzle's candidates.
#[derive(Clone, Copy, Default)]
pub(super) struct Position(pub(super) [u32; WORDS]);

impl Position {
    /// The position in which a given is its cell's only candidate, and an empty cell has all nine.
    #[inline(always)]
    pub(super) fn new(givens: &Values) -> Self {
        let mut words = [0; WORDS];
        for (band, givens) in (0..).zip(givens.as_chunks::<WORDS>().0) {
            for (word, &given) in words.iter_mut().zip(givens) {
                let candidates = if given == 0 { DIGITS } else { 1 << ((given - 1) & 31) };
                *word |= candidates << (WIDTH * band);
            }
        }
        Self(words)
    }

    /// The digits of a position that has one candidate in every cell.
    #[inline(always)]
    pub(super) fn values(&self) -> Values {
        let mut values = [0; 81];
        for (band, values) in (0..).zip(values.as_chunks_mut::<WORDS>().0) {
            for (value, word) in values.iter_mut().zip(self.0) {
                // A float's exponent finds the bit. Unlike counting zeros, this is vectorised.
                let candidate = (word >> (WIDTH * band) & DIGITS).cast_signed() as f32;
                *value = ((candidate.to_bits() >> 23) as u8).wrapping_sub(126);
            }
        }
        values
    }
}

/// One position in each lane.
pub(super) struct Board<V>(pub(super) [V; WORDS]);

impl<V: Lanes> Board<V> {
    /// The position in `lane`.
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Position {
        let mut position = Position::default();
        self.copy_to(lane, &mut position);
        position
    }

    /// Like [`Self::get`], but straight to where the position is kept.
    #[inline(always)]
    pub(super) fn copy_to(&self, lane: usize, position: &mut Position) {
        for (word, vector) in position.0.iter_mut().zip(&self.0) {
            *word = vector.word(lane);
        }
    }

    /// Puts `position` in `lane`.
    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, position: &Position) {
        for (vector, &word) in self.0.iter_mut().zip(&position.0) {
            vector.words_mut()[lane] = word;
        }
    }
}
