//! Basic, franken and mutant fish.

use crate::board::{Board, Units};

/// The houses that a fish is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Rows covered by columns.
    Rows,
    /// Columns covered by rows.
    Columns,
    /// Either of those.
    Basic,
    /// Either, with boxes or diagonals among them.
    Franken,
    /// Any other mix.
    Mutant,
}

impl Kind {
    pub(super) fn is_basic(self) -> bool {
        matches!(self, Self::Rows | Self::Columns | Self::Basic)
    }

    /// The houses to draw a base from, each time with those to draw its cover from.
    pub(super) fn sides<const W: usize>(
        self,
        board: &Board<W>,
    ) -> impl Iterator<Item = (Units, Units)> {
        let [rows, columns, all] = [board.rows(), board.columns(), &board.units].map(Units::run);
        let (first, second) = match self {
            Self::Rows | Self::Basic => (rows, columns),
            Self::Columns => (columns, rows),
            Self::Franken => (all - columns, all - rows),
            Self::Mutant => (all, all),
        };
        let ways = if matches!(self, Self::Basic | Self::Franken) { 2 } else { 1 };
        [(first, second), (second, first)].into_iter().take(ways)
    }

    /// Whether a fish drawn from this kind's sides is of no simpler kind.
    pub(super) fn describes<const W: usize>(
        self,
        board: &Board<W>,
        base: Units,
        cover: Units,
    ) -> bool {
        let simpler = match self {
            Self::Rows | Self::Columns | Self::Basic => return true,
            Self::Franken => Self::Basic,
            Self::Mutant => Self::Franken,
        };
        !simpler.sides(board).any(|(bases, covers)| ((base - bases) | (cover - covers)).is_empty())
    }
}
