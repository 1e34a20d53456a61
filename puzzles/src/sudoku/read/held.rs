//! The lines that may be the rows of a matrix, and what their lengths and gaps say of that.

use std::cmp::Reverse;

use super::ReadErrorKind;
use super::row::{Row, has_repeat, shape_with_cells};
use super::symbol::Symbol;
use crate::sudoku::Shape;

/// The most cells that a mistyped row is likely to gain or lose.
pub(super) const MAX_TYPO: usize = 2;

pub(super) struct Held {
    /// The shape that was asked for.
    shape: Option<Shape>,
    pub rows: Vec<Row>,
}

impl Held {
    pub fn new(shape: Option<Shape>) -> Self {
        Self { shape, rows: Vec::new() }
    }

    /// Whether `row` is a puzzle or an attempt at one, and so cannot join these.
    pub fn excludes(&self, row: &Row) -> bool {
        if let Some(shape) = self.shape {
            return row.len() >= 2 * shape.side();
        }
        let like_it =
            |held: &&Row| held.len().abs_diff(row.len()) <= MAX_TYPO && self.is_surely_row(held);
        let in_matrix = self.rows.iter().filter(like_it).count() > 1;
        !in_matrix && (row.len() > Shape::MAX_SIDE || (row.as_puzzle().is_some() && row.repeats()))
    }

    /// Whether `row` makes sense as a row of a matrix, and not as a whole puzzle.
    pub fn is_surely_row(&self, row: &Row) -> bool {
        let fits = match self.shape {
            Some(shape) => row.len() == shape.side(),
            None => Shape::with_side(row.len()).is_ok(),
        };
        // Bars in a whole puzzle would part its rows, as they part the boxes of a large row.
        fits && !row.repeats()
            && (self.shape.is_some() || row.boxes > 1 || row.as_puzzle().is_none())
    }

    /// The side of the held matrix: the commonest length of its rows, or the first on a tie.
    pub fn side(&self) -> usize {
        let lengths = || self.rows.iter().map(Row::len);
        let rarity = |&length: &usize| Reverse(lengths().filter(|&other| other == length).count());
        self.shape.map(Shape::side).or_else(|| lengths().min_by_key(rarity)).unwrap_or(0)
    }

    /// Whether the first held line differs from a row by more than a cell too few or too many.
    pub fn may_have_caption(&self) -> bool {
        let (first, side) = (&self.rows[0], self.side());
        let strays = first.symbols.iter().filter(|s| matches!(s, Symbol::Stray(_))).count();
        let is_apart = self.rows[1].after_gap && !self.rows[2].after_gap;
        strays > 1
            || (first.len() != side
                && (first.len().abs_diff(side) > 1 || strays > 0 || first.repeats() || is_apart))
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() >= self.side().clamp(4, Shape::MAX_SIDE)
    }

    /// Whether the held rows have no gaps, or gaps only where bands would end.
    pub fn has_even_bands(&self) -> bool {
        let gaps = || self.rows.iter().enumerate().skip(1);
        gaps().find(|(_, row)| row.after_gap).is_none_or(|(band, _)| {
            self.rows.len().is_multiple_of(band)
                && gaps().all(|(index, row)| row.after_gap == index.is_multiple_of(band))
        })
    }

    /// Whether `rows`, which were held, are one matrix of `side` and not a puzzle each. The input
    /// may have `stated` their shape.
    pub fn is_matrix(
        &self,
        rows: &[Row],
        side: usize,
        stated: Option<Shape>,
    ) -> Result<bool, ReadErrorKind> {
        let sure = rows.iter().filter(|row| self.is_surely_row(row)).count();
        let small = shape_with_cells(side)
            .filter(|_| self.shape.is_none() && stated.is_none_or(|shape| shape.side() != side));

        Ok(match (small, Shape::with_side(side)) {
            (Some(small), Ok(large)) if rows.len() == side => {
                let column = |index| rows.iter().filter_map(move |row| row.symbols.get(index));
                let clashes = (0..side).any(|index| has_repeat(column(index).copied()));
                if sure == 0 && !clashes {
                    return Err(ReadErrorKind::AmbiguousSize { large, small });
                }
                !clashes || 2 * sure > side
            }
            (Some(_), _) => sure > 1 && 2 * sure > rows.len(),
            _ if side < 4 || (rows.len() < side && rows.iter().all(Row::is_dashes)) => false,
            // A few long lines, or lines of any length, are more likely puzzles that were cut short.
            _ => {
                let alike = rows.iter().filter(|row| is_about_as_long(row, side)).count();
                4 * alike > side || (sure.min(alike) == rows.len() && (sure > 1 || side <= 9))
            }
        })
    }
}

/// Whether `row` has `side` cells, or misses that by a typo and is no puzzle as it stands.
pub(super) fn is_about_as_long(row: &Row, side: usize) -> bool {
    row.len() == side || (row.len().abs_diff(side) <= MAX_TYPO && row.as_puzzle().is_none())
}

/// Whether `line` is dashes that cannot be empty cells in the same matrix as `row`.
pub(super) fn is_border_beside(line: &Row, row: &Row) -> bool {
    let other_marks = row.symbols.contains(&Symbol::Blank('.'));
    line.is_dashes()
        && !row.is_dashes()
        && line.len() != Shape::NINE.cell_count()
        && (line.len() != row.len() || other_marks)
}
