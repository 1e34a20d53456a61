//! Intersections and hidden subsets that give a hidden single at once, and so need no pencil marks.

use csp_puzzles::sudoku::Candidate;

use super::intersections::{self, Base};
use super::subsets;
use crate::board::{Board, Cells};
use crate::{Findings, Flow, Reason, Role};

pub(crate) fn intersection<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    base: Base,
) -> Flow {
    intersections::for_each(board, base, |unit, cover, digit| {
        for overlap in &cover.overlaps {
            let (third, inside) = (&board.units[overlap.other], overlap.other_slots);
            let places = board.places(third, digit);
            if !(places & !inside).is_power_of_two()
                || places & inside == 0
                || third.set.intersects(unit.set & cover.set)
            {
                continue;
            }
            let placed =
                Candidate::new(third.cells[(places & !inside).trailing_zeros() as usize], digit);
            found.place(placed, |words| {
                let (house, cover, symbol) = (unit.house, cover.house, words.digit(digit));
                Reason::new(format!(
                    "In {house}, every place for {symbol} lies in {cover}. That leaves one place \
                     for it in {}",
                    third.house
                ))
                .houses([house, third.house])
                .covers([cover])
                .mark(Role::Key, board.candidates_in(unit.set, digit).chain([placed]))
            })?;
        }
        Flow::Continue(())
    })
}

pub(crate) fn hidden_subset<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    size: usize,
) -> Flow {
    subsets::for_each_hidden(board, size, |unit, slots, digits| {
        for digit in board.digits() - digits {
            let places = board.places(unit, digit);
            if places & slots == 0 || !(places & !slots).is_power_of_two() {
                continue;
            }
            let placed =
                Candidate::new(unit.cells[(places & !slots).trailing_zeros() as usize], digit);
            found.place(placed, |words| {
                let cells: Cells<W> = unit.cells_at(slots).collect();
                Reason::new(format!(
                    "In {}, the digits {} fit only in {}. That leaves one place there for {}",
                    unit.house,
                    words.digits(digits),
                    words.all(board.cells(cells)),
                    words.digit(digit)
                ))
                .houses([unit.house])
                .mark(Role::Key, board.candidates_in(cells, digits).chain([placed]))
            })?;
        }
        Flow::Continue(())
    })
}

/// Cross-hatching that looks one box ahead: each box whose places for a digit lie in one line
/// clears that line, and another box is then left with one place. It gives no reason.
pub(crate) fn cross_hatching<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for digit in board.digits() {
        let mut left = board.cells_with(digit);
        for unit in board.boxes() {
            let places = board.places(unit, digit);
            for line in unit.overlaps.iter().filter(|it| places != 0 && places & !it.slots == 0) {
                left -= board.units[line.other].set - unit.set;
            }
        }
        for unit in board.boxes().iter().filter(|unit| board.places(unit, digit).count_ones() > 1) {
            if (left & unit.set).len() == 1 {
                let mut last = board.candidates_in(left & unit.set, digit);
                last.try_for_each(|placed| found.place(placed, |_| Reason::default()))?;
            }
        }
    }
    Flow::Continue(())
}
