//! f-puzzles' names for places, such as `R3C7`. Rows and columns 0 and N+1 lie outside the grid.

use std::fmt;

use serde_json::Value;

use super::value::shown;
use crate::sudoku::{Cell, Shape};

/// The directions of a little killer, each with its step down and to the right.
pub(super) const DIRECTIONS: [(&str, [isize; 2]); 4] =
    [("DR", [1, 1]), ("DL", [1, -1]), ("UR", [-1, 1]), ("UL", [-1, -1])];

/// A row and a column, from 1.
#[derive(Clone, Copy)]
pub(super) struct Place([isize; 2]);

impl Place {
    pub fn named(name: &Value) -> Result<Self, String> {
        let number = |text: &str| text.parse::<u8>().ok().map(isize::from);
        let place = name.as_str().and_then(|name| {
            let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
            Some(Self([number(row)?, number(column)?]))
        });
        place.ok_or_else(|| format!("{} is not a cell such as \"R3C7\"", shown(name)))
    }

    pub fn cell(self, shape: Shape) -> Option<Cell> {
        let [row, column] = self.0.map(|number| usize::try_from(number - 1).ok());
        shape.cell(row?, column?)
    }

    pub fn after(self, [down, right]: [isize; 2]) -> Self {
        Self([self.0[0] + down, self.0[1] + right])
    }

    /// The step into the grid, from beside a row or a column.
    pub fn inward(self, shape: Shape) -> Option<[isize; 2]> {
        let edge = shape.side() as isize + 1;
        let step = self.0.map(|number| isize::from(number == 0) - isize::from(number == edge));
        ((step[0] == 0) != (step[1] == 0)).then_some(step)
    }

    /// Where the clue stands that looks along `cells`, and the step from there.
    pub fn before(cells: &[Cell], shape: Shape) -> (Self, [isize; 2]) {
        let first = Self::from(cells[0]);
        let step = match cells.get(1).map(|&cell| Self::from(cell)) {
            Some(second) => [second.0[0] - first.0[0], second.0[1] - first.0[1]],
            // A diagonal of one cell cuts off a corner.
            None if shape.step(cells[0], [1, 1]).or(shape.step(cells[0], [-1, -1])).is_none() => {
                [1, 1]
            }
            None => [1, -1],
        };
        (first.after(step.map(|part| -part)), step)
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self([cell.row() as isize + 1, cell.column() as isize + 1])
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "R{}C{}", self.0[0], self.0[1])
    }
}

/// The cell of the grid that has `name`.
pub(super) fn cell(name: &Value, shape: Shape) -> Result<Cell, String> {
    let place = Place::named(name)?;
    place.cell(shape).ok_or_else(|| format!("a {shape} grid has no cell {place}"))
}

pub(super) fn name(cell: Cell) -> String {
    Place::from(cell).to_string()
}

pub(super) fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

/// The grid whose boxes are the regions of cells that name none. A prime side has its rows.
pub(super) fn default_boxes(shape: Shape) -> Shape {
    Shape::with_side(shape.side()).unwrap_or(shape.without_boxes())
}
