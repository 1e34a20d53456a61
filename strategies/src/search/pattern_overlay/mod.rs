//! The pattern overlay method, which HoDoKu calls Templates. A *pattern* is one way to place a
//! digit once in every house. The solution is among them.

mod overlay;

use std::sync::OnceLock;

use csp_puzzles::sudoku::{Candidate, Digit};
use overlay::Overlay;

use crate::board::{Board, Cells};
use crate::{Findings, Flow, Reason, Role, Words};

/// The candidates for `digit` that no pattern is known to use. An argument about that digit
/// alone can eliminate no others.
pub(crate) fn unsupported<const W: usize>(board: &Board<W>, digit: Digit) -> Cells<W> {
    board.cells_with(digit) - overlay(board, digit).used
}

fn overlay<const W: usize>(board: &Board<W>, digit: Digit) -> Overlay<W> {
    let overlays = board.shared(|| vec![OnceLock::<Overlay<W>>::new(); board.side]);
    *overlays[digit.index()].get_or_init(|| Overlay::new(board, digit, board.cells_with(digit)))
}

pub(crate) fn set<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each_support(board, found, |found, support| {
        board.cells(support.needed).try_for_each(|cell| {
            found.place(Candidate::new(cell, support.digit), |words| {
                support.reason(board, words, &format!("one goes in {cell}"))
            })
        })
    })
}

pub(crate) fn delete<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    for_each_support(board, found, |found, support| {
        let unused = board.cells_with(support.digit) - support.possible;
        found.eliminate(board.candidates_in(unused, support.digit), |words| {
            support.reason(board, words, "some of its places are never used")
        })
    })
}

/// What the patterns of a digit say, once they leave room for other digits.
struct Support<'v, const W: usize> {
    digit: Digit,
    possible: Cells<W>,
    needed: Cells<W>,
    /// The cells that digits were found to need before, in that order.
    forced: &'v [(Digit, Cells<W>)],
}

/// Overlays each digit alone, and then again whenever another turns out to need one of its cells.
fn for_each_support<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    mut visit: impl FnMut(&mut Findings<'_>, &Support<'_, W>) -> Flow,
) -> Flow {
    let mut possible = vec![None; board.side];
    let mut forced: Vec<(Digit, Cells<W>)> = Vec::new();
    loop {
        let known = forced.len();
        for digit in board.digits() {
            found.check_time()?;
            let (own, taken) = forced_cells(&forced[..known], digit);
            let left = match possible[digit.index()] {
                None => board.cells_with(digit) - overlay(board, digit).unused,
                Some(left) if taken.intersects(left) => {
                    left - taken - Overlay::new(board, digit, left - taken).unused
                }
                Some(_) => continue,
            };
            possible[digit.index()] = Some(left);
            let in_rows = board.rows().iter().map(|row| row.set & left);
            let needed = in_rows.filter(|row| row.len() == 1).fold(Cells::EMPTY, |a, b| a | b);
            visit(found, &Support { digit, possible: left, needed, forced: &forced[..known] })?;
            if needed != own {
                forced.push((digit, needed - own));
            }
        }
        if forced.len() == known {
            return Flow::Continue(());
        }
    }
}

/// The cells that `digit` is forced into, and those that other digits are.
fn forced_cells<const W: usize>(
    forced: &[(Digit, Cells<W>)],
    digit: Digit,
) -> (Cells<W>, Cells<W>) {
    forced.iter().fold(Default::default(), |(own, taken), &(by, cells)| {
        if by == digit { (own | cells, taken) } else { (own, taken | cells) }
    })
}

impl<const W: usize> Support<'_, W> {
    fn reason(&self, board: &Board<W>, words: &Words, conclusion: &str) -> Reason {
        let digit = words.digit(self.digit);
        let taken = forced_cells(self.forced, self.digit).1 & board.cells_with(self.digit);
        let proviso = if taken.is_empty() { "" } else { ", around the cells that others need" };
        let sentence = format!("However {digit} is put once in each house{proviso}, {conclusion}");
        let reason =
            Reason::new(sentence).mark(Role::Key, board.candidates_in(self.possible, self.digit));
        self.forced.iter().fold(reason, |reason, &(digit, cells)| {
            let (symbol, which) = (words.digit(digit), words.all(board.cells(cells)));
            reason
                .remark(0, format!("Every way left to place {symbol} uses {which}."))
                .mark(Role::On, board.candidates_in(cells, digit))
        })
    }
}
