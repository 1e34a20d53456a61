//! Arithmetic on the three cells that share a word.
//!
//! A word has three fields of ten bits, the top band's lowest. A field's low nine bits are a set
//! of digits. Its tenth, the guard, is clear between operations and catches their carries.

use super::lanes::Lanes;

/// The bits in a field.
pub(super) const WIDTH: u32 = 10;
/// The lowest bit of every field.
pub(super) const ONES: u32 = 1 | 1 << WIDTH | 1 << (2 * WIDTH);
/// The guard bit of every field.
pub(super) const GUARDS: u32 = ONES << 9;
/// Every digit, in the lowest field.
pub(super) const DIGITS: u32 = 0x1ff;
/// Every digit, in every field.
pub(super) const ALL: u32 = ONES * DIGITS;

/// Every digit, in the field of `band`.
pub(super) const fn of_band(band: usize) -> u32 {
    DIGITS << (WIDTH * band as u32)
}

/// Operations on each field of each lane.
pub(super) trait Fields: Lanes {
    /// Each field without its lowest digit. An empty field spoils the result for the fields above
    /// it, which does no harm where it is a cell: that position has no solution to lose.
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(ONES))
    }

    /// 1 in the fields that have a digit, and 0 in the others.
    #[inline(always)]
    fn one_if_any(self) -> Self {
        ((self + Self::splat(ALL)) >> 9) & Self::splat(ONES)
    }

    /// Every digit in the fields that are empty, and only the guard in the others.
    #[inline(always)]
    fn all_if_empty(self) -> Self {
        self.one_if_any() + Self::splat(ALL)
    }

    /// Each band's field replaced by the next band's, cyclically. The two bits above the fields
    /// are left dirty.
    #[inline(always)]
    fn next_band(self) -> Self {
        (self >> WIDTH) | (self << (2 * WIDTH))
    }

    /// Like [`Self::next_band`], the other way round.
    #[inline(always)]
    fn previous_band(self) -> Self {
        (self >> (2 * WIDTH)) | (self << WIDTH)
    }

    /// The digits in either of the other two bands, with the same dirty bits.
    #[inline(always)]
    fn other_bands(self) -> Self {
        self.next_band() | self.previous_band()
    }
}

impl<V: Lanes> Fields for V {}
