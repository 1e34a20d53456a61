//! What a solver knows of a game in progress.

use std::fmt;

use super::{Cell, Digit, DigitSet, Grid, Layout, Variant};

/// A digit that a cell may hold. Candidates sort by cell, and then by digit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: Digit,
}

impl Candidate {
    /// `digit` in `cell`.
    #[inline]
    pub const fn new(cell: Cell, digit: Digit) -> Self {
        Self { cell, digit }
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}){}", self.digit, self.cell)
    }
}

/// A puzzle's givens, the digits entered since, and the candidates left in the empty cells.
///
/// No cell has a candidate that one of its peers holds. Methods that take a [`Cell`] or a
/// [`Digit`] expect one of this position's shape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    givens: Grid,
    grid: Grid,
    candidates: Vec<DigitSet>,
}

impl Position {
    /// The start of a game: no entries, and every candidate that the givens allow.
    pub fn new(givens: &Grid) -> Self {
        let (layout, values) = (givens.layout(), givens.values());
        let open = |&cell: &Cell| {
            if givens.get(cell).is_none() { layout.allowed(cell) } else { DigitSet::EMPTY }
        };
        let mut candidates: Vec<DigitSet> = layout.cells().iter().map(open).collect();
        for (_, cells) in layout.houses() {
            // Without a branch, as which cells are empty is hard to predict.
            let bit = |cell: &Cell| (1_u128 << values[cell.index()] >> 1) as u64;
            let held = DigitSet::from_bits(cells.iter().fold(0, |held, cell| held | bit(cell)));
            cells.iter().for_each(|cell| candidates[cell.index()] -= held);
        }
        if layout.variant() == Variant::Custom {
            for (cell, digit) in givens.filled() {
                layout.peers(cell).for_each(|peer| candidates[peer.index()].remove(digit));
            }
        }
        Self { givens: givens.clone(), grid: givens.clone(), candidates }
    }

    /// The rules, houses and peers.
    #[inline]
    pub fn layout(&self) -> &Layout {
        self.grid.layout()
    }

    /// The puzzle as it was set.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// The givens and the entries together.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The candidates of `cell`. A filled cell has none.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> DigitSet {
        self.candidates[cell.index()]
    }

    /// Whether `candidate` is still there.
    #[inline]
    pub fn has(&self, candidate: Candidate) -> bool {
        self.candidates(candidate.cell).contains(candidate.digit)
    }

    /// Whether every cell is filled.
    pub fn is_full(&self) -> bool {
        !self.grid.values().contains(&0)
    }

    /// Enters a digit, right or wrong, and strikes it from the cell's peers. A cell that is
    /// already filled stays as it is.
    pub fn place(&mut self, candidate: Candidate) {
        let Candidate { cell, digit } = candidate;
        if self.grid.get(cell).is_none() {
            self.grid.set(cell, Some(digit));
            self.candidates[cell.index()] = DigitSet::EMPTY;
            for peer in self.grid.layout().peers(cell) {
                self.candidates[peer.index()].remove(digit);
            }
        }
    }

    /// Strikes a candidate, right or wrong.
    #[inline]
    pub fn eliminate(&mut self, candidate: Candidate) {
        self.candidates[candidate.cell.index()].remove(candidate.digit);
    }
}
