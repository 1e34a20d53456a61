//! Digits, and sets of them in one machine word.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// The most digits that a grid may have, which is the number of bits in a [`DigitSet`].
pub(super) const MAX_DIGITS: usize = u64::BITS as usize;

/// What a cell holds: a number from 1 to the grid's side, whichever symbol shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit `value`, if it is from 1 to [`Shape::MAX_SIDE`](super::Shape::MAX_SIDE).
    #[inline]
    pub const fn new(value: u8) -> Option<Self> {
        match NonZeroU8::new(value) {
            Some(digit) if value as usize <= MAX_DIGITS => Some(Self(digit)),
            _ => None,
        }
    }

    /// The digit as a number, from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The digit as an index, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.get() as usize - 1
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of digits, such as a cell's candidates. `|`, `&` and `-` are the set operations.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct DigitSet(u64);

impl DigitSet {
    /// The set with no digit.
    pub const EMPTY: Self = Self(0);

    /// The digits from 1 to `side`.
    #[inline]
    pub(super) const fn up_to(side: usize) -> Self {
        Self(u64::MAX >> (64 - side))
    }

    /// Whether `digit` is in the set.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 != 0
    }

    /// Adds `digit`.
    #[inline]
    pub fn insert(&mut self, digit: Digit) {
        *self |= digit.into();
    }

    /// Takes `digit` out.
    #[inline]
    pub fn remove(&mut self, digit: Digit) {
        *self -= digit.into();
    }

    /// How many digits the set has.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no digit.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every digit of the set is in `other`.
    #[inline]
    pub const fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// The least digit.
    #[inline]
    pub fn first(self) -> Option<Digit> {
        self.iter().next()
    }

    /// The only digit, if there is exactly one.
    #[inline]
    pub fn single(self) -> Option<Digit> {
        self.first().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    /// The set as a word, whose bit `i` stands for the digit with [index](Digit::index) `i`.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The inverse of [`Self::bits`].
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The digits, upward.
    #[inline]
    pub const fn iter(self) -> Digits {
        Digits(self.0)
    }
}

impl From<Digit> for DigitSet {
    #[inline]
    fn from(digit: Digit) -> Self {
        Self(1 << digit.index())
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::EMPTY, |set, digit| set | digit.into())
    }
}

impl IntoIterator for DigitSet {
    type Item = Digit;
    type IntoIter = Digits;

    #[inline]
    fn into_iter(self) -> Digits {
        self.iter()
    }
}

impl fmt::Debug for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}

macro_rules! set_operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for DigitSet {
            type Output = Self;

            #[inline]
            fn $op(self, Self($b): Self) -> Self {
                let Self($a) = self;
                Self($bits)
            }
        }

        impl $Assign for DigitSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
set_operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
set_operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

/// The digits of a [`DigitSet`], upward.
#[derive(Clone, Debug)]
pub struct Digits(u64);

impl Iterator for Digits {
    type Item = Digit;

    #[inline]
    fn next(&mut self) -> Option<Digit> {
        // An empty word has 64 trailing zeros, and 65 is no digit.
        let digit = Digit::new(self.0.trailing_zeros() as u8 + 1)?;
        self.0 &= self.0 - 1;
        Some(digit)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl ExactSizeIterator for Digits {}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(values: &[u8]) -> DigitSet {
        values.iter().map(|&value| Digit::new(value).unwrap()).collect()
    }

    #[test]
    fn digits_run_from_one_to_the_largest_side() {
        assert_eq!([0, 1, 64, 65].map(|v| Digit::new(v).is_some()), [false, true, true, false]);
        assert!(DigitSet::up_to(64).iter().map(Digit::get).eq(1..=64));
    }

    #[test]
    fn operators_are_set_operations() {
        let (a, b) = (set(&[1, 2, 64]), set(&[2, 3]));
        assert_eq!([a | b, a & b, a - b], [set(&[1, 2, 3, 64]), set(&[2]), set(&[1, 64])]);
    }
}
