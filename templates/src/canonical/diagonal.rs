//! The minlex form of a diagonal sudoku, whose group is small enough to try whole.

use std::sync::OnceLock;

use csp_puzzles::sudoku::Grid;

use super::Minimum;
use crate::transform::lines::{Lines, Order, Pairing, reversed};
use crate::transform::{Arrangement, has_square_boxes};

const MAX_SIDE: usize = 16;

/// The values of the least transform of `grid`, unless it is larger than 16x16.
pub(super) fn least(grid: &Grid) -> Option<Vec<u8>> {
    const BOXES: usize = MAX_SIDE / 2 + 1;
    static ORDERS: [[OnceLock<Vec<Order>>; BOXES]; BOXES] =
        [const { [const { OnceLock::new() }; BOXES] }; BOXES];

    let (shape, side) = (grid.shape(), grid.shape().side());
    if side > MAX_SIDE {
        return None;
    }
    let orders = ORDERS[shape.box_height()][shape.box_width()]
        .get_or_init(|| Lines::both(shape, Pairing::Mirrored).all());
    let mut least = Minimum::new(grid);
    for &rows in orders {
        for columns in [rows, reversed(rows, side)] {
            least.offer(&Arrangement { transposed: false, rows, columns });
            if has_square_boxes(shape) {
                least.offer(&Arrangement { transposed: true, rows, columns });
            }
        }
    }
    Some(least.values)
}
