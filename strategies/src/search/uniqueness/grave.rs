//! The bivalue universal grave: two candidates in every empty cell, and two places for every digit
//! that a house lacks. The candidates that one solution of it leaves unused are a second.

use csp_puzzles::sudoku::Candidate;

use crate::board::{Board, Cells};
use crate::{Findings, Flow, Reason, Role};

/// A position that is one candidate more than a grave needs that candidate.
pub(crate) fn bug<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let mut odd = board.cells(board.empty()).filter(|&cell| board.candidates(cell).len() != 2);
    let (Some(cell), None) = (odd.next(), odd.next()) else { return Flow::Continue(()) };
    let digits = board.candidates(cell);
    let is_way_out =
        |&digit: &_| digits.len() == 3 && is_grave_without(board, Candidate { cell, digit });
    let Some(extra) = digits.iter().find(is_way_out) else { return Flow::Continue(()) };
    let pair = board.candidates_in(Cells::of(cell), digits - extra.into());
    found.eliminate(pair.clone(), |words| {
        let symbol = words.digit(extra);
        Reason::new(format!(
            "Without the {symbol} in {cell}, every empty cell would have two candidates and every \
             missing digit two places in each house. Such a grid never has just one solution"
        ))
        .cells(board.cells(board.empty()))
        .mark(Role::Key, pair)
        .mark(Role::Extra, [Candidate::new(cell, extra)])
    })
}

/// Diagonals count like any house, which keeps the argument sound on that variant.
fn is_grave_without<const W: usize>(board: &Board<W>, extra: Candidate) -> bool {
    board.units.iter().all(|unit| {
        board.digits().iter().all(|digit| match board.places(unit, digit).count_ones() {
            places if digit == extra.digit && unit.set.contains(extra.cell) => places == 3,
            places => places == 0 || places == 2,
        })
    })
}
