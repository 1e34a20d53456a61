//! Rectangles whose corners could swap two digits.

use std::sync::Arc;

use csp_puzzles::sudoku::{Cell, Digit, DigitSet};
use smallvec::SmallVec;

use crate::board::{Board, Cells};
use crate::{Reason, Role, Words};

/// The cell in the row of `row` and the column of `column`.
#[inline]
pub(super) fn crossing<const W: usize>(board: &Board<W>, row: Cell, column: Cell) -> Cell {
    board.layout.cells()[row.row() * board.side + column.column()]
}

/// Whether each house holds one side of the rectangle or none of it, and so keeps its digits when
/// the corners swap. `corners` go round it.
pub(super) fn allows_swap<const W: usize>(board: &Board<W>, corners: [Cell; 4]) -> bool {
    (0..4).all(|at| {
        board.units_of(corners[at]).all(|(unit, _)| {
            let [next, opposite, last] =
                [1, 2, 3].map(|on| unit.set.contains(corners[(at + on) % 4]));
            next != last && !opposite
        })
    })
}

/// Four empty cells that must not end up with only `digits` among them.
pub(super) struct Rectangle<const W: usize> {
    pub digits: DigitSet,
    /// The corners with no other candidate.
    pub floor: Cells<W>,
    /// The other corners.
    pub roof: Cells<W>,
    /// The roof's other candidates.
    pub extras: DigitSet,
}

impl<const W: usize> Rectangle<W> {
    /// Every rectangle that has a corner with just its two digits.
    ///
    /// Other corners may have lost one of the two, unless to a digit placed in their houses: the
    /// swap needs only the rules, and not the pencil marks.
    pub fn all(board: &Board<W>) -> Arc<Vec<Self>> {
        board.shared(|| {
            let room: SmallVec<[_; 9]> = board.digits().iter().map(|d| room(board, d)).collect();
            let (mut rectangles, mut done) = (Vec::new(), Cells::EMPTY);
            for first in board.cells(board.bivalue()) {
                let digits = board.candidates(first);
                let mut area = digits.iter().fold(board.all, |area, d| area & room[d.index()]);
                area.remove(first);
                for beside in board.cells(area & board.rows()[first.row()].set) {
                    for below in board.cells(area & board.columns()[first.column()].set) {
                        let corners = [first, beside, crossing(board, below, beside), below];
                        if area.contains(corners[2]) && is_deadly(board, corners, digits) {
                            let rectangle = Self::new(board, corners, digits);
                            if !rectangle.floor.intersects(done) {
                                rectangles.push(rectangle);
                            }
                        }
                    }
                }
                done.insert(first);
            }
            rectangles
        })
    }

    fn new(board: &Board<W>, corners: [Cell; 4], digits: DigitSet) -> Self {
        let extras_of = |cell| board.candidates(cell) - digits;
        let roof = corners.into_iter().filter(|&cell| !extras_of(cell).is_empty()).collect();
        let extras = corners.into_iter().flat_map(extras_of).collect();
        Self { digits, floor: Cells::from_iter(corners) - roof, roof, extras }
    }

    pub fn corners(&self) -> Cells<W> {
        self.floor | self.roof
    }

    /// Each of the two digits, with the other.
    pub fn each_digit(&self) -> impl Iterator<Item = (Digit, Digit)> {
        self.digits.iter().filter_map(|digit| Some((digit, (self.digits - digit.into()).first()?)))
    }

    /// Says why the rectangle is deadly, and then `argument`.
    pub fn explain(&self, board: &Board<W>, words: &Words, argument: &str) -> Reason {
        Reason::new(format!(
            "If {} held only {}, the two could swap and give a second solution. {argument}",
            words.all(board.cells(self.corners())),
            words.digits(self.digits)
        ))
        .mark(Role::Key, board.candidates_in(self.corners(), self.digits))
        .mark(Role::Extra, board.candidates_in(self.roof, self.extras))
    }
}

/// The empty cells none of whose houses has `digit` yet.
fn room<const W: usize>(board: &Board<W>, digit: Digit) -> Cells<W> {
    let targets = board.units.iter().filter(|unit| board.places(unit, digit) == 0);
    targets.fold(board.empty(), |room, unit| room - unit.set)
}

/// Whether the candidates still let `digits` fill the corners, and that would be deadly.
fn is_deadly<const W: usize>(board: &Board<W>, corners: [Cell; 4], digits: DigitSet) -> bool {
    let [a, b, c, d] = corners.map(|cell| board.candidates(cell) & digits);
    let (falling, rising) = (a & c, b & d);
    !falling.is_empty()
        && !rising.is_empty()
        && falling | rising == digits
        && allows_swap(board, corners)
}
