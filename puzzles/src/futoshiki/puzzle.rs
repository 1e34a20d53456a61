//! A puzzle: its side, its givens and its inequalities.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

/// A place in a grid. It displays as people count, from `r1c1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0 at the top.
    pub row: u8,
    /// The column, from 0 at the left.
    pub column: u8,
}

impl Cell {
    /// The cell at `row` and `column`, which count from 0.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// The cell at `index` in the reading order of a grid of this side.
    pub(super) fn at(index: usize, side: usize) -> Self {
        Self::new((index / side) as u8, (index % side) as u8)
    }

    pub(super) fn index(self, side: usize) -> usize {
        usize::from(self.row) * side + usize::from(self.column)
    }

    pub(super) fn shares_a_line_with(self, other: Self) -> bool {
        self.row == other.row || self.column == other.column
    }

    /// The cell one step away, unless that is off a grid of this side.
    pub(super) fn neighbour(self, (down, right): Step, side: usize) -> Option<Self> {
        let moved = |from: u8, by| from.checked_add_signed(by).filter(|&to| usize::from(to) < side);
        Some(Self::new(moved(self.row, down)?, moved(self.column, right)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u16::from(self.row) + 1, u16::from(self.column) + 1)
    }
}

/// Rows down and columns to the right.
pub(super) type Step = (i8, i8);

/// The steps to a cell's neighbours, with the letters that a game ID has for them.
pub(super) const STEPS: [(char, Step); 4] =
    [('U', (-1, 0)), ('R', (0, 1)), ('D', (1, 0)), ('L', (0, -1))];

/// The cells of each row, and then of each column, as places in reading order.
pub(super) fn lines(side: usize) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
    let rows = (0..side).map(move |row| (row * side, 1));
    let columns = (0..side).map(move |column| (column, side));
    rows.chain(columns).map(move |(first, stride)| (0..side).map(move |n| first + n * stride))
}

/// The clue that one cell holds a greater value than its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inequality {
    /// The cell at the sign's open end.
    pub greater: Cell,
    /// The cell at the sign's point.
    pub less: Cell,
}

impl fmt::Display for Inequality {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} > {}", self.greater, self.less)
    }
}

/// Why a side or a clue cannot be part of a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The side is not among [`Puzzle::SIDES`].
    #[error("a side of {0} is out of range: use {least} to {most}", least = Puzzle::SIDES.start(), most = Puzzle::SIDES.end())]
    Side(usize),
    /// A clue is about a cell that the grid does not have.
    #[error("{cell} is outside a {side}x{side} grid")]
    Outside {
        /// The cell.
        cell: Cell,
        /// The grid's side.
        side: usize,
    },
    /// A given is 0, or more than the side.
    #[error("the value {value} at {cell} is out of range: a {side}x{side} grid has 1 to {side}")]
    Value {
        /// Where it is given.
        cell: Cell,
        /// The value.
        value: usize,
        /// The grid's side.
        side: usize,
    },
    /// One cell is given two values.
    #[error("{cell} is given twice, as {} and as {}", values[0], values[1])]
    GivenTwice {
        /// The cell.
        cell: Cell,
        /// The earlier value, and the later.
        values: [u8; 2],
    },
    /// An inequality joins cells that share no edge.
    #[error("the inequality {0} is between cells that are not neighbours")]
    NotNeighbours(Inequality),
}

/// A grid to fill so that each row and column holds 1 to its side, and each inequality is true.
///
/// It displays as a game ID of Simon Tatham's Unequal, and parses from any form that a
/// [`Reader`](super::Reader) takes.
///
/// ```
/// use csp_puzzles::futoshiki::{Cell, Inequality, Puzzle};
///
/// let mut puzzle = Puzzle::new(2)?;
/// puzzle.give(Cell::new(1, 1), 2)?;
/// puzzle.require(Inequality { greater: Cell::new(0, 0), less: Cell::new(0, 1) })?;
/// assert_eq!(puzzle.to_string(), "2:0R,0,0,2,");
/// # Ok::<(), csp_puzzles::futoshiki::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    side: usize,
    /// In reading order.
    pub(super) givens: Vec<Option<u8>>,
    pub(super) inequalities: BTreeSet<Inequality>,
}

impl Puzzle {
    /// The sides that a puzzle may have.
    pub const SIDES: RangeInclusive<usize> = 2..=32;

    /// A puzzle with no clues.
    pub fn new(side: usize) -> Result<Self, PuzzleError> {
        if !Self::SIDES.contains(&side) {
            return Err(PuzzleError::Side(side));
        }
        Ok(Self { side, givens: vec![None; side * side], inequalities: BTreeSet::new() })
    }

    /// Adds the clue that `cell` holds `value`.
    pub fn give(&mut self, cell: Cell, value: usize) -> Result<(), PuzzleError> {
        let (index, side) = (self.index(cell)?, self.side);
        if !(1..=side).contains(&value) {
            return Err(PuzzleError::Value { cell, value, side });
        }
        match *self.givens[index].get_or_insert(value as u8) {
            given if usize::from(given) == value => Ok(()),
            given => Err(PuzzleError::GivenTwice { cell, values: [given, value as u8] }),
        }
    }

    /// Adds an inequality. Adding it again changes nothing.
    pub fn require(&mut self, inequality: Inequality) -> Result<(), PuzzleError> {
        let Inequality { greater, less } = inequality;
        self.index(greater)?;
        self.index(less)?;
        if greater.row.abs_diff(less.row) + greater.column.abs_diff(less.column) != 1 {
            return Err(PuzzleError::NotNeighbours(inequality));
        }
        self.inequalities.insert(inequality);
        Ok(())
    }

    /// How many rows, columns and values the grid has.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side;
        (0..side * side).map(move |index| Cell::at(index, side))
    }

    /// The value given in `cell`, if there is one.
    pub fn given(&self, cell: Cell) -> Option<u8> {
        self.givens[self.index(cell).ok()?]
    }

    /// The cells that have a given, each with its value, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.cells().zip(&self.givens).filter_map(|(cell, &given)| Some((cell, given?)))
    }

    /// The inequalities, in the reading order of their greater cells.
    pub fn inequalities(&self) -> impl Iterator<Item = Inequality> {
        self.inequalities.iter().copied()
    }

    /// Whether an inequality says that `greater` holds more than `less`.
    pub fn has_inequality(&self, greater: Cell, less: Cell) -> bool {
        self.inequalities.contains(&Inequality { greater, less })
    }

    fn index(&self, cell: Cell) -> Result<usize, PuzzleError> {
        let side = self.side;
        let is_inside = usize::from(cell.row.max(cell.column)) < side;
        is_inside.then(|| cell.index(side)).ok_or(PuzzleError::Outside { cell, side })
    }
}
