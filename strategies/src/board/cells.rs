//! Sets of cells.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use csp_puzzles::sudoku::Cell;

/// A set of cells in `W` words. `|`, `&` and `-` are the set operations, and
/// [`Geometry::cells`](super::geometry::Geometry::cells) lists the members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cells<const W: usize>([u64; W]);

impl<const W: usize> Cells<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline]
    pub fn of(cell: Cell) -> Self {
        let mut set = Self::EMPTY;
        set.insert(cell);
        set
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64 % W] >> (cell.index() % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.insert_if(cell, true);
    }

    /// Inserts without a branch, for a condition that cannot be predicted.
    #[inline]
    pub fn insert_if(&mut self, cell: Cell, condition: bool) {
        self.0[cell.index() / 64 % W] |= u64::from(condition) << (cell.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64 % W] &= !(1 << (cell.index() % 64));
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn intersects(&self, other: Self) -> bool {
        !(*self & other).is_empty()
    }

    #[inline]
    pub fn is_subset(&self, other: Self) -> bool {
        (*self - other).is_empty()
    }

    /// The members' places in reading order.
    #[inline]
    pub fn indexes(self) -> impl Iterator<Item = usize> + Clone {
        let (Self(mut words), mut at) = (self, 0);
        std::iter::from_fn(move || {
            while *words.get(at)? == 0 {
                at += 1;
            }
            let bit = words[at].trailing_zeros() as usize;
            words[at] &= words[at] - 1;
            Some(64 * at + bit)
        })
    }
}

impl<const W: usize> Default for Cells<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> FromIterator<Cell> for Cells<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

macro_rules! wordwise {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $combine:expr) => {
        impl<const W: usize> $Assign for Cells<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0.iter_mut().zip(other.0).for_each(|(a, b)| *a = $combine(*a, b));
            }
        }

        impl<const W: usize> $Op for Cells<W> {
            type Output = Self;

            #[inline]
            fn $op(mut self, other: Self) -> Self {
                $Assign::$assign(&mut self, other);
                self
            }
        }
    };
}

wordwise!(BitOr::bitor, BitOrAssign::bitor_assign, u64::bitor);
wordwise!(BitAnd::bitand, BitAndAssign::bitand_assign, u64::bitand);
wordwise!(Sub::sub, SubAssign::sub_assign, |a: u64, b: u64| a & !b);
