//! The changes that turn a sudoku into an equivalent one.

pub(crate) mod lines;
mod moves;
#[cfg(test)]
pub(crate) mod tests;

use std::array;

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Cell, Digit, Game, Grid, Layout, Shape, Variant};

use self::lines::{Lines, Order, Pairing, identity, reversed};
pub use self::moves::{Move, TransformError};
use crate::Symmetry;

/// A rearrangement of cells that takes each house of a layout to a house, and a relabelling of
/// the digits. It keeps the number of solutions, and what a person needs to find them.
///
/// Methods that take a grid or a position panic if it is of another layout.
///
/// ```
/// use csp_puzzles::sudoku::{Grid, Layout, Shape, Variant};
/// use csp_templates::{Move, Transform, canonical};
///
/// let layout = Layout::of(Shape::new(2, 2)?, Variant::Classic);
/// let grid = Grid::from_values(layout, &[1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3])?;
/// let turned = Transform::of(layout, &[Move::Rotate, Move::SwapDigits(1, 4)])?.apply(&grid);
/// assert_eq!(turned.values(), [0, 0, 0, 4, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 0, 0]);
/// assert_eq!(canonical(&turned), canonical(&grid));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    layout: Layout,
    arrangement: Arrangement,
    /// What each value becomes. 0, for an empty cell, stays.
    values: [u8; Shape::MAX_SIDE + 1],
}

/// Where the cells go: the grid is transposed or not, and then its lines are put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arrangement {
    pub transposed: bool,
    pub rows: Order,
    pub columns: Order,
}

impl Arrangement {
    /// The index of the cell that comes to each place, in reading order.
    pub fn sources(&self, side: usize) -> impl Iterator<Item = usize> {
        let (down, across) = if self.transposed { (1, side) } else { (side, 1) };
        self.rows[..side].iter().flat_map(move |&row| {
            let start = usize::from(row) * down;
            self.columns[..side].iter().map(move |&column| start + usize::from(column) * across)
        })
    }
}

/// Whether a grid of `shape` can be transposed.
pub(crate) fn has_square_boxes(shape: Shape) -> bool {
    shape.box_height() == shape.box_width()
}

impl Transform {
    /// The transform that changes nothing.
    fn identity(layout: &Layout) -> Self {
        let arrangement = Arrangement { transposed: false, rows: identity(), columns: identity() };
        Self { layout: layout.clone(), arrangement, values: array::from_fn(|value| value as u8) }
    }

    /// One of the transforms of `layout`, each as likely as any other. A custom layout is known to
    /// have only the identity.
    pub fn random(layout: &Layout, random: &mut Random) -> Self {
        Self::random_keeping(layout, Symmetry::None, random)
    }

    /// One of the transforms that keep `symmetry` in every pattern of clues that has it, each as
    /// likely as any other.
    pub fn random_keeping(layout: &Layout, symmetry: Symmetry, random: &mut Random) -> Self {
        let mut transform = Self::identity(layout);
        if layout.variant() == Variant::Custom {
            return transform;
        }
        transform.arrangement = pick(layout, symmetry, |bound| random.below(bound));
        random.shuffle(&mut transform.values[1..=layout.shape().side()]);
        transform
    }

    /// The transformed grid, in time linear in the cells.
    pub fn apply(&self, grid: &Grid) -> Grid {
        assert_eq!(grid.layout(), &self.layout, "the transform is for another layout");
        let mut values = Vec::with_capacity(grid.values().len());
        let sources = self.arrangement.sources(grid.shape().side());
        sources.for_each(|source| values.push(self.values[usize::from(grid.values()[source])]));
        Grid::from_values(&self.layout, &values).expect("digits map to digits")
    }

    /// The transformed game, with its entries and pencil marks.
    pub fn apply_to_game(&self, game: &Game) -> Game {
        let mut image = Game::new(&self.apply(game.givens()));
        image.enter_all(&self.apply(game.grid()));
        let (shape, cells): (_, &[Cell]) = (self.layout.shape(), self.layout.cells());
        let rename = |digit: Digit| Digit::new(self.values[digit.index() + 1]);
        let mut corners = Vec::new();
        for (&cell, source) in cells.iter().zip(self.arrangement.sources(shape.side())) {
            image.set_marks(cell, game.marks(cells[source]).iter().filter_map(rename).collect());
            corners.push(game.corners(cells[source]).iter().filter_map(rename).collect());
        }
        image.set_corners(corners);
        image.set_marks_complete(game.has_complete_marks());
        image.set_draft(game.is_draft());
        image
    }
}

/// The arrangement that `choose` picks. Each that keeps `symmetry` has one series of choices.
fn pick(
    layout: &Layout,
    symmetry: Symmetry,
    mut choose: impl FnMut(usize) -> usize,
) -> Arrangement {
    use Pairing::{Free, Mirrored};
    use Symmetry::{AntiDiagonal, Diagonal, Dihedral, Flip, Mirror, QuarterTurn, Rotational};

    let (shape, side) = (layout.shape(), layout.shape().side());
    let has_diagonals = layout.variant() == Variant::Diagonal;
    let may_transpose = has_square_boxes(shape) && !matches!(symmetry, Mirror | Flip);
    let transposed = may_transpose && choose(2) == 1;
    let (rows, columns) = if matches!(symmetry, Diagonal | AntiDiagonal) {
        // The axis must stay where it is, so each column moves with the row that it meets there.
        let rows = Lines::both(shape, if has_diagonals { Mirrored } else { Free }).pick(choose);
        let mut columns = rows;
        if symmetry == AntiDiagonal {
            (0..side).for_each(|place| columns[place] = side as u8 - 1 - rows[side - 1 - place]);
        }
        (rows, columns)
    } else if has_diagonals || symmetry == QuarterTurn {
        // The two diagonals either stay or trade places.
        let rows = Lines::both(shape, Mirrored).pick(&mut choose);
        (rows, if choose(2) == 1 { reversed(rows, side) } else { rows })
    } else if symmetry == Dihedral {
        // The pattern cannot tell a line from its mirror image, so those cross on their own.
        let order = Lines::both(shape, Mirrored).pick_in_halves(&mut choose);
        let rows = Lines::rows(shape, Mirrored).pick_crossings(order, &mut choose);
        (rows, Lines::columns(shape, Mirrored).pick_crossings(order, choose))
    } else {
        let pairing =
            |mirror| if [Rotational, mirror].contains(&symmetry) { Mirrored } else { Free };
        let rows = Lines::rows(shape, pairing(Flip)).pick(&mut choose);
        (rows, Lines::columns(shape, pairing(Mirror)).pick(choose))
    };
    Arrangement { transposed, rows, columns }
}
