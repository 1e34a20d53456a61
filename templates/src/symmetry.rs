//! Symmetries of the pattern of clues.

use csp_puzzles::sudoku::{Cell, Grid, Layout};

/// A symmetry of the pattern of clues, whatever their digits. Every one suits every box shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// The same after a half turn.
    Rotational,
    /// The same after a quarter turn.
    QuarterTurn,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// Mirrored in the diagonal from the top right.
    AntiDiagonal,
    /// The same after every turn and reflection of the square.
    Dihedral,
}

impl Symmetry {
    /// The sets of cells that are clues together or not at all. The sets, and the cells of each,
    /// are in reading order.
    pub(crate) fn orbits(self, layout: &Layout) -> Vec<Vec<Cell>> {
        let orbit = |&first: &Cell| {
            let mut orbit = vec![first];
            let mut done = 0;
            while let Some(&cell) = orbit.get(done) {
                for image in self.images(layout, cell) {
                    if !orbit.contains(&image) {
                        orbit.push(image);
                    }
                }
                done += 1;
            }
            orbit.sort_unstable();
            (orbit[0] == first).then_some(orbit)
        };
        layout.cells().iter().filter_map(orbit).collect()
    }

    /// Whether the filled cells of `grid` have this symmetry.
    pub fn holds(self, grid: &Grid) -> bool {
        let mut images = grid.filled().flat_map(|(cell, _)| self.images(grid.layout(), cell));
        self == Self::None || images.all(|image| grid.get(image).is_some())
    }

    /// Where the motions that generate the symmetry take `cell`.
    fn images(self, layout: &Layout, cell: Cell) -> [Cell; 2] {
        let side = layout.shape().side();
        let (row, column) = (cell.row(), cell.column());
        let (far_row, far_column) = (side - 1 - row, side - 1 - column);
        let images = match self {
            Self::None => [(row, column); 2],
            Self::Rotational => [(far_row, far_column); 2],
            Self::QuarterTurn => [(column, far_row); 2],
            Self::Mirror => [(row, far_column); 2],
            Self::Flip => [(far_row, column); 2],
            Self::Diagonal => [(column, row); 2],
            Self::AntiDiagonal => [(far_column, far_row); 2],
            Self::Dihedral => [(column, row), (row, far_column)],
        };
        images.map(|(row, column)| layout.cells()[row * side + column])
    }
}
