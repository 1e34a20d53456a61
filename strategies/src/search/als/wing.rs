//! WXYZ-wings and larger: an almost locked set, and a cell that has just two of its digits.
//!
//! If the cell sees every x of the set, then either it is z or the set lacks x and so holds z. If
//! it sees every z too, the set and the cell hold each of their digits between them.

use std::cmp::Reverse;

use csp_puzzles::sudoku::{Candidate, Cell, Digit, DigitSet, House};
use smallvec::SmallVec;

use crate::board::{Board, Cells, ones};
use crate::{Findings, Flow, Reason, Role, Words};

/// The most cells in a wing.
const LARGEST: usize = 7;
const NAME: (&str, usize) = ("wings", LARGEST);

struct Wing<const W: usize> {
    house: House,
    set: Cells<W>,
    digits: DigitSet,
    pincer: Cell,
    /// The pincer's digits that it sees all of in the set.
    linked: DigitSet,
    eliminated: SmallVec<[Candidate; 4]>,
}

/// The wings of every size that eliminate something.
struct Wings<const W: usize>(Vec<Wing<W>>);

pub(crate) fn wing<const W: usize>(
    board: &Board<W>,
    found: &mut Findings<'_>,
    size: usize,
) -> Flow {
    let all = board.shared(|| Wings::new(board, found));
    if found.out_of_time {
        return Flow::Break(());
    }
    let sized = all.0.iter().filter(|wing| wing.digits.len() == size);
    let mut wings: Vec<_> = sized.map(|wing| (wing.increment(board), wing)).collect();
    wings.sort_by_key(|&(increment, wing)| (increment, Reverse(wing.eliminated.len())));
    for (increment, wing) in wings {
        found.increment(increment);
        found.eliminate(wing.eliminated.iter().copied(), |words| wing.explain(board, words))?;
    }
    Flow::Continue(())
}

impl<const W: usize> Wings<W> {
    fn new(board: &Board<W>, found: &mut Findings<'_>) -> Self {
        let (mut wings, bivalue, changed) = (Vec::new(), board.bivalue(), board.dirty(NAME).cells);
        for unit in board.units.iter().filter(|unit| board.open(unit).count_ones() > 3) {
            if found.check_time().is_break() {
                return Self(wings);
            }
            if !changed.intersects(unit.set & board.empty() | bivalue) {
                continue;
            }
            let open: SmallVec<[Cell; 16]> = unit.cells_at(board.open(unit)).collect();
            let candidates: SmallVec<[u64; 16]> =
                open.iter().map(|&cell| board.candidates(cell).bits()).collect();
            for_each_set(&candidates, 0, 0, 0, &mut |chosen, digits| {
                let (set, digits) =
                    (ones(chosen).map(|at| open[at]).collect(), DigitSet::from_bits(digits));
                let pincers = if changed.intersects(set) { bivalue } else { bivalue & changed };
                let pincers = pincers - set - board.cells_with_any(board.digits() - digits);
                wings.extend(
                    board
                        .cells(pincers)
                        .filter_map(|pincer| Wing::new(board, unit.house, set, digits, pincer)),
                );
            });
        }
        if wings.is_empty() {
            board.record_failure(NAME);
        }
        Self(wings)
    }
}

/// Visits the almost locked sets of three or more that add `candidates` from `next` on to `chosen`.
fn for_each_set(
    candidates: &[u64],
    next: usize,
    chosen: u64,
    union: u64,
    visit: &mut dyn FnMut(u64, u64),
) {
    for (at, &own) in candidates.iter().enumerate().skip(next) {
        let (chosen, union) = (chosen | 1 << at, union | own);
        let (cells, digits) = (chosen.count_ones() as usize, union.count_ones() as usize);
        if cells >= 3 && digits == cells + 1 && digits <= LARGEST {
            visit(chosen, union);
        }
        if digits <= LARGEST && digits <= cells + candidates.len() - at {
            for_each_set(candidates, at + 1, chosen, union, visit);
        }
    }
}

impl<const W: usize> Wing<W> {
    #[inline]
    fn new(
        board: &Board<W>,
        house: House,
        set: Cells<W>,
        digits: DigitSet,
        pincer: Cell,
    ) -> Option<Self> {
        let is_linked = |digit| (set & board.cells_with(digit)).is_subset(board.peers(pincer));
        let bit = |digit: Digit| u64::from(is_linked(digit)) << digit.index();
        let linked = DigitSet::from_bits(board.candidates(pincer).iter().map(bit).sum());
        let held = match linked.len() {
            0 => return None,
            1 => board.candidates(pincer) - linked,
            _ => digits,
        };
        let (cells, mut eliminated) = (set | Cells::of(pincer), SmallVec::new());
        for digit in held {
            let seen =
                board.common_peers(cells & board.cells_with(digit)) & board.cells_with(digit);
            eliminated.extend(board.cells(seen).map(|cell| Candidate { cell, digit }));
        }
        (!eliminated.is_empty()).then_some(Self { house, set, digits, pincer, linked, eliminated })
    }

    /// Wings of four and five cells rate highest if their fullest cell has three candidates.
    fn increment(&self, board: &Board<W>) -> u8 {
        let fullest =
            board.cells(self.set).map(|cell| board.candidates(cell).len()).max().unwrap_or(0);
        match self.digits.len() {
            size @ ..=5 => (size - 3 - fullest.abs_diff(3)) as u8,
            _ => 0,
        }
    }

    fn explain(&self, board: &Board<W>, words: &Words) -> Reason {
        let Self { house, set, digits, pincer, linked, .. } = *self;
        let (which, all) = (words.all(board.cells(set)), words.digits(digits));
        let rest = match linked.single() {
            Some(x) => {
                let (x, z) = (words.digit(x), words.digits(board.candidates(pincer) - linked));
                format!(
                    "{pincer} sees each {x} among them. Either it is {z}, or it takes their {x} and \
                     one of them is {z}"
                )
            }
            None => format!(
                "{pincer} has only {}, and sees each of those among them. It takes one, which leaves \
                 them the rest, and every digit is used up",
                words.digits(linked)
            ),
        };
        Reason::new(format!("In {house}, {which} hold all but one of {all}. The cell {rest}"))
            .houses([house])
            .mark(Role::Set(0), board.candidates_in(set, digits))
            .mark(Role::Set(1), board.candidates_in(Cells::of(pincer), digits))
    }
}
