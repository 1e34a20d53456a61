//! The dimensions of a grid, and the cells they give it.

use std::fmt;

use super::digit::{DigitSet, MAX_DIGITS};

/// The height and width of a grid's boxes. Their product is the grid's side.
///
/// A grid [without boxes](Self::has_boxes) has a height of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

/// Why there is no such [`Shape`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A box less than two cells tall or wide would be a row or a column.
    #[error("a box must be at least 2 cells tall and 2 wide")]
    BoxTooSmall,
    /// The side is below 2.
    #[error("the smallest grid is 2x2")]
    TooSmall,
    /// The side is past [`Shape::MAX_SIDE`].
    #[error("the largest grid is {0}x{0}", Shape::MAX_SIDE)]
    TooLarge,
    /// The side is prime or below 4.
    #[error("a {0}x{0} grid cannot be divided into boxes")]
    NoBoxes(usize),
    /// The text is not two numbers with an `x` between them.
    #[error("expected a box's height and width, such as 2x3")]
    Unreadable,
}

impl Shape {
    /// The longest side. A cell's candidates fit in one machine word.
    pub const MAX_SIDE: usize = MAX_DIGITS;

    /// The usual grid, of 3x3 boxes.
    pub const NINE: Self = Self { box_height: 3, box_width: 3 };

    /// The grid whose boxes are `box_height` cells tall and `box_width` wide.
    pub fn new(box_height: usize, box_width: usize) -> Result<Self, ShapeError> {
        if box_height < 2 || box_width < 2 {
            Err(ShapeError::BoxTooSmall)
        } else if box_height.saturating_mul(box_width) > Self::MAX_SIDE {
            Err(ShapeError::TooLarge)
        } else {
            Ok(Self { box_height: box_height as u8, box_width: box_width as u8 })
        }
    }

    /// The grid whose boxes `text` gives as height and width, as in `2x3`.
    pub fn with_boxes(text: &str) -> Result<Self, ShapeError> {
        let (height, width) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Unreadable)?;
        let number = |text: &str| text.parse().or(Err(ShapeError::Unreadable));
        Self::new(number(height)?, number(width)?)
    }

    /// Whether the boxes are those that [`Self::with_side`] gives, and so need not be stated.
    pub fn has_usual_boxes(self) -> bool {
        Self::with_side(self.side()) == Ok(self)
    }

    /// The grid of this side whose boxes are nearest to square, and no taller than wide.
    pub fn with_side(side: usize) -> Result<Self, ShapeError> {
        if side > Self::MAX_SIDE {
            return Err(ShapeError::TooLarge);
        }
        let height = (2..=side.isqrt()).rfind(|&height| side.is_multiple_of(height));
        let height = height.ok_or(ShapeError::NoBoxes(side))?;
        Self::new(height, side / height)
    }

    /// The grid of this side that has no boxes, such as a jigsaw's.
    pub fn latin(side: usize) -> Result<Self, ShapeError> {
        match side {
            ..2 => Err(ShapeError::TooSmall),
            2..=Self::MAX_SIDE => Ok(Self { box_height: 1, box_width: side as u8 }),
            _ => Err(ShapeError::TooLarge),
        }
    }

    /// The grid of the same side that has no boxes.
    pub const fn without_boxes(self) -> Self {
        Self { box_height: 1, box_width: self.side() as u8 }
    }

    /// Whether the grid has boxes. If not, it may have [other regions](super::rules::Rules::regions).
    #[inline]
    pub const fn has_boxes(self) -> bool {
        self.box_height > 1
    }

    /// The height and width of the boxes, if the grid has any.
    pub fn boxes(self) -> Option<[usize; 2]> {
        self.has_boxes().then(|| [self.box_height(), self.box_width()])
    }

    /// How many rows a box has.
    #[inline]
    pub const fn box_height(self) -> usize {
        self.box_height as usize
    }

    /// How many columns a box has.
    #[inline]
    pub const fn box_width(self) -> usize {
        self.box_width as usize
    }

    /// How many rows, columns, boxes and digits the grid has.
    #[inline]
    pub const fn side(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// How many cells the grid has.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// The digits from 1 to the side.
    #[inline]
    pub const fn digits(self) -> DigitSet {
        DigitSet::up_to(self.side())
    }

    /// The cell at `row` and `column`, both from 0, if the grid has it.
    #[inline]
    pub fn cell(self, row: usize, column: usize) -> Option<Cell> {
        let side = self.side();
        (row < side && column < side).then(|| Cell {
            index: (row * side + column) as u16,
            row: row as u8,
            column: column as u8,
        })
    }

    /// The cell at `index` in reading order, from 0, if the grid has it.
    #[inline]
    pub fn cell_at(self, index: usize) -> Option<Cell> {
        self.cell(index / self.side(), index % self.side())
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).filter_map(move |index| self.cell_at(index))
    }

    /// The cell so many rows below `cell` and so many columns to its right, if the grid has it.
    #[inline]
    pub fn step(self, cell: Cell, [down, right]: [isize; 2]) -> Option<Cell> {
        self.cell(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?)
    }

    /// The cells from `first` to the edge, by one `step` after another.
    pub fn ray(self, first: Cell, step: [isize; 2]) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(first), move |&cell| self.step(cell, step)).take(self.side())
    }

    /// The cells that share an edge with `cell`, in reading order.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [[-1, 0], [0, -1], [0, 1], [1, 0]].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Each cell with each other that one of `steps` leads to.
    pub fn pairs(self, steps: &[[isize; 2]]) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().flat_map(move |cell| {
            steps.iter().filter_map(move |&step| Some([cell, self.step(cell, step)?]))
        })
    }

    /// The box that holds `cell`, in reading order from 0.
    #[inline]
    pub const fn box_of(self, cell: Cell) -> usize {
        // A band is as many boxes wide as a box is tall.
        cell.row() / self.box_height() * self.box_height() + cell.column() / self.box_width()
    }
}

/// Shows the grid's size, as in `9x9`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

/// A place in the grids of one [`Shape`]. Cells sort in reading order and show as `r1c1`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    index: u16,
    row: u8,
    column: u8,
}

impl Cell {
    /// The place in reading order, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// The row, from 0.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 0.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_gets_the_squarest_boxes() {
        for (side, height, width) in [(4, 2, 2), (6, 2, 3), (12, 3, 4), (36, 6, 6), (64, 8, 8)] {
            assert_eq!(Shape::with_side(side), Shape::new(height, width));
        }
    }

    #[test]
    fn impossible_shapes_are_refused() {
        assert_eq!(Shape::with_side(7), Err(ShapeError::NoBoxes(7)));
        assert_eq!(Shape::with_side(81), Err(ShapeError::TooLarge));
        assert_eq!(Shape::new(1, 9), Err(ShapeError::BoxTooSmall));
        assert_eq!(Shape::new(usize::MAX, 2), Err(ShapeError::TooLarge));
    }
}
