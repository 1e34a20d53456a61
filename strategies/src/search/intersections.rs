//! Locked candidates: a digit whose places in one house all lie in a second, so that it leaves the
//! rest of the second.

use csp_puzzles::sudoku::Digit;

use crate::board::{Board, Unit};
use crate::{Findings, Flow, Reason, Role};

/// The first house.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Base {
    /// A box points along a line.
    Box,
    /// A row, column or diagonal claims from a box.
    Line,
}

pub(crate) fn find<const W: usize>(board: &Board<W>, found: &mut Findings<'_>, base: Base) -> Flow {
    for_each(board, base, |unit, cover, digit| {
        found.eliminate(board.candidates_in(cover.set - unit.set, digit), |words| {
            let (house, cover, symbol) = (unit.house, cover.house, words.digit(digit));
            Reason::new(format!("In {house}, every place for {symbol} lies in {cover}"))
                .houses([house])
                .covers([cover])
                .mark(Role::Key, board.candidates_in(unit.set, digit))
        })
    })
}

/// Visits the two houses and the digit of each intersection that eliminates something.
#[inline]
pub(super) fn for_each<const W: usize>(
    board: &Board<W>,
    base: Base,
    mut visit: impl FnMut(&Unit<W>, &Unit<W>, Digit) -> Flow,
) -> Flow {
    for unit in board.units.iter().filter(|unit| unit.is_box() == (base == Base::Box)) {
        for (digit, &places) in board.digits().iter().zip(board.all_places(unit)) {
            // With one place, the digit is a hidden single.
            if places & places.wrapping_sub(1) == 0 {
                continue;
            }
            for overlap in unit.overlaps.iter().filter(|overlap| places & !overlap.slots == 0) {
                let cover = &board.units[overlap.other];
                if board.places(cover, digit) & !overlap.other_slots != 0 {
                    visit(unit, cover, digit)?;
                }
            }
        }
    }
    Flow::Continue(())
}
