//! Whether each digit, taken alone, can still be placed in every house.
//!
//! This is how a sparse diagonal grid most often has no solution. Guessing cell by cell mixes the
//! digit at fault with eight others, and can take very long to find that out.

use crate::sudoku::{Cell, Digit, Grid};

/// A set of cells of a 9x9 grid, one bit each in reading order.
type Cells = u128;

fn set_of(cells: impl Iterator<Item = Cell>) -> Cells {
    cells.fold(0, |set, cell| set | 1 << cell.index())
}

/// Whether every digit has nine cells left in the 9x9 `puzzle` that meet each house once. If not,
/// the puzzle has no solution.
pub(in crate::sudoku) fn every_digit_fits(puzzle: &Grid) -> bool {
    let layout = puzzle.layout();
    let houses: Vec<Cells> =
        layout.houses().map(|(_, cells)| set_of(cells.iter().copied())).collect();
    let candidates: Vec<_> = layout.cells().iter().map(|&cell| puzzle.candidates(cell)).collect();
    let places = |digit: Digit| {
        set_of(
            layout.cells().iter().copied().filter(|cell| candidates[cell.index()].contains(digit)),
        )
    };
    puzzle.shape().digits().iter().all(|digit| fits(places(digit), &houses))
}

/// Whether some of `places` meet each of `houses` exactly once.
fn fits(places: Cells, houses: &[Cells]) -> bool {
    let Some(tightest) =
        houses.iter().map(|house| house & places).min_by_key(|set| set.count_ones())
    else {
        return true;
    };
    (0..81).map(|index| 1 << index).filter(|cell| tightest & cell != 0).any(|cell| {
        let (met, rest): (Vec<Cells>, Vec<Cells>) =
            houses.iter().partition(|&house| house & cell != 0);
        fits(met.iter().fold(places, |places, house| places & !house), &rest)
    })
}
