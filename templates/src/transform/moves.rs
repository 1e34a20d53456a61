//! Transforms by name.

use std::mem;

use csp_puzzles::sudoku::{House, Layout, Shape, Variant};

use super::{Arrangement, Transform, has_square_boxes};

/// One step of a [`Transform`]. Rows, columns, bands and stacks count from 0, and digits from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Reflects in the diagonal from the top left, so that rows become columns.
    Transpose,
    /// Reflects in the diagonal from the top right.
    AntiTranspose,
    /// A quarter turn clockwise.
    Rotate,
    /// A half turn.
    HalfTurn,
    /// A quarter turn anticlockwise.
    RotateBack,
    /// Exchanges left and right.
    Mirror,
    /// Exchanges top and bottom.
    Flip,
    /// Exchanges two rows.
    SwapRows(usize, usize),
    /// Exchanges two columns.
    SwapColumns(usize, usize),
    /// Exchanges two rows of boxes.
    SwapBands(usize, usize),
    /// Exchanges two columns of boxes.
    SwapStacks(usize, usize),
    /// Exchanges two digits.
    SwapDigits(usize, usize),
}

/// Why some moves are not a [`Transform`] of a layout.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TransformError {
    /// A move names something that the grid lacks.
    #[error("there is no {thing} {number}: the grid has {count} {thing}s")]
    OutOfRange {
        /// `row`, `column`, `band`, `stack` or `digit`.
        thing: &'static str,
        /// Its number as people count, from 1.
        number: usize,
        /// How many the grid has.
        count: usize,
    },
    /// Rows would become columns, but the boxes are not square.
    #[error(
        "rows cannot become columns, as boxes of {height}x{width} would become {width}x{height}",
        height = .0.box_height(),
        width = .0.box_width()
    )]
    OblongBoxes(Shape),
    /// A box would be made of the cells of several.
    #[error(
        "this would break up boxes: rows must stay with their band, and columns with their stack"
    )]
    BreaksBoxes,
    /// A diagonal would get cells that were not a diagonal.
    #[error(
        "this would break up {0}: move rows and columns alike, and alike on both sides of the centre"
    )]
    BreaksDiagonal(House),
}

impl Transform {
    /// The transform that makes `moves` in order.
    ///
    /// Only the outcome must keep the houses, so a diagonal sudoku takes a series of swaps that
    /// it would refuse one by one.
    pub fn of(layout: &Layout, moves: &[Move]) -> Result<Self, TransformError> {
        let mut transform = Self::identity(layout);
        moves.iter().try_for_each(|&step| transform.make(step))?;
        transform.arrangement.check(layout)?;
        Ok(transform)
    }

    fn make(&mut self, step: Move) -> Result<(), TransformError> {
        let shape = self.layout.shape();
        let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
        let Arrangement { transposed, rows, columns } = &mut self.arrangement;
        if let Move::Transpose | Move::AntiTranspose | Move::Rotate | Move::RotateBack = step {
            *transposed = !*transposed;
            mem::swap(rows, columns);
        }
        let (rows, columns) = (&mut rows[..side], &mut columns[..side]);
        match step {
            Move::Transpose => {}
            Move::Mirror | Move::Rotate => columns.reverse(),
            Move::Flip | Move::RotateBack => rows.reverse(),
            Move::HalfTurn | Move::AntiTranspose => {
                rows.reverse();
                columns.reverse();
            }
            Move::SwapRows(a, b) => swap("row", rows, 1, [a, b])?,
            Move::SwapColumns(a, b) => swap("column", columns, 1, [a, b])?,
            Move::SwapBands(a, b) => swap("band", rows, height, [a, b])?,
            Move::SwapStacks(a, b) => swap("stack", columns, width, [a, b])?,
            Move::SwapDigits(a, b) => {
                let place = |number| {
                    let place =
                        self.values[1..=side].iter().position(|&v| usize::from(v) == number);
                    place.ok_or(TransformError::OutOfRange { thing: "digit", number, count: side })
                };
                let (a, b) = (place(a)?, place(b)?);
                self.values[1..].swap(a, b);
            }
        }
        Ok(())
    }
}

/// Exchanges two runs of `len` lines.
fn swap(
    thing: &'static str,
    lines: &mut [u8],
    len: usize,
    [a, b]: [usize; 2],
) -> Result<(), TransformError> {
    let count = lines.len() / len;
    if a.max(b) >= count {
        let number = a.max(b).saturating_add(1);
        return Err(TransformError::OutOfRange { thing, number, count });
    }
    (0..len).for_each(|offset| lines.swap(a * len + offset, b * len + offset));
    Ok(())
}

impl Arrangement {
    /// Checks that every house comes from a house.
    pub(super) fn check(&self, layout: &Layout) -> Result<(), TransformError> {
        let (shape, side) = (layout.shape(), layout.shape().side());
        if self.transposed && !has_square_boxes(shape) {
            return Err(TransformError::OblongBoxes(shape));
        }
        let (rows, columns) = (&self.rows[..side], &self.columns[..side]);
        let keeps = |lines: &[u8], len: usize| {
            let block = |line: u8| usize::from(line) / len;
            lines.chunks(len).all(|run| run.iter().all(|&line| block(line) == block(run[0])))
        };
        if !keeps(rows, shape.box_height()) || !keeps(columns, shape.box_width()) {
            return Err(TransformError::BreaksBoxes);
        }
        if layout.variant() == Variant::Diagonal {
            let backwards: Vec<u8> = columns.iter().rev().copied().collect();
            for (house, columns) in
                [(House::MainDiagonal, columns), (House::AntiDiagonal, &backwards)]
            {
                let is_anti = rows.iter().zip(columns).all(|(r, c)| usize::from(r + c) == side - 1);
                if rows != columns && !is_anti {
                    return Err(TransformError::BreaksDiagonal(house));
                }
            }
        }
        Ok(())
    }
}
