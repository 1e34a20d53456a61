//! Sets of houses.

use std::ops::{BitAnd, BitOr, Sub};

use csp_puzzles::sudoku::Cell;

use super::geometry::{Geometry, Unit};

/// A set of units, by their index. A diagonal 64x64 has 194.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Units {
    low: u128,
    high: u128,
}

impl Units {
    /// The most units that a grid may have.
    pub const MOST: usize = 255;
    pub const NONE: Self = Self { low: 0, high: 0 };

    #[inline]
    pub fn of<const W: usize>(unit: &Unit<W>) -> Self {
        let bit = 1 << (unit.index % 128);
        if unit.index < 128 { Self { low: bit, high: 0 } } else { Self { low: 0, high: bit } }
    }

    /// All of `units`, which follow one another.
    #[inline]
    pub fn run<const W: usize>(units: &[Unit<W>]) -> Self {
        let start = units.first().map_or(0, |first| first.index);
        Self::below(start + units.len()) - Self::below(start)
    }

    #[inline]
    fn below(end: usize) -> Self {
        let ones = |count: usize| !u128::MAX.unbounded_shl(count as u32);
        Self { low: ones(end), high: ones(end.saturating_sub(128)) }
    }

    #[inline]
    pub fn of_cell<const W: usize>(geometry: &Geometry<W>, cell: Cell) -> Self {
        geometry.units_of(cell).map(|(unit, _)| unit).collect()
    }

    #[inline]
    pub fn len(self) -> usize {
        (self.low.count_ones() + self.high.count_ones()) as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.low | self.high == 0
    }

    #[inline]
    pub fn iter<const W: usize>(
        mut self,
        geometry: &Geometry<W>,
    ) -> impl Iterator<Item = &Unit<W>> + Clone {
        std::iter::from_fn(move || {
            let take = |bits: &mut u128| {
                let index = (*bits != 0).then(|| bits.trailing_zeros() as usize)?;
                *bits &= *bits - 1;
                Some(index)
            };
            let index = take(&mut self.low).or_else(|| Some(128 + take(&mut self.high)?))?;
            Some(&geometry.units[index])
        })
    }
}

impl<'u, const W: usize> FromIterator<&'u Unit<W>> for Units {
    #[inline]
    fn from_iter<I: IntoIterator<Item = &'u Unit<W>>>(units: I) -> Self {
        units.into_iter().fold(Self::NONE, |all, unit| all | Self::of(unit))
    }
}

impl BitOr for Units {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self { low: self.low | other.low, high: self.high | other.high }
    }
}

impl BitAnd for Units {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self { low: self.low & other.low, high: self.high & other.high }
    }
}

impl Sub for Units {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { low: self.low & !other.low, high: self.high & !other.high }
    }
}
