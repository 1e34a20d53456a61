//! The bivalue universal grave (BUG): two candidates in every empty cell, and two places for every
//! digit that a house lacks. The candidates that one solution of it leaves unused are a second. So
//! in a position that is a BUG but for some extra candidates, one of those is true.

use csp_puzzles::sudoku::{Candidate, Cell, DigitSet};
use smallvec::SmallVec;

use crate::board::{Board, Cells, for_each_combination};
use crate::{Findings, Flow, Reason, Role, Words};

/// The most cells in a subset of type 3, with the extras as one.
const LARGEST_SUBSET: usize = 6;

/// What a position has beyond a BUG.
struct Extras<const W: usize> {
    all: SmallVec<[Candidate; 4]>,
    cells: Cells<W>,
    digits: DigitSet,
}

impl<const W: usize> Extras<W> {
    fn of(board: &Board<W>) -> Option<Self> {
        let [_, several, full] = board.with_more_than();
        if several != board.empty() {
            return None;
        }
        // A house with too many places for a digit shows the extra if just one of them can be it.
        let (mut sure, mut possible) =
            (SmallVec::<[Candidate; 4]>::new(), SmallVec::<[_; 16]>::new());
        for unit in &board.units {
            for digit in board.digits().iter().filter(|&digit| !is_even(board.places(unit, digit)))
            {
                let (start, cells) = (possible.len(), full & unit.set & board.cells_with(digit));
                possible.extend(board.candidates_in(cells, digit));
                match possible[start..] {
                    [] => return None,
                    [only] => sure.push(only),
                    _ => {}
                }
            }
        }
        let is_one_digit = possible.iter().all(|extra| extra.digit == possible[0].digit);
        let mut all = if is_one_digit { possible.into_iter().collect() } else { sure };
        all.sort_unstable();
        all.dedup();
        let cells = all.iter().map(|extra| extra.cell).collect();
        let extras = Self { cells, digits: all.iter().map(|extra| extra.digit).collect(), all };
        (!full.is_empty() && extras.cells == full && extras.leave_a_bug(board)).then_some(extras)
    }

    /// The two candidates of `cell` that belong to the BUG.
    fn pair(&self, board: &Board<W>, cell: Cell) -> DigitSet {
        board.candidates(cell)
            - self.all.iter().filter(|extra| extra.cell == cell).map(|extra| extra.digit).collect()
    }

    /// Diagonals count like any house, which keeps the argument sound on that variant.
    fn leave_a_bug(&self, board: &Board<W>) -> bool {
        board.cells(self.cells).all(|cell| self.pair(board, cell).len() == 2)
            && board.digits().iter().all(|digit| {
                let extra =
                    self.all.iter().filter(|extra| extra.digit == digit).map(|extra| extra.cell);
                let kept = board.cells_with(digit) - extra.collect();
                board.units.iter().all(|unit| matches!((kept & unit.set).len(), 0 | 2))
            })
    }

    fn explain(&self, board: &Board<W>, words: &Words, rest: &str) -> Reason {
        let extras = self
            .all
            .iter()
            .map(|extra| format!("the {} in {}", words.digit(extra.digit), extra.cell));
        let pairs = board
            .cells(self.cells)
            .flat_map(|cell| board.candidates_in(Cells::of(cell), self.pair(board, cell)));
        Reason::new(format!(
            "Without {}, every empty cell would have two candidates and every missing digit two \
             places in each house. Such a grid never has just one solution{rest}",
            words.all(extras)
        ))
        .cells(board.cells(board.empty()))
        .mark(Role::Key, pairs)
        .mark(Role::Extra, self.all.iter().copied())
    }
}

fn is_even(places: u64) -> bool {
    matches!(places.count_ones(), 0 | 2)
}

/// Type 1: the extras are all in one cell, which needs one of them.
pub(crate) fn bug<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let is_lone = board.with_more_than::<3>()[2].len() == 1;
    let Some(extras) = is_lone.then(|| Extras::of(board)).flatten() else {
        return Flow::Continue(());
    };
    let pair = board.candidates_in(extras.cells, board.digits() - extras.digits);
    found.eliminate(pair, |words| extras.explain(board, words, ""))
}

/// Type 2: the extras are all one digit.
pub(crate) fn bug2<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let extras =
        Extras::of(board).filter(|extras| extras.digits.len() == 1 && extras.cells.len() > 1);
    let Some(extras) = extras else { return Flow::Continue(()) };
    let eliminated = board.candidates_in(board.common_peers(extras.cells), extras.digits);
    found.eliminate(eliminated, |words| extras.explain(board, words, ". One of those is true"))
}

/// Type 3: the extras are in one house, where as one cell they make a naked subset.
pub(crate) fn bug3<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let extras =
        Extras::of(board).filter(|extras| extras.digits.len() > 1 && extras.cells.len() > 1);
    let Some(extras) = extras else { return Flow::Continue(()) };
    for size in 2..=LARGEST_SUBSET {
        found.increment(size as u8 - 2);
        for unit in board.units_holding(extras.cells) {
            let candidates = |&cell: &Cell| {
                if extras.cells.contains(cell) { 0 } else { board.candidates(cell).bits() }
            };
            let candidates: SmallVec<[u64; 16]> = unit.cells.iter().map(candidates).collect();
            for_each_combination(&candidates, size - 1, size, |slots, digits| {
                let (cells, digits) = (unit.cells_at(slots).collect(), DigitSet::from_bits(digits));
                if digits.len() < size || !extras.digits.is_subset(digits) {
                    return Flow::Continue(());
                }
                found.eliminate(
                    board.candidates_in(unit.set - cells - extras.cells, digits),
                    |words| {
                        let (with, all) = (words.all(board.cells(cells)), words.digits(digits));
                        let rest = format!(
                            ". One of those is true, and with {with} uses up {all} in {}",
                            unit.house
                        );
                        let reason = extras.explain(board, words, &rest).houses([unit.house]);
                        reason.mark(Role::Set(0), board.candidates_in(cells, digits))
                    },
                )
            })?;
        }
    }
    Flow::Continue(())
}

/// Type 4: the extras are in two cells, which are also a digit's only places in a house.
pub(crate) fn bug4<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let Some(extras) = Extras::of(board).filter(|extras| extras.cells.len() == 2) else {
        return Flow::Continue(());
    };
    let shared = board
        .cells(extras.cells)
        .fold(board.digits() - extras.digits, |both, cell| both & board.candidates(cell));
    let (Some(digit), Some(unit)) = (shared.single(), board.units_holding(extras.cells).next())
    else {
        return Flow::Continue(());
    };
    let others = |cell| board.candidates_in(Cells::of(cell), extras.pair(board, cell) - shared);
    found.eliminate(board.cells(extras.cells).flat_map(others), |words| {
        let rest = format!(
            ". One of those is true, and the other cell has the {} of {}",
            words.digit(digit),
            unit.house
        );
        extras.explain(board, words, &rest).houses([unit.house])
    })
}
