//! The digits that each cell may hold, in a form that is quick to change and to change back.

use csp_puzzles::sudoku::{Cell, Digit, DigitSet, Position};

use super::constraint::Domains;
use crate::board::Cells;

/// Unlike in a [`Position`], a filled cell has its digit as its one candidate.
#[derive(Clone)]
pub(super) struct Candidates<const W: usize> {
    by_cell: Vec<DigitSet>,
    by_digit: Vec<Cells<W>>,
    /// The cells with two or more.
    open: Cells<W>,
}

impl<const W: usize> Candidates<W> {
    pub fn of(position: &Position) -> Self {
        let cells = position.layout().cells();
        let mut all = Self {
            by_cell: vec![DigitSet::EMPTY; cells.len()],
            by_digit: vec![Cells::EMPTY; position.layout().shape().side()],
            open: Cells::EMPTY,
        };
        for &cell in cells {
            all.restore(
                cell,
                position.grid().get(cell).map_or(position.candidates(cell), From::from),
            );
        }
        all
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> DigitSet {
        self.by_cell[cell.index()]
    }

    #[inline]
    pub fn cells_with(&self, digit: Digit) -> Cells<W> {
        self.by_digit[digit.index()]
    }

    #[inline]
    pub fn open(&self) -> Cells<W> {
        self.open
    }

    #[inline]
    pub fn domains(&self, cells: &[Cell]) -> Domains {
        cells.iter().map(|&cell| self.get(cell)).collect()
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell, digits: DigitSet) {
        digits.iter().for_each(|digit| self.by_digit[digit.index()].remove(cell));
        self.by_cell[cell.index()] -= digits;
        if !has_several(self.get(cell)) {
            self.open.remove(cell);
        }
    }

    #[inline]
    pub fn restore(&mut self, cell: Cell, digits: DigitSet) {
        digits.iter().for_each(|digit| self.by_digit[digit.index()].insert(cell));
        self.by_cell[cell.index()] |= digits;
        self.open.insert_if(cell, has_several(self.get(cell)));
    }
}

#[inline]
pub(super) fn has_several(digits: DigitSet) -> bool {
    digits.bits() & digits.bits().wrapping_sub(1) != 0
}
