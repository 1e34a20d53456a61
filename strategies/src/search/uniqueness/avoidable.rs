//! Avoidable rectangles: deadly rectangles of which the player has already filled some corners.

use csp_puzzles::sudoku::{Candidate, Cell, Digit};

use super::rectangle::{allows_swap, crossing};
use crate::board::{Board, Cells};
use crate::{Findings, Flow, Reason, Role, Words};

/// Three corners are entries, so the fourth cannot complete the pattern.
pub(crate) fn avoidable1<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each_start(board, board.empty(), |open, corners @ [_, beside, _, below]| {
        let other = entry(board, beside);
        if other.is_none() || other != entry(board, below) || !allows_swap(board, corners) {
            return Flow::Continue(());
        }
        found.eliminate([open], |words| explain(board, words, corners, &[open], ""))
    })
}

/// One side is entries, and the other two corners have the same single way out.
pub(crate) fn avoidable2<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each_start(board, board.bivalue(), |open, corners @ [_, beside, _, below]| {
        let extra = board.candidates(open.cell) - open.digit.into();
        for (filled, cell) in [(beside, below), (below, beside)] {
            let Some(digit) = entry(board, filled) else { continue };
            if board.candidates(cell) != extra | digit.into() || !allows_swap(board, corners) {
                continue;
            }
            let roof = Cells::from_iter([open.cell, cell]);
            found.eliminate(board.candidates_in(board.common_peers(roof), extra), |words| {
                let (symbol, which) = (words.digits(extra), words.any(board.cells(roof)));
                let way_out = format!(". The only way out is {symbol} in {which}");
                explain(board, words, corners, &[open, Candidate { cell, digit }], &way_out)
                    .mark(Role::Extra, board.candidates_in(roof, extra))
            })?;
        }
        Flow::Continue(())
    })
}

/// The digit in `cell`, unless it is a given.
#[inline]
fn entry<const W: usize>(board: &Board<W>, cell: Cell) -> Option<Digit> {
    let position = board.position();
    position.grid().get(cell).filter(|_| position.givens().get(cell).is_none())
}

/// Visits each candidate in `cells` with each rectangle whose opposite corner is an entry of the
/// same digit. The corners go round from the candidate's.
fn for_each_start<const W: usize>(
    board: &Board<W>,
    cells: Cells<W>,
    mut visit: impl FnMut(Candidate, [Cell; 4]) -> Flow,
) -> Flow {
    for opposite in board.cells(board.all - board.empty()) {
        let Some(digit) = entry(board, opposite) else { continue };
        for cell in board.cells(cells & board.cells_with(digit)) {
            let (beside, below) =
                (crossing(board, cell, opposite), crossing(board, opposite, cell));
            visit(Candidate { cell, digit }, [cell, beside, opposite, below])?;
        }
    }
    Flow::Continue(())
}

fn explain<const W: usize>(
    board: &Board<W>,
    words: &Words,
    corners: [Cell; 4],
    deadly: &[Candidate],
    way_out: &str,
) -> Reason {
    let entries = board.cells(Cells::from_iter(corners) - board.empty());
    let choices = deadly.iter().map(|c| format!("{} in {}", words.digit(c.digit), c.cell));
    Reason::new(format!(
        "The digits in {} are not givens. With {}, the four corners could swap their two digits \
         and give a second solution{way_out}",
        words.all(entries),
        words.all(choices)
    ))
    .cells(corners)
    .mark(Role::Key, deadly.iter().copied())
}
