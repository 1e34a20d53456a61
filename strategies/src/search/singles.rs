//! A cell with one candidate left, or a digit with one place left in a house.

use csp_puzzles::sudoku::Candidate;

use crate::board::Board;
use crate::{Findings, Flow, Reason, Role};

#[derive(Clone, Copy)]
pub(crate) enum Houses {
    Rows,
    Columns,
    Boxes,
    Diagonals,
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
    for cell in board.cells(board.empty()) {
        if let Some(digit) = board.candidates(cell).single() {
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
    let units = match houses {
        Houses::Rows => board.rows(),
        Houses::Columns => board.columns(),
        Houses::Boxes => board.boxes(),
        Houses::Diagonals => board.diagonals(),
    };
    for unit in units {
        for (digit, &places) in board.digits().iter().zip(board.all_places(unit)) {
            if places != 0 && places & (places - 1) == 0 {
                let placed =
                    Candidate { cell: unit.cells[places.trailing_zeros() as usize], digit };
                found.place(placed, |words| {
                    let premise = format!(
                        "In {}, {} has only one place left",
                        unit.house,
                        words.digit(digit)
                    );
                    Reason::new(premise).houses([unit.house]).mark(Role::Key, [placed])
                })?;
            }
        }
    }
    Flow::Continue(())
}
