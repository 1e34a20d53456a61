//! Sets of houses.

use std::ops::{BitAnd, BitOr, Sub};

use csp_puzzles::sudoku::Cell;

use super::geometry::{Geometry, Unit};

/// A set of units, by their index. The largest classic grid has 108.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Units(u128);

impl Units {
    /// The most units that a grid may have.
    pub const MOST: usize = 127;
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn of<const W: usize>(unit: &Unit<W>) -> Self {
        Self(1 << unit.index)
    }

    /// All of `units`, which follow one another.
    #[inline]
    pub fn run<const W: usize>(units: &[Unit<W>]) -> Self {
        Self(units.first().map_or(0, |first| ((1 << units.len()) - 1) << first.index))
    }

    #[inline]
    pub fn of_cell<const W: usize>(geometry: &Geometry<W>, cell: Cell) -> Self {
        geometry.units_of(cell).map(|(unit, _)| unit).collect()
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn iter<const W: usize>(
        mut self,
        geometry: &Geometry<W>,
    ) -> impl Iterator<Item = &Unit<W>> + Clone {
        std::iter::from_fn(move || {
            let index = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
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
        Self(self.0 | other.0)
    }
}

impl BitAnd for Units {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Units {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
