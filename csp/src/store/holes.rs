//! The values missing from between a domain's bounds.

use super::gaps::Gaps;
use super::{Store, VarId};

/// A variable whose declared bounds are further apart than this has no bit for each value.
const WIDEST_BITSET: i64 = 1 << 13;

#[derive(Clone, Debug)]
pub(crate) enum Holes {
    Bits(Bitset),
    Ranges(Gaps),
}

/// Bit `i` is set if `base + i` is missing. The words go only as far as any hole has.
#[derive(Clone, Debug)]
pub(crate) struct Bitset {
    base: i64,
    words: Vec<u64>,
}

impl Default for Holes {
    fn default() -> Self {
        Self::Ranges(Gaps::default())
    }
}

impl Store {
    /// Prepares `var`, before the first decision, to lose up to so many `values` one by one. In a
    /// list of ranges, that would take quadratic time.
    pub fn expect_holes(&mut self, var: VarId, values: usize) {
        let ((min, max), holes) = (self.bounds(var), &mut self.holes[var.index()]);
        if (WIDEST_BITSET..64 * values as i64).contains(&(max - min)) {
            *holes = std::mem::take(holes).into_bits(min, max);
        }
    }
}

impl Holes {
    /// The gaps in a sorted list of values.
    pub fn among(sorted: &[i64]) -> Self {
        Self::Ranges(Gaps::among(sorted))
    }

    /// The same holes, in the form that suits a variable that stays from `min` to `max`.
    pub(super) fn suited_to(self, min: i64, max: i64) -> Self {
        if (64..WIDEST_BITSET).contains(&(max - min)) { self.into_bits(min, max) } else { self }
    }

    fn into_bits(self, min: i64, max: i64) -> Self {
        let Self::Ranges(gaps) = self else { return self };
        let mut bitset = Bitset { base: min, words: Vec::new() };
        let missing = gaps.clipped(min, max).flat_map(|(first, last)| first..=last);
        missing.for_each(|value| bitset.flip(value));
        Self::Bits(bitset)
    }

    #[inline]
    pub fn contains(&self, value: i64) -> bool {
        match self {
            Self::Bits(bitset) => bitset.contains(value),
            Self::Ranges(gaps) => gaps.contains(value),
        }
    }

    /// Makes a hole of `value`, which is in none.
    #[inline]
    pub(super) fn punch(&mut self, value: i64) {
        match self {
            Self::Bits(bitset) => bitset.flip(value),
            Self::Ranges(gaps) => gaps.punch(value),
        }
    }

    /// Undoes the punching of `value`.
    #[inline]
    pub(super) fn fill(&mut self, value: i64) {
        match self {
            Self::Bits(bitset) => bitset.flip(value),
            Self::Ranges(gaps) => gaps.fill(value),
        }
    }

    /// The least value from `value` up that is in no hole.
    #[inline]
    pub fn skip_up(&self, value: i64) -> i64 {
        match self {
            Self::Bits(bitset) => bitset.skip_up(value),
            Self::Ranges(gaps) => gaps.skip_up(value),
        }
    }

    /// The greatest value from `value` down that is in no hole.
    #[inline]
    pub fn skip_down(&self, value: i64) -> i64 {
        match self {
            Self::Bits(bitset) => bitset.skip_down(value),
            Self::Ranges(gaps) => gaps.skip_down(value),
        }
    }

    /// How many values from `min` to `max` are in no hole.
    #[inline]
    pub(super) fn values_between(&self, min: i64, max: i64) -> u64 {
        match self {
            Self::Bits(bitset) => (max - min + 1) as u64 - bitset.count(min, max),
            Self::Ranges(gaps) => gaps.values_between(min, max),
        }
    }

    /// The values from `min` to `max` that are in no hole, as bits counted from `min`.
    #[inline]
    pub(super) fn word_between(&self, min: i64, max: i64) -> u64 {
        match self {
            Self::Bits(bitset) => !bitset.word_from(min) & u64::MAX >> (63 - (max - min)),
            Self::Ranges(gaps) => gaps.word_between(min, max),
        }
    }
}

impl Bitset {
    /// The word and the bit of `value`. One below the base is past every word.
    #[inline]
    fn locate(&self, value: i64) -> (usize, u32) {
        let position = value.wrapping_sub(self.base) as u64;
        (usize::try_from(position / 64).unwrap_or(usize::MAX), (position % 64) as u32)
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    #[inline]
    fn contains(&self, value: i64) -> bool {
        let (index, bit) = self.locate(value);
        self.word(index) >> bit & 1 != 0
    }

    #[inline]
    fn flip(&mut self, value: i64) {
        let (index, bit) = self.locate(value);
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
        }
        self.words[index] ^= 1 << bit;
    }

    #[inline]
    fn word_from(&self, value: i64) -> u64 {
        let (index, bit) = self.locate(value);
        self.word(index) >> bit | self.word(index + 1) << 1 << (63 - bit)
    }

    #[inline]
    fn skip_up(&self, mut value: i64) -> i64 {
        loop {
            let (index, bit) = self.locate(value);
            match !self.word(index) >> bit {
                0 => value += i64::from(64 - bit),
                present => return value + i64::from(present.trailing_zeros()),
            }
        }
    }

    #[inline]
    fn skip_down(&self, mut value: i64) -> i64 {
        loop {
            let (index, bit) = self.locate(value);
            match !self.word(index) << (63 - bit) {
                0 => value -= i64::from(bit + 1),
                present => return value - i64::from(present.leading_zeros()),
            }
        }
    }

    #[inline]
    fn count(&self, mut min: i64, max: i64) -> u64 {
        let (end, mut count) = (max.min(self.base + 64 * self.words.len() as i64 - 1), 0);
        while min <= end {
            count += (self.word_from(min) << (63 - (end - min).min(63))).count_ones();
            min += 64;
        }
        count.into()
    }
}
