//! The solutions known of an ambiguous grid, which rule out most repairs without a search.

use csp_puzzles::sudoku::{Cell, Digit, Grid, Shape};

/// A digit given in a cell.
pub(super) type Clue = (Cell, Digit);

/// Which of the known solutions hold a clue: none, several, or the one with this fingerprint.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Support(u32);

impl Support {
    const NONE: Self = Self(0);
    const SEVERAL: Self = Self(u32::MAX);

    /// Two solutions that share a fingerprint pass for one, which costs a search and no more.
    fn of(solution: &Grid) -> Self {
        let mix = |hash: u32, chunk: &[u8; 4]| {
            (hash.rotate_left(13) ^ u32::from_le_bytes(*chunk)).wrapping_mul(0x9e37_79b1)
        };
        Self(solution.values().as_chunks().0.iter().fold(0, mix) >> 2 | 1)
    }

    fn and(self, other: Self) -> Self {
        let agree = self == Self::NONE || other == Self::NONE || self == other;
        if agree { Self(self.0 | other.0) } else { Self::SEVERAL }
    }
}

/// Some of the solutions of one grid.
#[derive(Clone)]
pub(super) struct Witnesses {
    side: usize,
    /// By cell, then digit.
    holders: Vec<Support>,
    /// The solutions themselves, for questions about more than one clue.
    solutions: Vec<Grid>,
    room: usize,
}

impl Witnesses {
    /// No solutions yet, and `room` to keep that many whole.
    pub(super) fn new(shape: Shape, room: usize) -> Self {
        let holders = vec![Support::NONE; shape.cell_count() * shape.side()];
        Self { side: shape.side(), holders, solutions: Vec::new(), room }
    }

    /// Notes a solution, which may be known already.
    pub(super) fn insert(&mut self, solution: &Grid) {
        let new = Support::of(solution);
        for (holders, &value) in self.holders.chunks_exact_mut(self.side).zip(solution.values()) {
            let holder = &mut holders[usize::from(value) - 1];
            *holder = holder.and(new);
        }
        if self.solutions.len() < self.room {
            self.solutions.push(solution.clone());
        }
    }

    /// The solutions of two grids, which all solve the clues that the grids share.
    pub(super) fn union(&self, other: &Self) -> Self {
        Self {
            holders: self.holders.iter().zip(&other.holders).map(|(a, &b)| a.and(b)).collect(),
            solutions: [&self.solutions[..], &other.solutions[..]].concat(),
            ..*self
        }
    }

    /// Whether two different solutions are known to hold all of `clues`.
    pub(super) fn survive(&self, clues: &[Clue]) -> bool {
        let holder = |&(cell, digit): &Clue| self.holders[cell.index() * self.side + digit.index()];
        if !clues.iter().all(|clue| holder(clue) == Support::SEVERAL) {
            return false;
        }
        let holds = |grid: &&Grid| clues.iter().all(|&(cell, digit)| grid.get(cell) == Some(digit));
        let mut left = self.solutions.iter().filter(holds);
        clues.len() == 1 || left.next().is_some_and(|first| left.any(|other| other != first))
    }
}
