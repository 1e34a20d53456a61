//! Naked and hidden subsets: `n` cells of a house that have only `n` digits among them, or `n`
//! digits that have only `n` cells. Either way those cells and those digits take each other.

use csp_puzzles::sudoku::DigitSet;
use smallvec::SmallVec;

use crate::board::{Board, Cells, Unit, for_each_combination};
use crate::{Findings, Flow, Reason, Role};

/// The most cells in a subset.
pub(super) const LARGEST: usize = 4;

/// A naked subset that clears one house.
pub(crate) fn naked<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    size: usize,
) -> Flow {
    for_each_naked(board, board.units.iter(), size, |unit, cells, digits| {
        report_naked(board, found, &[unit], cells, digits)
    })
}

/// A naked subset where a box meets a line, which clears both.
pub(crate) fn locked<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    size: usize,
) -> Flow {
    for_each_naked(board, board.boxes().iter(), size, |unit, cells, digits| {
        let digit_cells = board.cells_with_any(digits);
        let is_cleared = |unit: &&Unit<W>| (unit.set - cells).intersects(digit_cells);
        let mut lines =
            board.units_holding(cells).filter(|other| !other.is_box()).filter(is_cleared);
        match lines.next() {
            Some(line) if is_cleared(&unit) => {
                report_naked(board, found, &[line, unit], cells, digits)
            }
            _ => Flow::Continue(()),
        }
    })
}

fn for_each_naked<'b, const W: usize>(
    board: &Board<W>,
    units: impl Iterator<Item = &'b Unit<W>>,
    size: usize,
    mut visit: impl FnMut(&'b Unit<W>, Cells<W>, DigitSet) -> Flow,
) -> Flow {
    let narrow = board.empty() - board.with_more_than::<{ LARGEST + 1 }>()[size];
    let has_room = |unit: &&Unit<W>| {
        ((narrow & unit.set).len() >= size) & (board.open(unit).count_ones() as usize > size)
    };
    for unit in units.filter(has_room) {
        let candidates: SmallVec<[u64; 16]> =
            unit.cells.iter().map(|&cell| board.candidates(cell).bits()).collect();
        for_each_combination(&candidates, size, size, |slots, digits| {
            visit(unit, unit.cells_at(slots).collect(), DigitSet::from_bits(digits))
        })?;
    }
    Flow::Continue(())
}

fn report_naked<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    units: &[&Unit<W>],
    cells: Cells<W>,
    digits: DigitSet,
) -> Flow {
    let within = units.iter().fold(Cells::EMPTY, |all, unit| all | unit.set);
    let others = (within - cells) & board.cells_with_any(digits);
    found.eliminate(board.candidates_in(others, digits), |words| {
        let houses = || units.iter().map(|unit| unit.house);
        let (within, which) = (words.all(houses()), words.all(board.cells(cells)));
        Reason::new(format!("In {within}, {which} have only {} among them", words.digits(digits)))
            .houses(houses())
            .mark(Role::Key, board.candidates_in(cells, digits))
    })
}

pub(crate) fn hidden<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    size: usize,
) -> Flow {
    for_each_hidden(board, size, |unit, slots, digits| {
        let cells = unit.cells_at(slots).collect();
        found.eliminate(board.candidates_in(cells, board.digits() - digits), |words| {
            let (house, which) = (unit.house, words.all(board.cells(cells)));
            let symbols = words.digits(digits);
            Reason::new(format!("In {house}, the digits {symbols} fit only in {which}"))
                .houses([house])
                .mark(Role::Key, board.candidates_in(cells, digits))
        })
    })
}

/// Visits the house, the slots and the digits of each hidden subset.
#[inline]
pub(super) fn for_each_hidden<const W: usize>(
    board: &Board<W>,
    size: usize,
    mut visit: impl FnMut(&Unit<W>, u64, DigitSet) -> Flow,
) -> Flow {
    for unit in board.units.iter().filter(|unit| board.open(unit).count_ones() as usize > size) {
        for_each_combination(board.all_places(unit), size, size, |digits, slots| {
            visit(unit, slots, DigitSet::from_bits(digits))
        })?;
    }
    Flow::Continue(())
}
