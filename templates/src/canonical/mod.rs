//! Canonical forms.

mod colours;
mod diagonal;
mod minlex;
mod refinement;
#[cfg(test)]
mod tests;

use csp_puzzles::sudoku::{Grid, Shape, Variant};

pub(crate) use self::colours::{Colours, mix};
use crate::transform::Arrangement;

/// The form that stands for a grid and all its [transforms](crate::Transform). Made by
/// [`canonical`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Canonical {
    grid: Grid,
    exact: bool,
}

impl Canonical {
    /// A transform of the grid. So two grids with one form are always equivalent.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether every equivalent grid has this same form. Equivalent grids agree on the answer.
    pub fn is_exact(&self) -> bool {
        self.exact
    }
}

/// The canonical form of `grid`, which may be empty, full or clashing.
///
/// Up to 9x9, and up to 16x16 with diagonals, the form is always exact. It is the *minlex* form:
/// the transform that comes first in reading order, with an empty cell before any digit.
///
/// A larger grid's rows and columns are sorted by how they meet its clues. That is exact too,
/// unless so many lines look alike that a fixed amount of work cannot try every way to break the
/// ties, as in a very regular grid. [`Canonical::is_exact`] tells. A grid with custom rules is
/// left as it is.
pub fn canonical(grid: &Grid) -> Canonical {
    let least = match grid.layout().variant() {
        Variant::Diagonal => diagonal::least(grid),
        Variant::Custom => return Canonical { grid: grid.clone(), exact: false },
        _ => minlex::least(grid),
    };
    let (values, exact) = least.map_or_else(|| refinement::form(grid), |values| (values, true));
    let grid = Grid::from_values(grid.layout(), &values).expect("digits map to digits");
    Canonical { grid, exact }
}

/// The least of the arrangements that it is offered, with digits numbered as they first appear.
struct Minimum<'a> {
    grid: &'a Grid,
    values: Vec<u8>,
}

impl<'a> Minimum<'a> {
    fn new(grid: &'a Grid) -> Self {
        Self { grid, values: vec![u8::MAX; grid.values().len()] }
    }

    fn offer(&mut self, arrangement: &Arrangement) {
        let (mut labels, mut labelled) = ([0; Shape::MAX_SIDE + 1], 0);
        let mut is_less = false;
        let sources = arrangement.sources(self.grid.shape().side());
        for (least, source) in self.values.iter_mut().zip(sources) {
            let value = usize::from(self.grid.values()[source]);
            if value != 0 && labels[value] == 0 {
                labelled += 1;
                labels[value] = labelled;
            }
            is_less |= labels[value] < *least;
            if is_less {
                *least = labels[value];
            } else if labels[value] > *least {
                return;
            }
        }
    }
}
