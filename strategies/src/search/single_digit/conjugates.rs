//! Conjugate pairs: the only two places for a digit in a house. Exactly one of them is true.

use std::sync::Arc;

use csp_puzzles::sudoku::{Candidate, Cell, Digit, House};

use crate::board::Board;
use crate::{Reason, Role, Strength};

#[derive(Clone, Copy)]
pub(crate) struct ConjugatePair {
    pub digit: Digit,
    pub house: House,
    pub ends: [Cell; 2],
}

impl ConjugatePair {
    /// The pair as it is, and with its ends exchanged.
    #[inline]
    pub fn both_ways(self) -> [Self; 2] {
        [self, Self { ends: [self.ends[1], self.ends[0]], ..self }]
    }

    pub fn candidates(self) -> [Candidate; 2] {
        self.ends.map(|cell| Candidate::new(cell, self.digit))
    }

    /// Adds the pair to a pattern, as a strong link in its house.
    pub fn draw(self, reason: Reason) -> Reason {
        let [from, to] = self.candidates();
        reason.houses([self.house]).mark(Role::Key, [from, to]).link(Strength::Strong, [from], [to])
    }
}

/// Every pair of a position. Two cells are listed once for each house in which they are a pair.
pub(crate) struct Conjugates {
    pairs: Vec<ConjugatePair>,
    /// Where each digit's pairs start, and where the last digit's end.
    starts: Vec<usize>,
}

impl Conjugates {
    pub fn of<const W: usize>(board: &Board<W>) -> Arc<Self> {
        board.shared(|| {
            let mut pairs = Vec::with_capacity(board.side * board.side);
            let mut starts = Vec::with_capacity(board.side + 1);
            for digit in board.digits() {
                starts.push(pairs.len());
                for unit in &board.units {
                    let places = board.places(unit, digit);
                    let later = places & places.wrapping_sub(1);
                    if later != 0 && later & (later - 1) == 0 {
                        let ends =
                            [places, later].map(|at| unit.cells[at.trailing_zeros() as usize]);
                        pairs.push(ConjugatePair { digit, house: unit.house, ends });
                    }
                }
            }
            starts.push(pairs.len());
            Self { pairs, starts }
        })
    }

    /// The pairs of `digit`: those of rows, then of columns, boxes and diagonals.
    #[inline]
    pub fn on(&self, digit: Digit) -> &[ConjugatePair] {
        &self.pairs[self.starts[digit.index()]..self.starts[digit.index() + 1]]
    }
}
