//! A grid of digits, full or not.

use std::fmt;

use super::rules::Clue;
use super::values::Values;
use super::{Alphabet, Cell, Digit, DigitSet, House, Layout, Shape, Variant};

/// A puzzle or a solution: a [`Layout`] and what each cell holds.
///
/// Every digit fits the grid, but digits may clash. Methods that take a [`Cell`] expect one of
/// this grid's shape.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    layout: Layout,
    values: Values,
}

/// Why some numbers are not a [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are too few numbers or too many.
    #[error("{found} cells, but a {shape} grid has {}", shape.cell_count())]
    WrongLength {
        /// How many numbers there were.
        found: usize,
        /// The shape they had to fill.
        shape: Shape,
    },
    /// A number is larger than the side.
    #[error("{value} at {cell} is too large for a {shape} grid")]
    TooLarge {
        /// Where the number is.
        cell: Cell,
        /// The number.
        value: u8,
        /// The shape it had to fit.
        shape: Shape,
    },
}

/// One digit twice in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The repeated digit.
    pub digit: Digit,
    /// The two cells that hold it, in reading order.
    pub cells: [Cell; 2],
    /// A house that they share.
    pub house: House,
}

impl Clash {
    /// The clash in words, such as `1 is at both r1c1 and r1c3, in row 1`, for a grid of `shape`.
    pub fn describe(self, alphabet: Alphabet, shape: Shape) -> String {
        let Self { digit, cells: [a, b], house } = self;
        format!("{} is at both {a} and {b}, in {house}", alphabet.symbol(digit, shape))
    }
}

impl Grid {
    /// The grid with no digits.
    pub fn empty(layout: &Layout) -> Self {
        Self { layout: layout.clone(), values: Values::zeros(layout.shape().cell_count()) }
    }

    /// The grid of `values`, which are in reading order with 0 for an empty cell.
    #[inline]
    pub fn from_values(layout: &Layout, values: &[u8]) -> Result<Self, GridError> {
        let shape = layout.shape();
        if values.len() != shape.cell_count() {
            return Err(GridError::WrongLength { found: values.len(), shape });
        }
        // Unlike a search for the first bad value, a maximum is vectorised.
        let value = values.iter().fold(0, |most, &value| most.max(value));
        if usize::from(value) > shape.side() {
            let index = values.iter().take_while(|&&other| other != value).count();
            return Err(GridError::TooLarge { cell: layout.cells()[index], value, shape });
        }
        Ok(Self { layout: layout.clone(), values: values.into() })
    }

    /// The 9x9 grid of `values`, which are known to be at most 9.
    #[inline]
    pub(super) fn nine(layout: &Layout, values: [u8; 81]) -> Self {
        debug_assert!(Self::from_values(layout, &values).is_ok());
        Self { layout: layout.clone(), values: Values::Inline(81, values) }
    }

    /// The same digits under the rules of `layout`.
    ///
    /// # Panics
    ///
    /// If that has another side.
    pub fn under(&self, layout: &Layout) -> Self {
        assert_eq!(layout.shape().side(), self.shape().side(), "the rules are of another size");
        Self { layout: layout.clone(), values: self.values.clone() }
    }

    /// The grid's rules, houses and peers.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The grid's dimensions.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.layout.shape()
    }

    /// The cells' digits in reading order, with 0 for an empty cell.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The digit in `cell`, unless it is empty.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[cell.index()])
    }

    /// Puts `digit` in `cell`, or empties the cell.
    ///
    /// # Panics
    ///
    /// If the digit is larger than the grid's side.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let value = digit.map_or(0, Digit::get);
        assert!(usize::from(value) <= self.shape().side(), "{value} does not fit the grid");
        self.values[cell.index()] = value;
    }

    /// The cells that hold a digit, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.layout.cells().iter().filter_map(|&cell| Some((cell, self.get(cell)?)))
    }

    /// The digit in `cell` or, if it is empty, the allowed digits that none of its peers holds.
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        match self.get(cell) {
            Some(digit) => digit.into(),
            None => {
                let seen = self.layout.peers(cell).filter_map(|peer| self.get(peer));
                self.layout.allowed(cell) - seen.collect()
            }
        }
    }

    /// The first digit that stands twice in a house, taking the houses in the layout's order.
    pub fn clash(&self) -> Option<Clash> {
        self.layout.houses().find_map(|(house, cells)| {
            let mut holder = [None; Shape::MAX_SIDE];
            cells.iter().find_map(|&cell| {
                let digit = self.get(cell)?;
                let earlier = holder[digit.index()].replace(cell)?;
                Some(Clash { digit, cells: [earlier, cell], house })
            })
        })
    }

    /// The first clue that the digits so far break.
    pub fn broken_clue(&self) -> Option<&Clue> {
        let mut clues = self.layout.clues();
        Some(clues.find(|(_, parts)| parts.iter().any(|part| part.is_broken_by(self)))?.0)
    }

    /// Whether the digits so far break no rule.
    pub fn is_valid(&self) -> bool {
        let is_alone =
            |(cell, digit)| self.layout.peers(cell).all(|it| self.get(it) != Some(digit));
        match self.layout.variant() {
            Variant::Custom => self.filled().all(is_alone) && self.broken_clue().is_none(),
            _ => self.clash().is_none(),
        }
    }

    /// Whether this grid is full, breaks no rule, and keeps every digit of `puzzle`.
    pub fn solves(&self, puzzle: &Self) -> bool {
        self.layout == puzzle.layout
            && !self.values.contains(&0)
            && self.is_valid()
            && puzzle.filled().all(|(cell, digit)| self.get(cell) == Some(digit))
    }

    /// The first cell where this grid and `other`, of the same shape, differ.
    pub fn first_difference(&self, other: &Self) -> Option<Cell> {
        let index = self.values.iter().zip(other.values()).position(|(a, b)| a != b)?;
        Some(self.layout.cells()[index])
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({:?}, {:?})", self.layout, self.values())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

    fn small(variant: Variant, values: &[u8]) -> Result<Grid, GridError> {
        Grid::from_values(Layout::of(Shape::new(2, 2).unwrap(), variant), values)
    }

    #[test]
    fn bad_values_are_named() {
        let message = |values: &[u8]| small(Variant::Classic, values).unwrap_err().to_string();
        assert_eq!(message(&[0; 15]), "15 cells, but a 4x4 grid has 16");
        let mut values = [0; 16];
        values[5] = 5;
        assert_eq!(message(&values), "5 at r2c2 is too large for a 4x4 grid");
    }

    #[test]
    fn a_clash_depends_on_the_variant() {
        let classic = small(Variant::Classic, &FULL).unwrap();
        assert!(classic.solves(&Grid::empty(classic.layout())));
        let clash = small(Variant::Diagonal, &FULL).unwrap().clash().unwrap();
        assert_eq!((clash.digit.get(), clash.house), (4, House::MainDiagonal));
        assert_eq!(format!("{:?}", clash.cells), "[r2c2, r3c3]");
    }

    #[test]
    fn candidates_are_what_no_peer_holds() {
        let grid = small(Variant::Classic, &[0, 2, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 4]);
        let grid = grid.unwrap();
        assert_eq!(format!("{:?}", grid.candidates(grid.layout().cells()[0])), "{1, 4}");
    }
}
