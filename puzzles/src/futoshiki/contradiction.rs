//! Clues that plainly cannot all be true, found without a search.

use std::fmt;

use super::puzzle::{STEPS, lines};
use super::{Cell, Puzzle};

/// A few clues that rule out every solution. It displays as a message that names them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contradiction {
    /// A value is given twice in a row or a column.
    Clash {
        /// The value.
        value: u8,
        /// Where it is given.
        cells: [Cell; 2],
    },
    /// Each of these cells is greater than the next, and the last is greater than the first.
    Cycle(Vec<Cell>),
    /// There are too few values for a chain of inequalities.
    Chain {
        /// The cells, each greater than the next.
        cells: Vec<Cell>,
        /// The most that the first may be: its given, or else the side.
        most: u8,
        /// The least that the last may be: its given, or else 1.
        least: u8,
    },
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let chain = |cells: &[Cell]| Vec::from_iter(cells.iter().map(Cell::to_string)).join(" > ");
        match self {
            Self::Clash { value, cells: [a, b] } => {
                let (line, n) = if a.row == b.row { ("row", a.row) } else { ("column", a.column) };
                let number = u16::from(n) + 1;
                write!(f, "the clues clash: {value} is at both {a} and {b}, in {line} {number}")
            }
            Self::Cycle(cells) => {
                let closed = Vec::from_iter(cells.iter().chain(cells.first()).copied());
                write!(f, "the inequalities form a cycle: {}", chain(&closed))
            }
            Self::Chain { cells, most, least } => write!(
                f,
                "{} cannot hold, as the first is at most {most} and the last at least {least}",
                chain(cells)
            ),
        }
    }
}

impl Puzzle {
    /// A plain reason why the puzzle has no solution. A puzzle without one may still have none.
    pub fn contradiction(&self) -> Option<Contradiction> {
        match LongestPaths::of(self) {
            Ok(paths) => self.clash().or_else(|| paths.infeasible_chain()),
            Err(cycle) => Some(Contradiction::Cycle(cycle)),
        }
    }

    fn clash(&self) -> Option<Contradiction> {
        lines(self.side()).find_map(|line| {
            let mut place_of = vec![None; self.side() + 1];
            line.into_iter().find_map(|index| {
                let (value, cell) = (self.givens[index]?, Cell::at(index, self.side()));
                let earlier = place_of[usize::from(value)].replace(cell)?;
                Some(Contradiction::Clash { value, cells: [earlier, cell] })
            })
        })
    }
}

/// A cell's lower bound, and the lesser neighbour that it follows from.
#[derive(Clone, Copy)]
struct LowerBound {
    value: usize,
    above: Option<Cell>,
}

/// Longest paths in the graph of inequalities, by depth-first search.
struct LongestPaths<'a> {
    puzzle: &'a Puzzle,
    path: Vec<Cell>,
    lower_bounds: Vec<Option<LowerBound>>,
    /// The first cell whose lower bound passed its upper bound. No cell below it is at fault.
    infeasible: Option<Cell>,
}

impl<'a> LongestPaths<'a> {
    /// Finds every cell's lower bound, or else a cycle.
    fn of(puzzle: &'a Puzzle) -> Result<Self, Vec<Cell>> {
        let lower_bounds = vec![None; puzzle.givens.len()];
        let mut paths = Self { puzzle, path: Vec::new(), lower_bounds, infeasible: None };
        puzzle.cells().try_for_each(|cell| paths.lower_bound(cell).map(drop))?;
        Ok(paths)
    }

    fn lower_bound(&mut self, cell: Cell) -> Result<usize, Vec<Cell>> {
        let (puzzle, side) = (self.puzzle, self.puzzle.side());
        if let Some(bound) = self.lower_bounds[cell.index(side)] {
            return Ok(bound.value);
        }
        if let Some(start) = self.path.iter().position(|&visited| visited == cell) {
            return Err(self.path.split_off(start));
        }
        self.path.push(cell);
        let mut bound =
            LowerBound { value: puzzle.given(cell).map_or(1, usize::from), above: None };
        let neighbours = STEPS.iter().filter_map(|&(_, step)| cell.neighbour(step, side));
        for less in neighbours.filter(|&less| puzzle.has_inequality(cell, less)) {
            let value = self.lower_bound(less)? + 1;
            if value > bound.value {
                bound = LowerBound { value, above: Some(less) };
            }
        }
        self.path.pop();
        self.lower_bounds[cell.index(side)] = Some(bound);
        if bound.value > self.upper_bound(cell).into() {
            self.infeasible.get_or_insert(cell);
        }
        Ok(bound.value)
    }

    fn upper_bound(&self, cell: Cell) -> u8 {
        self.puzzle.given(cell).unwrap_or(self.puzzle.side() as u8)
    }

    fn infeasible_chain(&self) -> Option<Contradiction> {
        let below = |cell: &Cell| self.lower_bounds[cell.index(self.puzzle.side())]?.above;
        let cells = Vec::from_iter(std::iter::successors(self.infeasible, below));
        let least = self.puzzle.given(*cells.last()?).unwrap_or(1);
        Some(Contradiction::Chain { most: self.upper_bound(cells[0]), least, cells })
    }
}
