//! Singles: a cell with one candidate left, or a digit with one place left in a house.

use csp_puzzles::sudoku::{Candidate, DigitSet, House};

use crate::board::{Board, Unit, mask_where};
use crate::{Findings, Flow, Reason, Role};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Houses {
    Rows,
    Columns,
    Boxes,
    Diagonals,
    /// Any other: an irregular or extra region, or a disjoint group.
    Regions,
}

pub(crate) fn full_house<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for unit in board.units.iter().filter(|unit| board.open(unit).is_power_of_two()) {
        for placed in board.candidates_in(unit.set & board.empty(), board.digits()) {
            found.place(placed, |words| {
                let (house, digit) = (unit.house, words.digit(placed.digit));
                let premise =
                    format!("There is one empty cell in {house}, which lacks only {digit}");
                Reason::new(premise).houses([house]).mark(Role::Key, [placed])
            })?;
        }
    }
    Flow::Continue(())
}

pub(crate) fn naked<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for cell in board.cells(board.naked_singles()) {
        if let Some(digit) = board.candidates(cell).first() {
            let placed = Candidate { cell, digit };
            found.place(placed, |_| {
                Reason::new(format!("Every other digit is ruled out of {cell}"))
                    .mark(Role::Key, [placed])
            })?;
        }
    }
    Flow::Continue(())
}

pub(crate) fn hidden<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    houses: Houses,
) -> Flow {
    let boxes = if board.layout.shape().has_boxes() { board.boxes() } else { &[] };
    let units = match houses {
        Houses::Rows => board.rows(),
        Houses::Columns => board.columns(),
        Houses::Boxes => boxes,
        Houses::Diagonals => board.diagonals(),
        Houses::Regions => &board.units[2 * board.side + boxes.len()..],
    };
    let is_wanted = |unit: &&Unit<W>| {
        houses != Houses::Regions
            || !matches!(unit.house, House::MainDiagonal | House::AntiDiagonal)
    };
    for unit in units.iter().filter(is_wanted) {
        for digit in DigitSet::from_bits(mask_where(board.all_places(unit), u64::is_power_of_two)) {
            let cell = unit.cells[board.places(unit, digit).trailing_zeros() as usize];
            let placed = Candidate { cell, digit };
            found.place(placed, |words| {
                let (house, digit) = (unit.house, words.digit(digit));
                let premise = format!("There is one place left for {digit} in {house}");
                Reason::new(premise).houses([house]).mark(Role::Key, [placed])
            })?;
        }
    }
    Flow::Continue(())
}
